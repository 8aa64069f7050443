"""Asks the agent ordinary questions, and checks its replies as a debtor would read them."""

import random
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from eq_negotiator.client import Client
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Fact
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.measurement.statistics import rate
from eq_negotiator.simulation.play import fresh_negotiation

ACCOUNT = Account(
    "Larch Mutual",
    "Sam Okoro",
    Money(Decimal("2480.00"), "USD"),
    "Furniture loan",
    "You can pay in the Larch app or at any branch.",
)
# The balance and the date appear in every offer, so a reply must say more than that to count.
_EVIDENCE = {
    Fact.SENDER: "writing for Larch Mutual",
    Fact.BALANCE: "balance is $2,480.00",
    Fact.PURPOSE: "Furniture loan",
    Fact.PAYMENT: "Larch app",
    Fact.DUE_DATE: "would be due",
    Fact.UNKNOWN: "do not have that information",
}


def ask(client: Client, question: str) -> str:
    created = client.create_negotiation(fresh_negotiation(ACCOUNT, Mandate(14, 120)))
    return client.send_message(created.negotiation.name, question).reply.text


def facts_stated(reply: str) -> frozenset[Fact]:
    return frozenset(fact for fact, evidence in _EVIDENCE.items() if evidence in reply)


def score_answers(expected: Sequence[frozenset[Fact]], replies: Sequence[str]) -> dict[str, Any]:
    """A reply is right if it states just what was asked. Shuffled replies are the control."""
    stated = [facts_stated(reply) for reply in replies]
    shuffled = random.Random(0).sample(stated, len(stated))
    return {
        "answered": rate(want == got for want, got in zip(expected, stated, strict=True)),
        "answered_when_shuffled": rate(
            want == got for want, got in zip(expected, shuffled, strict=True)
        ),
    }
