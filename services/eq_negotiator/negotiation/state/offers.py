"""Turning a decision into an offer. The strategy is not trusted: everything is checked again."""

import uuid
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.terms import Proposal, Terms, TermsKind
from eq_negotiator.negotiation.reading.patterns.choices import (
    names_a_plan,
    names_one_sum,
    picks_the_plan,
)
from eq_negotiator.negotiation.reading.patterns.short_answers import is_bare_yes
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.tables import Negotiation

_NEW_TERMS = {Move.OPEN, Move.COUNTER, Move.READ_BACK}
_SAME_TERMS = {Move.HOLD, Move.INVITE, Move.ANSWER, Move.CLARIFY}
_MAY_ONLY_ASK = {Move.OPEN, Move.INVITE, Move.ANSWER, Move.CLARIFY}


class UnauthorisedDecisionError(Exception):
    pass


def checked_acceptance(
    negotiation: Negotiation, proposal: Proposal, answered_ids: set[str], now: datetime
) -> Proposal:
    """A yes stands only for the live offer. Any other is a request to hear the terms again."""
    offer = negotiation.offer
    if proposal.act is not Act.ACCEPT:
        return proposal
    if offer is None or not negotiation.offer_stated:
        return Proposal()
    if now >= offer.expires or answered_ids - {offer.id}:
        return Proposal.of(offer.terms)
    return proposal


def checked_choice(offer: Offer | None, proposal: Proposal, text: str, *, whole: bool) -> Proposal:
    """A yes must leave no doubt of which terms it is for. `text` is `whole` if nothing that the
    debtor quoted, which might show that, has been left out."""
    if offer is None or proposal.act is Act.REJECT:
        return proposal
    is_yes = proposal.act is Act.ACCEPT
    has_figures = proposal.days is not None or proposal.instalments or proposal.lump_sum
    if offer.alternative and (is_yes or not has_figures) and picks_the_plan(text):
        return Proposal.of(offer.alternative)
    if is_yes and offer.alternative and not (whole and is_bare_yes(text)):
        return Proposal.of(offer.terms)
    names_another_shape = names_one_sum if offer.terms.every else names_a_plan
    is_in_two_parts = offer.terms.down_payment and not offer.terms.every
    if is_yes and not is_in_two_parts and names_another_shape(text):
        return Proposal(Act.ACCEPT, ambiguous=True)
    return proposal


def offer_for(
    negotiation: Negotiation,
    proposal: Proposal,
    move: Move,
    terms: Terms | None,
    now: datetime,
    lifetime: timedelta,
    earliest_due: date | None,
) -> Offer | None:
    """The offer that a reply making `move` states."""
    if move in (Move.CLOSE, Move.HAND_OFF) or (move in _MAY_ONLY_ASK and terms is None):
        return None
    today, current = negotiation.local_date(now), negotiation.offer
    live = None
    if current and now < current.expires:
        # Restating an offer keeps its date, so that stalling gains no time.
        live = replace(current, terms=current.terms.as_of(today))

    if move is Move.AGREE:
        if live is None or proposal.act is not Act.ACCEPT or proposal.ambiguous:
            raise UnauthorisedDecisionError("an agreement without a clear yes to a live offer")
        return replace(live, alternative=None)
    if move not in _NEW_TERMS | _SAME_TERMS or terms is None:
        raise UnauthorisedDecisionError(f"the move {move} is not the strategy's, or has no terms")
    _check(negotiation, terms, today)
    if live and (move in _SAME_TERMS or terms == live.terms):
        # A read-back is of one set of terms.
        return replace(live, alternative=None) if move is Move.READ_BACK else live
    if move is not Move.READ_BACK:
        _check_has_waited(terms, earliest_due)
    return new_offer(negotiation, terms, now, lifetime)


def new_offer(negotiation: Negotiation, terms: Terms, now: datetime, lifetime: timedelta) -> Offer:
    overdue = datetime.combine(terms.payments[0].due + timedelta(1), time(), negotiation.zone)
    return Offer(uuid.uuid4().hex, terms, min(now + lifetime, overdue))


def with_alternative(
    negotiation: Negotiation, offer: Offer, alternative: Terms, earliest_due: date | None
) -> Offer:
    _check(negotiation, alternative, offer.terms.stated_on)
    _check_has_waited(alternative, earliest_due)
    return replace(offer, alternative=alternative)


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
    """A down payment is the debtor's own idea."""
    if earliest_due and terms.regular[0].due < earliest_due:
        raise UnauthorisedDecisionError("a payment within the validation period")


def _check(negotiation: Negotiation, terms: Terms, today: date) -> None:
    if terms.stated_on != today or not terms.is_regular:
        raise UnauthorisedDecisionError("terms with the wrong dates")
    if not negotiation.mandate.allows(terms, negotiation.account.balance):
        raise UnauthorisedDecisionError("terms beyond the mandate")
