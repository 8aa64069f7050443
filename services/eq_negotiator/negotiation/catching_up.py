"""Reads the messages that no turn finished with: those that came while the emotion service was
down, and doubtful ones whose turn was superseded.

The rules miss many indirect stops, and the debtor may never write again. No reply can be sent by
now, but a stop is recorded, a doubt goes to a person, and an event tells the caller.
"""

from contextlib import suppress

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import NotFoundError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.negotiation.handoffs import hand_off
from eq_negotiator.negotiation.holds import record_signals
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.responding import understand
from eq_negotiator.negotiation.storage.states import Status
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Turn

_AT_A_TIME = 50


async def catch_up(store: Store, peers: Peers) -> None:
    while turns := await store.database.read(_unread_turns):
        for turn in turns:
            negotiation = turn.negotiation
            reading = await understand(
                peers,
                Trace(),
                [turn.own_words or ""],
                (),
                today=negotiation.local_date(turn.created),
                balance=negotiation.account.balance,
                last_offer_days=None,
                live=False,
            )
            if reading.perception is None:  # Still down; the next round tries again.
                return
            with suppress(NotFoundError):  # Erased meanwhile.
                await store.write(agent_for(negotiation.tenant), _record, turn.name, reading)


def _unread_turns(session: Session) -> list[Turn]:
    # A turn that is running will read its negotiation's messages itself.
    busy = select(Turn.negotiation_id).where(Turn.lease_expires.is_not(None))
    query = select(Turn).filter_by(unread=True).where(Turn.negotiation_id.not_in(busy))
    # A round ends at its first failure, so in a fixed order one bad message would bar the rest.
    return list(session.scalars(query.order_by(func.random()).limit(_AT_A_TIME)))


def _record(tx: Transaction, name: str, reading: Reading) -> None:
    turn = tx.turn(name)
    if not turn.unread:  # A later turn has read it meanwhile.
        return
    negotiation, signals, turn.unread = turn.negotiation, reading.signals, False
    established = signals.certain | (signals.uncertain & {Signal.SELF_HARM, Signal.HARDSHIP})
    record_signals(tx, negotiation, established)
    unsettled = (reading.halts - STOP_SIGNALS) | (reading.doubts - {negotiation.checking})
    if unsettled and negotiation.status is not Status.STOPPED:
        hand_off(tx, negotiation, f"A message that was read late shows {min(unsettled)}.")
