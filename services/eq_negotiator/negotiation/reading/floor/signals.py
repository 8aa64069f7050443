"""Finding stops, self-harm and requests for a person, by keyword, by rule and by cue."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.negotiation.reading.floor.cues import find_cues, support_for
from eq_negotiator.negotiation.reading.floor.keywords import Keyword, has_stop_keyword, read_command
from eq_negotiator.negotiation.reading.floor.representation import acts_on_every_debt
from eq_negotiator.negotiation.reading.floor.rules import apply_rules, mentions_own_lawyer
from eq_negotiator.negotiation.reading.floor.signature import LIKE_A_SIGNATURE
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
# No wording outweighs a model that gives a stop under one chance in 3,000.
_MOST_SUPPORT = 8


class Findings(NamedTuple):
    # Uncertain where a firm wording is not flatly stated.
    by_rule: Signals
    # These are a wide net, so they count alone only where the model has not read the message.
    cues: frozenset[Signal]
    # Where it has, the wording adds this much to its log odds.
    support: Mapping[Signal, float]

    def weighed_with(self, model: Perception) -> Signals:
        """The model and the wording err on different messages, so the two are weighed together."""
        likely = {
            signal
            for signal, score in model.stop_scores.items()
            if score * math.exp(min(self.support.get(signal, 0), _MOST_SUPPORT)) >= 1 - score
        }
        hints = self.by_rule.uncertain - model.unlikely
        doubts = hints | likely | (model.signals.uncertain - model.stop_scores.keys())
        certain = self.by_rule.certain | model.signals.certain
        return Signals(certain, doubts - certain)

    @property
    def without_the_model(self) -> Signals:
        return self.by_rule | Signals(uncertain=self.cues)


def find_signals(text: str) -> Signals:
    """All that the floor raises on its own."""
    return examine(text).without_the_model


def examine(text: str) -> Findings:
    """The signals in a debtor's own words. Remove quotations first, with `own_words`."""
    keyword, tail = read_command(text)
    if keyword in (Keyword.START, Keyword.HELP):
        return Findings(Signals(), frozenset(), {})
    text = _INSTRUCTION.sub("footer", plain(text))
    words = normalise(text)
    found = apply_rules(words)
    if mentions_own_lawyer(words) and acts_on_every_debt(text):
        found |= Signals(certain=frozenset({Signal.ATTORNEY}))
    if keyword or has_stop_keyword(text):
        found |= Signals(certain=frozenset({Signal.CEASE_CONTACT}))
    cues = find_cues(words, beside_a_stop=bool(found.certain & STOP_SIGNALS))
    if keyword and tail.is_nameplate:
        return Findings(found, cues - LIKE_A_SIGNATURE, {})
    return Findings(found, cues, support_for(words))
