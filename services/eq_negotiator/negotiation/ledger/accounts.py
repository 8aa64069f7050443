"""News from the lender's books: a new balance, or a promise kept or broken."""

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError, WrongStateError
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.enums import EventKind, Promise, Scope, Status
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


def update_balance(tx: Transaction, account_id: str, balance: Money) -> list[Negotiation]:
    found = negotiations_under(tx, Scope.ACCOUNT, tx.key(Scope.ACCOUNT, account_id))
    if not (negotiations := [each for each in found if not each.privacy]):
        raise NotFoundError("the account has no negotiation")
    for negotiation in negotiations:
        if negotiation.currency != balance.currency:
            raise InvalidFieldError("balance", f"must be in {negotiation.currency}")
        if negotiation.account.balance == balance:
            continue
        negotiation.balance, written = f"{balance.amount:f}", wire.write_money(balance)
        transition = Transition.NEW_BALANCE if balance.amount else Transition.PAY_OFF
        apply(tx, transition, negotiation, sets={"offer": None}, balance=written)
        negotiation.standing = negotiation.outlined = None
        interrupt(tx, negotiation)
        if balance.amount and negotiation.status is Status.PAID:
            hand_off(tx, negotiation, "The account was paid, and has a balance again.")
    return negotiations


def record_promise(tx: Transaction, name: str, promise: Promise) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.agreement is None:
        raise WrongStateError("there is no agreement")
    if negotiation.promise is not promise:
        negotiation.promise, negotiation.updated = promise, tx.now
        record(tx, EventKind.PROMISE_RECORDED, negotiation, promise=promise)
        if promise is Promise.BROKEN:
            hand_off(tx, negotiation, "The agreement was not kept.")
    return negotiation
