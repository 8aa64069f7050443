"""Matches what has been paid to an agreement's instalments, the oldest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from itertools import accumulate

from eq_negotiator.negotiation.storage.placements import ZERO, Placement, Posting


class InstalmentState(StrEnum):
    UPCOMING = auto()
    PAID = auto()
    PAID_LATE = auto()
    OVERDUE = auto()


@dataclass(frozen=True)
class Instalment:
    due: date
    amount: Decimal
    paid: Decimal
    # When it was paid in full, if the postings show it.
    paid_on: date | None

    @property
    def unpaid(self) -> Decimal:
        return self.amount - self.paid

    def state(self, today: date) -> InstalmentState:
        if self.unpaid:
            return InstalmentState.OVERDUE if self.due < today else InstalmentState.UPCOMING
        is_late = self.paid_on is not None and self.paid_on > self.due
        return InstalmentState.PAID_LATE if is_late else InstalmentState.PAID


def matched(placement: Placement, postings: Sequence[Posting] = ()) -> list[Instalment]:
    if not (plan := placement.plan):
        return []
    counted = sorted((p for p in postings if p.plan_id == plan.id), key=lambda each: each.day)
    # Something may have been paid before the account had a ledger.
    before = placement.paid_on_plan + sum((each.amount for each in counted), ZERO)
    running = list(accumulate((-each.amount for each in counted), initial=before))
    instalments, earlier = [], ZERO
    for payment in plan.terms.payments:
        amount = payment.amount.amount
        paid = min(max(placement.paid_on_plan - earlier, ZERO), amount)
        earlier += amount
        crossings = (
            p.day for at, p in enumerate(counted) if running[at] < earlier <= running[at + 1]
        )
        paid_on = max(crossings, default=None) if paid == amount else None
        instalments.append(Instalment(payment.due, amount, paid, paid_on))
    return instalments
