"""Handing a gateway the next message, and showing where each one stands."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Select, func, select

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.delivery.routing import Envelope
from eq_negotiator.negotiation.outbox.claims import claim
from eq_negotiator.negotiation.outbox.hours import end_of_hours, next_contact
from eq_negotiator.negotiation.state.replies import delay, is_protective, just_wrote
from eq_negotiator.negotiation.storage.enums import Channel, Delivery, MessageState, Scope, Trigger
from eq_negotiator.negotiation.storage.queries import Window, negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Attempt, Negotiation, Turn

_AT_A_TIME, _THREAD_LENGTH = 20, 10
# Less would not be enough to send it in.
_LAST_MINUTE = timedelta(minutes=1)
# A provider must not keep a message for longer, in case a stop comes meanwhile.
_LONGEST_VALIDITY, _OUTSIDE_THE_HOURS = timedelta(hours=1), timedelta(minutes=15)
_IS_LATEST = (Attempt.turn_id == Turn.id) & (Attempt.number == Turn.attempts)


@dataclass(frozen=True)
class Taken:
    attempt: Attempt
    validity: timedelta
    earlier_ids: list[str]
    is_withheld: bool = False


def check_sandbox(tenant: str, *, is_sandbox: bool) -> None:
    if is_sandbox != (tenant.rpartition("-")[2] == "sandbox"):
        rule = 'only a tenant named "sandbox", or ending "-sandbox", uses the sandbox channel'
        raise WrongStateError(f"{rule}, and it uses no other; this tenant is {tenant}")


def take_message(tx: Transaction, channel: Channel, key: str) -> Taken | None:
    earlier = select(Attempt).filter_by(tenant=tx.caller.tenant, claim_key=key)
    if attempt := tx.session.scalar(earlier):
        is_over = attempt.state is not MessageState.SENDING
        is_withheld = is_over or bool(claim(tx, attempt.turn.name, key).withheld)
        return _taken(tx, attempt, is_withheld=is_withheld)
    is_outreach = Turn.trigger.in_([Trigger.OUTREACH, Trigger.NOTICE])
    due = _due(tx, _messages(tx, channel)).order_by(is_outreach, Turn.earliest, Turn.id)
    for turn in tx.session.scalars(due.limit(_AT_A_TIME)).all():
        closes = end_of_hours(tx, turn)
        if closes and closes - tx.now < _LAST_MINUTE and not is_protective(turn):
            delay(tx, turn, closes)
        elif not closes and _only_seems_prompt(tx, turn):
            delay(tx, turn, next_contact(tx, turn.negotiation, capped=False))
        elif claim(tx, turn.name, key).turn.delivery is Delivery.RELEASED:
            turn.attempts += 1
            attempt = Attempt(tenant=tx.caller.tenant, turn=turn, number=turn.attempts)
            attempt.reference, attempt.claim_key = secrets.token_hex(16), key
            attempt.state, attempt.created = MessageState.SENDING, tx.now
            tx.session.add(attempt)
            return _taken(tx, attempt)
    return None


def _only_seems_prompt(tx: Transaction, turn: Turn) -> bool:
    """It would go outside the hours, to answer a message that was written long before it came."""
    negotiation = turn.negotiation
    if not negotiation.last_heard or negotiation.urgent or turn.signal is Signal.SELF_HARM:
        return False
    written = select(func.max(func.coalesce(Turn.inbound_time, Turn.created)))
    written = written.filter_by(negotiation_id=negotiation.id, trigger=Trigger.MESSAGE)
    lateness = negotiation.last_heard - (tx.session.scalar(written) or negotiation.last_heard)
    is_old = just_wrote(negotiation, tx.now) and not just_wrote(negotiation, tx.now + lateness)
    return is_old and next_contact(tx, negotiation, capped=False) != tx.now


def _taken(tx: Transaction, attempt: Attempt, *, is_withheld: bool = False) -> Taken:
    turn = attempt.turn
    closes = None if is_protective(turn) else end_of_hours(tx, turn)
    validity = min(closes - tx.now, _LONGEST_VALIDITY) if closes else _OUTSIDE_THE_HOURS
    earlier = select(Turn.number, Turn.inbound_id, Attempt.provider_id, Attempt.state)
    earlier = earlier.outerjoin(Attempt, _IS_LATEST).where(
        Turn.negotiation_id == turn.negotiation_id, Turn.number <= turn.number
    )
    ids: list[str] = []
    for row in reversed(
        tx.session.execute(earlier.order_by(Turn.id.desc()).limit(_THREAD_LENGTH)).all()
    ):
        is_ours = row.number < turn.number and row.state is not MessageState.FAILED
        ids += filter(None, [row.inbound_id, row.provider_id if is_ours else None])
    return Taken(attempt, validity, ids[-_THREAD_LENGTH:], is_withheld)


def subjects_sent(tx: Transaction, envelope: Envelope) -> set[str]:
    """Those that this sender may have seen: in mail to their address, or in their thread."""
    theirs = negotiations_under(tx, Scope.ADDRESS, tx.key(Scope.ADDRESS, envelope.address))
    to_them = select(Turn.subject).where(Turn.negotiation_id.in_([each.id for each in theirs]))
    in_thread = select(Turn.subject).join(Attempt, Attempt.turn_id == Turn.id)
    in_thread = in_thread.where(
        Attempt.tenant == tx.caller.tenant, Attempt.reference.in_(envelope.references)
    )
    return set(filter(None, tx.session.scalars(to_them.union(in_thread))))


@dataclass(frozen=True)
class Filter:
    state: MessageState | None
    channel: Channel | None
    negotiation: str
    is_due: bool
    # Zero for any.
    max_age: timedelta


def list_messages(
    tx: Transaction, window: Window, wanted: Filter
) -> list[tuple[Turn, Attempt | None]]:
    query, is_waiting = _messages(tx, wanted.channel), Turn.delivery == Delivery.HELD
    if wanted.negotiation:
        parent = tx.negotiation(wanted.negotiation, "negotiation")
        query = query.where(Turn.negotiation_id == parent.id)
    if wanted.is_due:
        query = _due(tx, query)
    elif wanted.state is MessageState.WAITING:
        query = query.where(is_waiting)
    elif wanted.state:
        query = query.join(Attempt, _IS_LATEST).where(Attempt.state == wanted.state, ~is_waiting)
    else:
        query = query.where(is_waiting | (Turn.attempts > 0))
    if wanted.max_age:
        query = query.where(Turn.earliest > tx.now - wanted.max_age)
    turns = window.of(tx, query, Turn.id)
    latest = select(Attempt).join(Turn, _IS_LATEST).where(Turn.id.in_([each.id for each in turns]))
    attempts = {each.turn_id: each for each in tx.session.scalars(latest)}
    return [(turn, attempts.get(turn.id)) for turn in turns]


def _messages(tx: Transaction, channel: Channel | None) -> Select[Turn]:
    ours = (Negotiation.tenant == tx.caller.tenant) & Negotiation.carrier.is_not(None)
    if channel:
        ours &= Negotiation.channel == channel
    return select(Turn).where(Turn.negotiation.has(ours))


def _due(tx: Transaction, messages: Select[Turn]) -> Select[Turn]:
    return messages.where(Turn.delivery == Delivery.HELD, Turn.earliest <= tx.now)
