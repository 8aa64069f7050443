"""The queue for people, and the reasons for it that follow a debtor."""

from datetime import datetime

from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.enums import EventKind, Referral, Scope, Status
from eq_negotiator.negotiation.storage.queries import (
    negotiations_under,
    same_person,
    stops_on_sharers,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

# Beyond any sequence, so that urgent places all come first.
_NOT_URGENT = 10**15
_REFERRALS = {
    Referral.MILITARY: "spoke of military service",
    Referral.LANGUAGE: "wrote in a language that cannot be read",
    Referral.CONTACT_TIMES: "named times or places at which not to write",
    Referral.PERSON_REQUESTED: "asked for a person",
    Referral.LAWYER: "named a lawyer, who may act on this debt too,",
    Referral.ERASED: "needed a person, or had an agreement, before their data was erased",
    Referral.DOUBT: "wrote something that a person must read",
}
SHARED_ADDRESS = "The address is also that of a debtor who is under the stop {}."
# These outlast their handoff, until a person hands one of the debtor's negotiations back.
LASTING = {Referral.MILITARY, Referral.LANGUAGE, Referral.CONTACT_TIMES, Referral.ERASED}


def enqueue(
    tx: Transaction, negotiation: Negotiation, reason: str, *, urgent: bool = False
) -> None:
    """One that is waiting already keeps its place and its first reason, unless it turns urgent."""
    if negotiation.queued is None or (urgent and not negotiation.urgent):
        join_queue(tx, negotiation, reason, urgent=urgent)
        record(tx, EventKind.HANDED_OFF, negotiation, reason=reason, urgent=urgent)


def hand_off(
    tx: Transaction, negotiation: Negotiation, reason: str, *, undoes_agreement: bool = False
) -> None:
    """Silences the agent, as well as calling for a person."""
    is_silent = negotiation.status in (Status.STOPPED, Status.HANDED_OFF)
    is_news = undoes_agreement or negotiation.queued is None or not is_silent
    if negotiation.queued is None:
        join_queue(tx, negotiation, reason)
    if is_news:
        transition = Transition.UNDO_AGREEMENT if undoes_agreement else Transition.HAND_OFF
        sets = {"agreement": None} if undoes_agreement else None
        apply(tx, transition, negotiation, sets=sets, reason=reason, urgent=False)
    interrupt(tx, negotiation)


def refer_debtor(tx: Transaction, origin: Negotiation, referral: Referral) -> None:
    """Sends the debtor's other negotiations to a person too, and any that are yet to start."""
    if origin.referral not in LASTING:
        origin.referral = referral
    for other in same_person(tx, origin):
        if other is not origin and other.status is Status.OPEN:
            hand_off(tx, other, _referred_by(origin, referral))


def standing_reason(tx: Transaction, negotiation: Negotiation) -> str | None:
    """Why the agent may not begin, from what the debtor's and the account's others have shown."""
    for other in same_person(tx, negotiation):
        if other.referral and (other.queued or other.referral in LASTING):
            return _referred_by(other, other.referral)
    if stops := stops_on_sharers(tx, negotiation):
        return SHARED_ADDRESS.format(stops[0].name)
    for other in negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key):
        if other.status is Status.HANDED_OFF:
            return f"The account is with a person in {other.name}."
    return None


def clear_referrals(tx: Transaction, handed_back: Negotiation) -> None:
    """A person has seen a reason only if it is this negotiation's own, or is why it came."""
    for each in same_person(tx, handed_back):
        if each is handed_back or (each.queued is None and each.name in handed_back.queue_reason):
            each.referral = None


def _referred_by(origin: Negotiation, referral: Referral) -> str:
    return f"The debtor {_REFERRALS[referral]} in {origin.name}."


def join_queue(
    tx: Transaction, negotiation: Negotiation, reason: str, *, urgent: bool = False
) -> None:
    negotiation.queue_place = next_sequence(tx) + (0 if urgent else _NOT_URGENT)
    negotiation.queued, negotiation.queue_reason, negotiation.urgent = tx.now, reason, urgent


def leave_queue(negotiation: Negotiation, now: datetime) -> None:
    negotiation.queue_place = negotiation.queued = None
    negotiation.queue_reason, negotiation.urgent, negotiation.person = "", False, ""
    if negotiation.referral not in LASTING:
        negotiation.referral = None
    negotiation.touch(now)
