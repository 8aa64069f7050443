"""What the creditor may offer, and the schedules that it offers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from itertools import pairwise, product
from typing import Self

from eq_negotiator.domain.money import Money, smallest_unit
from eq_negotiator.domain.paydays import (
    Payday,
    Paydays,
    day_of_month,
    first_in_a_week,
    in_order,
    is_pair,
    likely_paydays,
    nth_payday,
    one_a_month,
    two_a_month,
)

LONGEST_MANDATE_DAYS = 3650
# Stands for a proposal too slow to be written as a schedule, such as a penny a month.
FOREVER_DAYS = 36_500
# Weekly, for as long as any mandate allows.
MAX_INSTALMENTS = 520
# More are too many to weigh up on a phone.
MAX_OPTIONS = 3
# "Now" leaves time to read the terms back and to make the payment.
GRACE = timedelta(3)
_SMALL_CHANGE_UNITS = 100


class Period(StrEnum):
    WEEK = auto()
    FORTNIGHT = auto()
    MONTH = auto()
    HALF_MONTH = auto()

    @property
    def days(self) -> int:
        return {Period.WEEK: 7, Period.FORTNIGHT: 14, Period.HALF_MONTH: 15, Period.MONTH: 30}[self]

    @property
    def a_year(self) -> int:
        return {Period.WEEK: 52, Period.FORTNIGHT: 26, Period.HALF_MONTH: 24, Period.MONTH: 12}[
            self
        ]

    @property
    def is_in_weeks(self) -> bool:
        return self in (Period.WEEK, Period.FORTNIGHT)

    def suits(self, paydays: Paydays) -> bool:
        if self is Period.HALF_MONTH:
            return is_pair(paydays)
        return len(paydays) <= 1 and all(each.is_monthly != self.is_in_weeks for each in paydays)

    def starting(self, start: date, named: Paydays = ()) -> tuple[date, Paydays]:
        """The first payment on or after `start`, and the paydays that suit this period best.

        With no day named, the payments take theirs from `start`.
        """
        if self.is_in_weeks:
            first = first_in_a_week(named, start)
            return first, (Payday(weekday=first.weekday()),)
        days = (one_a_month(named, start),) if self is Period.MONTH else two_a_month(named, start)
        return nth_payday(days, start, 0), days

    def after(self, first: date, count: int, paydays: Paydays = ()) -> date:
        """A monthly payment keeps its day, or takes the last of a month that is too short."""
        if self.is_in_weeks:
            start = paydays[0].on_or_after(first) if paydays else first
            return start + timedelta(count * self.days)
        if paydays or self is Period.HALF_MONTH:
            return nth_payday(paydays or two_a_month((), first), first, count)
        return day_of_month(first, count, first.day)

    def caught_up(self, first: date, paydays: Paydays, soonest: date) -> date:
        """The earliest date of the series that is not before `soonest`. It keeps its weeks."""
        if self.is_in_weeks:
            return self.after(first, max(math.ceil((soonest - first).days / self.days), 0))
        return nth_payday(paydays, max(first, soonest), 0)


@dataclass(frozen=True)
class Instalments:
    amount: Decimal
    every: Period

    @property
    def a_month(self) -> Decimal:
        return self.amount * self.every.a_year / 12


class TermsKind(StrEnum):
    PAYMENT_IN_FULL = auto()
    INSTALMENTS = auto()
    SETTLEMENT = auto()


@dataclass(frozen=True)
class Payment:
    amount: Money
    due: date


@dataclass(frozen=True)
class Terms:
    """A schedule whose last payment is `days` after the day on which it is stated."""

    kind: TermsKind
    payments: tuple[Payment, ...]
    days: int
    every: Period | None = None
    down_payment: bool = False
    # The days on which the regular payments fall, if they follow the debtor's calendar. Not in the
    # repr, which seeds the model's words: the dates there already tell two plans apart.
    paydays: Paydays = field(default=(), repr=False)

    def __post_init__(self) -> None:
        payments = self.payments
        if not 1 <= len(payments) <= MAX_INSTALMENTS + 1:
            raise ValueError(f"must have from 1 to {MAX_INSTALMENTS + 1} payments")
        if self.kind is TermsKind.INSTALMENTS and len(payments) == 1:
            raise ValueError("instalments must have several payments")
        if self.kind is TermsKind.PAYMENT_IN_FULL and len(payments) > 1:
            raise ValueError("payment in full must have exactly one payment")
        if len({each.amount.currency for each in payments}) > 1:
            raise ValueError("the payments must be in one currency")
        if any(earlier.due >= later.due for earlier, later in pairwise(payments)):
            raise ValueError("the payments must be in date order, one a day at most")
        if not (self.every.suits(self.paydays) if self.every else not self.paydays):
            raise ValueError(
                "the paydays must suit the period: at most a weekday for a week or a fortnight,"
                " at most one day for a month, and two that never meet for half a month"
            )

    @classmethod
    def in_full(cls, balance: Money, days: int, today: date) -> Self:
        return cls(TermsKind.PAYMENT_IN_FULL, (Payment(balance, today + timedelta(days)),), days)

    @classmethod
    def settlement(cls, amount: Money, days: int, today: date) -> Self:
        return replace(cls.in_full(amount, days, today), kind=TermsKind.SETTLEMENT)

    @classmethod
    def of(cls, payments: Sequence[Payment], *, settles: bool) -> Self:
        """A list of payments, with the gap between them if it is a regular one."""
        kind = TermsKind.INSTALMENTS if len(payments) > 1 else TermsKind.PAYMENT_IN_FULL
        terms = cls(TermsKind.SETTLEMENT if settles else kind, tuple(payments), 0)
        patterns = _likely_patterns([each.due for each in payments])
        spaced = (replace(terms, every=every, paydays=paydays) for every, paydays in patterns)
        return next((each for each in spaced if each.is_regular), terms)

    @classmethod
    def in_two_parts(cls, balance: Money, down: Payment, days: int, today: date) -> Self:
        rest = Money(balance.amount - down.amount.amount, balance.currency)
        payments = (down, Payment(rest, today + timedelta(days)))
        return cls(TermsKind.INSTALMENTS, payments, days, down_payment=True)

    @classmethod
    def plan(
        cls,
        balance: Money,
        each: Instalments,
        first: date,
        today: date,
        down: Payment | None,
        paydays: Paydays = (),
        count: int | None = None,
    ) -> Self:
        """The last instalment is whatever is left, so that the payments add up exactly.

        Small change goes with the payment before. So does what is left by rounding down each of
        `count` payments.
        """
        rest = balance.amount - (down.amount.amount if down else 0)
        if not 0 < rest <= each.amount * MAX_INSTALMENTS:
            raise ValueError(f"a plan needs from 1 to {MAX_INSTALMENTS} instalments")
        whole, left = divmod(rest, each.amount)
        amounts = [Money(each.amount, balance.currency)] * int(whole)
        if amounts and is_small_change(left, amounts[0], len(amounts) if whole == count else 1):
            left += amounts.pop().amount
        amounts += [Money(left, balance.currency)] if left else []
        if each.every is Period.HALF_MONTH and not paydays:
            paydays = two_a_month((), first)
        regular = [
            Payment(amount, each.every.after(first, n, paydays)) for n, amount in enumerate(amounts)
        ]
        payments = (down, *regular) if down else tuple(regular)
        kind = TermsKind.INSTALMENTS if len(payments) > 1 else TermsKind.PAYMENT_IN_FULL
        every, paydays = (each.every, paydays) if len(regular) > 1 else (None, ())
        return cls(kind, payments, (regular[-1].due - today).days, every, bool(down), paydays)

    @property
    def total(self) -> Money:
        amounts = [each.amount for each in self.payments]
        return Money(sum((each.amount for each in amounts), Decimal(0)), amounts[0].currency)

    @property
    def due(self) -> date:
        return self.payments[-1].due

    @property
    def stated_on(self) -> date:
        return self.due - timedelta(self.days)

    @property
    def regular(self) -> tuple[Payment, ...]:
        """The payments after any down payment."""
        return self.payments[self.down_payment :]

    @property
    def instalments(self) -> Instalments | None:
        return Instalments(self.regular[0].amount.amount, self.every) if self.every else None

    @property
    def a_month(self) -> Decimal:
        """For a single payment, what they would have to put by."""
        if each := self.instalments:
            return each.a_month
        return self.total.amount / max(self.days // Period.MONTH.days, 1)

    @property
    def is_regular(self) -> bool:
        """Whether `every` describes the payments truly, since a reply names only their ends."""
        regular = self.regular
        if self.every is None:
            return len(regular) == 1
        dates = [self.every.after(regular[0].due, n, self.paydays) for n in range(len(regular))]
        return dates == [payment.due for payment in regular]

    def starts_before(self, day: date | None) -> bool:
        return day is not None and self.payments[0].due < day

    def as_of(self, today: date) -> Self:
        """The same dates, counted from `today`."""
        return replace(self, days=(self.due - today).days)

    def left_to_pay(self, balance: Money) -> Self:
        """The end of the schedule, if the `balance` has fallen below its total."""
        paid, left = self.total.amount - balance.amount, list(self.payments)
        if paid <= 0 or not balance.amount:
            return self
        while paid >= left[0].amount.amount:
            paid -= left.pop(0).amount.amount
        is_odd = bool(paid) or (self.down_payment and len(left) == len(self.payments))
        left[0] = replace(left[0], amount=Money(left[0].amount.amount - paid, balance.currency))
        return self.with_payments(left, down_payment=is_odd)

    def with_payments(self, payments: Sequence[Payment], *, down_payment: bool) -> Self:
        """The same pattern and the same day of stating, as far as `payments` leave a pattern."""
        is_one = len(payments) == 1
        every = self.every if len(payments) - down_payment > 1 else None
        # Named, since a series that now starts in February must not lose its 31st.
        paydays = self.paydays or (every.starting(self.regular[0].due)[1] if every else ())
        kind = TermsKind.PAYMENT_IN_FULL if is_one else TermsKind.INSTALMENTS
        days = self.days + (payments[-1].due - self.due).days
        has_down = not is_one and (down_payment or not every)
        return type(self)(kind, tuple(payments), days, every, has_down, paydays if every else ())

    def redated(self, today: date) -> Self:
        """The same waits, counted from `today`. Payments on paydays move only if they must."""
        if self.every and self.paydays:
            return self._on_paydays_from(today, self.every)
        moved = [replace(each, due=each.due + (today - self.stated_on)) for each in self.payments]
        if self.every is None:
            return replace(self, payments=tuple(moved))
        first = moved[self.down_payment]
        each = Instalments(first.amount.amount, self.every)
        return self.plan(
            self.total, each, first.due, today, moved[0] if self.down_payment else None
        )

    def _on_paydays_from(self, today: date, every: Period) -> Self:
        if not self.starts_before(today):
            return self.as_of(today)
        down = [replace(self.payments[0], due=today + GRACE)] if self.down_payment else []
        soonest = down[0].due + timedelta(1) if down else today + GRACE
        first = every.caught_up(self.regular[0].due, self.paydays, soonest)
        regular = [
            replace(each, due=every.after(first, n, self.paydays))
            for n, each in enumerate(self.regular)
        ]
        return replace(self, payments=(*down, *regular)).as_of(today)

    def worth_in_days(self, balance: Money, rate_percent: int) -> int:
        """The wait for payment in full that has the same present value. Fewer is better."""
        daily = math.log1p(rate_percent / 100) / 365
        start = self.stated_on
        value = sum(
            float(each.amount.amount / balance.amount) * math.exp(-daily * (each.due - start).days)
            for each in self.payments
        )
        return round(-math.log(value) / daily)


def is_small_change(left: Decimal, beside: Money, payments: int = 1) -> bool:
    """Whether `left` is too little to be a payment of its own: under a dollar for each of
    `payments`, or the like in another currency, and under half of the payment before it."""
    most = payments * _SMALL_CHANGE_UNITS * smallest_unit(beside.currency)
    return left < min(most, beside.amount / 2)


def _likely_patterns(dates: Sequence[date]) -> Iterator[tuple[Period, Paydays]]:
    """Any two dates fall on two days of the month, so a payday must be seen to come back."""
    if len(dates) > 1:
        yield from ((every, ()) for every in Period if every.suits(()))
    if len(dates) > 2:
        yield from ((Period.MONTH, (each,)) for each in likely_paydays(dates))
    if len(dates) > 3:
        pairs = map(in_order, product(likely_paydays(dates[::2]), likely_paydays(dates[1::2])))
        yield from ((Period.HALF_MONTH, pair) for pair in pairs if is_pair(pair))


@dataclass(frozen=True)
class Mandate:
    """The creditor's authority. `Mandate` in types.proto explains each field."""

    target_days: int
    max_days: int
    max_plan_days: int | None = None
    min_settlement_percent: int = 100
    discount_rate_percent: int = 20

    def __post_init__(self) -> None:
        if not 1 <= self.target_days <= self.max_days <= LONGEST_MANDATE_DAYS:
            raise ValueError(
                f"need 1 <= target days ({self.target_days}) <= max days ({self.max_days})"
                f" <= {LONGEST_MANDATE_DAYS}"
            )
        if not 0 <= self.plan_days <= LONGEST_MANDATE_DAYS:
            raise ValueError(f"max plan days must be from 0 to {LONGEST_MANDATE_DAYS}")
        if not 1 <= self.min_settlement_percent <= 100:
            raise ValueError("the smallest settlement must be from 1 to 100 percent")
        if not 1 <= self.discount_rate_percent <= 100:
            raise ValueError("the discount rate must be from 1 to 100 percent")

    @property
    def plan_days(self) -> int:
        return self.max_days if self.max_plan_days is None else self.max_plan_days

    def allows(self, terms: Terms, balance: Money) -> bool:
        total, today = terms.total, terms.stated_on
        if total.currency != balance.currency or terms.payments[0].due < today:
            return False
        if terms.kind is TermsKind.SETTLEMENT:
            least = balance.amount * self.min_settlement_percent / 100
            is_enough = least <= total.amount < balance.amount and len(terms.payments) == 1
        else:
            is_enough = total == balance
        longest = self.plan_days if terms.every else self.max_days
        starts_in_time = (terms.regular[0].due - today).days <= self.max_days
        return is_enough and starts_in_time and terms.days <= longest
