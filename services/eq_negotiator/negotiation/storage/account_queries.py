"""Reading back accounts that have a ledger."""

from collections.abc import Iterable

from sqlalchemy import select

from eq_negotiator.domain.errors import NotFoundError
from eq_negotiator.negotiation.storage.enums import AccountStage, Scope
from eq_negotiator.negotiation.storage.placements import Placement, Posting
from eq_negotiator.negotiation.storage.queries import Window, active_holds
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation


def placement_under(tx: Transaction, account_key: str) -> Placement | None:
    """None for an erased one too."""
    return tx.session.scalar(tx.select(Placement).filter_by(account_key=account_key, privacy=None))


def placement_named(tx: Transaction, account_id: str) -> Placement:
    if found := placement_under(tx, tx.key(Scope.ACCOUNT, account_id)):
        return found
    raise NotFoundError("no such account")


def placements_of(tx: Transaction, debtor_key: str) -> list[Placement]:
    query = tx.select(Placement).filter_by(debtor_key=debtor_key, privacy=None)
    return list(tx.session.scalars(query.order_by(Placement.sequence)))


def placements_at(tx: Transaction, *keys: str) -> list[Placement]:
    """Those that have any of `keys`, of whichever scope."""
    columns = Placement.account_key, Placement.debtor_key, Placement.mobile_key, Placement.email_key
    queries = (tx.select(Placement).where(column.in_(set(keys) - {""})) for column in columns)
    return list(dict.fromkeys(each for query in queries for each in tx.session.scalars(query)))


def negotiations_of(tx: Transaction, *placements: Placement) -> list[Negotiation]:
    query = select(Negotiation).where(Negotiation.placement_id.in_([p.id for p in placements]))
    return list(tx.session.scalars(query.order_by(Negotiation.sequence)))


def postings_of(tx: Transaction, *placements: Placement) -> list[Posting]:
    query = select(Posting).where(Posting.placement_id.in_([each.id for each in placements]))
    return list(tx.session.scalars(query.order_by(Posting.id)))


def holds_at(tx: Transaction, keys: Iterable[str]) -> list[Hold]:
    return list(tx.session.scalars(active_holds(tx).where(Hold.subject_key.in_(set(keys)))))


def list_accounts(
    tx: Transaction, window: Window, stage: AccountStage | None, debtor_id: str
) -> list[Placement]:
    query = tx.select(Placement).filter_by(privacy=None)
    if stage:
        query = query.filter_by(stage=stage)
    if debtor_id:
        query = query.filter_by(debtor_key=tx.key(Scope.DEBTOR, debtor_id))
    return window.of(tx, query, Placement.sequence)
