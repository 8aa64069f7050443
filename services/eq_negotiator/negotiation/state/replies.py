"""A reply's states: held, and then released or cancelled.

What a reply tells the debtor counts only once it is released. Until then, a yes accepts nothing.
"""

from datetime import date, datetime, timedelta

from sqlalchemy import bindparam, select

from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.policy.loading import Policy
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.milestones import note_reached
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.enums import Channel, Delivery, EventKind, Notice, Trigger
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

_UNSENT = select(Turn).where(
    Turn.negotiation_id == bindparam("negotiation"),
    (Turn.delivery == Delivery.HELD) | (Turn.delivery == Delivery.SUGGESTED),
)
# For this long after writing, a debtor is taken to be awake and waiting.
_JUST_WROTE = timedelta(minutes=30)
_FRESH_FOR = timedelta(minutes=5)
NO_HOURS = "The debtor's time zones share no contact hours."
INTERRUPTED = "A stop, hold, takeover or new balance came after it."
CONTACT_LIMITED = "The debtor has named contact times, which a person has yet to record."
REPLACED = "A newer reply replaced it."


def needs_approval(negotiation: Negotiation, policy: Policy) -> bool:
    return negotiation.suggest_only or policy.conduct.suggest_only


def delay(tx: Transaction, turn: Turn, moment: datetime | None, **details: object) -> None:
    """Until `moment`, or never if that is None."""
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
    for turn in unsent(tx, negotiation):
        cancel(tx, turn, INTERRUPTED)


def is_barred(turn: Turn) -> bool:
    answers_a_stop = turn.move is Move.STOP or turn.signal is Signal.SELF_HARM
    return turn.epoch not in (None, turn.negotiation.epoch) and not answers_a_stop


def is_stale(turn: Turn, now: datetime) -> bool:
    """Released so long ago that it must be claimed afresh."""
    return turn.delivery is Delivery.RELEASED and now - (turn.earliest or now) > _FRESH_FOR


def cancel(tx: Transaction, turn: Turn, reason: str) -> None:
    turn.delivery, turn.cancel_reason = Delivery.CANCELLED, reason
    turn.suggestion_place = turn.unprompted_at = None
    record(tx, EventKind.REPLY_CANCELLED, turn, reason=reason)


def is_protective(turn: Turn) -> bool:
    """A reply that answers a keyword or self-harm, or is about a stop, waits for nobody."""
    return (
        turn.move in (Move.STOP, Move.CHECK, Move.HELP, Move.RESUME)
        or turn.signal is Signal.SELF_HARM
    )


def just_wrote(negotiation: Negotiation, now: datetime) -> bool:
    return negotiation.last_heard is not None and now - negotiation.last_heard <= _JUST_WROTE


def has_read(turn: Turn) -> bool:
    return turn.insight is not None and turn.insight.HasField("reading")


def is_unprompted(turn: Turn, now: datetime) -> bool:
    """Whether it counts toward the caps. Confirming identity takes the debtor's help."""
    negotiation = turn.negotiation
    if turn.trigger.is_unasked and not has_read(turn):
        return True
    is_an_answer = negotiation.owes_reply or turn.trigger is Trigger.IDENTITY
    is_live = turn.trigger is Trigger.STAFF and just_wrote(negotiation, now)
    return not (is_an_answer or is_live) and negotiation.channel is not Channel.CHAT


def release(tx: Transaction, turn: Turn) -> None:
    negotiation = turn.negotiation
    turn.delivery, turn.earliest = Delivery.RELEASED, tx.now
    if is_unprompted(turn, tx.now) and not (turn.counted or is_protective(turn)):
        turn.unprompted_at = tx.now
    turn.counted, negotiation.owes_reply = True, False
    negotiation.introduced |= turn.introduces
    negotiation.advised |= turn.advises
    _note_on_the_account(tx, turn)
    is_a_persons = turn.trigger is Trigger.STAFF
    if is_a_persons or turn.introduces:
        negotiation.person_spoke_last = is_a_persons
    negotiation.offer_stated = turn.offer is not None and turn.move is not Move.AGREE
    sets = {"offer": turn.offer} if is_a_persons and turn.offer else None
    apply(
        tx,
        Transition.SEND,
        turn,
        sets=sets,
        text=turn.reply,
        subject=turn.subject,
        notice=turn.notice,
    )


def _note_on_the_account(tx: Transaction, turn: Turn) -> None:
    if placement := turn.negotiation.placement:
        note_reached(tx, turn.negotiation)
        if turn.introduces:
            placement.introduced = placement.introduced or tx.now
        if turn.notice is Notice.VALIDATION and turn.notice_of:
            placement.notified = tx.now
            placement.validation_ends = date.fromisoformat(turn.notice_of)


def unsent(tx: Transaction, negotiation: Negotiation) -> list[Turn]:
    found = tx.session.scalars(_UNSENT, {"negotiation": negotiation.id})
    return [t for t in found if t.delivery is not Delivery.CANCELLED and not is_protective(t)]
