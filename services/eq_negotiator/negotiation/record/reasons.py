"""Why a negotiation needs a person, in words for that person."""

from collections.abc import Set

from eq_negotiator.domain.labels import Signal, Topic
from eq_negotiator.negotiation.storage.enums import Referral
from eq_negotiator.negotiation.storage.tables import Negotiation

CONTACT_TIMES = "The debtor named times, places or ways not to be contacted. Record them."
_SIGNALS = {
    Signal.THIRD_PARTY: "Someone else writes for the debtor. Check their authority.",
    Signal.MENTAL_CAPACITY: "The debtor may be unable to decide on money matters.",
    Signal.DEBT_ADVISER: "A debt adviser is working with the debtor.",
}


def reason_for(signal: Signal) -> str:
    return _SIGNALS.get(signal, f"A person must handle this: {signal}.")


def question_about(topics: Set[Topic]) -> str:
    names = ", ".join(
        each.replace("_", " ") for each in Topic if each in topics - {Topic.COMPLAINT}
    )
    complaint = "The debtor made a complaint." if Topic.COMPLAINT in topics else ""
    question = names and f"The debtor asked what the agent could not answer: {names}."
    return f"{complaint} {question}".strip()


def handoff_reason(negotiation: Negotiation) -> str:
    """The first reason, and then whatever else a hand-back would declare to be dealt with."""
    reasons = [negotiation.queue_reason]
    if negotiation.open_questions:
        reasons.append(question_about(negotiation.open_questions))
    if Signal.THIRD_PARTY in negotiation.signals:
        reasons.append(reason_for(Signal.THIRD_PARTY))
    if negotiation.referral in (Referral.MENTAL_CAPACITY, Referral.THIRD_PARTY):
        reasons += map(reason_for, negotiation.signals & {Signal.MENTAL_CAPACITY})
    if negotiation.contact_limited:
        reasons.append(CONTACT_TIMES)
    return " ".join(dict.fromkeys(filter(None, reasons)))
