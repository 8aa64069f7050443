"""Schedules in round figures and on the debtor's days: theirs, our options, and the nearest."""

import math
from dataclasses import replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain.money import Money, round_figure
from eq_negotiator.domain.paydays import in_order, is_pair
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import MAX_OPTIONS, Instalments, Payment, Period, Terms, TermsKind
from eq_negotiator.strategy.shapes import Deal, Ladder

# Our options run for these shares of the longest plan.
_LENGTHS = (0.3, 0.6, 1.0)
# A last payment under this share of the others is not worth a date of its own.
_TINY = Decimal("0.1")


def theirs(deal: Deal, proposal: Proposal) -> Terms | None:
    """The schedule that a proposal means, whether or not the mandate allows it."""
    # Only a figure of their own may start within the validation period to fit the mandate.
    asked = deal.schedule(proposal) if proposal.keeps_our_figure else deal.asked(proposal)
    if not (asked and asked.instalments):
        return asked
    if proposal.is_divided:
        return _in_round_figures(deal, asked, asked.instalments.amount)
    if proposal.keeps_our_figure:
        return _folded(asked)
    return asked if proposal.count else _unfolded(asked)


def options(deal: Deal, proposal: Proposal, current: Terms | None) -> list[Terms]:
    """From the quickest to the easiest. Without plans, they are later dates for the whole sum."""
    named = _frequency(proposal) or (current and current.every)
    plans = _plans(deal, proposal, named or Period.MONTH)
    for every in () if named else (Period.FORTNIGHT, Period.WEEK):
        if len(plans) < MAX_OPTIONS:  # A short mandate holds few months.
            plans += _plans(deal, proposal, every)[-1:]
    if not plans and named:
        plans = _plans(deal, proposal, Period.WEEK)
    plans.sort(key=lambda plan: plan.instalments.a_month if plan.instalments else 0, reverse=True)
    latest = deal.mandate.max_days
    waits = {(deal.target_days + latest) // 2, latest} - {deal.target_days}
    return plans or [deal.in_full(days) for days in sorted(waits)]


def nearest(deal: Deal, proposal: Proposal, asked: Terms) -> Terms | None:
    """In the shape that they asked for. None if the mandate has nothing of that shape."""
    mandate = deal.mandate
    days = max(min(asked.days, mandate.max_days), deal.wait_days)
    if asked.kind is TermsKind.SETTLEMENT:
        return settlement(deal, mandate.min_settlement_percent, days, asked.total.amount)
    plain = replace(proposal, lump_sum=None, lump_sum_date=None)  # If the down payment is too late.
    if (each := proposal.instalments) and (
        plan := longest(deal, proposal, each.every) or longest(deal, plain, each.every)
    ):
        own = _with_amount(deal, plan, each.amount)  # Perhaps only their start was too late.
        return own if own and deal.allows(own) else plan
    ladder = deal.ladder(asked, keeps_down_date=True)
    return ladder.terms(ladder.rungs[-1])


def longest(deal: Deal, proposal: Proposal, every: Period) -> Terms | None:
    """The plan with the smallest round payment, on their days."""
    ladder = _ladder(deal, proposal, every)
    return _rounded(deal, ladder.terms(ladder.rungs[-1])) if ladder else None


def settlement(deal: Deal, percent: int, days: int, least: Decimal = Decimal(0)) -> Terms | None:
    balance = deal.balance
    share = balance.amount * percent / 100
    for figure in (round_figure(share), Decimal(math.ceil(share))):
        if (amount := max(figure, least)) < balance.amount:
            return Terms.settlement(Money(amount, balance.currency), days, deal.today)
    return None


def up_to_date(terms: Terms, today: date) -> Terms:
    """With the same dates, unless the first has passed."""
    return terms.redated(today) if terms.starts_before(today) else terms.as_of(today)


def described(terms: Terms) -> str:
    """For a supervisor."""
    first = terms.payments[0]
    down = f"{first.amount} on {first.due}, then " if terms.down_payment else ""
    if terms.every:
        start, count = terms.regular[0], len(terms.regular)
        period = terms.every.replace("_", " ")
        return f"{down}{start.amount} a {period} from {start.due}, in {count} payments"
    settles = " to settle" if terms.kind is TermsKind.SETTLEMENT else ""
    return f"{down}{terms.payments[-1].amount} by {terms.due}{settles}"


def described_offer(deal: Deal, proposal: Proposal, asked: Terms) -> str:
    """An instalment can be too small to make a schedule."""
    if proposal.instalments and not asked.every:
        amount = Money(proposal.instalments.amount, deal.balance.currency)
        return f"{amount} a {proposal.instalments.every.replace('_', ' ')}"
    return described(asked)


def _frequency(proposal: Proposal) -> Period | None:
    if named := proposal.every or (proposal.instalments and proposal.instalments.every):
        return named
    if is_pair(in_order(proposal.paydays)):
        return Period.HALF_MONTH
    return Period.WEEK if proposal.paydays and not proposal.paydays[0].is_monthly else None


def _ladder(deal: Deal, proposal: Proposal, every: Period) -> Ladder | None:
    if proposal.settles:
        proposal = replace(proposal, lump_sum=None)
    ladder = deal.plans_on(deal.timetable(proposal, every))
    return ladder if ladder and ladder.terms(ladder.rungs[0]).every else None


def _plans(deal: Deal, proposal: Proposal, every: Period) -> list[Terms]:
    if not (ladder := _ladder(deal, proposal, every)):
        return []
    most = ladder.rungs[-1]
    # Their payday may put the start off, and the figure that they picked must then still fit.
    if most > 3 and not (proposal.paydays or proposal.first_date):
        most -= 1
    counts = sorted({max(round(most * share), 2) for share in _LENGTHS})
    plans = (_rounded(deal, ladder.terms(count)) for count in counts)
    return list({plan.instalments: plan for plan in plans if plan}.values())


def _rounded(deal: Deal, plan: Terms) -> Terms | None:
    """None if one round payment would clear the balance."""
    rounded = _with_amount(deal, plan, round_figure(plan.regular[0].amount.amount))
    return _folded(rounded) if rounded and rounded.every else None


def _in_round_figures(deal: Deal, plan: Terms, share: Decimal) -> Terms:
    """With as many payments as they asked for."""
    for amount in (round_figure(share), Decimal(math.ceil(share))):
        rounded = _with_amount(deal, plan, amount)
        last = rounded.payments[-1].amount.amount if rounded else 0
        if rounded and len(rounded.payments) == len(plan.payments) and 2 * last >= amount:
            return rounded
    return plan


def _with_amount(deal: Deal, plan: Terms, amount: Decimal) -> Terms | None:
    """None if that would take too many payments."""
    down = plan.payments[0] if plan.down_payment else None
    each = Instalments(amount, plan.every or Period.MONTH)
    try:
        return Terms.plan(deal.balance, each, plan.regular[0].due, deal.today, down, plan.paydays)
    except ValueError:
        return None


def _folded(plan: Terms) -> Terms:
    *others, before, last = plan.payments
    if len(plan.regular) < 3 or last.amount.amount >= before.amount.amount * _TINY:
        return plan
    both = Money(before.amount.amount + last.amount.amount, last.amount.currency)
    days = plan.days - (last.due - before.due).days
    return replace(plan, payments=(*others, Payment(both, before.due)), days=days)


def _unfolded(plan: Terms) -> Terms:
    """No payment is more than the figure that they named, even by small change."""
    first, last = plan.regular[0], plan.payments[-1]
    if not plan.every or (extra := last.amount.amount - first.amount.amount) <= 0:
        return plan
    due = plan.every.after(first.due, len(plan.regular), plan.paydays)
    ending = replace(last, amount=first.amount), Payment(Money(extra, last.amount.currency), due)
    days = plan.days + (due - last.due).days
    return replace(plan, payments=(*plan.payments[:-1], *ending), days=days)
