"""A negotiation's passage into and out of a person's hands."""

import uuid

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import STOP_SIGNALS
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.state.agreements import check_no_rival, outcome_of, record_agreement
from eq_negotiator.negotiation.state.offers import persons_terms
from eq_negotiator.negotiation.state.queue import clear_referrals, join_queue, leave_queue
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import Status
from eq_negotiator.negotiation.storage.queries import active_stops
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import types_pb2 as types


def take_over(tx: Transaction, name: str, *, force: bool) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.person == tx.caller.name:
        return negotiation
    if negotiation.person and not force:
        raise WrongStateError(f"{negotiation.person} has taken it over")
    if not negotiation.queue_reason:
        join_queue(tx, negotiation, "A person took over.")
    negotiation.person = tx.caller.name
    apply(tx, Transition.TAKE_OVER, negotiation)
    interrupt(tx, negotiation)
    return negotiation


def hand_back(tx: Transaction, name: str, changes: types.Mandate) -> Negotiation:
    negotiation = tx.negotiation(name)
    if negotiation.privacy:
        raise WrongStateError(f"its data is {negotiation.privacy}")
    if negotiation.is_stray:
        raise WrongStateError("it is about no account, so close it instead")
    if negotiation.is_recalled:
        raise WrongStateError("its account has been recalled, so close it instead")
    if stops := active_stops(tx, negotiation):
        raise WrongStateError(f"a stop covers it; lift {stops[0].name} first")
    if negotiation.outreach and negotiation.contact_limited:
        raise WrongStateError("the agent writes unasked here, so set the contact times first")
    mandate = wire.read_mandate(changes, "mandate", negotiation.mandate)
    is_with_the_agent = not negotiation.queue_reason and (
        negotiation.status is Status.OPEN or bool(negotiation.left_to_pay)
    )
    if is_with_the_agent and mandate == negotiation.mandate:
        # It waits only for contact times or an answer, so the conversation goes on as it was.
        if negotiation.queued:
            clear_referrals(tx, negotiation)
            leave_queue(negotiation, tx.now)
            written = wire.write_mandate(mandate)
            apply(tx, Transition.HAND_BACK, negotiation, negotiation.status, mandate=written)
        return negotiation
    status = outcome_of(negotiation) or Status.OPEN
    if status is Status.OPEN:
        check_no_rival(tx, negotiation, "close this negotiation instead")
        negotiation.promise = None
    negotiation.mandate, negotiation.proof = mandate, None
    if placement := negotiation.placement:
        placement.round_began, placement.identity_tries, placement.said_paid = tx.now, 0, None
    offer = _offer_that_stands(negotiation)
    agreement = None if status is Status.OPEN else negotiation.agreement
    negotiation.offer_stated &= bool(offer and offer.person)
    negotiation.signals -= STOP_SIGNALS
    negotiation.answered_signals, negotiation.checking = frozenset(), None
    # The counts that led to the handoff would only lead to another.
    negotiation.checks, negotiation.empty_replies, negotiation.strategy_memory = 0, 0, b""
    clear_referrals(tx, negotiation)
    leave_queue(negotiation, tx.now)
    sets = {"offer": offer, "agreement": agreement}
    apply(tx, Transition.HAND_BACK, negotiation, status, sets, mandate=wire.write_mandate(mandate))
    if is_with_the_agent:  # A reply that is waiting may be outside the new mandate.
        interrupt(tx, negotiation)
    return negotiation


def _offer_that_stands(negotiation: Negotiation) -> Offer | None:
    offer, balance = negotiation.offer, negotiation.account.balance
    if offer is None or offer.person:
        return offer if negotiation.offer_stated else None
    offered = offer.terms, *offer.others
    return offer if all(negotiation.mandate.allows(terms, balance) for terms in offered) else None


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
    leave_queue(negotiation, tx.now)
    negotiation.person_spoke_last = negotiation.offer_stated = False
    is_stopped = bool(active_stops(tx, negotiation))
    if terms:
        record_agreement(
            tx, negotiation, Offer(uuid.uuid4().hex, terms, tx.now), stopped=is_stopped
        )
    outcome = Status.STOPPED if is_stopped else outcome_of(negotiation) or Status.NO_DEAL
    apply(tx, Transition.CLOSE, negotiation, outcome, note=note)
    return negotiation
