"""Erasing a debtor.

Their turns, the preferences about those, and their accounts' facts and ledgers go at once. The
record holds a copy, and it alone waits out the retention period. Its hashes stay, so the chains
verify.
"""

import math
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.queue import LASTING, leave_queue
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.account_queries import negotiations_of
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    EventKind,
    Privacy,
    Referral,
    Scope,
)
from eq_negotiator.negotiation.storage.placements import (
    ZERO,
    Details,
    Milestone,
    Placement,
    Posting,
)
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import (
    Attempt,
    Entry,
    ErasedMessage,
    Hold,
    Negotiation,
    Preference,
    Turn,
)

_DAYS_A_YEAR = 365.25
_AT_A_TIME = 100
# How long an erasure waits for readers of the database to leave.
_SCRUB_SECONDS = 2

Erased = tuple[list[Negotiation], list[Placement]]


async def erase_debtor(store: Store, caller: Caller, debtor_id: str) -> Erased:
    erased = await store.write(caller, _erase_debtor, debtor_id)
    if not await store.database.scrub(_SCRUB_SECONDS):
        raise WrongStateError(
            "the erasure is stored, but another program is reading the database, which keeps"
            " the old text in its files until that ends; try again then, to confirm"
        )
    return erased


def _erase_debtor(tx: Transaction, debtor_id: str) -> Erased:
    keys = {tx.key(Scope.DEBTOR, debtor_id)}
    negotiations = negotiations_under(tx, Scope.DEBTOR, *keys)
    accounts = list(tx.session.scalars(tx.select(Placement).where(Placement.debtor_key.in_(keys))))
    for account in accounts:
        keys |= account.keys
        if not account.privacy:
            _erase_account(tx, account, _after_retention(tx, account.updated))
    at_their_addresses = negotiations_under(
        tx, Scope.ADDRESS, *keys, *(each.address_key for each in negotiations)
    )
    negotiations += [n for n in at_their_addresses if n.is_stray and n not in negotiations]
    for negotiation in negotiations:
        keys |= {negotiation.debtor_key, negotiation.account_key, negotiation.address_key}
        if obstacle := _obstacle(tx, negotiation):
            raise WrongStateError(f"{negotiation.name} {obstacle}")
        _erase(tx, negotiation)
    for hold in tx.session.scalars(tx.select(Hold).where(Hold.subject_key.in_(keys))):
        hold.subject = hold.note = hold.lift_note = ""
        if hold.stop is Signal.SELF_HARM:  # It bars as much, and says nothing of health.
            hold.stop = Signal.CEASE_CONTACT
    return negotiations, accounts


async def erase_what_is_due(store: Store) -> None:
    def due(session: Session) -> list[Negotiation]:
        query = select(Negotiation).where(Negotiation.erase_after <= store.clock())
        return list(session.scalars(query.limit(_AT_A_TIME)))

    def accounts_due(session: Session) -> list[Placement]:
        query = select(Placement).where(Placement.erase_after <= store.clock())
        return list(session.scalars(query.limit(_AT_A_TIME)))

    negotiations, accounts = await store.database.read(due), await store.database.read(accounts_due)
    for negotiation in negotiations:
        await store.write(agent_for(negotiation.tenant), _erase_if_due, negotiation.name)
    for account in accounts:
        await store.write(agent_for(account.tenant), _erase_account_if_due, account.id)
    if negotiations or accounts:
        # If a reader is in the way, the server's upkeep finishes this.
        await store.database.scrub()


def _erase_account_if_due(tx: Transaction, placement_id: int) -> None:
    account = tx.session.get_one(Placement, placement_id)
    if account.erase_after and account.erase_after <= tx.now:
        _erase_account(tx, account, tx.now)


def _erase_account(tx: Transaction, account: Placement, retained_until: datetime) -> None:
    """Only keyed hashes stay, by which an old file that names it again is known."""
    for table in (Posting, Milestone):
        tx.session.execute(delete(table).filter_by(placement_id=account.id))
    for negotiation in negotiations_of(tx, account):
        negotiation.placement = None
    for column in Placement.__table__.columns:
        if column.nullable:
            setattr(account, column.name, None)
    account.balance = account.collected = account.forgiven = ZERO
    account.unexplained = account.paid_on_plan = ZERO
    account.details, account.stage, account.missing = Details(), AccountStage.ERASED, frozenset()
    account.segment = account.trial = ""
    account.time_zones, account.identity_tries = "UTC", 0
    account.is_time_barred = account.awaits_start = False
    entries = update(Entry).filter_by(tenant=account.tenant, chain=account.name)
    tx.session.execute(entries.values(withdrawn=True))
    if retained_until > tx.now:
        account.privacy, account.erase_after = Privacy.RESTRICTED, retained_until
        record(tx, EventKind.RESTRICTED, account, until=retained_until.isoformat())
    else:
        tx.session.execute(entries.values(content="", salt=""))
        account.privacy = Privacy.ERASED
        record(tx, EventKind.ERASED, account)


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
    return max(_own_retention(tx, each) for each in on_the_debt or [negotiation])


def _own_retention(tx: Transaction, negotiation: Negotiation) -> datetime:
    """An earlier request to erase is not activity."""
    has_turns = select(Turn.id).filter_by(negotiation_id=negotiation.id).limit(1)
    if negotiation.privacy and tx.session.scalar(has_turns) is None:
        return negotiation.erase_after or tx.now
    return _after_retention(tx, negotiation.updated)


def _after_retention(tx: Transaction, last_activity: datetime) -> datetime:
    days = math.ceil(tx.policy.conduct.retention_years * _DAYS_A_YEAR)
    return last_activity + timedelta(days) if days else tx.now


def _forget(tx: Transaction, negotiation: Negotiation) -> None:
    is_referred = negotiation.referral in LASTING or negotiation.contact_limited
    needs_a_person = is_referred or negotiation.has_live_agreement
    negotiation.referral = Referral.ERASED if needs_a_person else None
    negotiation.contact_limited = False
    turns = select(Turn.id).filter_by(negotiation_id=negotiation.id)
    for table in (Preference, Attempt):
        tx.session.execute(delete(table).where(table.turn_id.in_(turns)))
    brought = turns.with_only_columns(Turn.inbound_key).where(Turn.inbound_key.is_not(None))
    tx.session.add_all(ErasedMessage(inbound_key=key) for key in tx.session.scalars(brought).all())
    tx.session.execute(delete(Turn).filter_by(negotiation_id=negotiation.id))
    negotiation.debtor_id = negotiation.account_id = negotiation.address = ""
    negotiation.debtor_name = negotiation.description = negotiation.payment_instructions = ""
    negotiation.request_digest, negotiation.balance = "", "0"
    negotiation.promise = negotiation.checking = negotiation.proof = negotiation.carrier = None
    negotiation.outreach, negotiation.facts_given = False, frozenset()
    negotiation.validation_ends = negotiation.standing = negotiation.budget = None
    negotiation.quiet_until = negotiation.paused_on = negotiation.outlined = None
    negotiation.asked_about = frozenset()
    negotiation.signals = negotiation.answered_signals = frozenset()
    negotiation.identity_confirmed = negotiation.offer_stated = negotiation.advised = False
    negotiation.strategy_memory, negotiation.last_heard = b"", None
    negotiation.epoch += 1
    leave_queue(negotiation, tx.now)
