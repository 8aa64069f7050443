"""The transactions that begin a turn. Once one commits, the message cannot be lost."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InvalidFieldError, KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.negotiation.reading.patterns.safeguards import find_signals
from eq_negotiator.negotiation.record.descriptions import write_negotiation
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.agreements import check_no_rival
from eq_negotiator.negotiation.state.handoffs import hand_off, standing_reason
from eq_negotiator.negotiation.state.holds import record_signals
from eq_negotiator.negotiation.storage.queries import holds_on, negotiations_under
from eq_negotiator.negotiation.storage.states import EventKind, Scope, Trigger, TurnState
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

# Long enough for a person to act on a message from a debtor who has been erased.
_KEPT_AFTER_ERASURE = timedelta(days=30)
_WITH_KEY = select(Turn).filter_by(
    negotiation_id=bindparam("negotiation"), idempotency_key=bindparam("key")
)


@dataclass(frozen=True)
class Claim:
    turn: Turn
    # Whether this process now holds the lease, and so must finish the turn.
    leased: bool
    # The rules' signals by text, where this process has found them already.
    found: Mapping[str, Signals] = field(default_factory=dict)


@dataclass(frozen=True)
class Message:
    """Read before its transaction begins, since a long one takes a while."""

    text: str
    own_words: str
    signals: Signals

    @classmethod
    def read(cls, text: str, sent: Sequence[str]) -> Self:
        safe = masked(text)
        # Our own bank details, quoted back, have just been masked too.
        words = own_words(safe, sent if safe == text else [masked(each) for each in sent])
        return cls(safe, words, find_signals(words))

    @property
    def may_be_a_stop(self) -> bool:
        return bool((self.signals.certain | self.signals.uncertain) & STOP_SIGNALS)


def open_negotiation(tx: Transaction, lease: timedelta, negotiation: Negotiation) -> Claim:
    if negotiation.idempotency_key:
        negotiation.idempotency_key = tx.keyed_hash("request", negotiation.idempotency_key)
        same_key = tx.select(Negotiation).filter_by(idempotency_key=negotiation.idempotency_key)
        if earlier := tx.session.scalar(same_key):
            if earlier.privacy:
                raise WrongStateError(f"this key's negotiation has been {earlier.privacy}")
            if earlier.request_digest != negotiation.request_digest:
                raise KeyReusedError("the idempotency key was used for a different negotiation")
            opening = tx.turns_of(earlier).filter_by(number=1)
            return _resume(tx.session.scalars(opening).one(), tx.now, lease)
    negotiation.debtor_key = tx.key(Scope.DEBTOR, negotiation.debtor_id)
    negotiation.account_key = tx.key(Scope.ACCOUNT, negotiation.account_id)
    negotiation.address_key = tx.key(Scope.ADDRESS, negotiation.address)
    for hold in holds_on(tx, negotiation):
        raise WrongStateError(hold.bar(negotiation))
    advice = "record whether it was kept, or name it in `replaces`"
    check_no_rival(tx, negotiation, advice)
    theirs = negotiations_under(tx, Scope.DEBTOR, negotiation.debtor_key)
    negotiation.signals = frozenset({Signal.HARDSHIP}) & {s for n in theirs for s in n.signals}
    if tx.policy.conduct.next_open(tx.now, negotiation.time_zones) is None:
        raise InvalidFieldError("negotiation.other_time_zones", "share no contact hours")
    negotiation.tenant, negotiation.sequence = tx.caller.tenant, next_sequence(tx)
    negotiation.public_id = uuid.uuid4().hex
    negotiation.created = negotiation.updated = tx.now
    tx.session.add(negotiation)
    tx.session.flush()
    described = write_negotiation(negotiation, tx.now)
    record(tx, EventKind.CREATED, negotiation, negotiation=described, profile=tx.policy.profile)
    if reason := standing_reason(tx, negotiation):
        hand_off(tx, negotiation, reason)
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.OPENING))


def receive_message(
    tx: Transaction, lease: timedelta, name: str, key: str, message: Message, offer_id: str
) -> Claim:
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, key, Trigger.MESSAGE):
        stored = earlier.debtor_text or ""
        # An earlier release masked less.
        if stored != message.text and masked(stored) != message.text:
            raise KeyReusedError("the idempotency key was used for different text")
        return _resume(earlier, tx.now, lease)

    turn = Turn(
        trigger=Trigger.MESSAGE,
        idempotency_key=key,
        debtor_text=message.text,
        own_words=message.own_words,
        answered_offer_id=offer_id or None,
    )
    negotiation.last_heard, negotiation.owes_reply = tx.now, True
    claim = _begin(tx, lease, negotiation, turn)
    record(tx, EventKind.MESSAGE_RECEIVED, turn, text=message.text, idempotency_key=key)
    record_signals(tx, negotiation, message.signals.certain & STOP_SIGNALS, message.own_words)
    # Its own stop does not overtake it.
    turn.version, turn.status = negotiation.version, negotiation.status
    return replace(claim, found={message.own_words: message.signals})


def confirm_identity(tx: Transaction, lease: timedelta, name: str) -> Claim:
    negotiation = tx.negotiation(name)
    if negotiation.privacy:
        raise WrongStateError(f"its data is {negotiation.privacy}")
    if negotiation.identity_confirmed:
        confirmation = tx.turns_of(negotiation).filter_by(trigger=Trigger.IDENTITY)
        if earlier := tx.session.scalar(confirmation):
            return _resume(earlier, tx.now, lease)
        raise WrongStateError("the negotiation was created with identity confirmed")
    negotiation.identity_confirmed = True
    record(tx, EventKind.IDENTITY_CONFIRMED, negotiation)
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.IDENTITY))


def follow_up(tx: Transaction, lease: timedelta, name: str, key: str) -> Claim:
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, key, Trigger.FOLLOW_UP):
        return _resume(earlier, tx.now, lease)
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.FOLLOW_UP, idempotency_key=key))


def turn_with_key(
    tx: Transaction, negotiation: Negotiation, key: str, trigger: Trigger
) -> Turn | None:
    earlier = tx.session.scalar(_WITH_KEY, {"negotiation": negotiation.id, "key": key})
    if earlier and earlier.trigger is not trigger:
        raise KeyReusedError("the idempotency key was used for another kind of call")
    return earlier


def add_turn(tx: Transaction, negotiation: Negotiation, turn: Turn) -> None:
    if negotiation.privacy:
        negotiation.erase_after = tx.now + _KEPT_AFTER_ERASURE
    negotiation.turn_count += 1
    negotiation.touch(tx.now)
    turn.negotiation, turn.number, turn.created = negotiation, negotiation.turn_count, tx.now
    turn.version, turn.status = negotiation.version, negotiation.status
    tx.session.add(turn)


def set_leases(session: Session, turn_ids: list[int], until: datetime) -> None:
    # A locked turn is being finished. Waiting for it could deadlock with its tenant's writer.
    pending = select(Turn.id).where(Turn.id.in_(turn_ids), Turn.state == TurnState.PENDING)
    free = session.scalars(pending.with_for_update(skip_locked=True)).all()
    session.execute(update(Turn).where(Turn.id.in_(free)).values(lease_expires=until))


def renew_leases(session: Session, now: datetime, lease: timedelta, held: list[int]) -> list[Claim]:
    """Extends this process's leases, and takes over turns whose process has died."""
    if held:
        set_leases(session, held, now + lease)
    abandoned = select(Turn).where(Turn.lease_expires <= now)
    abandoned = abandoned.with_for_update(skip_locked=True, of=Turn)
    return [_resume(turn, now, lease) for turn in session.scalars(abandoned)]


def _begin(tx: Transaction, lease: timedelta, negotiation: Negotiation, turn: Turn) -> Claim:
    turn.lease_expires = tx.now + lease
    add_turn(tx, negotiation, turn)
    return Claim(turn, leased=True)


def _resume(turn: Turn, now: datetime, lease: timedelta) -> Claim:
    abandoned = turn.lease_expires is not None and turn.lease_expires <= now
    if abandoned:
        turn.lease_expires = now + lease
    return Claim(turn, leased=abandoned)
