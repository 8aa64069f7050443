"""Erasing a debtor.

Their turns, the preferences about those, and the facts of their accounts go at once. The record
holds a copy, and it alone waits out the retention period. Its hashes stay, so the chains verify.
"""

import math
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.state.queue import LASTING, leave_queue
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.enums import Privacy, Referral, Scope
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Entry, Hold, Negotiation, Preference, Turn

_DAYS_A_YEAR = 365.25
_AT_A_TIME = 100
# How long an erasure waits for readers of the database to leave.
_SCRUB_SECONDS = 2


async def erase_debtor(store: Store, caller: Caller, debtor_id: str) -> list[Negotiation]:
    negotiations = await store.write(caller, _erase_debtor, debtor_id)
    if not await store.database.scrub(_SCRUB_SECONDS):
        raise WrongStateError(
            "the erasure is stored, but another program is reading the database, which keeps"
            " the old text in its files until that ends; try again then, to confirm"
        )
    return negotiations


def _erase_debtor(tx: Transaction, debtor_id: str) -> list[Negotiation]:
    keys = {tx.key(Scope.DEBTOR, debtor_id)}
    negotiations = negotiations_under(tx, Scope.DEBTOR, *keys)
    for negotiation in negotiations:
        keys |= {negotiation.account_key, negotiation.address_key}
        if obstacle := _obstacle(tx, negotiation):
            raise WrongStateError(f"{negotiation.name} {obstacle}")
        _erase(tx, negotiation)
    for hold in tx.session.scalars(tx.select(Hold).where(Hold.subject_key.in_(keys))):
        hold.subject = hold.note = hold.lift_note = ""
        if hold.stop is Signal.SELF_HARM:  # It bars as much, and says nothing of health.
            hold.stop = Signal.CEASE_CONTACT
    return negotiations


async def erase_what_is_due(store: Store) -> None:
    def due(session: Session) -> list[Negotiation]:
        query = select(Negotiation).where(Negotiation.erase_after <= store.clock())
        return list(session.scalars(query.limit(_AT_A_TIME)))

    if negotiations := await store.database.read(due):
        for negotiation in negotiations:
            await store.write(agent_for(negotiation.tenant), _erase_if_due, negotiation.name)
        # If a reader is in the way, the server's upkeep finishes this.
        await store.database.scrub()


def _erase_if_due(tx: Transaction, name: str) -> None:
    negotiation = tx.negotiation(name)
    if negotiation.erase_after and negotiation.erase_after <= tx.now:
        if _obstacle(tx, negotiation):
            negotiation.erase_after = tx.now + timedelta(days=1)
        else:
            _erase(tx, negotiation)


def _obstacle(tx: Transaction, negotiation: Negotiation) -> str | None:
    if negotiation.urgent:
        return "has an urgent handoff, which a person must close first"
    unfinished = tx.turns_of(negotiation).where(Turn.unread | Turn.lease_expires.is_not(None))
    if tx.session.scalar(unfinished.limit(1)):
        return "has a message that is still being read, and may hold a stop; try again shortly"
    return None


def _erase(tx: Transaction, negotiation: Negotiation) -> None:
    retained_until = _retained_until(tx, negotiation)
    _forget(tx, negotiation)
    entries = update(Entry).filter_by(tenant=negotiation.tenant, chain=negotiation.name)
    tx.session.execute(entries.values(withdrawn=True))
    sets = {"offer": None, "agreement": None}
    if retained_until > tx.now:
        negotiation.privacy, negotiation.erase_after = Privacy.RESTRICTED, retained_until
        apply(tx, Transition.RESTRICT, negotiation, sets=sets, until=retained_until.isoformat())
    else:
        tx.session.execute(entries.values(content="", salt=""))
        negotiation.privacy, negotiation.erase_after = Privacy.ERASED, None
        apply(tx, Transition.ERASE, negotiation, sets=sets)


def _retained_until(tx: Transaction, negotiation: Negotiation) -> datetime:
    """Counted from the last activity on the debt, in any negotiation (12 CFR 1006.100)."""
    on_the_debt = negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key)
    return max(_own_retention(tx, each) for each in on_the_debt)


def _own_retention(tx: Transaction, negotiation: Negotiation) -> datetime:
    """An earlier request to erase is not activity."""
    has_turns = select(Turn.id).filter_by(negotiation_id=negotiation.id).limit(1)
    if negotiation.privacy and tx.session.scalar(has_turns) is None:
        return negotiation.erase_after or tx.now
    days = math.ceil(tx.policy.conduct.retention_years * _DAYS_A_YEAR)
    return negotiation.updated + timedelta(days) if days else tx.now


def _forget(tx: Transaction, negotiation: Negotiation) -> None:
    is_referred = negotiation.referral in LASTING or negotiation.contact_limited
    needs_a_person = is_referred or negotiation.has_live_agreement
    negotiation.referral = Referral.ERASED if needs_a_person else None
    negotiation.contact_limited = False
    turns = select(Turn.id).filter_by(negotiation_id=negotiation.id)
    tx.session.execute(delete(Preference).where(Preference.turn_id.in_(turns)))
    tx.session.execute(delete(Turn).filter_by(negotiation_id=negotiation.id))
    negotiation.debtor_id = negotiation.account_id = negotiation.address = ""
    negotiation.debtor_name = negotiation.description = negotiation.payment_instructions = ""
    negotiation.request_digest, negotiation.balance = "", "0"
    negotiation.promise = negotiation.checking = None
    negotiation.validation_ends = negotiation.standing = negotiation.budget = None
    negotiation.quiet_until = negotiation.paused_on = negotiation.outlined = None
    negotiation.asked_about = frozenset()
    negotiation.signals = negotiation.answered_signals = frozenset()
    negotiation.identity_confirmed = negotiation.offer_stated = negotiation.advised = False
    negotiation.strategy_memory, negotiation.last_heard = b"", None
    negotiation.epoch += 1
    leave_queue(negotiation, tx.now)
