"""An account has one live agreement, however many channels it is discussed on."""

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.means import note_means_in_hardship
from eq_negotiator.negotiation.state.milestones import note_plan
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.state.values import RefusalError
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import EventKind, Promise, Scope, Status
from eq_negotiator.negotiation.storage.queries import negotiations_under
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


def record_paid_agreements(tx: Transaction, new: Negotiation) -> None:
    """The account is overdue afresh, which must not revive an agreement that was paid off."""
    for each in _others(tx, new):
        if each.agreement and each.promise is None and not each.account.balance.amount:
            each.promise = Promise.KEPT
            record(tx, EventKind.PROMISE_RECORDED, each, promise=Promise.KEPT)


def check_may_agree(tx: Transaction, negotiation: Negotiation) -> None:
    """A turn's snapshot covers neither claims nor the account's other negotiations."""
    if not negotiation.offer_stated:
        raise RefusalError("The offer that this yes answers was never sent.")
    if rival := rival_of(tx, negotiation):
        raise RefusalError(f"The account has an agreement in {rival.name}.")


def record_agreement(
    tx: Transaction, about: Negotiation | Turn, offer: Offer, *, stopped: bool = False
) -> None:
    """Ends any earlier agreement on the account, and its other open negotiations."""
    agreed = about.negotiation if isinstance(about, Turn) else about
    others = _others(tx, agreed)
    for earlier in (each for each in (*others, agreed) if each.has_live_agreement):
        sets = {"agreement": None}
        apply(tx, Transition.REPLACE_AGREEMENT, earlier, sets=sets, negotiation=agreed.name)
        if earlier is not agreed:
            interrupt(tx, earlier)
    agreed.promise, status = None, Status.STOPPED if stopped else Status.AGREED
    apply(tx, Transition.AGREE, about, status, {"agreement": offer}, offer=offer.message())
    if agreed.placement:
        note_plan(tx, agreed.placement, offer)
        note_means_in_hardship(tx, agreed)
    for other in others:
        if other.status is Status.OPEN:
            apply(tx, Transition.LOSE_TO_ANOTHER, other, negotiation=agreed.name)
            interrupt(tx, other)


def outcome_of(negotiation: Negotiation) -> Status | None:
    """None while there is still something to agree."""
    if negotiation.agreement and negotiation.promise is not Promise.BROKEN:
        return Status.AGREED
    is_paid = not (
        negotiation.account.balance.amount or negotiation.privacy or negotiation.is_stray
    )
    return Status.PAID if is_paid else None


def _others(tx: Transaction, negotiation: Negotiation) -> list[Negotiation]:
    found = negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key)
    return [each for each in found if each is not negotiation]
