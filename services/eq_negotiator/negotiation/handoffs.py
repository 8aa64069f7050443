"""The queue for people, and a negotiation's passage into and out of their hands."""

import uuid
from datetime import datetime

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError, WrongStateError
from eq_negotiator.domain.labels import STOP_SIGNALS
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.delivery import interrupt
from eq_negotiator.negotiation.queries import active_stops, negotiations_under
from eq_negotiator.negotiation.record import next_sequence, record
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.states import EventKind, Promise, Scope, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import types_pb2 as types

# Beyond any sequence, so that urgent places all come first.
_NOT_URGENT = 10**15


def enqueue(
    tx: Transaction, negotiation: Negotiation, reason: str, *, urgent: bool = False
) -> None:
    """One that is waiting already keeps its place and its first reason, unless it turns urgent."""
    if negotiation.queued is None or (urgent and not negotiation.urgent):
        _place(tx, negotiation, reason, urgent=urgent)
        record(tx, EventKind.HANDED_OFF, negotiation, reason=reason, urgent=urgent)


def hand_off(tx: Transaction, negotiation: Negotiation, reason: str) -> None:
    """Silences the agent, as well as calling for a person."""
    if negotiation.status is not Status.STOPPED:
        negotiation.status = Status.HANDED_OFF
    interrupt(tx, negotiation)
    enqueue(tx, negotiation, reason)


def take_over(tx: Transaction, name: str, *, force: bool) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.person == tx.caller.name:
        return negotiation
    if negotiation.person and not force:
        raise WrongStateError(f"{negotiation.person} has taken it over")
    if negotiation.queued is None:
        _place(tx, negotiation, "A person took over.", urgent=False)
    negotiation.person = tx.caller.name
    if negotiation.status is not Status.STOPPED:
        negotiation.status = Status.HANDED_OFF
    record(tx, EventKind.TAKEN_OVER, negotiation)
    interrupt(tx, negotiation)
    return negotiation


def hand_back(tx: Transaction, name: str, changes: types.Mandate) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.privacy:
        raise WrongStateError(f"its data is {negotiation.privacy}")
    if stops := active_stops(tx, negotiation):
        raise WrongStateError(f"a stop covers it; lift {stops[0].name} first")
    mandate = wire.read_mandate(changes, "mandate", negotiation.mandate)
    is_with_the_agent = negotiation.status is Status.OPEN and negotiation.queued is None
    if is_with_the_agent and mandate == negotiation.mandate:
        return negotiation
    negotiation.mandate = mandate
    offer = negotiation.offer
    offered = filter(None, [offer.terms, offer.alternative] if offer else [])
    if not all(mandate.allows(terms, negotiation.account.balance) for terms in offered):
        negotiation.offer = None
    negotiation.status = _outcome(negotiation) or Status.OPEN
    if negotiation.status is Status.OPEN:
        negotiation.agreement = negotiation.promise = None
    negotiation.signals -= STOP_SIGNALS
    negotiation.answered_signals, negotiation.checking = frozenset(), None
    # The counts that led to the handoff would only lead to another.
    negotiation.checks, negotiation.empty_replies, negotiation.strategy_memory = 0, 0, b""
    leave_queue(negotiation, tx.now)
    negotiation.offer_stated = False
    record(tx, EventKind.HANDED_BACK, negotiation, mandate=wire.write_mandate(mandate))
    if is_with_the_agent:  # A reply that is waiting may be outside the new mandate.
        interrupt(tx, negotiation)
    return negotiation


def close_handoff(tx: Transaction, name: str, note: str, terms: Terms | None) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.queued is None:
        raise WrongStateError("it is not in the queue")
    if terms:
        if terms.total.currency != negotiation.currency:
            raise InvalidFieldError("agreement", f"must be in {negotiation.currency}")
        terms = terms.as_of(min(negotiation.local_date(tx.now), terms.due))
        negotiation.agreement, negotiation.promise = Offer(uuid.uuid4().hex, terms, tx.now), None
    if active_stops(tx, negotiation):
        negotiation.status = Status.STOPPED
    else:
        negotiation.status = _outcome(negotiation) or Status.NO_DEAL
    leave_queue(negotiation, tx.now)
    if terms and negotiation.agreement:
        record(tx, EventKind.AGREED, negotiation, offer=negotiation.agreement.message())
        end_rivals(tx, negotiation)
    record(tx, EventKind.HANDOFF_CLOSED, negotiation, note=note)
    return negotiation


def end_rivals(tx: Transaction, agreed: Negotiation) -> None:
    """An account has one agreement, however many channels it is being discussed on."""
    for other in negotiations_under(tx, Scope.ACCOUNT, agreed.account_key):
        if other is not agreed and other.status is Status.OPEN:
            other.status = Status.NO_DEAL
            record(tx, EventKind.AGREED_ELSEWHERE, other, negotiation=agreed.name)
            interrupt(tx, other)


def leave_queue(negotiation: Negotiation, now: datetime) -> None:
    negotiation.queue_place = negotiation.queued = None
    negotiation.queue_reason, negotiation.urgent, negotiation.person = "", False, ""
    negotiation.touch(now)


def _place(tx: Transaction, negotiation: Negotiation, reason: str, *, urgent: bool) -> None:
    negotiation.queue_place = next_sequence(tx) + (0 if urgent else _NOT_URGENT)
    negotiation.queued, negotiation.queue_reason, negotiation.urgent = tx.now, reason, urgent


def _outcome(negotiation: Negotiation) -> Status | None:
    if negotiation.agreement and negotiation.promise is not Promise.BROKEN:
        return Status.AGREED
    return None if negotiation.account.balance.amount or negotiation.privacy else Status.PAID
