"""Notes, as they happen, the things about an account that its report counts."""

from decimal import Decimal

from sqlalchemy import select

from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import MilestoneKind, Promise
from eq_negotiator.negotiation.storage.placements import ZERO, Milestone, Placement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


def add_milestone(
    tx: Transaction,
    placement: Placement,
    kind: MilestoneKind,
    cause: str = "",
    promised: Decimal = ZERO,
) -> None:
    tx.session.add(
        Milestone(placement_id=placement.id, kind=kind, cause=cause, promised=promised, time=tx.now)
    )


def drop_milestone(tx: Transaction, placement: Placement, kind: MilestoneKind) -> None:
    """The latest of its kind."""
    query = select(Milestone).filter_by(placement_id=placement.id, kind=kind)
    if latest := tx.session.scalar(query.order_by(Milestone.id.desc()).limit(1)):
        tx.session.delete(latest)


def note_reached(tx: Transaction, negotiation: Negotiation) -> None:
    if (placement := negotiation.placement) and not placement.reached:
        placement.reached, placement.channel = tx.now, placement.channel or negotiation.channel


def note_replied(tx: Transaction, negotiation: Negotiation) -> None:
    if not (placement := negotiation.placement):
        return
    if not placement.replied:
        placement.replied, placement.channel = tx.now, negotiation.channel
    if placement.round_began and placement.round_began > tx.now:  # It ends a rest.
        placement.round_began = None


def note_plan(tx: Transaction, placement: Placement, plan: Offer | None) -> None:
    """A new agreement, or with None the end of one that turned out not to have been made."""
    if plan and placement.plan and plan.id == placement.plan.id:  # It has moved to a new address.
        return
    kind = MilestoneKind.PLAN_CHANGED if placement.live_plan else MilestoneKind.PLAN_MADE
    unpaid = ZERO if placement.promise is Promise.KEPT else placement.unpaid_on_plan
    total = plan.terms.total.amount if plan else ZERO
    add_milestone(tx, placement, kind, promised=total - unpaid)
    placement.plan, placement.promise, placement.paid_on_plan = plan, None, ZERO
    placement.agreed = placement.agreed or tx.now
    placement.said_paid = placement.round_began = None
