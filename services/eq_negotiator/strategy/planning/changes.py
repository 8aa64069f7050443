"""Changing an agreement. The mandate binds from the first one, so changes cannot go on for ever."""

from dataclasses import replace
from datetime import date, timedelta

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import GRACE, Terms, TermsKind
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.schedules import described, described_offer
from eq_negotiator.strategy.planning.values import Heard, Progress, Step
from eq_negotiator.strategy.shapes import Deal

MAX_CHANGES = 3
# Messages about a change, with no yes among them.
MAX_TRIES = 6
# A payment that is later than this may have been made, without the balance showing it.
_SURELY_UNPAID = timedelta(7)


def change(
    deal: Deal,
    owed: Terms,
    agreed_on: date,
    waiting: Terms | None,
    heard: Heard,
    before: Progress,
    *,
    payments_are_known: bool = False,
) -> Step:
    """`owed` is what is left of the agreement, and `waiting` is a change that awaits a yes."""
    first_agreed = before.first_agreed or agreed_on
    progress = replace(
        before,
        first_agreed=first_agreed,
        idle=before.idle + 1,
        has_refused_a_change=before.has_refused_a_change or bool(waiting and heard.refuses),
    )

    def fits(terms: Terms) -> bool:
        mandate = deal.mandate
        longest = mandate.plan_days if terms.every else mandate.max_days
        if not terms.every and owed.due > first_agreed + timedelta(longest):
            longest = mandate.plan_days  # These are the last payments of a plan.
        is_in_time = (terms.due - first_agreed).days <= longest
        return is_in_time and deal.allows(terms) and terms.is_regular

    def hand_off(reason: str) -> Step:
        return Step(Move.HAND_OFF, None, f"{reason} They agreed to {described(owed)}.", progress)

    if waiting and heard.agrees:
        progress = Progress(changes=before.changes + 1, first_agreed=first_agreed)
        return Step(Move.AGREE, waiting, "A clear yes to the change.", progress)
    if progress.changes >= MAX_CHANGES:
        return hand_off(f"They want a change, and have had {MAX_CHANGES} already.")
    if owed.starts_before(deal.today - _SURELY_UNPAID) and not payments_are_known:
        return hand_off("They want a change, and the balance does not show the earlier payments.")
    if owed.total.amount < deal.balance.amount and owed.kind is not TermsKind.SETTLEMENT:
        return hand_off("They want a change, and the balance has risen since the agreement.")
    if progress.idle >= MAX_TRIES:
        return hand_off(f"They want a change, and {MAX_TRIES} messages have not settled it.")
    candidates = _asked_for(deal, owed, heard.proposal)
    is_unchanged = candidates and candidates[0].payments == owed.payments
    if candidates and not is_unchanged:
        if terms := next(filter(fits, candidates), None):
            return Step(Move.READ_BACK, terms, "The change is within the mandate.", progress)
        wanted = described_offer(deal, heard.proposal, candidates[0])
        return hand_off(f"They want to change to {wanted}, which is beyond the mandate.")

    ours = None if progress.has_refused_a_change else _one_skipped(owed, deal.today)
    reason = "The next payment can move to the end."
    if waiting and not heard.refuses:
        ours, reason = waiting.as_of(deal.today), "It still awaits a yes."
    if ours and heard.proposal.act is not Act.OFFER and fits(ours):
        return Step(Move.READ_BACK, ours, reason, progress)
    return Step(Move.CLARIFY, None, "We ask which date or amount would work.", progress)


def _asked_for(deal: Deal, owed: Terms, proposal: Proposal) -> list[Terms]:
    """The schedules that the proposal could mean, the likeliest first."""
    if not proposal.is_complete_offer:
        return []
    if moved := _one_moved(owed, proposal, deal.today):
        return [moved]
    if not ((new := proposal.instalments) and owed.every):
        return list(filter(None, [schedules.theirs(deal, proposal)]))
    # The figure is theirs now, so the last payment goes above it only if it already does.
    is_folded = owed.payments[-1].amount.amount > owed.regular[0].amount.amount
    proposal = replace(proposal, keeps_our_figure=proposal.keeps_our_figure and is_folded)
    # A new day takes over from the next payment: just after it, or else just before it.
    soonest, next_due = deal.today + GRACE, owed.regular[0].due
    start = proposal.first_date or (next_due if next_due >= deal.today else soonest)
    starts = [start]
    if proposal.paydays != owed.paydays and proposal.first_date in (None, next_due):
        before = start - timedelta(new.every.days - 1)
        starts.append(max(before, soonest, deal.earliest_due or soonest))
    found = (schedules.theirs(deal, replace(proposal, first_date=each)) for each in starts)
    return list(filter(None, found))


def _one_moved(owed: Terms, proposal: Proposal, today: date) -> Terms | None:
    """If they changed nothing but the next date, and that stays ahead of the one after it."""
    first, *rest = owed.payments
    dates = {proposal.first_date, proposal.lump_sum_date} - {None, first.due, owed.regular[0].due}
    down = first.amount.amount if owed.down_payment else None
    is_same = (proposal.instalments, proposal.paydays, proposal.lump_sum) == (
        owed.instalments,
        owed.paydays,
        down,
    )
    if not (owed.every and is_same and (day := next(iter(dates), None)) and day < rest[0].due):
        return None
    return owed.with_payments([replace(first, due=day), *rest], down_payment=True).as_of(today)


def _one_skipped(owed: Terms, today: date) -> Terms | None:
    """Each payment takes the date of the one after it, until none is in the past."""
    if not owed.every:
        return None
    regular = owed.regular
    dates = [each.due for each in owed.payments[1:]]
    dates.append(owed.every.after(regular[0].due, len(regular), owed.paydays))
    later = [replace(each, due=day) for each, day in zip(owed.payments, dates, strict=True)]
    is_odd = later[0].amount != regular[0].amount
    moved = owed.with_payments(later, down_payment=is_odd).as_of(today)
    return _one_skipped(moved, today) if moved.starts_before(today) else moved
