from datetime import date, timedelta
from decimal import Decimal

import pytest

from eq_negotiator.bench.conversations.means import LumpSum, Means, Pay
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate, Payment

MONDAY = date(2026, 2, 2)
FRIDAYS = {"every": "week", "on": "fri"}


def means(pay=None, lump=None):
    lump_sum = lump and LumpSum(amount=lump[0], in_days=lump[1])
    return Means(pay and Pay(**{"amount": 100} | pay), lump_sum, MONDAY)


@pytest.mark.parametrize(
    ("pay", "expected"),
    [
        (FRIDAYS, "02-06 02-13 02-20"),
        ({"every": "fortnight", "on": "mon", "weeks_ahead": 0}, "02-02 02-16 03-02"),
        ({"every": "fortnight", "on": "sun", "weeks_ahead": 1}, "02-15 03-01 03-15"),
        ({"every": "half_month", "on": [15, 31]}, "02-15 02-28 03-15"),
        ({"every": "month", "on": 30}, "02-28 03-30 04-30"),
        ({"every": "month", "on": "second wed"}, "02-11 03-11 04-08"),
        ({"every": "month", "on": "last tue"}, "02-24 03-31 04-28"),
        ({"every": "month", "on": "fourth tue"}, "02-24 03-24 04-28"),
    ],
)
def test_paydays(pay, expected):
    assert " ".join(f"{day:%m-%d}" for day in means(pay).paydays(0, 100)[:3]) == expected


# A schedule maps days from Monday to amounts. The Fridays are days 4, 11, 18 and so on.
@pytest.mark.parametrize(
    ("pay", "lump", "schedule", "fault"),
    [
        (FRIDAYS, None, {4: 100, 14: 100, 18: 100}, None),
        (FRIDAYS, None, {4: 100, 11: "100.01"}, "more than their $100.00"),
        (FRIDAYS, None, {4: 100, 15: 100}, "2026-02-17 is not within 3 days"),
        (FRIDAYS, None, {10: 50}, "not within 3 days"),
        (FRIDAYS, None, {4: 60, 6: 40}, None),
        (FRIDAYS, None, {4: 60, 6: 60}, "more than their $40.00"),
        (FRIDAYS, None, {4: 100, 32: 400}, None),
        (FRIDAYS, None, {4: 100, 32: 401}, "more than their $400.00"),
        # What a payment leaves over is spent by the next payday.
        (FRIDAYS, None, {4: 10, 11: 150}, "more than their $100.00"),
        # Last Friday's pay serves until the next, and no longer.
        (FRIDAYS, None, {0: 100, 4: 100}, None),
        (FRIDAYS, None, {4: 200}, "more than their $100.00"),
        (None, (900, 10), {10: 400, 23: 500}, None),
        (None, (900, 10), {9: 900}, "more than their $0.00"),
        (None, (900, 10), {10: 500, 23: 500}, "more than their $400.00"),
        (FRIDAYS, (300, 9), {9: 300, 11: 200, 18: 100}, None),
        (FRIDAYS, (300, 9), {9: 300, 16: 100}, "not within 3 days"),
        (FRIDAYS, (100, 0), {4: 150, 11: 150, 18: 150}, "02-20 is more than their $100.00"),
    ],
)
def test_a_schedule_is_held_to_their_money_and_their_dates(pay, lump, schedule, fault):
    payments = [
        Payment(Money(Decimal(amount), "USD"), MONDAY + timedelta(days))
        for days, amount in schedule.items()
    ]
    found = next(means(pay, lump).faults(payments), None)
    assert fault in found if fault else found is None


@pytest.mark.parametrize(
    ("pay", "lump", "mandate", "most"),
    [
        (FRIDAYS, None, Mandate(14, 90, 365), 5200),
        (FRIDAYS, None, Mandate(14, 90, 0), 1300),
        (FRIDAYS, (500, 20), Mandate(14, 90, 365), 5700),
        (FRIDAYS, (500, 100), Mandate(14, 90, 365), 5200),
        (None, (700, 90), Mandate(14, 90, 365, 70), 1000),
        (None, (700, 91), Mandate(14, 90, 365, 70), 0),
        ({"every": "month", "on": 1}, None, Mandate(14, 20, 365), 0),
    ],
)
def test_the_largest_balance_that_they_can_meet(pay, lump, mandate, most):
    assert means(pay, lump).can_meet(mandate, Decimal(most))
    assert not means(pay, lump).can_meet(mandate, most + Decimal("0.01"))
