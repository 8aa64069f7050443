"""Reads the messages that came while the emotion service was down.

The rules miss many indirect stops, and the debtor may never write again. No reply can be sent by
now, but the stop is recorded and the negotiation's status tells the caller.
"""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.database import Database
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.stops import record_signals
from eq_negotiator.negotiation.tables import Turn

_AT_A_TIME = 50


async def catch_up(database: Database, peers: Peers, clock: Callable[[], datetime]) -> None:
    while turns := await database.run(_unread_turns):
        for turn in turns:
            perception = await peers.recognize(Trace(), turn.own_words or "", ())
            await database.run(_record, turn.id, perception.signals, clock())


def _unread_turns(session: Session) -> list[Turn]:
    query = select(Turn).filter_by(unread=True).order_by(Turn.id).limit(_AT_A_TIME)
    return list(session.scalars(query))


def _record(session: Session, turn_id: int, signals: Signals, now: datetime) -> None:
    turn = session.get_one(Turn, turn_id)
    # A doubt waits for the debtor's next message, unless a life may depend on it.
    stops = (signals.certain & STOP_SIGNALS) | (signals.uncertain & {Signal.SELF_HARM})
    record_signals(session, turn.negotiation, stops, now)
    turn.unread = False
