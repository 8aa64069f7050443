"""Every rule, under the signal that it finds."""

from collections.abc import Mapping

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength
from eq_negotiator.negotiation.reading.patterns.safeguards.rules import (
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


def apply_rules(words: str) -> dict[Signal, Strength]:
    """The strongest evidence for each signal in normalised text."""
    return {signal: max(rule.apply(words) for rule in rules) for signal, rules in RULES.items()}
