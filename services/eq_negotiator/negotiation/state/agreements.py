"""An account has one live agreement, however many channels it is discussed on."""

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.negotiation.outbox.dispatch import interrupt
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.states import EventKind, Scope, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn


def rival_of(tx: Transaction, negotiation: Negotiation) -> Negotiation | None:
    """The holder of a live agreement that `negotiation` may not replace."""
    holders = [each for each in _others(tx, negotiation) if each.has_live_agreement]
    # Release 0.1.0 could leave several, and naming one replaces them all.
    may_replace = any(each.name == negotiation.replaces for each in holders)
    return holders[-1] if holders and not may_replace else None


def check_no_rival(tx: Transaction, negotiation: Negotiation, advice: str) -> None:
    if rival := rival_of(tx, negotiation):
        raise WrongStateError(f"the account has a live agreement in {rival.name}; {advice}")


def record_agreement(tx: Transaction, about: Negotiation | Turn, offer: Offer) -> None:
    agreed = about.negotiation if isinstance(about, Turn) else about
    others = _others(tx, agreed)
    for earlier in (each for each in (*others, agreed) if each.has_live_agreement):
        earlier.agreement = None
        if earlier is not agreed and earlier.status is Status.AGREED:
            earlier.status = Status.NO_DEAL
        record(tx, EventKind.AGREEMENT_REPLACED, earlier, negotiation=agreed.name)
        if earlier is not agreed:
            interrupt(tx, earlier)
    agreed.agreement, agreed.promise = offer, None
    record(tx, EventKind.AGREED, about, offer=offer.message())
    for other in others:
        if other.status is Status.OPEN:
            other.status = Status.NO_DEAL
            record(tx, EventKind.AGREED_ELSEWHERE, other, negotiation=agreed.name)
            interrupt(tx, other)


def _others(tx: Transaction, negotiation: Negotiation) -> list[Negotiation]:
    found = negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key)
    return [each for each in found if each is not negotiation]
