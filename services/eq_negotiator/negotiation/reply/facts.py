"""The facts of the account that answer each kind of question."""

from collections.abc import Set

from eq_negotiator.domain.labels import Fact, Topic

_ANSWERS = {
    Fact.SENDER: {Topic.SENDER, Topic.BOT, Topic.SCAM},
    Fact.BALANCE: {Topic.BALANCE},
    Fact.PURPOSE: {Topic.DEBT},
    Fact.PAYMENT: {Topic.HOW_TO_PAY, Topic.CONTACT},
    Fact.DUE_DATE: {Topic.SCHEDULE},
}
# The terms in the reply answer these.
_BARGAINED = {Topic.OPTIONS, Topic.DISCOUNT}
_ANSWERS[Fact.UNKNOWN] = set(Topic).difference(_BARGAINED, *_ANSWERS.values())


def facts_about(topics: Set[Topic]) -> tuple[Fact, ...]:
    return tuple(fact for fact, answered in _ANSWERS.items() if topics & answered)
