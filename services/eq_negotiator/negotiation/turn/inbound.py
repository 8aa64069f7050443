"""What a gateway knows of a message, beyond its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading import Reach
from eq_negotiator.negotiation.state.queue import enqueue, hand_off, leave_queue
from eq_negotiator.negotiation.state.stops import record_signals
from eq_negotiator.negotiation.storage.enums import Cause, Channel, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Turn


@dataclass(frozen=True)
class Inbound:
    """`InboundMessage` in delivery_service.proto explains each field."""

    provider_id: str
    attachments: Sequence[str]
    wait_seconds: float
    is_answered: bool
    has_opted_out: bool
    age: timedelta


def turn_holding(tx: Transaction, key: str) -> Turn | None:
    """In whichever negotiation. The key is a keyed hash, and so is of one tenant alone."""
    return tx.session.scalar(select(Turn).filter_by(inbound_key=key))


def note_inbound(tx: Transaction, turn: Turn, inbound: Inbound) -> None:
    negotiation = turn.negotiation
    turn.inbound_key, turn.inbound_id = turn.idempotency_key, inbound.provider_id
    turn.inbound_time, turn.is_answered_by_provider = tx.now - inbound.age, inbound.is_answered
    if inbound.has_opted_out:
        record_signals(tx, negotiation, [Signal.CEASE_CONTACT], Reach(is_plain_opt_out=True))
    is_only_a_stop = negotiation.signals == {Signal.CEASE_CONTACT} and negotiation.turn_count == 1
    if negotiation.is_stray and is_only_a_stop and negotiation.status is Status.STOPPED:
        leave_queue(negotiation, tx.now)  # There is nothing left for a person to do.
    has_words, unread = bool((turn.debtor_text or "").strip()), inbound.attachments
    if negotiation.channel is Channel.EMAIL and not (has_words or unread or inbound.has_opted_out):
        unread = ["a mail with no words"]
    if unread:
        reason = f"Something came that the agent cannot read: {'; '.join(unread)}"
        (enqueue if has_words else hand_off)(tx, negotiation, reason, Cause.ATTACHMENT)
