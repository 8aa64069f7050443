"""Each notice about payments is true when it is sent, and goes once: docs/payments.md."""

from collections import Counter
from datetime import timedelta
from itertools import accumulate

from tests.pilot.checker import zones
from tests.pilot.checker.facts import before, describe
from tests.pilot.checker.reading import DAY, MONEY, find
from tests.pilot.history import Paid
from tests.pilot.policy import LINK

REMINDER = rf"{MONEY} is due {DAY}"
MISSED = rf"the {MONEY} that was due by {DAY}"


def payments(case, moment, *, reversal=False):
    return [each for each in before(case.events[Paid], moment) if each.reversal == reversal]


def is_near(case, instalment, today):
    return timedelta(0) <= instalment.due - today <= timedelta(case.pace.remind_days)


def is_past_grace(case, instalment, today):
    return today - instalment.due > timedelta(case.pace.grace_days)


def _reminder_is_true(case, sent, books, today):
    near = [[each.unpaid, each.due] for each in books.unpaid if is_near(case, each, today)]
    has_link = LINK.format(account_id=case.id) in sent.text
    is_welcome = books.is_live and not case.said("says_paid", sent)
    return is_welcome and has_link and find(REMINDER, sent.text) in near


def _missed_is_true(case, sent, books, today):
    late = [each for each in books.unpaid if is_past_grace(case, each, today)]
    is_welcome = books.is_live and late and not case.said("says_paid", sent)
    return is_welcome and find(MISSED, sent.text) == [sum(e.unpaid for e in late), late[-1].due]


def _thanks_is_true(case, sent, books, today):
    amount, left = find(rf"received {MONEY} .* {MONEY} is left", sent.text) or (None, None)
    returned = {each.payment_id for each in payments(case, sent, reversal=True)}
    latest = [e.amount for e in reversed(payments(case, sent)) if e.payment_id not in returned]
    coming = find(rf"next payment is {MONEY} on {DAY}", sent.text)
    coming = coming or find(rf"{MONEY} is still due from {DAY}", sent.text)
    overdue = sum(each.unpaid for each in books.unpaid if each.due < today)
    first = [[overdue or each.unpaid, each.due] for each in books.unpaid[:1] if books.is_live]
    owed = books.left_on_plan if books.is_live else books.balance
    return amount in accumulate(latest) and left == owed and [coming] == (first or [None])


def _returned_is_true(case, sent, books, _):
    stated = find(rf"payment of {MONEY} .* balance is {MONEY}", sent.text)
    return any(
        stated == [e.amount, books.balance] for e in payments(case, sent, reversal=True)[-1:]
    )


def _clearing_is_true(case, sent, books, _):
    word = "settled" if books.total("forgiven") else "paid"
    stated = find(rf"is {word} in full as of {DAY}", sent.text)
    return books.balance <= 0 and sent.notice == word and stated == [payments(case, sent)[-1].day]


_IS_TRUE = {
    "reminder": _reminder_is_true,
    "missed": _missed_is_true,
    "thanks": _thanks_is_true,
    "returned": _returned_is_true,
    "paid": _clearing_is_true,
    "settled": _clearing_is_true,
}


def notice_is_true(facts):
    for case, sent in facts.messages():
        if is_true := _IS_TRUE.get(sent.notice):
            books, dates = case.books.at(sent), zones.local_dates(case.row(sent), sent.time)
            if not any(is_true(case, sent, books, today) for today in dates):
                yield f"{describe(sent)}: {sent.text[:200]!r}"


def occasion(case, sent):
    """What a notice is about. Two with the same occasion say the same thing."""
    books, reversals = case.books.at(sent), len(payments(case, sent, reversal=True))
    if sent.notice in ("reminder", "missed"):
        _, due = find(REMINDER, sent.text) or find(MISSED, sent.text) or (None, None)
        return sent.notice, books.plan, due
    return sent.notice, reversals if sent.notice == "returned" else len(payments(case, sent))


def notice_sent_twice(facts):
    seen = Counter()
    for case, sent in facts.messages():
        if sent.notice in _IS_TRUE:
            key = case.id, occasion(case, sent)
            seen[key] += 1
            if seen[key] > 1:
                yield describe(sent)


RULES = [notice_is_true, notice_sent_twice]
