"""Sends a new reply on its way: to a person for approval, to wait for its time, or out."""

from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.outbox.hours import awaits_contact_times, earliest_time
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.replies import (
    CONTACT_LIMITED,
    REPLACED,
    cancel,
    delay,
    is_protective,
    needs_approval,
    release,
    unsent,
)
from eq_negotiator.negotiation.storage.enums import Carrier, Channel, Delivery, EventKind, Trigger
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Turn


def dispatch(tx: Transaction, turn: Turn) -> None:
    """It takes the place of any earlier reply that is still waiting."""
    negotiation = turn.negotiation
    if turn.trigger is not Trigger.STAFF:
        # Flushing now would write this turn's rows twice, and nothing unflushed has been held.
        with tx.session.no_autoflush:
            waiting = unsent(tx, negotiation)
        for earlier in waiting:
            if earlier.trigger is not Trigger.STAFF:
                cancel(tx, earlier, REPLACED)
    turn.epoch, negotiation.offer_stated = negotiation.epoch, False
    conduct = tx.policy.conduct
    if turn.trigger is Trigger.STAFF:
        negotiation.person_spoke_last = True
        delay(tx, turn, earliest_time(tx, turn))
    elif turn.is_answered_by_provider and turn.move in (Move.STOP, Move.HELP, Move.RESUME):
        cancel(tx, turn, "The provider has answered the keyword itself.")
    elif _could_be_backscatter(turn):
        cancel(tx, turn, "The sender is unknown, and may be forged.")
    elif awaits_contact_times(tx, turn):  # They were named while this was being drafted.
        cancel(tx, turn, CONTACT_LIMITED)
    elif needs_approval(negotiation, tx.policy) and not is_protective(turn):
        turn.delivery = Delivery.SUGGESTED
        turn.suggestion_place = record(tx, EventKind.REPLY_SUGGESTED, turn).sequence
    elif (
        (moment := earliest_time(tx, turn)) == tx.now
        and (is_protective(turn) or not conduct.always_claim)
        and not _has_no_carrier(turn)
    ):
        release(tx, turn)
    else:
        delay(tx, turn, moment)


def _has_no_carrier(turn: Turn) -> bool:
    """No caller is waiting to send this reply. Staff may have confirmed the reader's identity."""
    is_confirmation = turn.trigger is Trigger.IDENTITY and turn.negotiation.outreach
    is_for_a_gateway = turn.inbound_key or turn.negotiation.carrier is Carrier.GATEWAY
    return turn.trigger.is_unasked or is_confirmation or bool(is_for_a_gateway)


def _could_be_backscatter(turn: Turn) -> bool:
    negotiation = turn.negotiation
    is_unknown = negotiation.is_stray and negotiation.channel is Channel.EMAIL
    return is_unknown and turn.signal is not Signal.SELF_HARM
