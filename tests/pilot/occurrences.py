"""What must really happen in a pilot for the checker's silence to mean anything."""

from tests.pilot.checker import zones
from tests.pilot.checker.facts import Facts, before
from tests.pilot.checker.reading import is_notice_alone
from tests.pilot.debtors import MANNERS
from tests.pilot.history import Agreed, Filed, Paid, Received, Sent

_EXPECTED = {
    *(f"a debtor who {kind}" for kind in MANNERS),
    *(
        f"a {kind} notice"
        for kind in ("reminder", "thanks", "missed", "returned", "paid", "settled")
    ),
    *(f"says {what}" for what in ("identity", "wrong_identity", "wrong_number", "stop", "dispute")),
    *(f"says {what}" for what in ("times", "says_paid", "move", "budget")),
    *(f"barred by {kind}" for kind in ("cease_contact", "dispute", "hold", "recall", "bankruptcy")),
    *(f"left alone: {why}" for why in ("time_barred", "no_address", "no_identity_facts")),
    *(f"handed off: {why}" for why in ("identity_failed", "says_paid", "balance", "broken_plan")),
    *("sms", "email", "sent by a", "sent by b", "an answer at night", "a second account"),
    *("a kept promise", "a broken promise", "a changed plan", "a settlement", "a reversal"),
    *("an adjustment", "a new address", "a stop on a plan", "a plan at a new address"),
}
_OF_A_THIRD_PARTY = {"a validation notice", "a notice alone", "left alone: no_itemisation"}


def never_happened(pilot):
    facts, policy = Facts(pilot.history), pilot.history.policy
    seen = {what for case in facts.accounts.values() for what in _of_account(facts, case)}
    seen |= {what for case, sent in facts.messages() for what in _of_message(case, sent)}
    seen |= {
        f"a debtor who {pilot.debtors[person.id].kind}"
        for person in facts.debtors.values()
        if person.events[Sent]
    }
    expected = _EXPECTED | (_OF_A_THIRD_PARTY if policy.third_party else set())
    return (expected | ({"left alone: holdout"} if policy.holdout else set())) - seen


def _of_account(facts, case):
    books, agreed = case.books.at(facts.end), case.events[Agreed]
    yield f"left alone: {case.why_left_alone(facts.end)}"
    yield f"a {books.promise} promise"
    yield from (f"says {each.meaning}" for each in case.events[Received])
    yield from (f"barred by {bar.kind}" for bar in case.bars(facts.end))
    yield from (f"handed off: {reason}" for _, reason in case.handoffs)
    conditions = {
        "a changed plan": len(agreed) > 1,
        "a settlement": books.total("forgiven"),
        "a reversal": any(each.reversal for each in case.events[Paid]),
        "an adjustment": books.total("adjustment"),
        "a stop on a plan": any(before(agreed, stop) for stop in case.said("stop", facts.end)),
    }
    yield from (what for what, holds in conditions.items() if holds)


def _of_message(case, sent):
    first_row = case.events[Filed][0].row
    has_moved = sent.address not in (first_row.mobile, first_row.email)
    conditions = {
        sent.channel: True,
        f"sent by {sent.gateway}": not sent.answers,
        f"a {sent.notice} notice": True,
        "a notice alone": is_notice_alone(sent),
        "an answer at night": not zones.within_hours(case.row(sent), sent.time),
        "a second account": case is not case.person.cases[0],
        "a new address": has_moved,
        "a plan at a new address": has_moved and sent.notice == "reminder",
    }
    return [what for what, holds in conditions.items() if holds]
