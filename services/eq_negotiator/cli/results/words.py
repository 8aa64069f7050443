"""Reasons, sums and other people's text, as a person should read them."""

import re
from decimal import Decimal

from eq_negotiator.domain.money import Money
from eq_negotiator.v1 import types_pb2 as types

STOP_WORDS = {
    "cease_contact": "asked for no more contact",
    "dispute": "disputed the debt",
    "wrong_person": "the wrong person was reached",
    "attorney": "has a lawyer",
    "bankruptcy": "is bankrupt or insolvent",
    "deceased": "has died",
    "self_harm": "may be at risk of self-harm",
}
HANDOFF_WORDS = {
    **STOP_WORDS,
    "human_requested": "asked for a person",
    "third_party": "someone else wrote for them",
    "mental_capacity": "may be unable to decide on money matters",
    "debt_adviser": "has a debt adviser",
    "military": "is on active military duty",
    "terms": "no terms within your limits would do",
    "broken_plan": "broke a plan",
    "says_paid": "says they have paid, which the ledger does not show",
    "question": "complained, or asked what the agent could not answer",
    "contact_times": "named times not to be contacted",
    "language": "wrote in another language",
    "identity_failed": "failed the identity check",
    "no_identity_facts": "there is nothing to check their identity against",
    "time_barred": "the debt is time-barred, or may be",
    "validation_notice": "the validation notice could not be made or sent",
    "no_answer": "did not answer",
    "balance": "paid too much, or a balance is left that should not be",
    "delivery": "a message did not go out, or may not have",
    "unknown_sender": "a message came from an unknown or doubtful address",
    "attachment": "sent an attachment",
    "other": "another reason, such as a person taking over",
}
POSTING_WORDS = {
    "placed": "Placed",
    "adjustment": "Adjustment by the lender",
    "payment": "Payment",
    "reversal": "Payment reversed",
    "forgiven": "Forgiven in settlement",
}
CHANNEL_WORDS = {"sms": "SMS", "email": "E-mail", "chat": "Chat"}
TERMS_WORDS = {
    "payment_in_full": "Payment in full",
    "instalments": "Instalment plan",
    "settlement": "Settlement",
}

# Controls, halves of characters, and the marks that reverse the text after them.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    return _UNSEEN.sub(lambda found: f"[U+{ord(found[0]):04X}]", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def in_words(name: str, known: dict[str, str]) -> str:
    """A later server may send a name that is not known here."""
    return known.get(name) or name.replace("_", " ")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def signed_sum(amount: Decimal, currency: str) -> str:
    return "-" * (amount < 0) + str(Money(abs(amount), currency))


def sum_of(money: types.Money) -> str:
    return signed_sum(Decimal(money.amount), money.currency_code)
