"""Turning a decision into an offer. The strategy is not trusted: everything is checked again."""

import logging
import uuid
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.negotiation.policy.loading import Policy
from eq_negotiator.negotiation.state.values import RefusalError, Situation
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import Cause
from eq_negotiator.negotiation.storage.tables import Negotiation

log = logging.getLogger(__name__)

_NEW_TERMS = {Move.OPEN, Move.COUNTER, Move.OFFER_OPTIONS, Move.READ_BACK}
_SAME_TERMS = {Move.HOLD, Move.INVITE, Move.ANSWER, Move.CLARIFY}
_PRESSING = {Move.HOLD, Move.INVITE}
_MAY_ONLY_ASK = {Move.OPEN, Move.INVITE, Move.ANSWER, Move.CLARIFY}


def unauthorised(fault: object) -> RefusalError:
    log.error("refused the strategy's decision: %s", fault)
    return RefusalError(f"Refused the strategy's decision: {fault}.")


def offer_for(
    situation: Situation, proposal: Proposal, move: Move, terms: Terms | None
) -> Offer | None:
    """The offer that a reply making `move` states."""
    if move in (Move.CLOSE, Move.HAND_OFF) or (move in _MAY_ONLY_ASK and terms is None):
        return None
    negotiation, now, today = situation.negotiation, situation.now, situation.context.today
    current = negotiation.open_offer
    live = None
    if current and now < current.expires:
        # Restating an offer keeps its date, so that stalling gains no time.
        live = replace(current, terms=current.terms.as_of(today))

    if move is Move.AGREE:
        if live is None or live.options or proposal.act is not Act.ACCEPT or proposal.ambiguous:
            raise unauthorised("an agreement without a clear yes to a live offer")
        return replace(live, alternative=None)
    if move not in _NEW_TERMS | _SAME_TERMS or terms is None:
        raise unauthorised(f"the move {move} is not the strategy's, or has no terms")
    _check(negotiation, terms, today)
    if (
        live
        and move in _PRESSING
        and not live.person
        and live.terms.starts_before(situation.earliest_due)
    ):
        live = None  # The debtor's own early date must not come back as our demand.
    if live and (move in _SAME_TERMS or terms == live.terms):
        if move is Move.READ_BACK:  # It is of one set of terms.
            return replace(live, alternative=None, options=())
        return live if move in _SAME_TERMS else replace(live, options=())
    if move is not Move.READ_BACK:
        _check_has_waited(terms, situation.earliest_due)
    return new_offer(negotiation, terms, now, situation.policy)


def check_within_means(offer: Offer, room: Money) -> None:
    if any(each.a_month > room.amount for each in (offer.terms, *offer.others)):
        reason = f"Beside their other accounts, the debtor can afford {room} a month."
        raise RefusalError(f"{reason} We have no terms within that.", cause=Cause.TERMS)


def new_offer(negotiation: Negotiation, terms: Terms, now: datetime, policy: Policy) -> Offer:
    overdue = datetime.combine(terms.payments[0].due + timedelta(1), time(), negotiation.zone)
    return Offer(uuid.uuid4().hex, terms, min(now + timedelta(policy.conduct.offer_days), overdue))


def with_alternative(situation: Situation, offer: Offer, alternative: Terms) -> Offer:
    _check(situation.negotiation, alternative, offer.terms.stated_on)
    _check_has_waited(alternative, situation.earliest_due)
    return replace(offer, alternative=alternative)


def with_options(situation: Situation, offer: Offer, options: tuple[Terms, ...]) -> Offer:
    if offer.options:  # They are being stated again.
        return offer
    if options[-1] != offer.terms:
        raise unauthorised("options that do not end with the terms")
    for each in options:
        _check(situation.negotiation, each, offer.terms.stated_on)
        _check_has_waited(each, situation.earliest_due)
    return replace(offer, options=options)


def persons_terms(negotiation: Negotiation, terms: Terms, today: date, field: str) -> Terms:
    """No mandate binds a person, but they never forgive or add money by a slip."""
    total, balance = terms.total, negotiation.account.balance
    if total.currency != balance.currency:
        raise InvalidFieldError(field, f"must be in {balance.currency}")
    if total.amount > balance.amount:
        raise InvalidFieldError(field, f"comes to {total}, which is more than the {balance} owed")
    if (total.amount < balance.amount) != (terms.kind is TermsKind.SETTLEMENT):
        rule = "only a settlement forgives money, and it must forgive some"
        raise InvalidFieldError(field, f"comes to {total} of the {balance} owed: {rule}")
    return terms.as_of(min(today, terms.due))


def _check_has_waited(terms: Terms, earliest_due: date | None) -> None:
    if terms.starts_before(earliest_due):
        raise unauthorised("a payment within the validation period")


def _check(negotiation: Negotiation, terms: Terms, today: date) -> None:
    if terms.stated_on != today or not terms.is_regular:
        raise unauthorised("terms with the wrong dates")
    if not negotiation.mandate.allows(terms, negotiation.account.balance):
        raise unauthorised("terms beyond the mandate")
