"""Adding a turn to a negotiation, and ending it."""

from collections.abc import Collection
from datetime import datetime, time, timedelta

from sqlalchemy import bindparam, select

from eq_negotiator.domain.errors import KeyReusedError
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.state.milestones import note_replied
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.state.values import Bargain, Override
from eq_negotiator.negotiation.storage.enums import Channel, Trigger
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

# Long enough for a person to act on a message from a debtor who has been erased.
_KEPT_AFTER_ERASURE = timedelta(days=30)
_A_NEW_TALK = timedelta(days=2)
_WITH_KEY = select(Turn).filter_by(
    negotiation_id=bindparam("negotiation"), idempotency_key=bindparam("key")
)
_EMPTY_REPLIES = {Move.WAIT, Move.VERIFY_IDENTITY, Move.HELP, Move.ACKNOWLEDGE, Move.ANSWER}
_ENDINGS = {
    Move.AGREE: Transition.ACCEPT,
    Move.CLOSE: Transition.GIVE_UP,
    Move.HAND_OFF: Transition.PASS_ON,
}


def turn_with_key(
    tx: Transaction, negotiation: Negotiation, key: str, trigger: Trigger
) -> Turn | None:
    earlier = tx.session.scalar(_WITH_KEY, {"negotiation": negotiation.id, "key": key})
    if earlier and earlier.trigger is not trigger:
        raise KeyReusedError("the idempotency key was used for another kind of call")
    return earlier


def add_turn(tx: Transaction, negotiation: Negotiation, turn: Turn) -> None:
    if negotiation.privacy:
        negotiation.erase_after = tx.now + _KEPT_AFTER_ERASURE
    negotiation.turn_count += 1
    negotiation.touch(tx.now)
    turn.negotiation, turn.number, turn.created = negotiation, negotiation.turn_count, tx.now
    turn.version, turn.status = negotiation.version, negotiation.status
    tx.session.add(turn)


def note_a_new_talk(negotiation: Negotiation, now: datetime) -> None:
    """A year's plan brings many a question, with no loop."""
    if negotiation.agreement and now - (negotiation.last_heard or now) > _A_NEW_TALK:
        negotiation.empty_replies = 0


def note_heard(tx: Transaction, turn: Turn, message_ids: Collection[int]) -> None:
    """The debtor wrote these. It counts only once they are read, since a machine's do not."""
    negotiation = turn.negotiation
    message = tx.session.get_one(Turn, max(message_ids))
    negotiation.last_heard = max(message.created, negotiation.last_heard or message.created)
    note_replied(tx, negotiation)
    answers = tx.turns_of(negotiation).where(Turn.number >= message.number, Turn.counted)
    if message.number == negotiation.turn_count or not tx.session.scalar(answers.limit(1)):
        negotiation.owes_reply = True


def disregard(tx: Transaction, message_ids: Collection[int]) -> None:
    """A machine wrote these, so no model sees them again. People see `debtor_text`."""
    for message_id in message_ids:
        message = tx.session.get_one(Turn, message_id)
        message.own_words, message.unread = None, False


def note_bargain(turn: Turn, bargain: Bargain) -> None:
    negotiation = turn.negotiation
    turn.offer, turn.introduces, turn.advises = bargain.offer, True, bargain.advises
    negotiation.checking, negotiation.empty_replies, negotiation.proof = None, 0, None
    negotiation.strategy_memory = bargain.memory
    if bargain.offer and len(bargain.offer.options) > 1:
        negotiation.outlined = bargain.offer
    is_over = negotiation.quiet_until and negotiation.quiet_until <= turn.created
    if is_over or bargain.move is Move.AGREE:
        negotiation.quiet_until = None


def note_override(turn: Turn, override: Override) -> None:
    negotiation, move, signal = turn.negotiation, override.move, override.signal
    if move is Move.STAY_SILENT:
        # Whatever they said to a person's offer, a later yes no longer answers it.
        negotiation.offer_stated &= turn.own_words is None
        return
    turn.signal = signal
    if day := override.quiet_until:
        moment = datetime.combine(day, time(), negotiation.zone)
        negotiation.quiet_until = max(moment, negotiation.quiet_until or moment)
    if override.grants_the_pause:
        negotiation.paused_on = negotiation.local_date(turn.created)
    if override.awaits_payment and negotiation.placement:
        negotiation.placement.said_paid = negotiation.placement.said_paid or turn.created
    # The count is of a loop with the reader, which our own cadence is not.
    negotiation.empty_replies += move in _EMPTY_REPLIES and not turn.trigger.is_unasked
    negotiation.proof = None
    if move is Move.CHECK:
        negotiation.checking, negotiation.checks = signal, negotiation.checks + 1
    elif move is not Move.WAIT:  # After a holding reply, the question still stands.
        negotiation.checking = None
        negotiation.answered_signals |= {signal} if signal else set[Signal]()


def finish_turn(tx: Transaction, turn: Turn) -> None:
    # A person's offer is on the table only once it has been sent.
    sets = {"offer": turn.offer} if turn.offer and turn.trigger is not Trigger.STAFF else None
    transition = Transition.OFFER if sets else Transition.REPLY
    if turn.move in _ENDINGS:
        transition = _ENDINGS[turn.move]
    offer = turn.offer.message() if turn.offer else None
    details = {"state": turn.state, "text": turn.reply, "offer": offer, "insight": turn.insight}
    apply(tx, transition, turn, None, sets, trigger=turn.trigger, **details)
    if turn.reply and turn.negotiation.channel is Channel.EMAIL:
        templates = tx.policy_for(turn.negotiation.placement).templates
        turn.subject = templates.sections["letter"]["subject"].format()
    turn.status, turn.lease_expires = turn.negotiation.status, None
