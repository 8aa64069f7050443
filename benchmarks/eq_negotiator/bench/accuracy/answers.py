"""Asks the agent ordinary questions, and checks its replies as a debtor would read them."""

import random
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from eq_negotiator.client import Client
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Fact, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.measurement.statistics import rate
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.negotiation.reply.wording import Wording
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
    Fact.SENDER: ["writing for Larch Mutual", "assistant for Larch Mutual"],
    Fact.BALANCE: ["balance is $2,480.00"],
    Fact.PURPOSE: ["Furniture loan"],
    Fact.PAYMENT: ["Larch app"],
    Fact.DUE_DATE: ["would be due"],
}
# Their approved answers state one of those facts.
_ABOUT_THE_ACCOUNT = {Topic.BOT, Topic.SCAM, Topic.AUTOPAY, Topic.CONTACT}


def ask(client: Client, question: str) -> str:
    created = client.create_negotiation(fresh_negotiation(ACCOUNT, Mandate(14, 120)))
    return client.send_message(created.negotiation.name, question).reply.text


def facts_stated(reply: str) -> frozenset[Fact]:
    evidence = _EVIDENCE | {Fact.UNKNOWN: _beyond_the_account()}
    return frozenset(
        fact for fact, phrases in evidence.items() if any(each in reply for each in phrases)
    )


@cache
def _beyond_the_account() -> list[str]:
    """How the shipped wording starts to answer what the account does not say."""
    wording = Wording(read_policy(None).templates, ACCOUNT)
    topics = wording.templates.sections["answers"].keys() - _ABOUT_THE_ACCOUNT
    answers = [wording.say("facts", "unknown"), *(wording.say("answers", each) for each in topics)]
    sentences = (
        split_sentences(each.replace(ACCOUNT.payment_instructions, "")) for each in answers
    )
    return [each[0] for each in sentences]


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
