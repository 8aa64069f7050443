"""Answers to a debtor's questions, from the account's facts and the lender's approved answers."""

from collections.abc import Set
from typing import NamedTuple

from eq_negotiator.domain.labels import Topic
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.policy import placeholders, variants
from eq_negotiator.negotiation.reply.wording import Wording

_FACTS = {
    Topic.SENDER: "sender",
    Topic.DEBT: "purpose",
    Topic.BALANCE: "balance",
    Topic.HOW_TO_PAY: "payment",
}
# The terms in the reply answer these.
_BARGAINED = {Topic.OPTIONS, Topic.DISCOUNT}
# Beside one of its topics, an answer would only repeat that one's.
_COVERED_BY = {
    Topic.SENDER: {Topic.SCAM, Topic.BOT},
    Topic.BALANCE: {Topic.BREAKDOWN},
    Topic.HOW_TO_PAY: {Topic.AUTOPAY, Topic.PAYMENT_METHOD},
    Topic.IN_WRITING: {Topic.RECEIPT},
    Topic.INTEREST: {Topic.WAIVER},
    Topic.FLEXIBILITY: {Topic.MISSED_PAYMENT},
}

_MOST_DATES_LISTED = 26

_Entry = tuple[str, str]


class Answers(NamedTuple):
    text: str = ""
    # What a person must still answer.
    open: frozenset[Topic] = frozenset()


def answers_to(
    topics: Set[Topic],
    wording: Wording,
    agreed: Terms | None = None,
    *,
    asked_before: Set[Topic] = frozenset(),
) -> Answers:
    """It never guesses: what it cannot answer, it says so, and leaves open.

    `agreed` is the whole agreement, of which the wording's terms are what is left.
    """
    said: list[str] = []
    asked = str(wording.facts["asked"])
    referred, unknown = set[Topic](), set[Topic]()
    for topic in (each for each in Topic if each in topics - _BARGAINED):
        entries = _entries(topic, wording, agreed)
        if agreed and topic is Topic.SCHEDULE and topic in asked_before and _is_listable(wording):
            entries = [
                ("facts", "next_due_date"),
                ("facts", "all_dates"),
            ]  # The outline has not served.
        if entries is None:
            unknown.add(topic)
        elif not any(
            _entries(each, wording, agreed) for each in topics & _COVERED_BY.get(topic, set())
        ):
            said += (wording.say(*entry) for entry in entries)
            if any("asked" in _needs(entry, wording) for entry in entries):
                referred.add(topic)
            elif topic in asked_before and entries[0][0] == "answers":
                said.append(asked)  # Our answer has not served.
                referred.add(topic)
    text = " ".join(dict.fromkeys(each for answer in said for each in split_sentences(answer)))
    if unknown or len(referred) > 1:  # Once is enough, and it goes last.
        ending = wording.say("facts", "unknown") if unknown else asked
        text = " ".join([*text.replace(asked, "").split(), ending])
    return Answers(text, frozenset(referred | unknown))


def _entries(topic: Topic, wording: Wording, agreed: Terms | None) -> list[_Entry] | None:
    """None if there is no answer."""
    terms = wording.terms
    is_plan = terms and len(terms.payments) > 1
    if agreed and terms and topic in (Topic.SCHEDULE, Topic.IN_WRITING):
        names = ["agreed" if terms.total == agreed.total else "still_to_pay"]
        if topic is Topic.SCHEDULE and is_plan:
            names.insert(0, "next_due_date")
        if topic is Topic.SCHEDULE and wording.is_letter and _is_listable(wording):
            names.append("all_dates")
        if topic is Topic.IN_WRITING and wording.account.payment_instructions:
            names.append("payment")
        return [("facts", name) for name in names]
    if agreed and topic is Topic.LEGAL_ACTION:
        return [("facts", "in_place"), ("answers", topic)]
    if topic is Topic.SCHEDULE and is_plan:
        return [("facts", "first_due_date"), ("facts", "last_due_date")]
    if topic is Topic.SCHEDULE:
        return [("facts", "due_date" if terms else "no_due_date")]
    ways = [("facts", _FACTS[topic]) if topic in _FACTS else ("answers", str(topic))]
    if topic is Topic.CONTACT:
        ways.append(("facts", "payment"))
    for entry in ways:
        is_written = entry[1] in wording.templates.sections[entry[0]]
        if is_written and all(wording.facts.get(name) for name in _needs(entry, wording)):
            return [entry]
    return None


def _is_listable(wording: Wording) -> bool:
    return bool(wording.terms and 2 < len(wording.terms.payments) <= _MOST_DATES_LISTED)


def _needs(entry: _Entry, wording: Wording) -> set[str]:
    section, name = entry
    return set[str]().union(*map(placeholders, variants(wording.templates.sections[section][name])))
