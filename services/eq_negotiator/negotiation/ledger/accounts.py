"""News from the lender's books: a new balance, or a promise kept or broken."""

from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError, WrongStateError
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.state import books
from eq_negotiator.negotiation.storage.account_queries import negotiations_of, placement_under
from eq_negotiator.negotiation.storage.enums import Promise, Scope
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


def update_balance(tx: Transaction, account_id: str, balance: Money) -> list[Negotiation]:
    key = tx.key(Scope.ACCOUNT, account_id)
    if placement := placement_under(tx, key):
        _check_currency(balance, placement.currency)
        books.restate_balance(tx, placement, balance.amount)
        return negotiations_of(tx, placement)
    found = negotiations_under(tx, Scope.ACCOUNT, key)
    if not (negotiations := [each for each in found if not each.privacy]):
        raise NotFoundError("the account has no negotiation")
    for negotiation in negotiations:
        _check_currency(balance, negotiation.currency)
        books.set_balance(tx, negotiation, balance)
    return negotiations


def _check_currency(balance: Money, currency: str) -> None:
    if balance.currency != currency:
        raise InvalidFieldError("balance", f"must be in {currency}")


def record_promise(tx: Transaction, name: str, promise: Promise) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.agreement is None:
        raise WrongStateError("there is no agreement")
    if negotiation.promise is promise:
        return negotiation
    placement, today = negotiation.placement, negotiation.local_date(tx.now)
    if placement and books.holder_of_plan(tx, placement) is negotiation:
        books.mark_promise(tx, placement, promise, today)
        books.balance_the_books(tx, placement, today)
    else:
        books.note_promise(tx, negotiation, promise)
    return negotiation
