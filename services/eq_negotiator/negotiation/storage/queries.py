"""Reading back what is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import InstrumentedAttribute

from eq_negotiator.domain.errors import NotFoundError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.negotiation.storage.enums import Delivery, Scope, Status
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.store import Transaction, public_id_in
from eq_negotiator.negotiation.storage.tables import Entry, Hold, Negotiation, Preference, Turn

_KEYS = {
    Scope.DEBTOR: Negotiation.debtor_key,
    Scope.ACCOUNT: Negotiation.account_key,
    Scope.ADDRESS: Negotiation.address_key,
}
# If one of these applies, the agent falls silent in the debtor's other negotiations too.
_FAR_REACHING = STOP_SIGNALS - {Signal.DISPUTE} | {Signal.THIRD_PARTY, Signal.DEBT_ADVISER}
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Window:
    """Up to `limit` rows, from after the one at position `after`."""

    after: int | None
    limit: int

    def of(
        self,
        tx: Transaction,
        query: Select[_Row],
        position: InstrumentedAttribute[Any],
        *,
        newest_first: bool = False,
    ) -> list[_Row]:
        if self.after is not None:
            query = query.where(position < self.after if newest_first else position > self.after)
        query = query.where(position.is_not(None))
        query = query.order_by(position.desc() if newest_first else position)
        return list(tx.session.scalars(query.limit(self.limit)))


def negotiations_under(tx: Transaction, scope: Scope, *keys: str) -> list[Negotiation]:
    wanted = _KEYS[scope].in_(set(keys) - {""})
    return list(
        tx.session.scalars(tx.select(Negotiation).where(wanted).order_by(Negotiation.sequence))
    )


def same_person(tx: Transaction, negotiation: Negotiation) -> list[Negotiation]:
    """The debtor's negotiations, and any that use this address under another id."""
    theirs = negotiations_under(tx, Scope.DEBTOR, negotiation.debtor_key)
    sharing = negotiations_under(tx, Scope.ADDRESS, negotiation.address_key)
    return list(dict.fromkeys([*theirs, *sharing]))


def same_reader(tx: Transaction, negotiation: Negotiation) -> list[Negotiation]:
    """This negotiation, and any other at its address."""
    sharing = negotiations_under(tx, Scope.ADDRESS, negotiation.address_key)
    return list(dict.fromkeys([negotiation, *sharing]))


def limiting_contact(tx: Transaction, negotiation: Negotiation) -> Negotiation | None:
    """Where the debtor named contact times that no person has yet recorded."""
    return next((each for each in same_person(tx, negotiation) if each.contact_limited), None)


def asking_about_a_stop(tx: Transaction, negotiation: Negotiation) -> Negotiation | None:
    """Another open negotiation, whose unanswered question may yet stop this one too."""
    others = (each for each in same_person(tx, negotiation) if each.id != negotiation.id)
    asking = (each for each in others if each.checking in _FAR_REACHING)
    return next((each for each in asking if each.status is Status.OPEN), None)


def active_holds(tx: Transaction) -> Select[Hold]:
    has_not_expired = Hold.expires.is_(None) | (Hold.expires > tx.now)
    return tx.select(Hold).where(Hold.lifted.is_(None), has_not_expired)


def holds_on(tx: Transaction, negotiation: Negotiation) -> list[Hold]:
    own = Hold.subject_key.in_([negotiation.debtor_key, negotiation.account_key])
    covers = own | _covers_address(tx, _address_keys(tx, negotiation))
    return list(tx.session.scalars(active_holds(tx).where(covers).order_by(Hold.sequence)))


def is_stopped_at_another_address(tx: Transaction, negotiation: Negotiation) -> bool:
    """One that is on its account's file, and may never have been written to."""
    if not (placement := negotiation.placement):
        return False
    keys = {placement.mobile_key, placement.email_key} - {"", negotiation.address_key}
    stops = active_holds(tx).where(_covers_address(tx, keys), Hold.stop == Signal.CEASE_CONTACT)
    return bool(keys) and tx.session.scalar(stops.limit(1)) is not None


def covered_by(tx: Transaction, hold: Hold) -> list[Negotiation]:
    """The other way round from `holds_on`."""
    keys = {hold.subject_key, *tx.keys(hold.scope, hold.subject)}
    covered = negotiations_under(tx, hold.scope, *keys)
    if hold.stop is Signal.CEASE_CONTACT and hold.scope is Scope.DEBTOR:
        addresses = (key for each in covered for key in _address_keys(tx, each))
        covered += negotiations_under(tx, Scope.ADDRESS, *addresses)
    return list(dict.fromkeys(covered))


