"""A reply's way out: suggested, held, and then released or cancelled.

What a reply tells the debtor counts only once it is released. Until then, a yes accepts nothing.
"""

from datetime import datetime

from sqlalchemy import bindparam, select

from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.outbox.hours import earliest_time, is_unprompted, just_wrote
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.storage.states import Delivery, EventKind, Trigger
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

_UNSENT = select(Turn).where(
    Turn.negotiation_id == bindparam("negotiation"),
    (Turn.delivery == Delivery.HELD) | (Turn.delivery == Delivery.SUGGESTED),
)
NO_HOURS = "The debtor's time zones share no contact hours."
INTERRUPTED = "A stop, hold, takeover or new balance came after it."
REPLACED = "A newer reply replaced it."


def dispatch(tx: Transaction, turn: Turn) -> None:
    """Sends a new reply on its way, in place of any earlier one that is still waiting."""
    negotiation = turn.negotiation
    if turn.trigger is not Trigger.STAFF:
        # Flushing now would write this turn's rows twice, and nothing unflushed has been held.
        with tx.session.no_autoflush:
            waiting = _unsent(tx, negotiation)
        for earlier in waiting:
            if earlier.trigger is not Trigger.STAFF:
                cancel(tx, earlier, REPLACED)
    turn.epoch, negotiation.offer_stated = negotiation.epoch, False
    conduct = tx.policy.conduct
    if turn.trigger is Trigger.STAFF:
        negotiation.person_spoke_last = True
        hold(tx, turn, earliest(tx, turn))
    elif needs_approval(negotiation, tx.policy) and not protects(turn):
        turn.delivery = Delivery.SUGGESTED
        turn.suggestion_place = record(tx, EventKind.REPLY_SUGGESTED, turn).sequence
    elif (moment := earliest(tx, turn)) == tx.now and (protects(turn) or not conduct.always_claim):
        release(tx, turn)
    else:
        hold(tx, turn, moment)


def needs_approval(negotiation: Negotiation, policy: Policy) -> bool:
    return negotiation.suggest_only or policy.conduct.suggest_only


def hold(tx: Transaction, turn: Turn, moment: datetime | None, **details: object) -> None:
    """Until `moment`, which is `earliest`'s answer."""
    if moment is None:
        cancel(tx, turn, NO_HOURS)
        return
    turn.delivery, turn.earliest, turn.suggestion_place = Delivery.HELD, moment, None
    record(tx, EventKind.REPLY_HELD, turn, earliest=moment.isoformat(), **details)


def interrupt(tx: Transaction, negotiation: Negotiation) -> None:
    """Bars every reply so far, whether it is being drafted, waiting, or in a caller's queue."""
    negotiation.epoch += 1
    negotiation.offer_stated = False
    negotiation.touch(tx.now)
    for turn in _unsent(tx, negotiation):
        cancel(tx, turn, INTERRUPTED)


def is_barred(turn: Turn) -> bool:
    answers_a_stop = turn.move is Move.STOP or turn.signal is Signal.SELF_HARM
    return turn.epoch not in (None, turn.negotiation.epoch) and not answers_a_stop


def cancel(tx: Transaction, turn: Turn, reason: str) -> None:
    turn.delivery, turn.cancel_reason = Delivery.CANCELLED, reason
    turn.suggestion_place = turn.unprompted_at = None
    record(tx, EventKind.REPLY_CANCELLED, turn, reason=reason)


def protects(turn: Turn) -> bool:
    """A reply that answers a keyword or self-harm, or is about a stop, waits for nobody."""
    return (
        turn.move in (Move.STOP, Move.CHECK, Move.HELP, Move.RESUME)
        or turn.signal is Signal.SELF_HARM
    )


def earliest(tx: Transaction, turn: Turn) -> datetime | None:
    negotiation = turn.negotiation
    reaches_someone_at_risk = turn.signal is Signal.SELF_HARM or (
        turn.trigger is Trigger.STAFF and negotiation.urgent
    )
    if reaches_someone_at_risk or (protects(turn) and just_wrote(negotiation, tx.now)):
        return tx.now
    return earliest_time(tx, turn)


def release(tx: Transaction, turn: Turn) -> None:
    negotiation = turn.negotiation
    turn.delivery, turn.earliest = Delivery.RELEASED, tx.now
    if is_unprompted(turn) and not (turn.counted or protects(turn)):
        turn.unprompted_at = tx.now
    turn.counted, negotiation.owes_reply = True, False
    negotiation.introduced |= turn.introduces
    negotiation.advised |= turn.advises
    if turn.trigger is Trigger.STAFF:
        negotiation.offer, negotiation.person_spoke_last = turn.offer or negotiation.offer, True
    elif turn.introduces:
        negotiation.person_spoke_last = False
    negotiation.offer_stated = turn.offer is not None and turn.move is not Move.AGREE
    record(tx, EventKind.REPLY_RELEASED, turn, text=turn.reply)


def _unsent(tx: Transaction, negotiation: Negotiation) -> list[Turn]:
    found = tx.session.scalars(_UNSENT, {"negotiation": negotiation.id})
    return [t for t in found if t.delivery is not Delivery.CANCELLED and not protects(t)]
