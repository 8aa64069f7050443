"""Changing an agreement. The mandate binds from the first one, so changes cannot go on for ever."""

from dataclasses import replace
from datetime import date, timedelta

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.terms import GRACE, Proposal, Terms, TermsKind
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.schedules import described, described_offer
from eq_negotiator.strategy.planning.values import Heard, Progress, Step
from eq_negotiator.strategy.shapes import Deal

MAX_CHANGES = 3
_MAX_IDLE = 3
# A payment that is later than this may have been made, without the balance showing it.
_SURELY_UNPAID = timedelta(7)


def change(
    deal: Deal, owed: Terms, agreed_on: date, waiting: Terms | None, heard: Heard, before: Progress
) -> Step:
    """`owed` is what is left of the agreement, and `waiting` is a change that awaits a yes."""
    first_agreed = before.first_agreed or agreed_on
    progress = before._replace(first_agreed=first_agreed, idle=0)

    def fits(terms: Terms) -> bool:
        is_plan = owed.kind is TermsKind.INSTALMENTS or terms.every
        longest = max(deal.mandate.plan_days if is_plan else 0, deal.mandate.max_days)
        return (
            deal.allows(terms) and terms.is_regular and (terms.due - first_agreed).days <= longest
        )

    def hand_off(reason: str) -> Step:
        return Step(Move.HAND_OFF, None, f"{reason} They agreed to {described(owed)}.", progress)

    if waiting and heard.agrees:
        progress = progress._replace(changes=progress.changes + 1)
        return Step(Move.AGREE, waiting, "A clear yes to the change.", progress)
    if progress.changes >= MAX_CHANGES:
        return hand_off(f"They want a change, and have had {MAX_CHANGES} already.")
    if owed.starts_before(deal.today - _SURELY_UNPAID):
        return hand_off("They want a change, and the balance does not show the earlier payments.")
    if candidates := _asked_for(deal, owed, heard.proposal):
        if terms := next(filter(fits, candidates), None):
            return Step(Move.READ_BACK, terms, "The change is within the mandate.", progress)
        wanted = described_offer(deal, heard.proposal, candidates[0])
        return hand_off(f"They want to change to {wanted}, which is beyond the mandate.")

    progress = progress._replace(idle=before.idle + 1)
    if progress.idle >= _MAX_IDLE:
        return hand_off("They want a change, and have not said which.")
    ours = waiting.as_of(deal.today) if waiting else _one_skipped(owed, deal.today)
    is_wanted = heard.proposal.act is not Act.OFFER and not (waiting and heard.refuses)
    if ours and is_wanted and fits(ours):
        reason = "It still awaits a yes." if waiting else "The next payment can move to the end."
        return Step(Move.READ_BACK, ours, reason, progress)
    return Step(Move.CLARIFY, None, "We ask which date or amount would work.", progress)


def _asked_for(deal: Deal, owed: Terms, proposal: Proposal) -> list[Terms]:
    """The schedules that the proposal could mean, the likeliest first."""
    if not proposal.is_complete_offer:
        return []
    if moved := _one_moved(owed, proposal, deal.today):
        return [moved]
    if not (proposal.instalments and owed.every):
        return list(filter(None, [schedules.theirs(deal, proposal)]))
    # A new day takes over from the next payment: just after it, or else just before it.
    start = proposal.first_date or owed.regular[0].due
    starts = start, start - timedelta(proposal.instalments.every.days - 1)
    dated = (replace(proposal, first_date=max(each, deal.today + GRACE)) for each in starts)
    return list(filter(None, (schedules.theirs(deal, each) for each in dated)))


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
    """Each payment takes the date of the one after it."""
    if not owed.every:
        return None
    regular = owed.regular
    dates = [each.due for each in owed.payments[1:]]
    dates.append(owed.every.after(regular[0].due, len(regular), owed.paydays))
    later = [replace(each, due=day) for each, day in zip(owed.payments, dates, strict=True)]
    is_odd = later[0].amount != regular[0].amount
    return owed.with_payments(later, down_payment=is_odd).as_of(today)
