"""The day of the week or month on which a debtor is paid, or wants to pay."""

from calendar import monthrange
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LAST = -1
LAST_DAY = 31
_SHORTEST_MONTH = 28


@dataclass(frozen=True)
class Payday:
    """Either a day of the month, or a weekday, which `week` ties to one week of each month."""

    # From 1 to 31. A month that is too short gives its last day, so 31 is always the last.
    day: int | None = None
    # Monday is 0.
    weekday: int | None = None
    # From 1 to 4, or LAST.
    week: int | None = None

    def __post_init__(self) -> None:
        if (self.day is None) == (self.weekday is None):
            raise ValueError("needs either a day of the month or a weekday")
        if self.day not in (None, *range(1, 32)) or self.weekday not in (None, *range(7)):
            raise ValueError("names a day that does not exist")
        if self.week is not None and (self.day or self.week not in (1, 2, 3, 4, LAST)):
            raise ValueError("the week must go with a weekday, and be 1 to 4 or the last")

    @classmethod
    def nth_weekday_of(cls, day: date) -> Self:
        """Not every month has a fifth Friday, so that one stands for the last."""
        week = (day.day + 6) // 7
        return cls(weekday=day.weekday(), week=week if week <= 4 else LAST)

    @property
    def is_monthly(self) -> bool:
        return bool(self.day or self.week)

    @property
    def span(self) -> tuple[int, int]:
        """The earliest and the latest day of a month on which it can fall."""
        if self.day:
            return min(self.day, _SHORTEST_MONTH), self.day
        if self.week == LAST:
            return _SHORTEST_MONTH - 6, LAST_DAY
        return (7 * self.week - 6, 7 * self.week) if self.week else (1, LAST_DAY)

    def in_month_of(self, day: date, months_later: int = 0) -> date:
        latest = day_of_month(day, months_later, self.span[1])
        if self.weekday is None:
            return latest
        return latest - timedelta((latest.weekday() - self.weekday) % 7)

    def later(self, days: int) -> "Payday":
        """The third Thursday can come before the third Wednesday, so that takes a fixed day."""
        if self.weekday is not None and self.week is None:
            return Payday(weekday=(self.weekday + days) % 7)
        return Payday((self.span[1] + days - 1) % LAST_DAY + 1)

    def on_or_after(self, start: date) -> date:
        if self.weekday is not None and self.week is None:
            return start + timedelta((self.weekday - start.weekday()) % 7)
        return nth_payday((self,), start, 0)


Paydays = tuple[Payday, ...]

FIRST_AND_FIFTEENTH = Payday(1), Payday(15)
_OTHER_WEEK = {1: 3, 2: 4, 3: 1, 4: 2, LAST: 2}
_OTHER_DAY = {1: 15, 15: 1, LAST_DAY: 15}


def day_of_month(start: date, months_later: int, day: int) -> date:
    """A month that is too short gives its last day."""
    year, month = divmod(start.year * 12 + start.month - 1 + months_later, 12)
    return date(year, month + 1, min(day, monthrange(year, month + 1)[1]))


def nth_payday(monthly: Paydays, start: date, index: int) -> date:
    """Number 0 is the first that falls on or after `start`."""
    passed = sum(each.in_month_of(start) < start for each in monthly)
    months, which = divmod(passed + index, len(monthly))
    return monthly[which].in_month_of(start, months)


def in_order(paydays: Iterable[Payday]) -> Paydays:
    return tuple(sorted(paydays, key=lambda each: each.span))


def is_pair(paydays: Paydays) -> bool:
    """Whether the first of two comes before the second in every month."""
    return len(paydays) == 2 and paydays[0].span[1] < paydays[1].span[0]


def first_in_a_week(named: Paydays, start: date) -> date:
    """A day of the month says only when weekly payments start."""
    for is_monthly in (True, False):
        days = (each.on_or_after(start) for each in named if each.is_monthly == is_monthly)
        start = min(days, default=start)
    return start


def one_a_month(named: Paydays, start: date) -> Payday:
    """The soonest of those named. A bare weekday keeps the week in which it first falls."""
    soonest = min(named or [Payday(start.day)], key=lambda each: each.on_or_after(start))
    return soonest if soonest.is_monthly else Payday.nth_weekday_of(soonest.on_or_after(start))


def two_a_month(named: Paydays, start: date) -> Paydays:
    """The two that are named, or else one of them and a day half a month from it."""
    if is_pair(pair := in_order(named)):
        return pair
    one = one_a_month(named, start)
    if one.week:
        return in_order([one, Payday(weekday=one.weekday, week=_OTHER_WEEK[one.week])])
    day = one.span[1]
    return in_order([one, Payday(_OTHER_DAY.get(day, day + 15 if day < 15 else day - 15))])


def likely_paydays(monthly: Sequence[date]) -> Iterator[Payday]:
    """What dates a month apart might have in common."""
    yield Payday(max(each.day for each in monthly))
    yield Payday.nth_weekday_of(monthly[0])
    yield Payday(weekday=monthly[0].weekday(), week=LAST)
