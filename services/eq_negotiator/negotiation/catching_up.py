"""Reads the messages that came while the emotion service was down.

The rules miss many indirect stops, and the debtor may never write again. No reply can be sent by
now, but a stop is recorded, a doubt goes to a person, and the status tells the caller.
"""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.database import Database
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.stops import record_signals
from eq_negotiator.negotiation.tables import Status, Turn

_AT_A_TIME = 50


async def catch_up(database: Database, peers: Peers, clock: Callable[[], datetime]) -> None:
    while turns := await database.run(_unread_turns):
        for turn in turns:
            perception = await peers.recognize(Trace(), turn.own_words or "", ())
            await database.run(_record, turn.id, perception.signals, clock())


def _unread_turns(session: Session) -> list[Turn]:
    # A round ends at its first failure, so in a fixed order one bad message would bar the rest.
    query = select(Turn).filter_by(unread=True).order_by(func.random()).limit(_AT_A_TIME)
    return list(session.scalars(query))


def _record(session: Session, turn_id: int, signals: Signals, now: datetime) -> None:
    turn = session.get_one(Turn, turn_id)
    if not turn.unread:  # A later turn has read it meanwhile.
        return
    negotiation, turn.unread = turn.negotiation, False
    established = signals.certain | (signals.uncertain & {Signal.SELF_HARM, Signal.HARDSHIP})
    record_signals(session, negotiation, established, now)
    needs_a_person = (signals.certain | signals.uncertain) - {Signal.HARDSHIP}
    if needs_a_person and negotiation.status is not Status.STOPPED:
        negotiation.status = Status.HANDED_OFF
        negotiation.touch(now)
