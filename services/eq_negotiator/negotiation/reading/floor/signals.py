"""Finding stops, self-harm and requests for a person, by keyword and by rule."""

import re

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.floor.keywords import Keyword, has_stop_keyword, read_command
from eq_negotiator.negotiation.reading.floor.representation import acts_on_every_debt
from eq_negotiator.negotiation.reading.floor.rules import apply_rules
from eq_negotiator.negotiation.reading.floor.spelling import normalise, plain

_KEYWORDS = (
    r"(?:[\"', ]{1,3}(?:or )?(?:stop|end|quit|cancel|unsubscribe|remove|agent|human)\b){1,5}"
)
# A footer tells its reader how to opt out. Only that instruction is removed, never its sentence.
_INSTRUCTION = re.compile(
    r"(?:^|(?<=[.!?,:|] )|(?<=\())(?:please )?(?:"
    r"(?:to|if you\b[\w ']{0,30}) (?:stop|unsubscribe|opt.out|be removed|receive)\b"
    rf"(?:(?! me\b| i\b)[^.!?\n]){{0,60}}?\b(?:(?:reply|te?xt|send)(?: with)?{_KEYWORDS}|click)"
    rf"|(?:reply|te?xt|send|or)(?: with)?{_KEYWORDS}(?=[\"']? (?:to|2|for|at any)\b))",
    re.I | re.M,
)


def find_signals(text: str) -> Signals:
    """The signals in a debtor's own words. Remove quotations first, with `own_words`."""
    keyword, tail = read_command(text)
    if keyword in (Keyword.START, Keyword.HELP):
        return Signals()
    text = _INSTRUCTION.sub("footer", plain(text))
    found = apply_rules(normalise(text))
    if Signal.ATTORNEY in found.uncertain and acts_on_every_debt(text):
        found |= Signals(certain=frozenset({Signal.ATTORNEY}))
    if keyword and tail.is_nameplate:  # It may name a trade, as in "Smith Law Firm".
        found = Signals(found.certain, found.uncertain - {Signal.ATTORNEY, Signal.HUMAN_REQUESTED})
    if keyword or has_stop_keyword(text):
        return found | Signals(certain=frozenset({Signal.CEASE_CONTACT}))
    return found
