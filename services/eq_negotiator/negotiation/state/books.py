"""An account's ledger, and what its balance means for its negotiations and its agreement."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.milestones import add_milestone, drop_milestone
from eq_negotiator.negotiation.state.queue import enqueue, hand_off
from eq_negotiator.negotiation.state.reckoning import credit_to_the_plan, reckon, total
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.account_queries import negotiations_of, postings_of
from eq_negotiator.negotiation.storage.enums import (
    Cause,
    EventKind,
    MilestoneKind,
    PostingKind,
    Promise,
    Status,
)
from eq_negotiator.negotiation.storage.placements import ZERO, Placement, Posting, Stated, Statement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

_MILESTONES = {Promise.KEPT: MilestoneKind.PLAN_KEPT, Promise.BROKEN: MilestoneKind.PLAN_BROKEN}
# How long a file with no date may go on missing a payment that has been reported.
_FILES_LAG = timedelta(5)
_STATEMENTS_KEPT = 60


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
    if kind is PostingKind.ADJUSTMENT:
        placement.unexplained += amount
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


def money_in(postings: Sequence[Posting]) -> list[Posting]:
    return [each for each in postings if each.kind in (PostingKind.PAYMENT, PostingKind.REVERSAL)]


def followed_plan_id(tx: Transaction, placement: Placement) -> str | None:
    """A kept agreement still takes late news, until the account moves on from it."""
    is_over = placement.promise is Promise.KEPT and not holder_of_plan(tx, placement)
    return placement.plan.id if placement.plan and not is_over else None


def restate_balance(
    tx: Transaction,
    placement: Placement,
    stated: Decimal,
    *,
    as_of: date | None = None,
    may_lag: bool = False,
) -> None:
    """The lender's word for what is owed: now, unless it has a date or `may_lag`."""
    if placement.balance < 0 and stated <= placement.forgiven:  # Its books show no credit.
        return
    today, postings = placement.local_date(tx.now), postings_of(tx, placement)
    earlier, money = placement.statements, money_in(postings)
    written_off = -total(each for each in postings if each.kind is PostingKind.FORGIVEN)
    # Once the lender has shown an account as cleared, any balance is news, and calls a person.
    may_lag = may_lag and not as_of and earlier[-1].amount > written_off
    # A figure that it has given before may be from an old file, of any age.
    is_repeat = may_lag and any(each.amount == stated + written_off for each in earlier)
    if is_repeat and stated + written_off > earlier[-1].amount and (placement.plan or money):
        return
    cutoff = tx.now - _FILES_LAG if may_lag else tx.now
    sure = 0 if is_repeat else sum(each.created <= cutoff for each in money)

    def statement_of(amount: Decimal) -> Statement:
        amount += written_off
        plan_id = placement.plan.id if placement.plan else None
        return Statement(amount, as_of or today, bool(as_of), len(money), sure, plan_id=plan_id)

    def change_by(statement: Statement) -> Decimal:
        return _unexplained([*earlier, statement], money) - placement.unexplained

    # The lender may not have written a settlement off yet.
    statement = statement_of(max(stated - placement.forgiven, ZERO))
    if placement.forgiven and max(placement.balance, placement.balance + change_by(statement)) > 0:
        statement = statement_of(stated)
    change, unpaid = change_by(statement), placement.unpaid_on_plan
    # Under a settlement, a fall may only be the lender writing off the discount.
    if placement.is_settling and not -change == unpaid != placement.balance - unpaid:
        statement = replace(statement, may_be_paid=False)
    placement.stated = Stated(_thinned([*earlier, statement]))
    if adjust(tx, placement, postings, today):
        balance_the_books(tx, placement, today)
    if change < 0 and placement.balance < 0:
        report_overpayment(tx, placement)


def _unexplained(statements: Sequence[Statement], money: Sequence[Posting]) -> Decimal:
    return reckon(statements, money)[-1].gross - statements[0].amount


def _thinned(statements: list[Statement]) -> tuple[Statement, ...]:
    """Daily interest would lengthen them forever. Of an old run of rises, the ends are enough."""
    if (at := len(statements) - _STATEMENTS_KEPT) > 0:
        before, old, after = statements[at - 1 : at + 2]
        if before.amount <= old.amount <= after.amount and old.plan_id == after.plan_id:
            del statements[at]
    return tuple(statements)


def adjust(tx: Transaction, placement: Placement, postings: Sequence[Posting], day: date) -> bool:
    """Posts whatever squares the ledger with the statements, and says whether anything did."""
    statements, money, on_plan = placement.statements, money_in(postings), ZERO
    if plan_id := followed_plan_id(tx, placement):
        so_far = (p for p in postings if p.kind is PostingKind.ADJUSTMENT and p.plan_id == plan_id)
        on_plan = -credit_to_the_plan(statements, money, plan_id) - total(so_far)
    rest = _unexplained(statements, money) - placement.unexplained - on_plan
    # A fall goes first, so that a cleared account is not reopened in between.
    for amount, is_on_plan in sorted([(on_plan, True), (rest, False)]):
        if amount:
            post(tx, placement, PostingKind.ADJUSTMENT, amount, day, is_on_plan=is_on_plan)
    return bool(on_plan or rest)


def report_overpayment(tx: Transaction, placement: Placement) -> None:
    extra = -placement.balance
    if placement.is_settling and followed_plan_id(tx, placement):
        extra = max(extra, _paid_over_the_plan(placement))
    if extra > 0 and (theirs := negotiations_of(tx, placement)):
        reason = f"The debtor has paid {Money(extra, placement.currency)} too much."
        enqueue(tx, theirs[-1], reason, Cause.BALANCE)


def _paid_over_the_plan(placement: Placement) -> Decimal:
    """Negative while some of it is unpaid."""
    return placement.paid_on_plan - placement.plan.terms.total.amount if placement.plan else ZERO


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
    # Money paid over a settlement is the debtor's, and does not lessen what is forgiven.
    placement.promise, rest = promise, placement.balance + _paid_over_the_plan(placement)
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
