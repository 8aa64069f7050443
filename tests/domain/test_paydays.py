"""Schedules on named days, checked against the calendar one day at a time."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Act, Gap
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, Payday
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Instalments, Payment, Period, Terms
from tests.domain.calendars import DATES, NAMED_DAYS, falls_on, usd

TODAY = date(2026, 3, 2)
FRIDAY = Payday(weekday=4)


def plan(every, start, named=(), amount=100, balance=1200, down=None, count=None):
    first, paydays = every.starting(start, named)
    each = Instalments(Decimal(amount), every)
    return Terms.plan(usd(balance), each, first, min(start, TODAY), down, paydays, count)


@given(st.sampled_from(Period), DATES, NAMED_DAYS)
@settings(max_examples=200, derandomize=True)
def test_a_plan_misses_no_payday_and_falls_on_no_other_day(every, start, named):
    terms = plan(every, start, named)
    dates = [each.due for each in terms.payments]
    days = (dates[0] + timedelta(n) for n in range((dates[-1] - dates[0]).days + 1))
    paydays = [day for day in days if any(falls_on(each, day) for each in terms.paydays)]
    assert dates == paydays[:: 2 if every is Period.FORTNIGHT else 1]
    assert 0 <= (dates[0] - start).days < 42
    assert terms.is_regular
    assert terms.total == usd(1200)
    assert wire.read_terms(wire.write_terms(terms), "terms") == terms
    assert Terms.of(terms.payments, settles=False).is_regular


@given(st.sampled_from(Period), DATES, NAMED_DAYS, st.integers(0, 400), st.booleans())
@settings(max_examples=100, derandomize=True)
def test_a_plan_offered_again_keeps_its_days(every, start, named, later, has_down):
    down = Payment(usd(50), start - timedelta(1)) if has_down else None
    terms, today = plan(every, start, named, down=down), start + timedelta(later - 10)
    again = terms.redated(today)
    assert (again.paydays, again.stated_on) == (terms.paydays, today)
    assert again.is_regular
    assert not again.starts_before(today)
    assert [each.amount for each in again.payments] == [each.amount for each in terms.payments]
    if not terms.starts_before(today):
        assert again.payments == terms.payments
    if every is Period.FORTNIGHT:
        assert (again.due - terms.due).days % 14 == 0


@pytest.mark.parametrize(
    ("every", "named", "dates"),
    [
        (Period.MONTH, [Payday(31)], "02-28 03-31 04-30"),
        (Period.MONTH, [Payday(weekday=2, week=3)], "02-18 03-18 04-15"),
        (Period.MONTH, [Payday(weekday=4, week=LAST)], "02-27 03-27 04-24"),
        (Period.MONTH, [FRIDAY], "02-13 03-13 04-10"),
        (Period.MONTH, [Payday(1), Payday(15)], "02-15 03-15 04-15"),
        (Period.WEEK, [Payday(15)], "02-15 02-22 03-01"),
        (Period.FORTNIGHT, [FRIDAY], "02-13 02-27 03-13"),
        (Period.HALF_MONTH, [Payday(31), Payday(15)], "02-15 02-28 03-15 03-31"),
        (Period.HALF_MONTH, [Payday(1)], "02-15 03-01 03-15 04-01"),
        (Period.HALF_MONTH, [Payday(5)], "02-20 03-05 03-20 04-05"),
        (Period.HALF_MONTH, [FRIDAY], "02-13 02-27 03-13 03-27 04-10"),
        # These two would meet in February.
        (Period.HALF_MONTH, [Payday(30), Payday(31)], "02-15 02-28 03-15 03-30"),
    ],
)
def test_named_days_give_these_dates(every, named, dates):
    terms = plan(every, date(2026, 2, 10), tuple(named))
    assert " ".join(f"{each.due:%m-%d}" for each in terms.payments).startswith(dates)


@pytest.mark.parametrize(
    ("amount", "count", "amounts"),
    [
        ("333.33", None, "333.33 333.33 333.34"),
        ("333", 3, "333.00 333.00 334.00"),
        ("333", None, "333.00 333.00 333.00 1.00"),
        ("300", 3, "300.00 300.00 300.00 100.00"),
        ("999.90", None, "1000.00"),
    ],
)
def test_small_change_is_never_a_payment(amount, count, amounts):
    terms = plan(Period.MONTH, TODAY, amount=amount, balance=1000, count=count)
    assert " ".join(str(each.amount.amount) for each in terms.payments) == amounts


def test_small_change_depends_on_the_currency():
    each = Instalments(Decimal(3330), Period.WEEK)
    terms = Terms.plan(Money(Decimal(10_000), "JPY"), each, TODAY, TODAY, None)
    assert [each.amount.amount for each in terms.payments] == [3330, 3330, 3340]


def test_days_are_found_in_a_list_of_payments_only_once_they_come_back():
    terms = plan(Period.HALF_MONTH, TODAY, (Payday(15), Payday(31)))
    assert Terms.of(terms.payments, settles=False).paydays == terms.paydays
    assert Terms.of(terms.payments[:2], settles=False).every is None


def test_a_payment_off_its_payday_is_not_regular():
    terms = plan(Period.WEEK, TODAY, (FRIDAY,))
    assert not replace(terms, paydays=(Payday(weekday=3),)).is_regular


@pytest.mark.parametrize(
    ("every", "paydays"),
    [
        (Period.HALF_MONTH, ()),
        (Period.HALF_MONTH, (Payday(28), Payday(31))),
        (Period.MONTH, (FRIDAY,)),
        (Period.WEEK, (Payday(1),)),
        (None, (FRIDAY,)),
    ],
)
def test_paydays_that_do_not_suit_the_period_are_refused(every, paydays):
    message = wire.write_terms(plan(Period.WEEK, TODAY))
    message.every = wire.number(every) if every else 0
    del message.paydays[:]
    message.paydays.extend(wire.write_paydays(paydays))
    with pytest.raises(InvalidFieldError, match="must suit the period"):
        wire.read_terms(message, "terms")


def test_a_request_for_a_plan_crosses_the_wire():
    proposal = Proposal(Act.OFFER, gap=Gap.AMOUNT, every=Period.HALF_MONTH, wants_plan=True)
    assert wire.read_proposal(wire.write_proposal(proposal, "USD"), "proposal") == proposal
