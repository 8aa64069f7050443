"""What a turn needs of the turns before it.

Every turn reads these, so they are plain columns, by statements that are built once.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import bindparam, select

from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Move
from eq_negotiator.negotiation.storage.enums import Delivery, Trigger, TurnState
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
    select(Turn.reply, Negotiation.checking, Negotiation.placement_id)
    .join(Turn.negotiation)
    .where(Negotiation.tenant == bindparam("tenant"), Negotiation.public_id == bindparam("id"))
    .order_by(Turn.number.desc())
    .limit(_RECENT_TURNS)
)


def exchanges_before(tx: Transaction, turn: Turn) -> list[Exchange]:
    """Oldest first."""
    where = {"negotiation": turn.negotiation_id, "before": turn.number}
    return [Exchange(*row) for row in reversed(tx.session.execute(_EXCHANGES, where).all())]


def split_at_last_answer(turns: Sequence[Exchange]) -> tuple[Sequence[Exchange], list[Exchange]]:
    """The answered turns, and the messages since. A half-read one is not answered."""
    answers = (
        index + 1
        for index, turn in enumerate(turns)
        if turn.state is TurnState.REPLIED and turn.move is not Move.WAIT and not turn.unread
        if turn.trigger not in (Trigger.STAFF, Trigger.NOTICE)
    )
    cut = max(answers, default=0)
    return turns[:cut], [turn for turn in turns[cut:] if turn.own_words is not None]


def dialogue_of(turns: Sequence[Exchange]) -> tuple[Utterance, ...]:
    dialogue = []
    for turn in turns:
        if turn.own_words is not None:
            dialogue.append(Utterance(Speaker.DEBTOR, turn.own_words))
        if turn.lead and turn.delivery is Delivery.RELEASED:
            dialogue.append(Utterance(Speaker.AGENT, turn.lead))
    return tuple(dialogue)


def dialogue_answered_by(tx: Transaction, turn: Turn) -> tuple[Utterance, ...]:
    """What the model was shown for a reply that has yet to be sent."""
    unfinished = Exchange.of(turn)._replace(state=TurnState.PENDING)
    answered, unanswered = split_at_last_answer([*exchanges_before(tx, turn), unfinished])
    return dialogue_of([*answered, *unanswered])


class Sent(NamedTuple):
    # Oldest first.
    replies: list[str]
    # We have asked whether a stop applies, so a bare "yes" may be one.
    awaits_an_answer: bool
    # The account has a ledger, and so may have facts to check identity against.
    is_placed: bool


def sent_in(tx: Transaction, name: str) -> Sent:
    """Empty if there is no such negotiation."""
    where = {"tenant": tx.caller.tenant, "id": public_id_in(name)}
    rows = tx.session.execute(_REPLIES, where).all()[::-1]
    replies = [row.reply for row in rows if row.reply]
    return Sent(replies, any(row.checking for row in rows), any(row.placement_id for row in rows))
