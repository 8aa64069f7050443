"""A plan to offer beside payment in full, when that may close a deal at no cost.

Instalments that are worth a wait of 50 days run for about 90. Someone who is waiting for one sum
gains nothing by them, but someone on a steady income may be able to say yes at once.
"""

from bisect import bisect_right

from eq_negotiator.domain.terms import Period, Terms, TermsKind
from eq_negotiator.strategy.belief import Belief
from eq_negotiator.strategy.shapes import Deal

MAX_CHOICES = 2
# How much likelier a yes must be, from a debtor whom a plan suits.
_LEAST_GAIN = 0.3
_EQUIVALENT_WITHIN_DAYS = 7


def plan_beside(deal: Deal, belief: Belief, planned_days: int, offered_days: int) -> Terms | None:
    """Decided on the planned offer, and then made as easy as the one that is really sent."""
    for every in (Period.MONTH, Period.FORTNIGHT):
        plan = _longest_plan(deal, every, planned_days)
        if plan and planned_days - deal.worth(plan) <= _EQUIVALENT_WITHIN_DAYS:
            helps = belief.accepts(plan.days) - belief.accepts(planned_days) >= _LEAST_GAIN
            return _longest_plan(deal, every, offered_days) if helps else None
    return None


def _longest_plan(deal: Deal, every: Period, days: int) -> Terms | None:
    """Of those that are worth at least as much to us as a wait of `days`."""
    ladder = deal.plans(every)
    count = bisect_right(ladder.rungs, days, key=lambda rung: deal.worth(ladder.terms(rung)))
    plan = ladder.terms(ladder.rungs[count - 1]) if count else None
    return plan if plan and plan.kind is TermsKind.INSTALMENTS and deal.allows(plan) else None
