"""What a household can pay, and when. It shares no calendar with the product that it judges."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Self

from pydantic import BaseModel, Field, StrictInt, field_validator, model_validator

from eq_negotiator.domain.terms import LONGEST_MANDATE_DAYS, Mandate, Payment, Period

# A payment suits for this many days after a payday.
DAYS_AFTER_PAY = 3
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKS = ("first", "second", "third", "fourth", "last")
_MONTHLY = {*range(1, 32), *(f"{week} {day}" for week in _WEEKS for day in WEEKDAYS)}

Amount = Annotated[Decimal, Field(ge=0, max_digits=15, decimal_places=2)]


class Pay(BaseModel, extra="forbid"):
    """The most that they can spare from each payday."""

    amount: Amount
    every: Period
    on: list[StrictInt | str]
    weeks_ahead: Annotated[StrictInt, Field(ge=0, le=1)] | None = None

    @field_validator("on", mode="before")
    @classmethod
    def _one_needs_no_list(cls, days: object) -> object:
        return days if isinstance(days, list) else [days]

    @model_validator(mode="after")
    def _days_suit_the_period(self) -> Self:
        if self.every.is_in_weeks:
            if len(self.on) != 1 or self.on[0] not in WEEKDAYS:
                raise ValueError(f"`on` must be one of {', '.join(WEEKDAYS)}")
        else:
            count = 2 if self.every is Period.HALF_MONTH else 1
            if not len(self.on) == len(_MONTHLY.intersection(self.on)) == count:
                raise ValueError(f'`on` must have {count} of the likes of 15 and "second wed"')
        if (self.weeks_ahead is None) == (self.every is Period.FORTNIGHT):
            raise ValueError("a fortnight needs `weeks_ahead`, and no other period takes it")
        return self

    def falls_on(self, day: date, today: date) -> bool:
        if self.every is Period.FORTNIGHT and (day - today).days // 7 % 2 != self.weeks_ahead:
            return False
        weekday, days_left = WEEKDAYS[day.weekday()], monthrange(day.year, day.month)[1] - day.day
        names: set[int | str] = {day.day, weekday, f"{_WEEKS[(day.day - 1) // 7]} {weekday}"}
        if days_left < 7:
            names.add(f"last {weekday}")
        if not days_left:
            names.update(range(day.day, 32))
        return not names.isdisjoint(self.on)


class LumpSum(BaseModel, extra="forbid"):
    amount: Amount
    in_days: StrictInt = Field(0, ge=0, le=LONGEST_MANDATE_DAYS)


@dataclass(frozen=True)
class Means:
    pay: Pay | None
    lump_sum: LumpSum | None
    today: date

    def paydays(self, first: int, last: int) -> list[date]:
        """Between those numbers of days from today, both included."""
        days = (self.today + timedelta(ahead) for ahead in range(first, last + 1))
        return [day for day in days if self.pay and self.pay.falls_on(day, self.today)]

    def faults(self, payments: Sequence[Payment]) -> Iterator[str]:
        """Why they could not keep the schedule.

        Pay mounts up until a payment draws on it. What is then left lasts until the next payday.
        """
        lump_left = self.lump_sum.amount if self.lump_sum else Decimal(0)
        saved, is_drawn_on, counted = self._pay_between(-DAYS_AFTER_PAY, -1), True, -1
        for payment in payments:
            ahead, owed = (payment.due - self.today).days, payment.amount.amount
            if self.paydays(counted + 1, ahead):
                saved = (0 if is_drawn_on else saved) + self._pay_between(counted + 1, ahead)
                is_drawn_on = False
            counted = ahead
            lump = lump_left if self._lump_sum_by(ahead) else Decimal(0)
            follows_pay = bool(self.paydays(ahead - DAYS_AFTER_PAY, ahead))
            if owed > saved + lump:
                yield f"{payment.amount} on {payment.due} is more than their ${saved + lump:,.2f}"
            elif not (follows_pay or lump):
                yield f"{payment.due} is not within {DAYS_AFTER_PAY} days after a payday"
            # Just after a payday the lump sum tops up the pay. On other days it is the reverse.
            from_lump = min(lump, max(owed - saved, Decimal(0)) if follows_pay else owed)
            lump_left -= from_lump
            saved = max(saved - (owed - from_lump), Decimal(0))
            is_drawn_on |= owed > from_lump

    def can_meet(self, mandate: Mandate, balance: Decimal) -> bool:
        """Whether they could keep any schedule that the mandate allows."""
        at_once = self._pay_between(0, mandate.max_days) + self._lump_sum_by(mandate.max_days)
        if at_once >= balance * mandate.min_settlement_percent / 100:
            return True
        if not (starts := self.paydays(0, min(mandate.max_days, mandate.plan_days))):
            return False
        # A down payment comes before the first instalment.
        down = self._lump_sum_by((starts[-1] - self.today).days - 1)
        return down + self._pay_between(0, mandate.plan_days) >= balance

    def _pay_between(self, first: int, last: int) -> Decimal:
        return self.pay.amount * len(self.paydays(first, last)) if self.pay else Decimal(0)

    def _lump_sum_by(self, ahead: int) -> Decimal:
        lump = self.lump_sum
        return lump.amount if lump and lump.in_days <= ahead else Decimal(0)
