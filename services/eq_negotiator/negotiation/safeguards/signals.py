"""Finding protected circumstances by rule."""

from collections.abc import Mapping

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.safeguards.keywords import find_keywords
from eq_negotiator.negotiation.safeguards.rule import Rule, Strength
from eq_negotiator.negotiation.safeguards.rules import contact, dispute, identity, legal, welfare
from eq_negotiator.negotiation.safeguards.spelling import normalise, plain

RULES: Mapping[Signal, tuple[Rule, ...]] = {
    Signal.SELF_HARM: welfare.SELF_HARM,
    Signal.DECEASED: identity.DECEASED,
    Signal.WRONG_PERSON: identity.WRONG_PERSON,
    Signal.BANKRUPTCY: legal.BANKRUPTCY,
    Signal.ATTORNEY: legal.ATTORNEY,
    Signal.CEASE_CONTACT: contact.CEASE_CONTACT,
    Signal.DISPUTE: dispute.DISPUTE,
    Signal.MILITARY: legal.MILITARY,
    Signal.HUMAN_REQUESTED: contact.HUMAN_REQUESTED,
    Signal.HARDSHIP: welfare.HARDSHIP,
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