def stops_on_sharers(tx: Transaction, negotiation: Negotiation) -> list[Hold]:
    """The stops on any debtor who has used this negotiation's address."""
    is_a_users = _is_on_a_user_of(tx, {negotiation.address_key} - {""})
    return list(tx.session.scalars(active_holds(tx).where(is_a_users, Hold.stop.is_not(None))))


def _is_on_a_user_of(tx: Transaction, address_keys: set[str]) -> ColumnElement[bool]:
    users = select(Negotiation.debtor_key).filter_by(tenant=tx.caller.tenant)
    return Hold.subject_key.in_(users.where(Negotiation.address_key.in_(address_keys)))


def _address_keys(tx: Transaction, negotiation: Negotiation) -> set[str]:
    return {negotiation.address_key, *tx.keys(Scope.ADDRESS, negotiation.address)} - {""}


def _covers_address(tx: Transaction, keys: set[str]) -> ColumnElement[bool]:
    """A debtor's request to stop covers their addresses too, under whatever id they are used."""
    is_a_users = _is_on_a_user_of(tx, keys)
    return Hold.subject_key.in_(keys) | ((Hold.stop == Signal.CEASE_CONTACT) & is_a_users)


def active_stops(tx: Transaction, negotiation: Negotiation) -> list[Hold]:
    return [hold for hold in holds_on(tx, negotiation) if hold.stop]


def list_negotiations(
    tx: Transaction, window: Window, status: Status | None, subjects: Mapping[Scope, str]
) -> list[Negotiation]:
    query = tx.select(Negotiation)
    if status:
        query = query.filter_by(status=status)
    for scope, subject in subjects.items():
        if subject:
            query = query.where(_KEYS[scope] == tx.key(scope, subject)).filter_by(privacy=None)
    return window.of(tx, query, Negotiation.sequence, newest_first=True)


def list_turns(tx: Transaction, window: Window, parent: str) -> list[Turn]:
    return window.of(tx, tx.turns_of(tx.negotiation(parent, "parent")), Turn.number)


def list_handoffs(tx: Transaction, window: Window) -> list[Negotiation]:
    return window.of(tx, tx.select(Negotiation), Negotiation.queue_place)


def list_suggestions(tx: Transaction, window: Window) -> list[Turn]:
    query = select(Turn).where(Turn.negotiation.has(tenant=tx.caller.tenant))
    return window.of(tx, query, Turn.suggestion_place)


def list_holds(tx: Transaction, window: Window, subject: str) -> list[Hold]:
    query = active_holds(tx)
    if subject:
        ids = Hold.subject_key.in_([tx.key(Scope.DEBTOR, subject), tx.key(Scope.ACCOUNT, subject)])
        query = query.where(ids | _covers_address(tx, tx.keys(Scope.ADDRESS, subject)))
    return window.of(tx, query, Hold.sequence)


def list_due_replies(tx: Transaction, window: Window) -> list[Turn]:
    query = select(Turn).where(Turn.delivery == Delivery.HELD, Turn.earliest <= tx.now)
    return window.of(tx, query.where(Turn.negotiation.has(tenant=tx.caller.tenant)), Turn.id)


def list_entries(tx: Transaction, window: Window, negotiation: str, debtor_id: str) -> list[Entry]:
    """Loads no negotiation, whose columns an unmigrated database may lack."""
    query = tx.select(Entry)
    if negotiation:
        named = {"tenant": tx.caller.tenant, "public_id": public_id_in(negotiation, "negotiation")}
        if tx.session.scalar(select(Negotiation.id).filter_by(**named)) is None:
            raise NotFoundError("no such negotiation")
        query = query.filter_by(chain=negotiation)
    if debtor_id:
        key = tx.key(Scope.DEBTOR, debtor_id)
        placements = tx.session.scalars(tx.select(Placement).filter_by(debtor_key=key))
        theirs = [*placements, *negotiations_under(tx, Scope.DEBTOR, key)]
        query = query.where(Entry.chain.in_([each.name for each in theirs]))
    return window.of(tx, query, Entry.sequence)


def list_preferences(tx: Transaction, window: Window) -> list[Preference]:
    return window.of(tx, tx.select(Preference), Preference.sequence)


def list_events(tx: Transaction, window: Window) -> list[Entry]:
    return window.of(tx, tx.select(Entry).filter_by(withdrawn=False), Entry.sequence)
