"""From a debtor's proposal to a schedule, and to the like schedules that we could offer."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import (
    MAX_INSTALMENTS,
    Instalments,
    Mandate,
    Payment,
    Period,
    Proposal,
    Terms,
    TermsKind,
)

# "Now" leaves time to read the terms back and to make the payment.
DOWN_PAYMENT_DAYS = 3
# Stands for a proposal too slow to be written as a schedule, such as a penny a month.
FOREVER_DAYS = 36_500


@dataclass(frozen=True)
class Ladder:
    """Terms of one shape, all within the mandate. Each rung is easier than the one before."""

    terms: Callable[[int], Terms]
    rungs: range


@dataclass(frozen=True)
class Deal:
    """What is owed, and what may be agreed about it today."""

    mandate: Mandate
    balance: Money
    today: date
    # No payment whose date we choose may be due before it.
    earliest_due: date | None = None

    @property
    def wait_days(self) -> int:
        return max((self.earliest_due - self.today).days, 0) if self.earliest_due else 0

    @property
    def target_days(self) -> int:
        return max(self.mandate.target_days, self.wait_days)

    def may_propose(self, terms: Terms) -> bool:
        return (
            not terms.starts_before(self.earliest_due) and terms.is_regular and self.allows(terms)
        )

    def allows(self, terms: Terms) -> bool:
        return self.mandate.allows(terms, self.balance)

    def worth(self, terms: Terms) -> int:
        days = terms.worth_in_days(self.balance, self.mandate.discount_rate_percent)
        return min(days, FOREVER_DAYS)

    def in_full(self, days: int) -> Terms:
        return Terms.in_full(self.balance, days, self.today)

    def asked(self, proposal: Proposal) -> Terms | None:
        """The schedule that a proposal means. None if it leaves part of the balance open.

        A date that the debtor left to us waits too, unless that would cost them their terms.
        """
        terms = self._schedule(proposal)
        if terms and self.wait_days and not self.allows(terms):
            return self.without_waiting().asked(proposal)
        return terms

    def without_waiting(self) -> "Deal":
        return replace(self, earliest_due=None)

    def _schedule(self, proposal: Proposal) -> Terms | None:
        if proposal.act is not Act.OFFER or proposal.ambiguous:
            return None
        lump, days, down = proposal.lump_sum, proposal.days, None
        if lump and lump < self.balance.amount:
            amount = Money(lump, self.balance.currency)
            if proposal.settles and not proposal.instalments:
                wait = self.target_days if days is None else min(days, FOREVER_DAYS)
                return Terms.settlement(amount, wait, self.today)
            down = Payment(amount, self.today + timedelta(DOWN_PAYMENT_DAYS))
        if proposal.instalments:
            return self._asked_plan(proposal.instalments, days, down)
        if days is None:
            return None
        if down and DOWN_PAYMENT_DAYS < days <= FOREVER_DAYS:
            return Terms.in_two_parts(self.balance, down, days, self.today)
        return self.in_full(min(days, FOREVER_DAYS))

    def _asked_plan(self, each: Instalments, days: int | None, down: Payment | None) -> Terms:
        try:
            plan = Terms.plan(self.balance, each, self._start(each.every, down), self.today, down)
            if days is not None:
                # A proposal dates its last payment, counting a month as 30 days.
                wait = min(days, FOREVER_DAYS) - (len(plan.regular) - 1) * each.every.days
                if wait >= (DOWN_PAYMENT_DAYS + 1 if down else 0):
                    first = self.today + timedelta(wait)
                    plan = Terms.plan(self.balance, each, first, self.today, down)
        except ValueError:
            return self.in_full(FOREVER_DAYS)
        # Without plans, the parts can still be paid toward one date.
        return plan if self.mandate.plan_days or not plan.every else self.in_full(plan.days)

    def _start(self, every: Period, down: Payment | None) -> date:
        soon = self.today + timedelta(min(every.days, self.mandate.target_days))
        return max(every.after(down.due, 1) if down else soon, self.earliest_due or self.today)

    def ladder(self, like: Terms) -> Ladder:
        """Terms in the shape of `like`, or payment in full if the mandate allows none such."""
        down, down_days = None, max(DOWN_PAYMENT_DAYS, self.wait_days)
        if like.down_payment:
            down = Payment(like.payments[0].amount, self.today + timedelta(down_days))
        if like.kind is TermsKind.SETTLEMENT:
            ladder = Ladder(self._with_percent_off, range(1, 100))
        elif every := like.every:
            ladder = Ladder(lambda n: self._plan_of(n, every, down), range(2, MAX_INSTALMENTS + 1))
        elif first := down:
            ladder = Ladder(
                lambda days: Terms.in_two_parts(self.balance, first, days, self.today),
                range(down_days + 1, self.mandate.max_days + 1),
            )
        else:
            ladder = Ladder(self.in_full, range(0))
        allowed = bisect_left(ladder.rungs, True, key=lambda n: not self.allows(ladder.terms(n)))
        if not allowed:
            return Ladder(self.in_full, range(self.wait_days, self.mandate.max_days + 1))
        return Ladder(ladder.terms, ladder.rungs[:allowed])

    def plans(self, every: Period) -> Ladder:
        """Equal instalments whose dates are within the mandate, found without building each."""
        first, last = self._start(every, None), self.today + timedelta(self.mandate.plan_days)
        counts = range(2, MAX_INSTALMENTS + 1)
        allowed = bisect_left(counts, True, key=lambda count: every.after(first, count - 1) > last)
        return Ladder(lambda count: self._plan_of(count, every, None), counts[:allowed])

    def nearest(self, ladder: Ladder, days: int) -> Terms:
        """The first rung that is as easy as paying in full after `days`, or else the last."""
        index = bisect_left(ladder.rungs, days, key=lambda rung: self.worth(ladder.terms(rung)))
        return ladder.terms(ladder.rungs[min(index, len(ladder.rungs) - 1)])

    def _with_percent_off(self, percent: int) -> Terms:
        amount = Money.at_least(self.balance.amount * (100 - percent) / 100, self.balance.currency)
        if amount.amount >= self.balance.amount:
            return self.in_full(self.target_days)
        return Terms.settlement(amount, self.target_days, self.today)

    def _plan_of(self, count: int, every: Period, down: Payment | None) -> Terms:
        rest = self.balance.amount - (down.amount.amount if down else Decimal(0))
        each = Instalments(Money.at_least(rest / count, self.balance.currency).amount, every)
        return Terms.plan(self.balance, each, self._start(every, down), self.today, down)
