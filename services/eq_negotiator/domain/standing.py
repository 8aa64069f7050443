"""A debtor's standing proposal: all that they have put forward, with later changes applied."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Self

from eq_negotiator.domain.labels import Gap
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.terms import Period, Terms, TermsKind
from eq_negotiator.domain.understanding import Shape


@dataclass(frozen=True)
class Standing:
    """Any part may be missing. Amounts are in the account's currency."""

    # Regular payments: each one, or their number, or the days over which to spread them.
    instalment: Decimal | None = None
    count: int | None = None
    spread_days: int | None = None
    every: Period | None = None
    paydays: tuple[Payday, ...] = ()
    first_date: date | None = None

    down_payment: Decimal | None = None
    down_payment_date: date | None = None
    settlement: Decimal | None = None
    # An amount of which they have not said how it would be paid.
    bare_sum: Decimal | None = None
    # For the whole balance, the settlement, or what the down payment leaves.
    due: date | None = None
    # What a bare number would count, after "six weeks" and then "make it eight".
    wait_unit_days: int = 1

    at_limit: bool = False
    # The instalment is one that we offered.
    is_our_figure: bool = field(default=False, compare=False)
    # The part that their last proposal left in doubt.
    doubt: Gap | None = None

    @classmethod
    def of(cls, terms: Terms) -> Self:
        """What a debtor would have said to ask for `terms`."""
        first, regular = terms.payments[0], terms.regular[0]
        if terms.kind is TermsKind.SETTLEMENT:
            return cls(settlement=terms.total.amount, due=terms.due)
        down = cls()
        if terms.down_payment:
            down = cls(down_payment=first.amount.amount, down_payment_date=first.due)
        if terms.every is None:
            return replace(down, due=terms.due)
        return replace(
            down,
            instalment=regular.amount.amount,
            every=terms.every,
            paydays=terms.paydays,
            first_date=regular.due,
        )

    @property
    def has_plan(self) -> bool:
        return bool(self.instalment or self.count or self.spread_days)

    @property
    def payments(self) -> int | None:
        """The number of regular payments, if they have named it or the time that they span."""
        if self.count or not self.spread_days:
            return self.count
        every = self.every or Period.MONTH
        # A span counts a month as 30 days, and a year as 365.
        return max(
            round(self.spread_days / (every.days if every.is_in_weeks else every.days * 365 / 360)),
            1,
        )

    @property
    def shape(self) -> Shape:
        shapes = {
            Shape.SETTLEMENT: self.settlement,
            Shape.DOWN_PAYMENT: self.down_payment and self.has_plan,
            Shape.PLAN: self.instalment,
            Shape.COUNT: self.has_plan,
            Shape.PART: self.down_payment,
            Shape.SUM: self.bare_sum,
            Shape.IN_FULL: self.due,
            Shape.PAYDAY: self.every or self.paydays or self.first_date,
        }
        return next((shape for shape, holds in shapes.items() if holds), Shape.NONE)

    @property
    def has_terms(self) -> bool:
        """Whether they have named an amount, a count or a due date, and not just their paydays."""
        return self.shape not in (Shape.NONE, Shape.PAYDAY)

    @property
    def gap(self) -> Gap | None:
        """What we must still ask before this makes a schedule."""
        if self.doubt or self.settlement or self.count or self.spread_days:
            return self.doubt
        if self.instalment or self.bare_sum:
            return None if self.instalment and self.every else Gap.FREQUENCY
        if self.due or self == Standing():
            return None
        return Gap.REMAINDER if self.down_payment and not self.every else Gap.AMOUNT

    def as_of(self, today: date) -> Self:
        """Without the dates that have passed."""

        def ahead(day: date | None) -> date | None:
            return day if day and day >= today else None

        dates = ahead(self.first_date), ahead(self.down_payment_date), ahead(self.due)
        return replace(self, first_date=dates[0], down_payment_date=dates[1], due=dates[2])
