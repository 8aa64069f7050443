"""One look at an account: where it stands, what is due now, and when to look again.

A review goes by the account's state, and not by what woke it, so one too many does no harm. It
runs under the tenant's write lock, and moves `due` in the transaction that does the work. That is
the claim: a crash leaves the work due, and a second replica finds it done.
"""

from datetime import timedelta

from eq_negotiator.negotiation.outreach import cadence, plans
from eq_negotiator.negotiation.outreach.case import Case, Verdict
from eq_negotiator.negotiation.outreach.notices import send_what_is_due
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state import readiness
from eq_negotiator.negotiation.storage.account_queries import placements_of
from eq_negotiator.negotiation.storage.enums import AccountStage, EventKind
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.turn.intake import Arrival, reach_out

_AT_THE_SOONEST, _AT_THE_LATEST = timedelta(seconds=1), timedelta(days=1)


def review(
    tx: Transaction, lease: timedelta, placement: Placement, *, may_start: bool
) -> Arrival | None:
    """With `may_start`, the daily limit has room for the account's first negotiation."""
    case = Case(tx, lease, placement)
    readiness.note_readiness(placement, case.policy, tx.now)
    deadlines = [plans.follow_the_plan(case), plans.watch_the_notice(case)]
    barred = readiness.barred_from(placement, case.policy)
    if barred and barred > case.today and case.negotiations and placement.balance > 0:
        deadlines.append(case.start_of(barred))
    verdict = _verdict(case, may_start=may_start)
    if verdict.stage is not placement.stage:
        placement.stage, missing = verdict.stage, sorted(placement.missing) or None
        record(tx, EventKind.STAGE_CHANGED, placement, stage=verdict.stage, missing=missing)
        for other in placements_of(tx, placement.debtor_key):
            if other.stage is AccountStage.NEXT_IN_LINE:
                other.due = tx.now
    deadlines += verdict.due, tx.now + _AT_THE_LATEST if case.is_busy else None
    due = min(filter(None, deadlines), default=None)
    placement.due = due and max(due, tx.now + _AT_THE_SOONEST)
    placement.awaits_start, placement.reviewed_under = verdict.awaits_start, tx.policy.version
    return verdict.arrival


def _verdict(case: Case, *, may_start: bool) -> Verdict:
    """Earlier rules win."""
    placement, bars = case.placement, case.holds[None]
    speaks = placement.is_imported or any(each.outreach for each in case.negotiations)
    if placement.details.recalled:
        return Verdict(AccountStage.RECALLED)
    if placement.balance <= 0:
        stage = AccountStage.SETTLED if placement.forgiven else AccountStage.PAID
        return Verdict(stage, None if bars else send_what_is_due(case))
    if bars:
        return cadence.barred_by(bars)
    if readiness.is_held_out(placement, case.policy):
        return Verdict(AccountStage.HOLDOUT)
    if case.is_with_a_person and not cadence.take_back(case):
        return Verdict(AccountStage.WITH_A_PERSON)
    if not speaks:
        return Verdict(AccountStage.ON_PLAN if placement.live_plan else AccountStage.TRACKED)
    if not case.is_busy and (negotiation := case.unanswered()):
        return Verdict(placement.stage, arrival=reach_out(case.tx, case.lease, negotiation))
    notices_due = send_what_is_due(case)
    verdict = plans.look_after(case) if placement.live_plan else cadence.go_on(case, may_start)
    return verdict._replace(due=min(filter(None, [verdict.due, notices_due]), default=None))
