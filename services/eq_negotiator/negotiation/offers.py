"""Turning a decision into an offer. The strategy is not trusted: everything is checked again."""

import uuid
from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.terms import Proposal, Terms
from eq_negotiator.negotiation.tables import Negotiation, Offer

OFFER_LIFETIME = timedelta(days=7)

_NEW_TERMS = {Move.OPEN, Move.COUNTER, Move.READ_BACK}
_SAME_TERMS = {Move.HOLD, Move.INVITE, Move.ANSWER, Move.CLARIFY}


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
        return Proposal(Act.OFFER, days=offer.terms.days)
    return proposal


def offer_for(
    negotiation: Negotiation, proposal: Proposal, move: Move, terms: Terms | None, now: datetime
) -> Offer | None:
    """The offer that a reply making `move` states."""
    if move in (Move.CLOSE, Move.HAND_OFF) or (move is Move.CLARIFY and terms is None):
        return None
    today, current = negotiation.local_date(now), negotiation.offer
    live = None
    if current and now < current.expires:
        # Restating an offer keeps its date, so that stalling gains no time.
        days_left = (current.terms.due - today).days
        live = replace(current, terms=replace(current.terms, days=days_left))

    if move is Move.AGREE:
        if live is None or proposal.act is not Act.ACCEPT:
            raise UnauthorisedDecisionError("an agreement without a clear yes to a live offer")
        return live
    if move not in _NEW_TERMS | _SAME_TERMS or terms is None:
        raise UnauthorisedDecisionError(f"the move {move} is not the strategy's, or has no terms")
    if terms.days > negotiation.max_days:
        raise UnauthorisedDecisionError("terms beyond the mandate")
    if terms != Terms.in_full(negotiation.account.balance, terms.days, today):
        raise UnauthorisedDecisionError("terms with the wrong amount or date")
    if live and (move in _SAME_TERMS or terms == live.terms):
        return live
    overdue = datetime.combine(terms.due + timedelta(1), time(), ZoneInfo(negotiation.time_zone))
    return Offer(uuid.uuid4().hex, terms, min(now + OFFER_LIFETIME, overdue))
