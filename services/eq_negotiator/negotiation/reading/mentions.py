"""Works out the values of a message's quantities. The model names only their roles."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import TypeVar

from eq_negotiator.domain.labels import Gap, QuantityRole
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST_DAY, Payday, in_order, is_pair
from eq_negotiator.domain.quantities import (
    Length,
    Unit,
    as_amount,
    as_date,
    as_length,
    as_payday,
    as_period,
    as_whole_number,
)
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import LONGEST_MANDATE_DAYS, MAX_INSTALMENTS, Period
from eq_negotiator.domain.understanding import Mention, Understanding

# Below this, we ask about a quantity instead of reading it back.
_SURE_ROLE = 0.4
# Of two that claim one role, one wins if the other is this many times likelier to be wrong.
_CLEAR_LEAD = 10
# A frequency is read back before it binds anyone, so a fair guess is better than a question.
_LIKELY_FREQUENCY = 0.35
# Two closer days are their payday and the day to take the money, and not two payments.
_LEAST_DAYS_APART = 5
_GAPS = {
    QuantityRole.INSTALMENT: Gap.AMOUNT,
    QuantityRole.COUNT: Gap.AMOUNT,
    QuantityRole.DOWN_PAYMENT: Gap.AMOUNT,
    QuantityRole.SETTLEMENT: Gap.AMOUNT,
    QuantityRole.SUM: Gap.AMOUNT,
    QuantityRole.INCREASE: Gap.AMOUNT,
    QuantityRole.DECREASE: Gap.AMOUNT,
    QuantityRole.REMAINDER: Gap.REMAINDER,
    QuantityRole.DOWN_PAYMENT_DATE: Gap.DATE,
    QuantityRole.WAIT: Gap.DATE,
    QuantityRole.START: Gap.DATE,
    QuantityRole.PAYDAY: Gap.PAYDAY,
}

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Said:
    """The terms in one message."""

    terms: Standing
    remainder: Decimal | None = None
    # A rise, or below zero a cut, in an earlier amount or wait.
    more_money: Decimal | None = None
    more_days: int | None = None
    # From 1, or `paydays.LAST`.
    option: int | None = None

    @property
    def is_empty(self) -> bool:
        return replace(self, option=None) == Said(Standing())


def terms_in(
    understanding: Understanding,
    balance: Money,
    today: date,
    wait_unit_days: int,
    moving: date | None = None,
) -> Said:
    """`moving` is the date of an agreed payment, near which "the 20th" then falls."""
    return _Resolver(understanding, balance, today, wait_unit_days, moving).said()


def until_in(understanding: Understanding, today: date) -> date | None:
    """When a pause, or the time to think, ends."""
    for each in reversed(understanding.mentions):
        if each.role is QuantityRole.UNTIL:
            period = as_period(each.words, today)
            if day := as_date(each.words, today) or (period and period[0]):
                return day
    return None


def names_a_term(understanding: Understanding, at_least: float) -> bool:
    return any(
        each.role in _GAPS and each.confidence >= at_least for each in understanding.mentions
    )


def _is_outdone(confidence: float, best: float) -> bool:
    return confidence < 0.5 <= best or 1 - confidence > _CLEAR_LEAD * max(1 - best, 0.02)


class _Resolver:
    def __init__(
        self,
        understanding: Understanding,
        balance: Money,
        today: date,
        wait_unit_days: int,
        moving: date | None,
    ) -> None:
        self._understanding, self._balance, self._today = understanding, balance, today
        self._wait_unit_days, self._moving = wait_unit_days, moving
        self._doubts: list[Gap] = []

    def said(self) -> Said:
        role, amount = QuantityRole, self._amount
        count = self._one(role.COUNT, self._count)
        rise, cut = self._one(role.INCREASE, self._step), self._one(role.DECREASE, self._step)
        step, sign = (rise, 1) if rise else (cut, -1)
        remainder = self._one(role.REMAINDER, amount)
        every = self._frequency()
        if isinstance(count, Length) and count.unit is Unit.WEEK and not every:
            every = Period.WEEK
        down_date = self._one(role.DOWN_PAYMENT_DATE, self._day)
        terms = Standing(
            instalment=self._one(role.INSTALMENT, amount),
            count=count if isinstance(count, int) else None,
            spread_days=count.days if isinstance(count, Length) else None,
            every=every,
            paydays=self._paydays(every),
            first_date=self._one(role.START, self._later_than(down_date, self._start)),
            down_payment=self._one(role.DOWN_PAYMENT, amount),
            down_payment_date=down_date,
            settlement=self._one(role.SETTLEMENT, amount),
            bare_sum=self._one(role.SUM, amount),
            due=self._one(role.WAIT, self._later_than(down_date, self._wait)),
            wait_unit_days=self._unit_of_wait(),
        )
        options = (as_whole_number(each.words) for each in self._of(role.OPTION))
        return Said(
            replace(terms, doubt=min(self._doubts, key=list(Gap).index, default=None)),
            remainder,
            sign * step if isinstance(step, Decimal) else None,
            sign * step.days if isinstance(step, Length) else None,
            next(options, None),
        )

    def _of(self, role: QuantityRole) -> list[Mention]:
        found = (each for each in self._understanding.mentions if each.role is role)
        return sorted(found, key=lambda each: each.confidence, reverse=True)

    def _values(
        self, role: QuantityRole, value_of: Callable[[str], _Value | None], *, several: bool = False
    ) -> Iterator[_Value | None]:
        """Of the quantities with a real claim to the role. A vague one yields to an exact one."""
        found = [(each, value_of(each.words)) for each in self._of(role)]
        found = [pair for pair in found if pair[1] is not None] or found
        for mention, value in found:
            best = found[0][0].confidence
            if several or not _is_outdone(mention.confidence, best):
                yield value if best >= _SURE_ROLE else None

    def _one(self, role: QuantityRole, value_of: Callable[[str], _Value | None]) -> _Value | None:
        values = set(self._values(role, value_of))
        if len(values) > 1 or None in values:
            self._doubts.append(_GAPS[role])
            return None
        return values.pop() if values else None

    def _paydays(self, every: Period | None) -> tuple[Payday, ...]:
        # "Each payday" names no day, and is in no doubt either.
        if not any(as_payday(each.words) for each in self._of(QuantityRole.PAYDAY)):
            return ()
        named = self._values(QuantityRole.PAYDAY, as_payday, several=every is Period.HALF_MONTH)
        found = set(named)
        if Payday(30) in found or Payday(LAST_DAY) in found:
            # "The 30th, or the 28th in February" is one day.
            found -= {Payday(28), Payday(29), *([Payday(LAST_DAY)] * (Payday(30) in found))}
        days = in_order(each for each in found if each)
        is_twice_a_month = is_pair(days) and days[1].span[0] - days[0].span[1] >= _LEAST_DAYS_APART
        if None not in found and (len(days) == 1 or is_twice_a_month):
            return days
        self._doubts.append(Gap.PAYDAY)
        return ()

    def _frequency(self) -> Period | None:
        scores = self._understanding.frequencies
        likely = sorted(
            (each for each in scores if scores[each] >= _LIKELY_FREQUENCY),
            key=scores.__getitem__,
            reverse=True,
        )
        if likely and (
            likely[0] is None or any(scores[likely[0]] - scores[each] < 0.15 for each in likely[1:])
        ):
            self._doubts.append(Gap.FREQUENCY)
            return None
        return likely[0] if likely else None

    def _amount(self, words: str) -> Decimal | None:
        return as_amount(words, self._balance)

    def _step(self, words: str) -> Length | Decimal | None:
        return as_length(words) or self._amount(words)

    def _count(self, words: str) -> Length | int | None:
        if length := as_length(words):
            return length if 0 < length.days <= 10 * LONGEST_MANDATE_DAYS else None
        count = as_whole_number(words)
        return count if count and 0 < count <= MAX_INSTALMENTS else None

    def _later_than(
        self, down_date: date | None, date_of: Callable[[str], date | None]
    ) -> Callable[[str], date | None]:
        """In "half on Friday and half the Friday after", the second counts from the first."""

        def later(words: str) -> date | None:
            day = date_of(words)
            if day and down_date and day <= down_date:
                return as_date(words, down_date + timedelta(1)) or day
            return day

        return later

    def _date(self, words: str) -> date | None:
        if self._moving and (named := re.fullmatch(r"(?i)next (\w+)", words)):
            # "Next Friday" may be either of two. The later is safe to read back.
            return as_date(words, self._today) or as_date(f"{named[1]} next week", self._today)
        if self._moving and (payday := as_payday(words)):
            earliest = self._moving - timedelta(10 if payday.is_monthly else 2)
            return as_date(words, max(earliest, self._today))
        return as_date(words, self._today)

    def _day(self, words: str) -> date | None:
        if day := self._date(words):
            return day
        payday = as_payday(words)
        if payday and payday.day:
            return payday.on_or_after(self._today)
        return None

    def _start(self, words: str) -> date | None:
        period = as_period(words, self._today)
        return self._day(words) or (period[0] if period else None)

    def _wait(self, words: str) -> date | None:
        if day := self._date(words):
            return day
        count = as_whole_number(words)
        if not count or not 0 < count <= LONGEST_MANDATE_DAYS:
            return None
        return self._today + timedelta(count * self._unit_of_number(count))

    def _unit_of_number(self, count: int) -> int:
        return self._wait_unit_days if count <= 12 else 1

    def _unit_of_wait(self) -> int:
        waits: Sequence[Mention] = self._of(QuantityRole.WAIT)
        if waits and (length := as_length(waits[0].words)):
            return Length(Decimal(1), length.unit).days
        count = as_whole_number(waits[0].words) if waits else None
        return self._unit_of_number(count) if count else 1
