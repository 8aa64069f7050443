"""Recording payments and reversals."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import (
    InvalidFieldError,
    KeyReusedError,
    NotFoundError,
    WrongStateError,
)
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.state.books import (
    adjust,
    balance_the_books,
    followed_plan_id,
    mark_promise,
    money_in,
    post,
    report_overpayment,
)
from eq_negotiator.negotiation.state.placing import ledger_for
from eq_negotiator.negotiation.state.reckoning import before_the_plan, reckon
from eq_negotiator.negotiation.storage.account_queries import (
    placement_under,
    postings_of,
)
from eq_negotiator.negotiation.storage.enums import PostingKind, Promise, Scope
from eq_negotiator.negotiation.storage.placements import ZERO, Placement, Posting
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

# The lender's day may be ahead of the debtor's.
_AHEAD = timedelta(1)
_FIELDS_AT_FAULT = {
    NotFoundError: "account_id",
    KeyReusedError: "payment_id",
    WrongStateError: "reverses",
}


@dataclass(frozen=True)
class Received:
    """`ReceivedPayment` in portfolio_service.proto explains each field."""

    account_id: str
    payment_id: str
    amount: Decimal
    currency: str
    day: date | None
    is_reversal: bool
    reverses: str


@dataclass
class Recorded:
    created: int = 0
    unchanged: int = 0
    rejections: dict[int, InvalidFieldError] = field(default_factory=dict)


@dataclass
class _Account:
    # A negotiation stands in for an account that has no ledger yet.
    holder: Placement | Negotiation
    # With those that this call has judged, and not yet stored.
    postings: list[Posting]


def record_payment(tx: Transaction, payment: Received) -> Placement:
    account = _account(tx, payment.account_id)
    posting = _judge(tx, account, payment)
    placement = _ledger_of(tx, account)
    if posting:
        _store(tx, placement, posting)
    return placement


def import_payments(
    tx: Transaction, rows: Sequence[Received | InvalidFieldError], *, stores: bool, skips: bool
) -> Recorded:
    result, accounts, new = Recorded(), dict[str, _Account](), list[tuple[_Account, Posting]]()
    for place, row in enumerate(rows):
        try:
            if not isinstance(row, Received):
                raise row
            account = accounts.get(row.account_id) or _account(tx, row.account_id)
            accounts[row.account_id] = account
            if posting := _judge(tx, account, row):
                new.append((account, posting))
        except InvalidFieldError as fault:
            result.rejections[place] = fault
        except (NotFoundError, KeyReusedError, WrongStateError) as fault:
            result.rejections[place] = InvalidFieldError(_FIELDS_AT_FAULT[type(fault)], str(fault))
    if stores and result.rejections and not skips:
        return result
    result.created, result.unchanged = len(new), len(rows) - len(new) - len(result.rejections)
    for account, posting in new if stores else ():
        _store(tx, _ledger_of(tx, account), posting)
    return result


def _account(tx: Transaction, account_id: str) -> _Account:
    key = tx.key(Scope.ACCOUNT, account_id)
    if placement := placement_under(tx, key):
        return _Account(placement, postings_of(tx, placement))
    if found := [n for n in negotiations_under(tx, Scope.ACCOUNT, key) if not n.privacy]:
        return _Account(found[-1], [])
    raise NotFoundError("no such account")


def _ledger_of(tx: Transaction, account: _Account) -> Placement:
    if isinstance(account.holder, Negotiation):
        account.holder = ledger_for(tx, account.holder)
    return account.holder


def _judge(tx: Transaction, account: _Account, payment: Received) -> Posting | None:
    """What to post. None if the ledger has it already."""
    holder, today = account.holder, account.holder.local_date(tx.now)
    if payment.currency not in ("", holder.currency):
        raise InvalidFieldError("amount", f"must be in {holder.currency}")
    with wire.checking("amount"):
        amount = Money(payment.amount, holder.currency).amount
    if payment.day and payment.day > today + _AHEAD:
        raise InvalidFieldError("date", "is in the future")
    kind = PostingKind.REVERSAL if payment.is_reversal else PostingKind.PAYMENT
    new = Posting(kind=kind, payment_id=payment.payment_id, day=payment.day or today)
    new.amount = amount if payment.is_reversal else -amount
    for each in account.postings:
        if (each.kind, each.payment_id) == (kind, new.payment_id):
            if each.amount != new.amount or payment.day not in (None, each.day):
                raise KeyReusedError(
                    f"is already on the account, as {abs(each.amount)} on {each.day}"
                )
            return None
    if payment.is_reversal:
        new.reverses = _reversed_by(payment, amount, account.postings).payment_id
    account.postings.append(new)
    return new


def _reversed_by(reversal: Received, amount: Decimal, postings: Sequence[Posting]) -> Posting:
    standing = what_stands(postings)
    payments = [each for each in postings if each.kind is PostingKind.PAYMENT]
    named = [p for p in payments if p.payment_id == (reversal.reverses or reversal.payment_id)]
    if not (named or reversal.reverses):
        earlier = (p for p in payments if p.day <= (reversal.day or date.max))
        named = [each for each in earlier if standing.get(each) == amount]
    if not named or standing.get(named[-1], ZERO) < amount:
        raise WrongStateError(f"no payment of {amount} or more stands that this could reverse")
    return named[-1]


def what_stands(postings: Sequence[Posting]) -> dict[Posting, Decimal]:
    """Each payment that has not been reversed in full, with what is left of it."""
    payments = {each.payment_id: each for each in postings if each.kind is PostingKind.PAYMENT}
    left = {each: -each.amount for each in payments.values()}
    for each in postings:
        if each.kind is PostingKind.REVERSAL:
            left[payments[each.reverses]] -= each.amount
    return {each: amount for each, amount in left.items() if amount}


def _store(tx: Transaction, placement: Placement, new: Posting) -> None:
    postings = postings_of(tx, placement)
    is_payment = new.kind is PostingKind.PAYMENT
    new.plan_id = (
        followed_plan_id(tx, placement) if is_payment else _plan_undone(placement, postings, new)
    )
    adjust(tx, placement, [*postings, new], new.day)
    is_on_plan = bool(new.plan_id)
    ids = {"payment_id": new.payment_id, "reverses": new.reverses}
    postings.append(
        post(tx, placement, new.kind, new.amount, new.day, is_on_plan=is_on_plan, **ids)
    )
    standing = what_stands(postings)
    last = max(reversed(standing), key=lambda each: each.day, default=None)
    placement.last_paid = standing[last] if last else None
    placement.last_paid_on = last.day if last else None
    placement.said_paid = None
    if placement.promise is Promise.KEPT and placement.unpaid_on_plan and placement.balance > 0:
        mark_promise(tx, placement, None, new.day)
    balance_the_books(tx, placement, new.day)
    if is_payment:
        report_overpayment(tx, placement)


def _plan_undone(placement: Placement, postings: list[Posting], reversal: Posting) -> str | None:
    """The agreement, if the payment that is reversed had counted toward it."""
    money = money_in(postings)
    original = next(p for p in money if p.payment_id == reversal.reverses and p.amount < 0)
    if not (placement.plan and original.plan_id == placement.plan.id):
        return None
    reckoned = reckon(placement.statements, [*money, reversal])
    shown = before_the_plan(reckoned, placement.plan.id).shows
    return None if original in shown and reversal not in shown else placement.plan.id
