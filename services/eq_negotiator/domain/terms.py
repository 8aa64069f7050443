"""What the creditor may offer, what it has offered, and what a debtor says about it."""

import calendar
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from itertools import pairwise
from typing import Self

from eq_negotiator.domain.labels import Act, Gap
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday

LONGEST_MANDATE_DAYS = 3650
# Weekly, for as long as any mandate allows.
MAX_INSTALMENTS = 520


class Period(StrEnum):
    WEEK = auto()
    FORTNIGHT = auto()
    HALF_MONTH = auto()
    MONTH = auto()

    @property
    def days(self) -> int:
        return {Period.WEEK: 7, Period.FORTNIGHT: 14, Period.HALF_MONTH: 15, Period.MONTH: 30}[self]

    def after(self, first: date, count: int) -> date:
        """A monthly payment keeps its day, or takes the last of a month that is too short."""
        if self is not Period.MONTH:
            return first + timedelta(count * self.days)
        year, month = divmod(first.year * 12 + first.month - 1 + count, 12)
        return date(year, month + 1, min(first.day, calendar.monthrange(year, month + 1)[1]))


@dataclass(frozen=True)
class Instalments:
    amount: Decimal
    every: Period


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
        spaced = (replace(terms, every=every) for every in Period if len(payments) > 1)
        return next((each for each in spaced if each.is_regular), terms)

    @classmethod
    def in_two_parts(cls, balance: Money, down: Payment, days: int, today: date) -> Self:
        rest = Money(balance.amount - down.amount.amount, balance.currency)
        payments = (down, Payment(rest, today + timedelta(days)))
        return cls(TermsKind.INSTALMENTS, payments, days, down_payment=True)

    @classmethod
    def plan(
        cls, balance: Money, each: Instalments, first: date, today: date, down: Payment | None
    ) -> Self:
        """The last instalment is whatever is left, so that the payments add up exactly."""
        rest = balance.amount - (down.amount.amount if down else 0)
        if not 0 < rest <= each.amount * MAX_INSTALMENTS:
            raise ValueError(f"a plan needs from 1 to {MAX_INSTALMENTS} instalments")
        whole, left = divmod(rest, each.amount)
        amounts = [Money(each.amount, balance.currency)] * int(whole)
        amounts += [Money(left, balance.currency)] if left else []
        regular = [Payment(amount, each.every.after(first, n)) for n, amount in enumerate(amounts)]
        payments = (down, *regular) if down else tuple(regular)
        kind = TermsKind.INSTALMENTS if len(payments) > 1 else TermsKind.PAYMENT_IN_FULL
        every = each.every if len(regular) > 1 else None
        return cls(kind, payments, (regular[-1].due - today).days, every, bool(down))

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
    def is_regular(self) -> bool:
        """Whether `every` describes the payments truly, since a reply names only their ends."""
        regular = self.regular
        if self.every is None:
            return len(regular) == 1
        dates = [self.every.after(regular[0].due, count) for count in range(len(regular))]
        return dates == [payment.due for payment in regular]

    def starts_before(self, day: date | None) -> bool:
        return day is not None and self.payments[0].due < day

    def as_of(self, today: date) -> Self:
        """The same dates, counted from `today`."""
        return replace(self, days=(self.due - today).days)

    def redated(self, today: date) -> Self:
        """The same waits, counted from `today`."""
        moved = [replace(each, due=each.due + (today - self.stated_on)) for each in self.payments]
        if self.every is None:
            return replace(self, payments=tuple(moved))
        first = moved[self.down_payment]
        each = Instalments(first.amount.amount, self.every)
        return self.plan(
            self.total, each, first.due, today, moved[0] if self.down_payment else None
        )

    def worth_in_days(self, balance: Money, rate_percent: int) -> int:
        """The wait for payment in full that has the same present value. Fewer is better."""
        daily = math.log1p(rate_percent / 100) / 365
        start = self.stated_on
        value = sum(
            float(each.amount.amount / balance.amount) * math.exp(-daily * (each.due - start).days)
            for each in self.payments
        )
        return round(-math.log(value) / daily)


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


@dataclass(frozen=True)
class Proposal:
    """`Proposal` in types.proto explains each field. Amounts are in the account's currency."""

    act: Act = Act.NONE
    days: int | None = None
    instalments: Instalments | None = None
    lump_sum: Decimal | None = None
    ambiguous: bool = False
    settles: bool = False
    at_limit: bool = False
    count: int | None = None
    paydays: tuple[Payday, ...] = ()
    first_date: date | None = None
    lump_sum_date: date | None = None
    gap: Gap | None = None

    @classmethod
    def of(cls, terms: Terms) -> Self:
        """What a debtor would say to ask for `terms`."""
        first = terms.payments[0].amount.amount
        if terms.kind is TermsKind.SETTLEMENT:
            return cls(Act.OFFER, terms.days, lump_sum=first, settles=True)
        down = first if terms.down_payment else None
        if terms.every:
            each = Instalments(terms.regular[0].amount.amount, terms.every)
            return cls(Act.OFFER, instalments=each, lump_sum=down)
        return cls(Act.OFFER, terms.days, lump_sum=down)
