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
# These ask for no fact, and come first.
_APOLOGIES = Topic.COMPLAINT, Topic.UNANSWERED
# Beside one of its topics, an answer would only repeat that one's.
_COVERED_BY = {
    Topic.SENDER: {Topic.SCAM, Topic.BOT},
    Topic.BALANCE: {Topic.BREAKDOWN},
    Topic.HOW_TO_PAY: {Topic.AUTOPAY, Topic.PAYMENT_METHOD},
    Topic.IN_WRITING: {Topic.RECEIPT},
    Topic.INTEREST: {Topic.WAIVER},
    Topic.FLEXIBILITY: {Topic.MISSED_PAYMENT},
    Topic.AFTERWARDS: {Topic.CALLS},
}

_MOST_DATES_IN_A_TEXT, _MOST_DATES_IN_A_LETTER = 26, 53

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
    passed_on: Set[Topic] = frozenset(),
) -> Answers:
    """It never guesses: what it cannot answer, it says so, and leaves open.

    `agreed` is the whole agreement, of which the wording's terms are what is left.
    """
    said = [wording.say("answers", each) for each in _APOLOGIES if each in topics]
    asked = str(wording.facts["asked"])
    referred, unknown = set(topics & {Topic.COMPLAINT}), set[Topic]()
    if Topic.UNANSWERED in topics and not topics - set(_APOLOGIES):
        unknown.add(Topic.UNANSWERED)
    for topic in sorted(_questions(topics, wording, agreed), key=list(Topic).index):
        is_repeated = topic in asked_before
        if topic in wording.known and not (is_repeated and Topic.UNANSWERED in topics):
            said.append(wording.known[topic])
            continue
        insists = is_repeated and bool(agreed or Topic.UNANSWERED in topics)
        entries = _entries(topic, wording, agreed, insists=insists)
        is_for_a_person = not entries or any("asked" in _needs(each, wording) for each in entries)
        if is_for_a_person and topic in passed_on - {Topic.OTHER}:
            said.append(wording.say("facts", "still_open"))
        elif entries is None:
            unknown.add(topic)
        else:
            said += (wording.say(*entry) for entry in entries)
            has_failed = Topic.UNANSWERED in topics and ("facts", "all_dates") not in entries
            if is_for_a_person:
                referred.add(topic)
            elif is_repeated and (entries[0][0] == "answers" or has_failed):
                said.append(asked)  # Our answer has not served.
                referred.add(topic)
    text = " ".join(dict.fromkeys(each for answer in said for each in split_sentences(answer)))
    if unknown or len(referred - {Topic.COMPLAINT}) > 1:  # Once is enough, and it goes last.
        ending = wording.say("facts", "unknown") if unknown - {Topic.UNANSWERED} else asked
        text = " ".join([*text.replace(asked, "").split(), ending])
    return Answers(text, frozenset(referred | unknown))


def _questions(topics: Set[Topic], wording: Wording, agreed: Terms | None) -> set[Topic]:
    """Those that need an answer of their own."""
    answered = {each for each in topics if _entries(each, wording, agreed)}
    asked = topics - _BARGAINED - set(_APOLOGIES)
    return {each for each in asked if not answered & _COVERED_BY.get(each, set())}


def _entries(
    topic: Topic, wording: Wording, agreed: Terms | None, *, insists: bool = False
) -> list[_Entry] | None:
    """None if there is no answer. If the debtor `insists`, an outline has not served."""
    terms = wording.terms
    is_plan = terms and len(terms.payments) > 1
    if topic is Topic.SCHEDULE and len(wording.options) > 1:
        return [("facts", "same_balance" if is_plan else "no_due_date")]
    if topic is Topic.SCHEDULE and insists and _is_listable(wording):
        return [("facts", "next_due_date" if agreed else "first_due_date"), ("facts", "all_dates")]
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
        names = ["first_due_date"]
        if terms and terms.every:
            names.append("regular_payment")
        if wording.is_letter and _is_listable(wording):
            names.append("all_dates")
        return [("facts", name) for name in names]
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
    most = _MOST_DATES_IN_A_LETTER if wording.is_letter else _MOST_DATES_IN_A_TEXT
    return bool(wording.terms and 2 < len(wording.terms.payments) <= most)


def _needs(entry: _Entry, wording: Wording) -> set[str]:
    section, name = entry
    return set[str]().union(*map(placeholders, variants(wording.templates.sections[section][name])))
