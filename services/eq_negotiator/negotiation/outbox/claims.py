"""The last check before a reply that has waited is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from eq_negotiator.domain.errors import KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import Move
from eq_negotiator.negotiation.outbox.hours import awaits_contact_times, earliest_time
from eq_negotiator.negotiation.outbox.validation_period import earliest_due_date
from eq_negotiator.negotiation.state import replies
from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.state.readiness import period_end
from eq_negotiator.negotiation.storage.enums import Delivery, Notice, Trigger, TurnState
from eq_negotiator.negotiation.storage.queries import is_stopped_at_another_address
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Turn

_WHILE_A_TURN_RUNS = timedelta(seconds=5)


@dataclass(frozen=True)
class Claimed:
    turn: Turn
    # Why a reply that this key has already claimed must not be sent now.
    withheld: str | None = None


def claim(tx: Transaction, name: str, key: str) -> Claimed:
    turn = tx.turn(name)
    if turn.delivery in (None, Delivery.SUGGESTED):
        raise WrongStateError("the turn has no reply, or the reply awaits approval")
    if turn.claim_key not in (None, key):
        raise KeyReusedError("the reply was claimed under another key")
    if turn.delivery is Delivery.CANCELLED:
        return Claimed(turn)
    later = tx.session.scalars(tx.turns_of(turn.negotiation).where(Turn.number > turn.number)).all()
    earliest, reason = earliest_time(tx, turn), _reason_to_cancel(tx, turn, later)
    if turn.claim_key:  # It may well have gone out, so the record must stand.
        return Claimed(turn, reason or (None if earliest == tx.now else "The hours have passed."))

    if reason or earliest is None:
        _cancel(tx, turn, later, reason or replies.NO_HOURS)
    elif turn.delivery is Delivery.RELEASED and earliest > tx.now:
        turn.negotiation.offer_stated = False
        replies.delay(tx, turn, earliest)
    elif turn.delivery is Delivery.HELD:
        # The running turn was read as no answer to this reply, and may be about to replace it.
        if any(each.state is TurnState.PENDING for each in later):
            earliest = max(earliest, tx.now + _WHILE_A_TURN_RUNS)
        turn.earliest = earliest
        if earliest == tx.now:
            replies.release(tx, turn)
    if turn.delivery is Delivery.RELEASED:
        turn.claim_key = key
    return Claimed(turn)


def _reason_to_cancel(tx: Transaction, turn: Turn, later: Sequence[Turn]) -> str | None:
    if replies.is_barred(turn):
        return replies.INTERRUPTED
    if turn.trigger.is_unasked and is_stopped_at_another_address(tx, turn.negotiation):
        return "The debtor asked us to stop, at their other address."
    if awaits_contact_times(tx, turn):
        return replies.CONTACT_LIMITED
    if turn.move is Move.STOP and turn.signal not in turn.negotiation.signals:
        return "The stop that it confirms has been lifted."
    if turn.expires and tx.now >= turn.expires:
        return "The notice is out of date."
    if turn.notice is Notice.VALIDATION and not turn.counted:
        soonest_end = period_end(turn.negotiation.local_date(tx.now))
        if str(soonest_end) > (turn.notice_of or ""):
            return "It waited so long that its notice would cut the validation period short."
    if turn.offer and turn.move is not Move.AGREE and tx.now >= turn.offer.expires:
        return "Its offer has expired."
    if turn.offer and turn.introduces and not turn.negotiation.introduced:
        earliest_due = earliest_due_date(tx, turn.negotiation, is_sending=True)
        if turn.move is not Move.READ_BACK and turn.offer.terms.starts_before(earliest_due):
            return "It waited so long that its date is now within the validation period."
    # A notice takes the place of nothing.
    later = [each for each in later if each.trigger is not Trigger.NOTICE]
    is_replaceable = turn.trigger is not Trigger.STAFF and not replies.is_protective(turn)
    return replies.REPLACED if is_replaceable and any(each.reply for each in later) else None


def _cancel(tx: Transaction, turn: Turn, later: Sequence[Turn], reason: str) -> None:
    negotiation, was_released = turn.negotiation, turn.delivery is Delivery.RELEASED
    replies.cancel(tx, turn, reason)
    if not any(each.reply for each in later):
        negotiation.offer_stated = False
    elif was_released:  # The claim shows that it was still in the caller's queue.
        undo_any_yes_to(tx, turn, later)


def undo_any_yes_to(tx: Transaction, turn: Turn, later: Sequence[Turn]) -> None:
    negotiation = turn.negotiation
    answer = next((each for each in later if each.reply), None)
    if answer and answer.move is Move.AGREE and negotiation.agreement:
        reason = "The debtor's yes was taken for an offer that was never sent."
        hand_off(tx, negotiation, reason, undoes_agreement=True)
