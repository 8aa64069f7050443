"""What a debtor's message comes to in the bargaining."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Self

from eq_negotiator.domain.labels import Act, Gap
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.terms import Instalments, Period, Terms, TermsKind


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
    every: Period | None = None
    wants_plan: bool = False
    keeps_our_figure: bool = field(default=False, compare=False)
    is_divided: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, terms: Terms) -> Self:
        """What a debtor would say to ask for `terms`."""
        first = terms.payments[0].amount.amount
        if terms.kind is TermsKind.SETTLEMENT:
            return cls(Act.OFFER, terms.days, lump_sum=first, settles=True)
        down, down_date = (first, terms.payments[0].due) if terms.down_payment else (None, None)
        if not terms.every:
            return cls(Act.OFFER, terms.days, lump_sum=down, lump_sum_date=down_date)
        start, last = terms.regular[0], terms.regular[-1]
        return cls(
            Act.OFFER,
            instalments=Instalments(start.amount.amount, terms.every),
            lump_sum=down,
            # Only the count can explain a last payment that is larger than the others.
            count=len(terms.regular) if last.amount.amount > start.amount.amount else None,
            paydays=terms.paydays,
            first_date=start.due if terms.paydays else None,
            lump_sum_date=down_date,
        )

    @property
    def is_complete_offer(self) -> bool:
        """The terms stand from message to message, so only the act shows that they are offered."""
        return self.act is Act.OFFER and not (self.ambiguous or self.gap)

    @property
    def offers_parts(self) -> bool:
        parts = self.instalments or (self.lump_sum and not self.settles)
        return self.act is Act.OFFER and bool(parts)

    @property
    def open_question(self) -> Gap | None:
        return self.gap if self.act is Act.OFFER else None

    @property
    def leaves_the_plan_to_us(self) -> bool:
        """They asked for a plan, or said how often or on which days, and named no amount."""
        if self.ambiguous or self.instalments or self.lump_sum:
            return False
        if self.open_question:
            return self.gap is Gap.AMOUNT and bool(self.every or self.paydays or self.wants_plan)
        asks = self.act is Act.QUESTION or (self.act is Act.OFFER and self.days is None)
        return self.wants_plan and asks
