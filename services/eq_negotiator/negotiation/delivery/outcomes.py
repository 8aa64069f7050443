"""What follows from a gateway's report on an attempt to send."""

from datetime import timedelta
from enum import StrEnum, auto

from sqlalchemy import select

from eq_negotiator.domain.errors import NotFoundError
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.outbox.claims import undo_any_yes_to
from eq_negotiator.negotiation.reading import Reach
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state import replies
from eq_negotiator.negotiation.state.holds import place_hold
from eq_negotiator.negotiation.state.queue import drop_reason, enqueue
from eq_negotiator.negotiation.state.stops import record_signals
from eq_negotiator.negotiation.storage.account_queries import negotiations_of
from eq_negotiator.negotiation.storage.enums import (
    Cause,
    Delivery,
    EventKind,
    MessageState,
    Notice,
    Scope,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Attempt, Negotiation, Turn

_BACKOFF = [timedelta(minutes=each) for each in (1, 4, 15, 60, 240)]
_FAILURES_IN_A_ROW, _REST = 3, timedelta(days=30)
MAY_NOT_HAVE_GONE = "A message may not have gone out. See `eqn outbox list --state unknown`."


class DeliveryOutcome(StrEnum):
    SENT = auto()
    DELIVERED = auto()
    NOT_TRIED = auto()
    TRY_AGAIN = auto()
    FAILED = auto()
    BAD_ADDRESS = auto()
    OPTED_OUT = auto()
    UNKNOWN = auto()


_STATES = {
    DeliveryOutcome.SENT: MessageState.SENT,
    DeliveryOutcome.DELIVERED: MessageState.DELIVERED,
    DeliveryOutcome.UNKNOWN: MessageState.UNKNOWN,
}
# A report can only move an attempt further along this.
_ORDER = [
    *(MessageState.SENDING, MessageState.UNKNOWN, MessageState.SENT),
    *(MessageState.FAILED, MessageState.DELIVERED),
]


def attempt_named(tx: Transaction, reference: str) -> Attempt:
    query = select(Attempt).filter_by(tenant=tx.caller.tenant, reference=reference)
    if found := tx.session.scalar(query):
        return found
    raise NotFoundError("no such attempt")


def report_delivery(
    tx: Transaction,
    reference: str,
    outcome: DeliveryOutcome,
    provider_id: str = "",
    detail: str = "",
) -> Attempt:
    attempt, state = attempt_named(tx, reference), _STATES.get(outcome, MessageState.FAILED)
    before, turn = attempt.state, attempt.turn
    # Whoever said that it had not gone was wrong, and it has yet to be sent again.
    turns_up = provider_id and not attempt.provider_id and turn.delivery is Delivery.HELD
    attempt.provider_id = attempt.provider_id or provider_id
    if outcome is DeliveryOutcome.NOT_TRIED and before is MessageState.SENT:
        return attempt
    if _ORDER.index(state) <= _ORDER.index(before) and not (
        turns_up and state is MessageState.SENT
    ):
        if outcome is DeliveryOutcome.OPTED_OUT:
            opt_out(tx, turn.negotiation)
        return attempt
    attempt.state, attempt.detail = state, detail
    attempt.was_tried = outcome is not DeliveryOutcome.NOT_TRIED
    about = {"state": state, "outcome": outcome, "attempt": attempt.number}
    record(tx, EventKind.DELIVERY_CHANGED, turn, **about, detail=detail or None)
    if before is MessageState.UNKNOWN:
        _stop_asking_a_person(tx, turn.negotiation)
    if state is MessageState.FAILED:
        _fail(tx, attempt, outcome)
    elif before is MessageState.FAILED and turn.delivery is Delivery.HELD:
        replies.release(tx, turn)  # It arrived after all, so it must not go again.
        turn.claim_key = attempt.claim_key
    return attempt


def _fail(tx: Transaction, attempt: Attempt, outcome: DeliveryOutcome) -> None:
    turn, negotiation = attempt.turn, attempt.turn.negotiation
    was_awaited = turn.unprompted_at is None and turn.move is not Move.STOP
    _take_back(tx, turn)
    tried = tx.session.scalars(select(Attempt.id).filter_by(turn_id=turn.id, was_tried=True)).all()
    if outcome is DeliveryOutcome.NOT_TRIED:
        # One that is given back again and again must not keep the others waiting.
        waits = [timedelta(), *_BACKOFF[:3]][: turn.attempts - len(tried)]
        replies.delay(tx, turn, tx.now + waits[-1])
        return
    if outcome is DeliveryOutcome.TRY_AGAIN and len(tried) <= len(_BACKOFF):
        replies.delay(tx, turn, tx.now + _BACKOFF[len(tried) - 1])
        return
    replies.cancel(tx, turn, f"It could not be delivered. {attempt.detail}".strip())
    if outcome is DeliveryOutcome.OPTED_OUT:
        opt_out(tx, negotiation)
        return
    if outcome is DeliveryOutcome.BAD_ADDRESS:
        place_hold(tx, Scope.ADDRESS, negotiation.address, "It cannot take messages.", None)
    elif _keeps_failing(tx, negotiation):
        note = f"{_FAILURES_IN_A_ROW} messages in a row could not be delivered."
        place_hold(tx, Scope.ADDRESS, negotiation.address, note, tx.now + _REST)
    if was_awaited:
        enqueue(tx, negotiation, "Our reply could not be delivered.", Cause.DELIVERY)


def _take_back(tx: Transaction, turn: Turn) -> None:
    """Undoes its release, so that nothing in it counts as said."""
    negotiation, placement = turn.negotiation, turn.negotiation.placement
    was_an_answer = turn.unprompted_at is None and not turn.trigger.is_unasked
    turn.counted, turn.unprompted_at, turn.claim_key = False, None, None
    turns = tx.session.scalars(tx.turns_of(negotiation).order_by(Turn.number)).all()
    sent = [each for each in turns if each.counted and each.delivery is Delivery.RELEASED]
    negotiation.introduced = any(each.introduces for each in sent)
    negotiation.advised = any(each.advises for each in sent)
    if not any(each.number > turn.number for each in sent):
        negotiation.offer_stated = False
        negotiation.owes_reply |= was_an_answer
    if turn.offer:
        undo_any_yes_to(tx, turn, [each for each in turns if each.number > turn.number])
    if placement:
        theirs = negotiations_of(tx, placement)
        if turn.notice is Notice.VALIDATION:
            placement.notified = placement.validation_ends = None
        if not any(each.introduced for each in theirs):
            placement.introduced = None
        any_sent = select(Turn.id).where(
            Turn.negotiation_id.in_([n.id for n in theirs]), Turn.counted
        )
        if not (placement.replied or tx.session.scalar(any_sent.limit(1))):
            placement.reached = placement.channel = None


def _keeps_failing(tx: Transaction, negotiation: Negotiation) -> bool:
    tried = tx.turns_of(negotiation).where(Turn.attempts > 0).order_by(Turn.number.desc())
    last = tx.session.scalars(tried.limit(_FAILURES_IN_A_ROW))
    return sum(each.delivery is Delivery.CANCELLED for each in last) == _FAILURES_IN_A_ROW


def opt_out(tx: Transaction, negotiation: Negotiation) -> None:
    """As a STOP from its address would, and with no confirmation owed."""
    record_signals(tx, negotiation, [Signal.CEASE_CONTACT], Reach(is_plain_opt_out=True))
    negotiation.answered_signals |= {Signal.CEASE_CONTACT}


def unsubscribe(tx: Transaction, reference: str) -> None:
    opt_out(tx, attempt_named(tx, reference).turn.negotiation)


def _stop_asking_a_person(tx: Transaction, negotiation: Negotiation) -> None:
    unknown = select(Attempt.id).filter_by(state=MessageState.UNKNOWN).join(Attempt.turn)
    has_more = tx.session.scalar(unknown.where(Turn.negotiation_id == negotiation.id).limit(1))
    if not has_more:
        drop_reason(negotiation, MAY_NOT_HAVE_GONE, tx.now)
