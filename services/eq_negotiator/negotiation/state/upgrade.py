"""Finishes an upgrade from release 0.1.0, whose stops missed other spellings and other ids."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import delete, select

from eq_negotiator.negotiation.state.stops import apply_holds
from eq_negotiator.negotiation.storage.enums import Scope
from eq_negotiator.negotiation.storage.queries import active_holds
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation, Upgrade

_AT_A_TIME = 200


async def finish_upgrade(store: Store) -> None:
    """Each step may be repeated, so a crash or a second replica does no harm."""
    for tenant in await store.database.read(
        lambda each: list(each.scalars(select(Upgrade.tenant)))
    ):
        agent = agent_for(tenant)
        await _in_batches(store, agent, _rekey_holds)
        await _in_batches(store, agent, _rekey_negotiations)
        if barred := await store.read(agent, _barred_addresses):
            await _in_batches(store, agent, partial(_apply_holds, barred))
        await store.write(agent, _finish)


async def _in_batches(
    store: Store, agent: Caller, step: Callable[[Transaction, int], int | None]
) -> None:
    after: int | None = 0
    while after is not None:
        after = await store.write(agent, step, after)


def _rekey_holds(tx: Transaction, after: int) -> int | None:
    query = tx.select(Hold).filter_by(scope=Scope.ADDRESS).where(Hold.id > after)
    holds = tx.session.scalars(query.order_by(Hold.id).limit(_AT_A_TIME)).all()
    for hold in holds:
        hold.subject_key = tx.key(Scope.ADDRESS, hold.subject) or hold.subject_key
    return holds[-1].id if holds else None


def _rekey_negotiations(tx: Transaction, after: int) -> int | None:
    negotiations = _after(tx, after)
    for each in negotiations:
        each.address_key = tx.key(Scope.ADDRESS, each.address) or each.address_key
    return negotiations[-1].id if negotiations else None


def _barred_addresses(tx: Transaction) -> set[str]:
    held = active_holds(tx).with_only_columns(Hold.subject_key)
    used = select(Negotiation.address_key).where(Negotiation.debtor_key.in_(held))
    return {*tx.session.scalars(held.where(Hold.scope == Scope.ADDRESS)), *tx.session.scalars(used)}


def _apply_holds(barred: set[str], tx: Transaction, after: int) -> int | None:
    """By negotiation, since an erased hold no longer has its address to look them up by."""
    negotiations = _after(tx, after)
    for each in negotiations:
        if barred & tx.keys(Scope.ADDRESS, each.address):
            apply_holds(tx, each)
    return negotiations[-1].id if negotiations else None


def _after(tx: Transaction, after: int) -> list[Negotiation]:
    query = tx.select(Negotiation).where(Negotiation.id > after).order_by(Negotiation.id)
    return list(tx.session.scalars(query.limit(_AT_A_TIME)))


def _finish(tx: Transaction) -> None:
    tx.session.execute(delete(Upgrade).filter_by(tenant=tx.caller.tenant))
