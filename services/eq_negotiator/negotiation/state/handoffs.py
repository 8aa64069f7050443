"""The queue for people, and a negotiation's passage into and out of their hands."""

import uuid
from datetime import datetime

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import STOP_SIGNALS
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.outbox.dispatch import interrupt
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.agreements import check_no_rival, record_agreement, rival_of
from eq_negotiator.negotiation.state.offers import persons_terms
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.queries import active_stops, negotiations_under
from eq_negotiator.negotiation.storage.states import EventKind, Promise, Referral, Scope, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import types_pb2 as types

# Beyond any sequence, so that urgent places all come first.
_NOT_URGENT = 10**15
_REFERRALS = {
    Referral.MILITARY: "spoke of military service",
    Referral.LANGUAGE: "wrote in a language that cannot be read",
    Referral.CONTACT_TIMES: "named times or places at which not to write",
    Referral.PERSON_REQUESTED: "asked for a person",
    Referral.LAWYER: "named a lawyer, who may act on this debt too,",
    Referral.DOUBT: "wrote something that a person must read",
}
# These outlast their handoff, until a person hands one of the debtor's negotiations back.
_LASTING = {Referral.MILITARY, Referral.LANGUAGE, Referral.CONTACT_TIMES}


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


def refer_debtor(tx: Transaction, origin: Negotiation, referral: Referral) -> None:
    """Sends the debtor's other negotiations to a person too, and any that are yet to start."""
    if origin.referral is not Referral.MILITARY and (
        referral in _LASTING or origin.referral not in _LASTING
    ):
        origin.referral = referral
    for other in negotiations_under(tx, Scope.DEBTOR, origin.debtor_key):
        if other is not origin and other.status is Status.OPEN:
            hand_off(tx, other, _referred_by(origin, referral))


def standing_reason(tx: Transaction, negotiation: Negotiation) -> str | None:
    """Why the agent may not begin, from what the debtor's and the account's others have shown."""
    for other in negotiations_under(tx, Scope.DEBTOR, negotiation.debtor_key):
        if other.referral and (other.queued or other.referral in _LASTING):
            return _referred_by(other, other.referral)
    for other in negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key):
        if other.status is Status.HANDED_OFF:
            return f"The account is with a person in {other.name}."
    return None


def _was_referred_by(origin: Negotiation, negotiation: Negotiation) -> bool:
    return origin.queued is None and origin.name in negotiation.queue_reason


def _referred_by(origin: Negotiation, referral: Referral) -> str:
    return f"The debtor {_REFERRALS[referral]} in {origin.name}."


def resume(tx: Transaction, negotiation: Negotiation) -> None:
    """After the debtor has lifted their own stop, it stands as it would have without one."""
    is_over = negotiation.privacy or rival_of(tx, negotiation)
    negotiation.status = _outcome(negotiation) or (Status.NO_DEAL if is_over else Status.OPEN)
    if negotiation.queued:
        negotiation.status = Status.HANDED_OFF
    record(tx, EventKind.RESUMED, negotiation)
    if negotiation.status is Status.OPEN and (reason := standing_reason(tx, negotiation)):
        hand_off(tx, negotiation, reason)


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
    if not _outcome(negotiation):
        check_no_rival(tx, negotiation, "close this negotiation instead")
    negotiation.mandate = mandate
    if offer := negotiation.offer:
        offered = filter(None, [offer.terms, offer.alternative])
        is_allowed = all(mandate.allows(terms, negotiation.account.balance) for terms in offered)
        if not (negotiation.offer_stated if offer.person else is_allowed):
            negotiation.offer = None
    for each in negotiations_under(tx, Scope.DEBTOR, negotiation.debtor_key):
        # A person has seen the reason only if it is this one's own, or is why this one came.
        if each.referral and (each is negotiation or _was_referred_by(each, negotiation)):
            each.referral = None
    negotiation.status = _outcome(negotiation) or Status.OPEN
    if negotiation.status is Status.OPEN:
        negotiation.agreement = negotiation.promise = None
    negotiation.signals -= STOP_SIGNALS
    negotiation.answered_signals, negotiation.checking = frozenset(), None
    # The counts that led to the handoff would only lead to another.
    negotiation.checks, negotiation.empty_replies, negotiation.strategy_memory = 0, 0, b""
    leave_queue(negotiation, tx.now)
    negotiation.offer_stated &= bool(negotiation.offer and negotiation.offer.person)
    record(tx, EventKind.HANDED_BACK, negotiation, mandate=wire.write_mandate(mandate))
    if is_with_the_agent:  # A reply that is waiting may be outside the new mandate.
        interrupt(tx, negotiation)
    return negotiation


def close_handoff(
    tx: Transaction, name: str, note: str, terms: Terms | None, replaces: str
) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.queued is None:
        raise WrongStateError("it is not in the queue")
    if terms:
        terms = persons_terms(negotiation, terms, negotiation.local_date(tx.now), "agreement")
        negotiation.replaces = replaces or negotiation.replaces
        check_no_rival(tx, negotiation, "to replace it, name it in `replaces`")
    if active_stops(tx, negotiation):
        negotiation.status = Status.STOPPED
    else:
        negotiation.status = Status.AGREED if terms else _outcome(negotiation) or Status.NO_DEAL
    leave_queue(negotiation, tx.now)
    negotiation.person_spoke_last = False
    if terms:
        record_agreement(tx, negotiation, Offer(uuid.uuid4().hex, terms, tx.now))
    record(tx, EventKind.HANDOFF_CLOSED, negotiation, note=note)
    return negotiation


def leave_queue(negotiation: Negotiation, now: datetime) -> None:
    negotiation.queue_place = negotiation.queued = None
    negotiation.queue_reason, negotiation.urgent, negotiation.person = "", False, ""
    if negotiation.referral not in _LASTING:
        negotiation.referral = None
    negotiation.touch(now)


def _place(tx: Transaction, negotiation: Negotiation, reason: str, *, urgent: bool) -> None:
    negotiation.queue_place = next_sequence(tx) + (0 if urgent else _NOT_URGENT)
    negotiation.queued, negotiation.queue_reason, negotiation.urgent = tx.now, reason, urgent


def _outcome(negotiation: Negotiation) -> Status | None:
    if negotiation.agreement and negotiation.promise is not Promise.BROKEN:
        return Status.AGREED
    return None if negotiation.account.balance.amount or negotiation.privacy else Status.PAID
