"""The queue for people, and the reasons for it that follow a debtor."""

from datetime import datetime

from eq_negotiator.domain.labels import EASING_SIGNALS, Signal, Topic
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.record.reasons import CONTACT_TIMES, question_about, reason_for
from eq_negotiator.negotiation.state.milestones import add_milestone
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.enums import (
    Cause,
    EventKind,
    MilestoneKind,
    Referral,
    Scope,
    Status,
)
from eq_negotiator.negotiation.storage.queries import (
    limiting_contact,
    negotiations_under,
    same_person,
    same_reader,
    stops_on_sharers,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

# Beyond any sequence, so that urgent places all come first.
_NOT_URGENT = 10**15
# Nobody has been written to about these, so they go behind every debtor who is waiting.
_NOT_BEGUN = {Cause.NO_IDENTITY_FACTS, Cause.TIME_BARRED}
_REFERRALS = {
    Referral.MILITARY: "spoke of military service",
    Referral.MENTAL_CAPACITY: "may be unable to decide on money matters, as was said",
    Referral.THIRD_PARTY: "had someone else write for them",
    Referral.LANGUAGE: "wrote in a language that cannot be read",
    Referral.CONTACT_TIMES: "named times, places or ways not to be contacted",
    Referral.PERSON_REQUESTED: "asked for a person",
    Referral.LAWYER: "named a lawyer, who may act on this debt too,",
    Referral.ERASED: "needed a person, or had an agreement, before their data was erased",
    Referral.DOUBT: "wrote something that a person must read",
}
_SENDERS_CAUSE, _ENOUGH_CHARS = {Cause.ATTACHMENT, Cause.UNKNOWN_SENDER}, 1000
_WITH_THE_AGENT = Status.OPEN, Status.AGREED, Status.PAID
SHARED_ADDRESS = "The address is also that of a debtor who is under the stop {}."
# These outlast their handoff, until a person hands one of the debtor's negotiations back.
LASTING = {
    Referral.MILITARY,
    Referral.MENTAL_CAPACITY,
    Referral.THIRD_PARTY,
    Referral.LANGUAGE,
    Referral.CONTACT_TIMES,
    Referral.ERASED,
}


def enqueue(
    tx: Transaction,
    negotiation: Negotiation,
    reason: str,
    cause: Cause | None = None,
    *,
    urgent: bool = False,
) -> None:
    """One that is waiting already keeps its place, unless it turns urgent."""
    if not negotiation.queue_reason or (urgent and not negotiation.urgent):
        join_queue(tx, negotiation, reason, cause, urgent=urgent)
        record(tx, EventKind.HANDED_OFF, negotiation, reason=reason, urgent=urgent)
    elif _add_reason(negotiation, reason, cause):
        record(tx, EventKind.HANDED_OFF, negotiation, reason=reason, urgent=False)


def _add_reason(negotiation: Negotiation, reason: str, cause: Cause | None) -> bool:
    """One with a `cause` is a task of its own, which the person would not otherwise learn of."""
    is_a_flood = cause in _SENDERS_CAUSE and len(negotiation.queue_reason) > _ENOUGH_CHARS
    if cause is None or is_a_flood or reason in negotiation.queue_reason:
        return False
    negotiation.queue_reason += f" {reason}"
    return True


def drop_reason(negotiation: Negotiation, reason: str, now: datetime) -> None:
    """It has settled itself. If it was all that a person had to do, none is called for."""
    if reason not in negotiation.queue_reason:
        return
    has_questions = negotiation.open_questions or negotiation.contact_limited
    if rest := " ".join(negotiation.queue_reason.replace(reason, "").split()):
        negotiation.queue_reason = rest
    elif negotiation.status in _WITH_THE_AGENT and not (has_questions or negotiation.person):
        leave_queue(negotiation, now)


def hand_off(
    tx: Transaction,
    negotiation: Negotiation,
    reason: str,
    cause: Cause | None = None,
    *,
    undoes_agreement: bool = False,
) -> None:
    """Silences the agent, as well as calling for a person."""
    is_silent = negotiation.status in (Status.STOPPED, Status.HANDED_OFF)
    is_news = undoes_agreement or not negotiation.queue_reason or not is_silent
    if not negotiation.queue_reason:
        join_queue(tx, negotiation, reason, cause)
    else:
        is_news |= _add_reason(negotiation, reason, cause)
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


def limit_contact(tx: Transaction, negotiation: Negotiation) -> None:
    """The agent goes on answering, but starts nothing until a person has recorded the times."""
    is_news = not (negotiation.contact_limited and negotiation.queued)
    negotiation.contact_limited = True
    if is_news and not negotiation.queue_reason and negotiation.status is not Status.STOPPED:
        join_queue(tx, negotiation, "", Cause.CONTACT_TIMES)
        record(tx, EventKind.HANDED_OFF, negotiation, reason=CONTACT_TIMES, urgent=False)


def pass_on_questions(tx: Transaction, negotiation: Negotiation, topics: frozenset[Topic]) -> None:
    """The agent carries on, and a later reason for a handoff takes first place."""
    if new := topics - negotiation.open_questions:
        negotiation.open_questions |= new
        if not negotiation.queue_reason:
            join_queue(tx, negotiation, "", Cause.QUESTION)
            record(tx, EventKind.HANDED_OFF, negotiation, reason=question_about(new), urgent=False)


def report_no_answer(tx: Transaction, negotiation: Negotiation) -> None:
    """The agent writes no more unasked, but can still take the answer if it comes."""
    enqueue(tx, negotiation, _never_answered(negotiation), Cause.NO_ANSWER)


def note_a_late_answer(negotiation: Negotiation, now: datetime) -> None:
    if negotiation.checking:
        drop_reason(negotiation, _never_answered(negotiation), now)


def _never_answered(negotiation: Negotiation) -> str:
    about = str(negotiation.checking).replace("_", " ")
    return f"The debtor never answered our question about: {about}."


def limited_in(origin: Negotiation) -> str:
    return _referred_by(origin, Referral.CONTACT_TIMES)


def standing_reason(tx: Transaction, negotiation: Negotiation) -> str | None:
    """Why the agent may not begin, from what the debtor's and the account's others have shown."""
    for other in same_person(tx, negotiation):
        if other.referral and (other.queued or other.referral in LASTING):
            return _referred_by(other, other.referral)
    if Signal.THIRD_PARTY in negotiation.signals:
        return reason_for(Signal.THIRD_PARTY)
    if origin := limiting_contact(tx, negotiation):
        return limited_in(origin)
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
            each.referral, each.contact_limited = None, False
    if Signal.THIRD_PARTY in handed_back.signals:
        for each in same_reader(tx, handed_back):
            each.signals -= {Signal.THIRD_PARTY}


def _referred_by(origin: Negotiation, referral: Referral) -> str:
    return f"The debtor {_REFERRALS[referral]} in {origin.name}."


def join_queue(
    tx: Transaction,
    negotiation: Negotiation,
    reason: str,
    cause: Cause | None = None,
    *,
    urgent: bool = False,
) -> None:
    if negotiation.placement and (negotiation.queued is None or urgent):
        counted_as = cause or _cause_in(negotiation)
        add_milestone(tx, negotiation.placement, MilestoneKind.HANDOFF, counted_as)
    if negotiation.queued is None or urgent:
        rank = 0 if urgent else 1 + (cause in _NOT_BEGUN)
        negotiation.queue_place = next_sequence(tx) + rank * _NOT_URGENT
        negotiation.queued = tx.now
    negotiation.queue_reason, negotiation.urgent = reason, urgent


def _cause_in(negotiation: Negotiation) -> str:
    signals = (each for each in Signal if each in negotiation.signals - EASING_SIGNALS)
    is_foreign = negotiation.referral is Referral.LANGUAGE
    return next(signals, Referral.LANGUAGE if is_foreign else Cause.OTHER)


def leave_queue(negotiation: Negotiation, now: datetime) -> None:
    negotiation.queue_place = negotiation.queued = None
    negotiation.open_questions = frozenset()
    negotiation.queue_reason, negotiation.urgent, negotiation.person = "", False, ""
    if negotiation.referral not in LASTING:
        negotiation.referral = None
    negotiation.touch(now)
