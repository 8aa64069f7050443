"""An account's ledger, and what its balance means for its negotiations and its agreement."""

from datetime import date
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.milestones import add_milestone, drop_milestone
from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.account_queries import negotiations_of
from eq_negotiator.negotiation.storage.enums import (
    Cause,
    EventKind,
    MilestoneKind,
    PostingKind,
    Promise,
    Status,
)
from eq_negotiator.negotiation.storage.placements import ZERO, Placement, Posting
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

_MILESTONES = {Promise.KEPT: MilestoneKind.PLAN_KEPT, Promise.BROKEN: MilestoneKind.PLAN_BROKEN}


def post(
    tx: Transaction,
    placement: Placement,
    kind: PostingKind,
    amount: Decimal,
    day: date,
    *,
    is_on_plan: bool = False,
    payment_id: str | None = None,
    reverses: str | None = None,
) -> Posting:
    """`amount` is negative if it lowers the balance. Follow with `balance_the_books`."""
    plan_id = placement.plan.id if placement.plan and is_on_plan else None
    placement.balance += amount
    if plan_id:
        placement.paid_on_plan -= amount
    if kind in (PostingKind.PAYMENT, PostingKind.REVERSAL):
        placement.collected -= amount
    if kind is PostingKind.FORGIVEN:
        placement.forgiven -= amount
    placement.cleared_on = (placement.cleared_on or day) if placement.balance <= 0 else None
    ids = {"payment_id": payment_id, "reverses": reverses}
    posting = Posting(
        placement_id=placement.id, kind=kind, amount=amount, day=day, plan_id=plan_id, **ids
    )
    posting.created = tx.now
    tx.session.add(posting)
    sums = {"amount": f"{amount:f}", "balance": f"{placement.balance:f}"}
    record(tx, EventKind.POSTED, placement, kind=kind, date=str(day), **sums, **ids)
    return posting


def restate_balance(tx: Transaction, placement: Placement, stated: Decimal) -> None:
    """The lender's word for what is owed. It may not have written a settlement off yet."""
    is_settled = placement.forgiven and placement.balance <= 0
    change = (ZERO if is_settled and stated <= placement.forgiven else stated) - placement.balance
    if not change or (not stated and placement.balance < 0):
        return
    today, unpaid = placement.local_date(tx.now), placement.unpaid_on_plan
    # Under a settlement, a fall may only be the lender writing off the discount.
    is_the_settlement = -change == unpaid != placement.balance - unpaid
    is_paid = change < 0 and (is_the_settlement or not placement.is_settling)
    is_on_plan = is_paid and placement.promise is not Promise.KEPT
    post(tx, placement, PostingKind.ADJUSTMENT, change, today, is_on_plan=is_on_plan)
    is_same_way = placement.unexplained * change > 0
    placement.unexplained = change + (placement.unexplained if is_same_way else ZERO)
    placement.stated_on = today
    balance_the_books(tx, placement, today)


def balance_the_books(tx: Transaction, placement: Placement, day: date) -> None:
    if placement.live_plan and (not placement.unpaid_on_plan or placement.balance <= 0):
        mark_promise(tx, placement, Promise.KEPT, day)
    for negotiation in negotiations_of(tx, placement):
        set_balance(tx, negotiation, placement.owed)


def set_balance(tx: Transaction, negotiation: Negotiation, balance: Money) -> None:
    if negotiation.account.balance == balance:
        return
    negotiation.balance, written = f"{balance.amount:f}", wire.write_money(balance)
    transition = Transition.NEW_BALANCE if balance.amount else Transition.PAY_OFF
    apply(tx, transition, negotiation, sets={"offer": None}, balance=written)
    negotiation.standing = negotiation.outlined = None
    interrupt(tx, negotiation)
    # A debtor with a plan hears of a reversal from the agent, in the negotiation that has the plan.
    has_a_plan = negotiation.placement and negotiation.placement.live_plan
    if balance.amount and negotiation.status is Status.PAID and not has_a_plan:
        hand_off(tx, negotiation, "The account was paid, and has a balance again.", Cause.BALANCE)


def holder_of_plan(tx: Transaction, placement: Placement) -> Negotiation | None:
    plan = placement.plan
    holders = (n for n in negotiations_of(tx, placement) if plan and n.agreement)
    return next((n for n in holders if n.agreement and plan and n.agreement.id == plan.id), None)


def mark_promise(tx: Transaction, placement: Placement, promise: Promise | None, day: date) -> None:
    """None takes back an earlier mark, and with it whatever a settlement forgave."""
    if placement.promise:
        drop_milestone(tx, placement, _MILESTONES[placement.promise])
    if placement.promise is Promise.KEPT and placement.is_settling and placement.forgiven:
        post(tx, placement, PostingKind.FORGIVEN, placement.forgiven, day)
    placement.promise, rest = promise, placement.balance - placement.unpaid_on_plan
    if promise is Promise.KEPT and placement.is_settling and rest > 0:
        post(tx, placement, PostingKind.FORGIVEN, -rest, day)
    if promise:
        add_milestone(tx, placement, _MILESTONES[promise])
    if holder := holder_of_plan(tx, placement):
        note_promise(tx, holder, promise)


def note_promise(tx: Transaction, negotiation: Negotiation, promise: Promise | None) -> None:
    negotiation.promise, negotiation.updated = promise, tx.now
    record(tx, EventKind.PROMISE_RECORDED, negotiation, promise=promise)
    if promise is Promise.BROKEN:
        hand_off(tx, negotiation, "The agreement was not kept.", Cause.BROKEN_PLAN)
