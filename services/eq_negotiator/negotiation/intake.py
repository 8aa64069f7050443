"""The transactions that begin a turn. Once one commits, the message cannot be lost."""

import uuid
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import STOP_SIGNALS
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.negotiation.queries import get_negotiation, recent_turns
from eq_negotiator.negotiation.safeguards import find_signals
from eq_negotiator.negotiation.stops import Contact, find_stop, record_signals
from eq_negotiator.negotiation.tables import Negotiation, Trigger, Turn, TurnState


@dataclass(frozen=True)
class Lease:
    now: datetime
    until: datetime


@dataclass(frozen=True)
class Claim:
    turn: Turn
    # Whether this process now holds the lease, and so must finish the turn.
    leased: bool


def open_negotiation(session: Session, lease: Lease, negotiation: Negotiation) -> Claim:
    if negotiation.idempotency_key:
        same_key = {"tenant": negotiation.tenant, "idempotency_key": negotiation.idempotency_key}
        if earlier := session.scalar(select(Negotiation).filter_by(**same_key)):
            if earlier.request_digest != negotiation.request_digest:
                raise KeyReusedError("the idempotency key was used for a different negotiation")
            opening = select(Turn).filter_by(negotiation_id=earlier.id, number=1)
            return _resume(session.scalars(opening).one(), lease)
    if stop := find_stop(session, Contact.of(negotiation)):
        raise WrongStateError(f"a stop ({stop.reason}) covers this {stop.scope}")
    negotiation.public_id = uuid.uuid4().hex
    negotiation.created = negotiation.updated = lease.now
    session.add(negotiation)
    session.flush()
    return _begin(session, lease, negotiation, Turn(trigger=Trigger.OPENING))


def receive_message(
    session: Session, lease: Lease, name: str, key: str, text: str, offer_id: str
) -> Claim:
    negotiation = get_negotiation(session, name)
    same_key = select(Turn).filter_by(negotiation_id=negotiation.id, idempotency_key=key)
    if earlier := session.scalar(same_key):
        if earlier.debtor_text != text:
            raise KeyReusedError("the idempotency key was used for different text")
        return _resume(earlier, lease)

    sent = [turn.reply for turn in recent_turns(session, negotiation) if turn.reply]
    words = own_words(text, sent)
    record_signals(session, negotiation, find_signals(words).certain & STOP_SIGNALS, lease.now)
    turn = Turn(
        trigger=Trigger.MESSAGE,
        idempotency_key=key,
        debtor_text=text,
        own_words=words,
        answered_offer_id=offer_id or None,
    )
    return _begin(session, lease, negotiation, turn)


def confirm_identity(session: Session, lease: Lease, name: str) -> Claim:
    negotiation = get_negotiation(session, name)
    if negotiation.identity_confirmed:
        confirmation = select(Turn).filter_by(
            negotiation_id=negotiation.id, trigger=Trigger.IDENTITY
        )
        if earlier := session.scalar(confirmation):
            return _resume(earlier, lease)
        raise WrongStateError("the negotiation was created with identity confirmed")
    negotiation.identity_confirmed = True
    return _begin(session, lease, negotiation, Turn(trigger=Trigger.IDENTITY))


def set_leases(session: Session, turn_ids: list[int], until: datetime) -> None:
    pending = update(Turn).where(Turn.id.in_(turn_ids), Turn.state == TurnState.PENDING)
    session.execute(pending.values(lease_expires=until))


def renew_leases(session: Session, lease: Lease, held: list[int]) -> list[Claim]:
    """Extends this process's leases, and takes over turns whose process has died."""
    set_leases(session, held, lease.until)
    abandoned = select(Turn).where(Turn.lease_expires <= lease.now)
    return [_resume(turn, lease) for turn in session.scalars(abandoned)]


def _begin(session: Session, lease: Lease, negotiation: Negotiation, turn: Turn) -> Claim:
    last = select(func.max(Turn.number)).filter_by(negotiation_id=negotiation.id)
    turn.number = (session.scalar(last) or 0) + 1
    negotiation.touch(lease.now)
    turn.negotiation = negotiation
    turn.version, turn.status = negotiation.version, negotiation.status
    turn.created, turn.lease_expires = lease.now, lease.until
    session.add(turn)
    return Claim(turn, leased=True)


def _resume(turn: Turn, lease: Lease) -> Claim:
    abandoned = turn.lease_expires is not None and turn.lease_expires <= lease.now
    if abandoned:
        turn.lease_expires = lease.until
    return Claim(turn, leased=abandoned)
