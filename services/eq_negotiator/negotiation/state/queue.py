"""The queue for people, and the reasons for it that follow a debtor."""

from datetime import datetime

from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.states import EventKind, Referral, Scope, Status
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
    Referral.DOUBT: "wrote something that a person must read",
}
# These outlast their handoff, until a person hands one of the debtor's negotiations back.
_LASTING = {Referral.MILITARY, Referral.LANGUAGE, Referral.CONTACT_TIMES}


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


def clear_referrals(tx: Transaction, handed_back: Negotiation) -> None:
    """A person has seen a reason only if it is this negotiation's own, or is why it came."""
    for each in negotiations_under(tx, Scope.DEBTOR, handed_back.debtor_key):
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
    if negotiation.referral not in _LASTING:
        negotiation.referral = None
    negotiation.touch(now)
