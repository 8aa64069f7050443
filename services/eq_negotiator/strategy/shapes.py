"""From a debtor's proposal to a schedule, and to the like schedules that we could offer."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import FIRST_AND_FIFTEENTH, Paydays
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import (
    FOREVER_DAYS,
    GRACE,
    MAX_INSTALMENTS,
    Instalments,
    Mandate,
    Payment,
    Period,
    Terms,
    TermsKind,
    is_small_change,
)

_DAY = timedelta(1)


@dataclass(frozen=True)
class Ladder:
    """Terms of one shape, all within the mandate. Each rung is easier than the one before."""

    terms: Callable[[int], Terms]
    rungs: range


@dataclass(frozen=True)
class Timetable:
    """A plan's dates and down payment, without its instalment."""

    every: Period
    first: date
    paydays: Paydays = ()
    down: Payment | None = None


@dataclass(frozen=True)
class Deal:
    """What is owed, and what may be agreed about it today."""

    mandate: Mandate
    balance: Money
    today: date
    # No payment whose date we choose may be due before it.
    earliest_due: date | None = None
    # What the debtor has left in a month beside their other accounts, if they have told us.
    most_a_month: Decimal | None = None

    @property
    def wait_days(self) -> int:
        return max((self.earliest_due - self.today).days, 0) if self.earliest_due else 0

    @property
    def target_days(self) -> int:
        return max(self.mandate.target_days, self.wait_days)

    def may_propose(self, terms: Terms) -> bool:
        is_fair = self.is_affordable(terms) and not terms.starts_before(self.earliest_due)
        return is_fair and terms.is_regular and self.allows(terms)

    def is_affordable(self, terms: Terms) -> bool:
        return self.most_a_month is None or terms.a_month <= self.most_a_month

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
        terms = self.schedule(proposal)
        if terms and self.wait_days and not self.allows(terms):
            return self.without_waiting().asked(proposal)
        return terms

    def without_waiting(self) -> "Deal":
        return replace(self, earliest_due=None)

    def schedule(self, proposal: Proposal) -> Terms | None:
        if not proposal.is_complete_offer:
            return None
        lump, down = proposal.lump_sum, self._down_payment(proposal)
        days = None if proposal.days is None else min(proposal.days, FOREVER_DAYS)
        is_one_sum = lump and not proposal.instalments and (proposal.settles or not down)
        if days is None and is_one_sum and proposal.lump_sum_date:
            days = (self._date_of_lump_sum(proposal) - self.today).days
        if lump and lump < self.balance.amount and proposal.settles and not proposal.instalments:
            wait = self.target_days if days is None else days
            return Terms.settlement(Money(lump, self.balance.currency), wait, self.today)
        if proposal.instalments:
            return self._asked_plan(proposal, proposal.instalments)
        if days is None:
            return None
        if down and down.due < self.today + timedelta(days) and days < FOREVER_DAYS:
            return Terms.in_two_parts(self.balance, down, days, self.today)
        return self.in_full(days)

    def _down_payment(self, proposal: Proposal) -> Payment | None:
        """None if the lump sum is all that is owed, or all but small change."""
        if not proposal.lump_sum or proposal.lump_sum >= self.balance.amount:
            return None
        amount = Money(proposal.lump_sum, self.balance.currency)
        if is_small_change(self.balance.amount - amount.amount, amount):
            return None
        return Payment(amount, self._date_of_lump_sum(proposal))

    def _date_of_lump_sum(self, proposal: Proposal) -> date:
        named = proposal.lump_sum_date
        return self._within_reach(named) if named and named > self.today else self.today + GRACE

    def _within_reach(self, day: date) -> date:
        return min(day, self.today + timedelta(FOREVER_DAYS))

    def _asked_plan(self, proposal: Proposal, each: Instalments) -> Terms:
        def plan_on(on: Timetable) -> Terms:
            return Terms.plan(
                self.balance, each, on.first, self.today, on.down, on.paydays, proposal.count
            )

        try:
            plan = plan_on(timetable := self.timetable(proposal, each.every))
            if proposal.days is not None and not (proposal.first_date or proposal.paydays):
                plan = plan_on(self._ending_after(proposal.days, plan, timetable, proposal.count))
        except ValueError:
            return self.in_full(FOREVER_DAYS)
        # Without plans, the parts can still be paid toward one date.
        return plan if self.mandate.plan_days or not plan.every else self.in_full(plan.days)

    def _ending_after(self, days: int, plan: Terms, on: Timetable, count: int | None) -> Timetable:
        """A proposal dates its last payment, counting a month as 30 days."""
        if count != len(plan.regular):
            amounts = [each.amount.amount for each in plan.regular]
            count = math.ceil(sum(amounts) / amounts[0])
        first = self.today + timedelta(min(days, FOREVER_DAYS) - (count - 1) * on.every.days)
        if on.paydays:
            soonest = first - timedelta(on.every.days) + _DAY
            return replace(on, first=on.every.caught_up(on.first, on.paydays, soonest))
        is_possible = first > on.down.due if on.down else first >= self.today
        return replace(on, first=first) if is_possible else on

    def timetable(self, proposal: Proposal, every: Period) -> Timetable:
        """The dates that the debtor named, and ours for whatever they left open."""
        down, named = self._down_payment(proposal), proposal.paydays
        start = proposal.first_date and self._within_reach(proposal.first_date)
        if not (named or start):
            if every is not Period.HALF_MONTH:
                return Timetable(every, self._start(every, down), down=down)
            named = FIRST_AND_FIFTEENTH
        soonest = self._soonest(down)
        first, paydays = every.starting(start or soonest, named)
        is_undated = (proposal.lump_sum_date or self.today) <= self.today
        if down and is_undated and self.today < first <= down.due:
            down = replace(down, due=first - _DAY)  # Our grace must not move their start.
        if first <= (down.due if down else self.today - _DAY):
            first = every.caught_up(first, paydays, soonest)
        return Timetable(every, first, paydays, down)

    def _soonest(self, down: Payment | None) -> date:
        return max((down.due if down else self.today) + GRACE, self.earliest_due or self.today)

    def _start(self, every: Period, down: Payment | None) -> date:
        soon = self.today + timedelta(min(every.days, self.mandate.target_days))
        return max(every.after(down.due, 1) if down else soon, self.earliest_due or self.today)

    def ladder(self, like: Terms, *, keeps_down_date: bool = False) -> Ladder:
        """Terms in the shape of `like`, or payment in full if the mandate allows none such."""
        down = like.payments[0] if like.down_payment else None
        if down and (down.due < self.today or not (keeps_down_date or like.paydays)):
            down = replace(down, due=self.today + GRACE)
        ladder = None
        if like.kind is TermsKind.SETTLEMENT:
            ladder = self._allowed(self._with_percent_off, range(1, 100))
        elif like.every:
            ladder = self.plans_on(Timetable(like.every, like.regular[0].due, like.paydays, down))
        elif down:
            first = self._after_waiting(down)
            ladder = self._allowed(
                lambda days: Terms.in_two_parts(self.balance, first, days, self.today),
                range((first.due - self.today).days + 1, self.mandate.max_days + 1),
            )
        return ladder or Ladder(self.in_full, range(self.wait_days, self.mandate.max_days + 1))

    def plans_on(self, theirs: Timetable) -> Ladder | None:
        """Our plans on their days. They keep their start too, unless it is too soon or too late."""
        every, paydays = theirs.every, theirs.paydays
        down = theirs.down and self._after_waiting(theirs.down)
        if paydays:
            possible = max(down.due + _DAY if down else self.today, self.earliest_due or self.today)
            starts = [theirs.first] if theirs.first >= possible else []
            starts.append(every.caught_up(theirs.first, paydays, self._soonest(down)))
            starts.append(every.starting(self._soonest(down), paydays)[0])
        else:
            starts = [self._start(every, down)]
        for first in dict.fromkeys(starts):
            plan_of = partial(self._plan_of, on=Timetable(every, first, paydays, down))
            if ladder := self._allowed(plan_of, range(2, MAX_INSTALMENTS + 1)):
                return ladder
        return None

    def _after_waiting(self, down: Payment) -> Payment:
        return replace(down, due=max(down.due, self.earliest_due or self.today))

    def _allowed(self, terms: Callable[[int], Terms], rungs: range) -> Ladder | None:
        allowed = bisect_left(rungs, True, key=lambda rung: not self.allows(terms(rung)))
        return Ladder(terms, rungs[:allowed]) if allowed else None

    def plans(self, every: Period) -> Ladder:
        """Equal instalments whose dates are within the mandate, found without building each."""
        first, last = self._start(every, None), self.today + timedelta(self.mandate.plan_days)
        counts = range(2, MAX_INSTALMENTS + 1)
        allowed = bisect_left(counts, True, key=lambda count: every.after(first, count - 1) > last)
        return Ladder(lambda count: self._plan_of(count, Timetable(every, first)), counts[:allowed])

    def nearest(self, ladder: Ladder, days: int) -> Terms:
        """The first rung that is as easy as paying in full after `days`, or else the last."""
        index = bisect_left(ladder.rungs, days, key=lambda rung: self.worth(ladder.terms(rung)))
        return ladder.terms(ladder.rungs[min(index, len(ladder.rungs) - 1)])

    def _with_percent_off(self, percent: int) -> Terms:
        amount = Money.at_least(self.balance.amount * (100 - percent) / 100, self.balance.currency)
        if amount.amount >= self.balance.amount:
            return self.in_full(self.target_days)
        return Terms.settlement(amount, self.target_days, self.today)

    def _plan_of(self, count: int, on: Timetable) -> Terms:
        rest = self.balance.amount - (on.down.amount.amount if on.down else Decimal(0))
        each = Instalments(Money.at_least(rest / count, self.balance.currency).amount, on.every)
        return Terms.plan(self.balance, each, on.first, self.today, on.down, on.paydays)
