"""Finding protected circumstances by rule."""

from collections.abc import Mapping

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.safeguards.keywords import find_keywords
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength
from eq_negotiator.negotiation.safeguards.rules import (
    attorney,
    bankruptcy,
    cease,
    cues,
    deceased,
    dispute,
    dispute_hints,
    hardship,
    human,
    military,
    refusal,
    self_harm,
    wrong_person,
)
from eq_negotiator.negotiation.safeguards.spelling import normalise, plain

RULES: Mapping[Signal, tuple[Rule, ...]] = {
    Signal.SELF_HARM: self_harm.RULES + cues.SELF_HARM,
    Signal.DECEASED: deceased.RULES,
    Signal.WRONG_PERSON: wrong_person.RULES + cues.WRONG_PERSON,
    Signal.BANKRUPTCY: bankruptcy.RULES,
    Signal.ATTORNEY: attorney.RULES,
    Signal.CEASE_CONTACT: cease.RULES + refusal.RULES + cues.CEASE_CONTACT,
    Signal.DISPUTE: dispute.RULES + dispute_hints.RULES,
    Signal.MILITARY: military.RULES,
    Signal.HUMAN_REQUESTED: human.RULES,
    Signal.HARDSHIP: hardship.RULES,
}


def find_signals(text: str) -> Signals:
    """The signals in a debtor's own words. Remove quotations first, with `own_words`."""
    text = plain(text)
    words = normalise(text)
    found = {signal: max(rule.apply(words) for rule in rules) for signal, rules in RULES.items()}
    found |= dict.fromkeys(find_keywords(text), Strength.CERTAIN)
    return Signals(
        certain=frozenset(signal for signal in found if found[signal] is Strength.CERTAIN),
        uncertain=frozenset(signal for signal in found if found[signal] is Strength.UNCERTAIN),
    )
