"""An agreement's deadlines, and the validation notice's, which pass whether or not we may write."""

from datetime import date, datetime, timedelta

from eq_negotiator.negotiation.ledger.instalments import matched
from eq_negotiator.negotiation.outbox.validation_period import TO_SEND_THE_NOTICE
from eq_negotiator.negotiation.outreach import cadence
from eq_negotiator.negotiation.outreach.case import Case, Verdict
from eq_negotiator.negotiation.state.books import holder_of_plan, mark_promise
from eq_negotiator.negotiation.state.milestones import note_plan
from eq_negotiator.negotiation.state.queue import enqueue, hand_off
from eq_negotiator.negotiation.state.readiness import owes_notice
from eq_negotiator.negotiation.storage.account_queries import postings_of
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Cause,
    PostingKind,
    Promise,
    Status,
)

_NOTICE_IS_LATE = "The validation notice could not be sent. It must be posted by {}."


def follow_the_plan(case: Case) -> datetime | None:
    """Marks the agreement broken if it is, and otherwise says when it would be."""
    tx, placement = case.tx, case.placement
    if not placement.live_plan:
        return None
    if not holder_of_plan(tx, placement):
        note_plan(tx, placement, None)
        return None
    if placement.stage in (AccountStage.HELD, AccountStage.RECALLED):
        placement.round_began = tx.now
    if placement.details.recalled or any(hold.stop is None for hold in case.holds[None]):
        return None
    if (deadline := case.start_of(_breaks_on(case))) > tx.now:
        return deadline
    mark_promise(tx, placement, Promise.BROKEN, case.today)
    return None


def _breaks_on(case: Case) -> date:
    """A small shortfall breaks nothing until the plan's end. After a reversal, a hold or a
    hand-back, the debtor has the whole time again."""
    *others, last = matched(case.placement)
    due = next((each.due for each in others if 2 * each.unpaid >= each.amount), last.due)
    postings = postings_of(case.tx, case.placement)
    returned = (each.created for each in postings if each.kind is PostingKind.REVERSAL)
    restarts = filter(None, [*returned, case.placement.round_began])
    since = max([due, *map(case.placement.local_date, restarts)])
    return since + timedelta(case.policy.payments.broken_days + 1)


def look_after(case: Case) -> Verdict:
    """Beyond its notices: a payment that was claimed and never came, and a new address."""
    tx, placement = case.tx, case.placement
    holder = holder_of_plan(tx, placement)
    if not (holder and holder.status is Status.AGREED):
        return Verdict(AccountStage.CLOSED)
    if placement.said_paid:
        deadline = placement.said_paid + 2 * timedelta(case.policy.payments.grace_days)
        if deadline > tx.now:
            return Verdict(AccountStage.ON_PLAN, deadline)
        reason = "The debtor said that they had paid, and the payment has not come."
        hand_off(tx, holder, reason, Cause.SAYS_PAID)
        return Verdict(AccountStage.WITH_A_PERSON)
    has_moved = holder.outreach and placement.is_imported and not case.may_write_in(holder)
    if not (has_moved and case.open_channels) or case.is_busy:
        return Verdict(AccountStage.ON_PLAN)
    # They are asked who they are at the new address, and the plan then moves there.
    live = [each for each in case.negotiations if each.status is Status.OPEN]
    return cadence.next_message(case, live)._replace(stage=AccountStage.ON_PLAN)


def watch_the_notice(case: Case) -> datetime | None:
    """A notice that was to follow the first message goes to a person, a day before it is late."""
    placement = case.placement
    if not (placement.introduced and case.negotiations and owes_notice(placement, case.policy)):
        return None
    deadline = placement.introduced + TO_SEND_THE_NOTICE
    if (warning := deadline - timedelta(1)) > case.tx.now:
        return warning
    reason = _NOTICE_IS_LATE.format(placement.local_date(deadline))
    enqueue(case.tx, case.negotiations[-1], reason, Cause.VALIDATION_NOTICE)
    placement.notified = case.tx.now  # It is in a person's hands.
    return None
