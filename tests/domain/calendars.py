"""Dates and paydays for property tests, with a check that shares no arithmetic with the product."""

from datetime import date, timedelta
from decimal import Decimal

from hypothesis import strategies as st

from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, Payday

DATES = st.dates(date(2026, 1, 1), date(2028, 12, 31))
PAYDAYS = st.builds(Payday, day=st.integers(1, 31)) | st.builds(
    Payday, weekday=st.integers(0, 6), week=st.sampled_from([None, 1, 2, 3, 4, LAST])
)
NAMED_DAYS = st.lists(PAYDAYS, max_size=2).map(tuple)


def usd(amount):
    return Money(Decimal(amount), "USD")


def falls_on(payday, day):
    if payday.day:
        is_last = (day + timedelta(1)).day == 1
        return day.day == payday.day or (is_last and day.day < payday.day)
    weeks = None, (day.day - 1) // 7 + 1, LAST if (day + timedelta(7)).month != day.month else None
    return day.weekday() == payday.weekday and payday.week in weeks
