"""What a turn needs of the turns before it.

Every turn reads these, so they are plain columns, by statements that are built once.
"""

from typing import NamedTuple, Self

from sqlalchemy import bindparam, select

from eq_negotiator.domain.labels import Move
from eq_negotiator.negotiation.storage.states import Delivery, Trigger, TurnState
from eq_negotiator.negotiation.storage.store import Transaction, public_id_in
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

# More than a bargaining can last, and few enough that a flood of messages stays cheap.
_RECENT_TURNS = 40


class Exchange(NamedTuple):
    """`Turn` explains each field."""

    id: int
    trigger: Trigger
    state: TurnState
    own_words: str | None
    answered_offer_id: str | None
    unread: bool
    move: Move | None
    lead: str | None
    delivery: Delivery | None

    @classmethod
    def of(cls, turn: Turn) -> Self:
        return cls(*(getattr(turn, name) for name in cls._fields))


_EXCHANGES = (
    select(*(getattr(Turn, name) for name in Exchange._fields))
    .where(Turn.negotiation_id == bindparam("negotiation"), Turn.number < bindparam("before"))
    .order_by(Turn.number.desc())
    .limit(_RECENT_TURNS)
)
_REPLIES = (
    select(Turn.reply, Negotiation.checking)
    .join(Turn.negotiation)
    .where(Negotiation.tenant == bindparam("tenant"), Negotiation.public_id == bindparam("id"))
    .order_by(Turn.number.desc())
    .limit(_RECENT_TURNS)
)


def exchanges_before(tx: Transaction, turn: Turn) -> list[Exchange]:
    """Oldest first."""
    where = {"negotiation": turn.negotiation_id, "before": turn.number}
    return [Exchange(*row) for row in reversed(tx.session.execute(_EXCHANGES, where).all())]


class Sent(NamedTuple):
    # Oldest first.
    replies: list[str]
    # We have asked whether a stop applies, so a bare "yes" may be one.
    awaits_an_answer: bool


def sent_in(tx: Transaction, name: str) -> Sent:
    """Empty if there is no such negotiation."""
    where = {"tenant": tx.caller.tenant, "id": public_id_in(name)}
    rows = tx.session.execute(_REPLIES, where).all()[::-1]
    return Sent([row.reply for row in rows if row.reply], any(row.checking for row in rows))
