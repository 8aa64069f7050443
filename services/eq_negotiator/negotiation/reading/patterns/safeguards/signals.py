"""Finding protected circumstances by rule."""

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.patterns.safeguards.keywords import (
    Keyword,
    read_command,
    signals_by_keyword,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Strength
from eq_negotiator.negotiation.reading.patterns.safeguards.rulebook import apply_rules
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise, plain

# A signature often names a trade or a tie, as in "Smith Law Office" and "Navy Mom".
_HINTED_BY_A_TRADE = (Signal.ATTORNEY, Signal.MILITARY, Signal.HUMAN_REQUESTED)


def find_signals(text: str) -> Signals:
    """The signals in a debtor's own words. Remove quotations first, with `own_words`."""
    command = read_command(text)
    text = plain(text)
    found = apply_rules(normalise(text))
    found |= dict.fromkeys(signals_by_keyword(text), Strength.CERTAIN)
    if command and command.keyword is Keyword.STOP:
        found[Signal.CEASE_CONTACT] = Strength.CERTAIN
    if command and command.keyword is Keyword.START:
        del found[Signal.CEASE_CONTACT]
    if command and command.tail.is_nameplate:
        for signal in _HINTED_BY_A_TRADE:
            if found[signal] is Strength.UNCERTAIN:
                del found[signal]
    return Signals(
        certain=frozenset(signal for signal in found if found[signal] is Strength.CERTAIN),
        uncertain=frozenset(signal for signal in found if found[signal] is Strength.UNCERTAIN),
    )
