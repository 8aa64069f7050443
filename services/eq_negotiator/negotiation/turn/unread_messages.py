"""Reads the messages that no turn finished with: those that came while the emotion service was
down, and doubtful ones whose turn was superseded.

The rules miss many indirect stops, and the debtor may never write again. By now only self-harm is
still answered, but a stop is recorded, and a doubt or a message that the model cannot read goes to
a person.
"""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import NotFoundError, UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.understanding import Setting
from eq_negotiator.negotiation.outbox.hours import earliest_time
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.reading import Context, Message, Reading, read, signals_alone
from eq_negotiator.negotiation.reply.fixed import fixed_reply
from eq_negotiator.negotiation.state.overrides import (
    AT_RISK,
    NOT_READ_WHOLE,
    handoff_for_an_act,
    is_automatic,
)
from eq_negotiator.negotiation.state.queue import enqueue, hand_off, refer_debtor
from eq_negotiator.negotiation.state.replies import delay
from eq_negotiator.negotiation.state.stops import record_reading
from eq_negotiator.negotiation.state.turns import add_turn, disregard
from eq_negotiator.negotiation.storage.enums import Referral, Status, Trigger
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.turn.commit import give_answer
from eq_negotiator.runtime.logs import log_failure
from eq_negotiator.v1 import negotiation_service_pb2 as pb

_AT_A_TIME = 10
_LONGEST_UNREAD = timedelta(minutes=15)


async def read_late(store: Store, peers: Peers) -> None:
    while turns := await store.database.read(_unread_turns):
        for turn in turns:
            reading = await _read(peers, turn)
            if reading.perception is None:
                if not await _is_up(peers):
                    await _call_for_a_person(store)
                    return
                # The service may only just have come back. If not, the message is at fault.
                reading = await _read(peers, turn)
                if reading.perception is None and not await _is_up(peers):
                    return
            with suppress(NotFoundError):  # Erased meanwhile.
                await store.write(agent_for(turn.negotiation.tenant), _record, turn.name, reading)


async def _read(peers: Peers, turn: Turn) -> Reading:
    negotiation = turn.negotiation
    context = Context(negotiation.local_date(turn.created), negotiation.account.balance)
    message = Message(turn.own_words or "")
    try:
        return await read(peers, Trace(), [message], context, live=False)
    except Exception as error:  # Raised, it would bar every message behind this one.
        log_failure("reading a message late", error)
        return signals_alone(message)


async def _is_up(peers: Peers) -> bool:
    with suppress(UnavailableError):
        await peers.recognize(Trace(), "Hello.", (), Setting(), urgent=True)
        return True
    return False


def _unread_turns(session: Session) -> list[Turn]:
    # A turn that is running will read its negotiation's messages itself.
    busy = select(Turn.negotiation_id).where(Turn.lease_expires.is_not(None))
    # Each conversation's shortest before any one's second, so that a flood holds up no other.
    length = func.length(Turn.own_words)
    rank = func.row_number().over(partition_by=Turn.negotiation_id, order_by=length)
    query = select(Turn).filter_by(unread=True).where(Turn.negotiation_id.not_in(busy))
    return list(session.scalars(query.order_by(rank, length).limit(_AT_A_TIME)))


def _record(tx: Transaction, name: str, reading: Reading) -> None:
    turn = tx.turn(name)
    if not turn.unread:  # A later turn has read it meanwhile.
        return
    negotiation, signals, turn.unread = turn.negotiation, reading.signals, False
    established = signals.certain | reading.easing | (signals.uncertain & {Signal.SELF_HARM})
    record_reading(tx, negotiation, reading, established)
    if is_automatic(reading) and not reading.doubts:
        disregard(tx, [turn.id])
        return
    if Signal.SELF_HARM in established - negotiation.answered_signals:
        _give_the_helpline(tx, negotiation)
    unsettled = (reading.halts - STOP_SIGNALS) | (reading.doubts - {negotiation.checking})
    if reading.perception is None:
        turn.own_words = ""  # No model is given it again. People see `debtor_text`.
    if reading.incomplete or reading.perception is None:
        hand_off(tx, negotiation, NOT_READ_WHOLE)
    elif unsettled and negotiation.status is not Status.STOPPED:
        hand_off(tx, negotiation, f"A message that was read late shows {min(unsettled)}.")
    elif reading.is_foreign and negotiation.status is Status.OPEN:
        hand_off(tx, negotiation, "A message that was read late needs a person.")
    else:
        is_with_the_agent = negotiation.status not in (Status.STOPPED, Status.HANDED_OFF)
        if is_with_the_agent and (handoff := handoff_for_an_act(reading)):
            hand_off(tx, negotiation, handoff.reason)
        return
    refer_debtor(tx, negotiation, Referral.DOUBT)


def _give_the_helpline(tx: Transaction, negotiation: Negotiation) -> None:
    """No caller is waiting, so the reply is held, and reaches the gateway as an event."""
    turn = Turn(trigger=Trigger.FOLLOW_UP, epoch=negotiation.epoch)
    add_turn(tx, negotiation, turn)
    reply = fixed_reply(negotiation, tx.policy, AT_RISK, tx.now)
    give_answer(tx, turn, AT_RISK, reply, pb.Insight(policy_version=tx.policy.version))
    delay(tx, turn, earliest_time(tx, turn))


async def _call_for_a_person(store: Store) -> None:
    """The messages stay unread, so the model still reads them when it is back."""

    def waiting(session: Session) -> list[Negotiation]:
        unread = select(Turn.negotiation_id).filter_by(unread=True)
        query = select(Negotiation).where(
            Negotiation.id.in_(unread), Negotiation.queue_reason == ""
        )
        query = query.where(Negotiation.updated < store.clock() - _LONGEST_UNREAD)
        return list(session.scalars(query.limit(_AT_A_TIME)))

    def queue(tx: Transaction, name: str) -> None:
        enqueue(tx, tx.negotiation(name), "A message is unread, as the emotion service is down.")

    for negotiation in await store.database.read(waiting):
        await store.write(agent_for(negotiation.tenant), queue, negotiation.name)
