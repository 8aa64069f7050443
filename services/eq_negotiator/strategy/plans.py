"""Plans on the debtor's days: ours moved to them, or one made for a debtor who names no amount."""

from bisect import bisect_left

from eq_negotiator.domain.paydays import in_order, is_pair
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import GRACE, Period, Terms
from eq_negotiator.strategy.shapes import Deal, Ladder


def plans_on_their_days(deal: Deal, proposal: Proposal) -> Ladder | None:
    """None unless they offer instalments on days of their own, and the mandate allows such."""
    if not (proposal.is_complete_offer and proposal.instalments):
        return None
    timetable = deal.timetable(proposal, proposal.instalments.every)
    return deal.plans_on(timetable) if timetable.paydays else None


def plans_requested(deal: Deal, proposal: Proposal, current: Terms | None) -> Ladder | None:
    """With no frequency named, that of the plan that we have offered stays."""
    every, paydays = proposal.every, proposal.paydays
    if not every and is_pair(in_order(paydays)):
        every = Period.HALF_MONTH
    every = every or (current and current.every) or Period.MONTH
    ladder = deal.plans_on(deal.timetable(proposal, every))
    return ladder if ladder and ladder.terms(ladder.rungs[0]).every else None


def middling(deal: Deal, ladder: Ladder) -> Terms:
    """The first plan that runs for half of the time that the mandate allows."""
    halfway = (deal.wait_days + deal.mandate.plan_days) / 2
    index = bisect_left(ladder.rungs, halfway, key=lambda rung: ladder.terms(rung).days)
    return ladder.terms(ladder.rungs[min(index, len(ladder.rungs) - 1)])


def keeps_their_days(plan: Terms, ladder: Ladder, proposal: Proposal) -> bool:
    """Whether `plan` is as near to what they named as the plans of `ladder` are."""
    theirs = ladder.terms(ladder.rungs[0])
    if plan.every is not theirs.every:
        return False
    if proposal.first_date and plan.regular[0].due != theirs.regular[0].due:
        return False
    # "Fridays" in a monthly plan can mean another week of the month tomorrow.
    on_a_named_day = all(
        any(day.on_or_after(each.due) == each.due for day in proposal.paydays)
        for each in plan.regular
    )
    names_them = plan.paydays == theirs.paydays or bool(plan.paydays and on_a_named_day)
    return names_them or not proposal.paydays


def moved(deal: Deal, plan: Terms, ladder: Ladder, days: int) -> Terms:
    """The plan of `ladder` that stands for `plan`, which is worth `days`.

    A new payday alone leaves the instalment as it was. A later start must be paid for.
    """
    by_value, count = deal.nearest(ladder, days), len(plan.regular)
    if plan.every and plan.every is by_value.every and count > len(by_value.regular):
        alike = ladder.terms(min(count, ladder.rungs[-1]))
        wait = (alike.regular[0].due - deal.today - GRACE).days - deal.wait_days
        if wait <= plan.every.days and alike.down_payment == plan.down_payment:
            return alike
    return by_value
