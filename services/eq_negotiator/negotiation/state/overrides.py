"""The rules that outrank strategy. They need no other service, and use only fixed wording."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from eq_negotiator.domain.labels import (
    EASING_SIGNALS,
    OTHER_READER_SIGNALS,
    STOP_SIGNALS,
    Act,
    DialogueAct,
    Move,
    Signal,
    Topic,
)
from eq_negotiator.negotiation.policy import Conduct
from eq_negotiator.negotiation.reading import Keyword, Reading
from eq_negotiator.negotiation.record.reasons import reason_for
from eq_negotiator.negotiation.state.after_agreement import after_agreement, wants_more
from eq_negotiator.negotiation.state.paid_claims import answer_to_paid
from eq_negotiator.negotiation.state.values import Override
from eq_negotiator.negotiation.storage.enums import Cause, Proof, Referral, Status
from eq_negotiator.negotiation.storage.tables import Negotiation

MAX_CHECKS = 3
# Ends an exchange with an auto-responder.
MAX_EMPTY_REPLIES = 6
_MOST_REPLIES_WHILE_WAITING = 2
_TO_THINK, _LONGEST_TO_THINK = timedelta(2), timedelta(30)
NOT_READ_WHOLE = "What the debtor wrote could not be read whole."


AT_RISK = Override(Move.HAND_OFF, "Possible self-harm needs a person at once.", Signal.SELF_HARM)
_NOT_PROVED = Override(
    Move.HAND_OFF,
    "The reader's answers to the identity check were wrong, and they have no tries left.",
    note="failed",
    section="identity",
    cause=Cause.IDENTITY_FAILED,
)
_HANDOFFS = {
    DialogueAct.PAID: Override(
        Move.HAND_OFF, "The debtor says that they have paid.", note="paid", cause=Cause.SAYS_PAID
    ),
    DialogueAct.PAUSE: Override(Move.HAND_OFF, "The debtor asked for a pause.", note="pause"),
}


def ruling(
    negotiation: Negotiation, reading: Reading | None, now: datetime, conduct: Conduct
) -> tuple[frozenset[Signal], Override | None]:
    """The signals to act on, and what must happen instead of bargaining, if anything."""
    established = _established(negotiation, reading) if reading else frozenset()
    override = _override(negotiation, reading, established, now, conduct)
    if override and reading and (reading.halts | reading.doubts) & OTHER_READER_SIGNALS:
        override = replace(override, is_discreet=True)
    return established, override


def is_automatic(reading: Reading) -> bool:
    """A machine wrote it, and it holds nothing to act on. It leaves an open question open."""
    has_news = reading.halts or reading.doubts or reading.keyword
    return DialogueAct.AUTOMATIC in reading.acts and not (has_news or reading.incomplete)


def handoff_for_an_act(reading: Reading) -> Override | None:
    return next((each for act, each in _HANDOFFS.items() if act in reading.acts), None)


def _established(negotiation: Negotiation, reading: Reading) -> frozenset[Signal]:
    signals = reading.halts | reading.easing
    if is_automatic(reading):
        return signals
    # These two get the benefit of a doubt that a question cannot settle, or has not.
    if Signal.SELF_HARM in reading.doubts and not _may_ask(negotiation, reading):
        signals |= {Signal.SELF_HARM}
    if negotiation.checking is Signal.CEASE_CONTACT and Signal.CEASE_CONTACT in reading.doubts:
        signals |= {Signal.CEASE_CONTACT}
    return signals


def _override(
    negotiation: Negotiation,
    reading: Reading | None,
    established: frozenset[Signal],
    now: datetime,
    conduct: Conduct,
) -> Override | None:
    """Earlier rules win. `reading` is None if we speak first."""
    if reading is None:
        if negotiation.proof is Proof.FAILED:
            return _NOT_PROVED
        if negotiation.proof is Proof.RIGHT and negotiation.left_to_pay:
            reason = "The debtor has confirmed a new address, to which their plan has moved."
            return Override(Move.ACKNOWLEDGE, reason, note="plan_stands", section="notices")
        if negotiation.status is not Status.OPEN or negotiation.is_held(now):
            return Override(Move.STAY_SILENT, "The negotiation has ended or is on hold.")
        if negotiation.checking:
            return Override(Move.STAY_SILENT, "A question still awaits its answer.")
        if negotiation.offer and negotiation.offer.person and now >= negotiation.offer.expires:
            return Override(Move.STAY_SILENT, "A person's offer has expired.", needs_a_person=True)
        return _verify_identity(negotiation) or _checking_back(negotiation)

    if is_automatic(reading):
        return Override(Move.STAY_SILENT, "The message is automatic, so it needs no answer.")
    signal = _most_urgent(established - EASING_SIGNALS)
    if signal is Signal.SELF_HARM:
        return AT_RISK
    if signal in STOP_SIGNALS:
        if negotiation.answered_signals & STOP_SIGNALS:
            return Override(Move.STAY_SILENT, "A stop is confirmed only once.", signal)
        return Override(Move.STOP, f"Legal stop: {signal}.", signal)
    if not (signal or reading.doubts) and (answer := _answer_to_keyword(negotiation, reading)):
        return answer
    asks = reading.topics or reading.has_a_question
    says_more = asks or reading.proposal.act is Act.OFFER
    if says_more and not (signal or reading.doubts) and _awaits_a_person(negotiation, now):
        reason = "The debtor has more to say while waiting for a person."
        note = "with_a_person" if asks else "added_for_a_person"
        return Override(Move.ACKNOWLEDGE, reason, needs_a_person=True, note=note)
    if negotiation.status in (Status.STOPPED, Status.HANDED_OFF):
        reason = "The debtor wrote, and the agent no longer speaks in this negotiation."
        return Override(Move.STAY_SILENT, reason, needs_a_person=not reading.is_goodbye)
    if signal:
        return Override(Move.HAND_OFF, reason_for(signal), signal)
    if reading.incomplete:
        return Override(Move.HAND_OFF, NOT_READ_WHOLE, referral=Referral.DOUBT)
    if reading.is_foreign:
        return Override(Move.HAND_OFF, "The message is in a language that cannot be read.")
    if _only_mistrusts_the_check(negotiation, reading):
        return _verify_identity(negotiation)
    if doubt := _most_urgent(reading.doubts):
        if _may_ask(negotiation, reading):
            return Override(Move.CHECK, f"Possibly {doubt}; asking before going on.", doubt)
        reason = f"Possibly {doubt}, and asking cannot settle it."
        if Signal.MENTAL_CAPACITY in reading.doubts:
            reason = f"{reason} {reason_for(Signal.MENTAL_CAPACITY)}"
        return Override(Move.HAND_OFF, reason, referral=Referral.DOUBT)
    if negotiation.proof is Proof.FAILED:
        return _NOT_PROVED
    today = negotiation.local_date(now)
    is_with_the_agent = not (negotiation.person_spoke_last or negotiation.is_held(now))
    says_only_paid = DialogueAct.PAID in reading.acts and not wants_more(reading)
    may_answer = is_with_the_agent and negotiation.empty_replies < MAX_EMPTY_REPLIES
    if (
        says_only_paid
        and may_answer
        and (seen := answer_to_paid(negotiation, today, reading.topics))
    ):
        return seen
    is_looked_after = negotiation.left_to_pay and negotiation.reader_is_debtor
    is_paused = DialogueAct.PAID not in reading.acts and may_pause(negotiation, conduct)
    if not (is_looked_after or is_paused) and (handoff := handoff_for_an_act(reading)):
        return handoff
    if _is_for_a_person(negotiation, reading):
        return Override(Move.HAND_OFF, "The debtor answered a person's message.")
    if negotiation.status is not Status.OPEN and (negotiation.is_held(now) or not is_looked_after):
        return _after_the_end(negotiation, reading)
    if negotiation.is_held(now):
        return Override(Move.HAND_OFF, "The debtor wrote during a hold.")
    most = MAX_EMPTY_REPLIES * (2 if is_looked_after else 1)
    if negotiation.empty_replies >= most:
        return Override(Move.HAND_OFF, f"{most} replies in a row led to no new terms.")
    if is_looked_after:
        return after_agreement(negotiation, reading, today)
    return _acknowledgement(reading, today, conduct) or _verify_identity(negotiation)


def _only_mistrusts_the_check(negotiation: Negotiation, reading: Reading) -> bool:
    """Fear of a scam sounds like a wrong number. The check itself guards against that."""
    is_being_checked = negotiation.proof not in (None, Proof.FAILED, Proof.RIGHT)
    return (
        is_being_checked
        and not (negotiation.identity_confirmed or negotiation.checking)
        and negotiation.status is Status.OPEN
        and negotiation.empty_replies < MAX_CHECKS
        and reading.doubts == {Signal.WRONG_PERSON}
        and Topic.SCAM in reading.topics
    )


def _awaits_a_person(negotiation: Negotiation, now: datetime) -> bool:
    """Only the terms are beyond the agent, and nobody has come yet. Silence would be unkind."""
    is_protected = negotiation.signals - EASING_SIGNALS or negotiation.referral
    return (
        negotiation.status is Status.HANDED_OFF
        and negotiation.introduced
        and negotiation.reader_is_debtor
        and not (negotiation.person or negotiation.person_spoke_last)
        and not (is_protected or negotiation.is_held(now))
        and negotiation.empty_replies < _MOST_REPLIES_WHILE_WAITING
    )


def may_pause(negotiation: Negotiation, conduct: Conduct) -> bool:
    """The agent grants one pause. A second is for a person."""
    is_open = negotiation.status is Status.OPEN and negotiation.reader_is_debtor
    return bool(conduct.pause_days and is_open and not negotiation.paused_on)


def _acknowledgement(reading: Reading, today: date, conduct: Conduct) -> Override | None:
    """None if there are also terms or a yes, which the bargaining must answer."""
    proposal, named = reading.proposal, reading.until
    if DialogueAct.PAUSE in reading.acts and not (
        proposal.is_complete_offer and proposal.first_date
    ):
        latest = today + timedelta(conduct.pause_days)
        return Override(
            Move.ACKNOWLEDGE,
            "The debtor asked for a pause, which the policy allows.",
            note="paused",
            topics=reading.topics,
            quiet_until=min(named, latest) if named and named > today else latest,
            grants_the_pause=True,
        )
    if proposal.act in (Act.OFFER, Act.ACCEPT):
        return None
    if DialogueAct.THINK in reading.acts and not reading.topics & {Topic.OPTIONS, Topic.DISCOUNT}:
        until = min(named or today + _TO_THINK, today + _LONGEST_TO_THINK)
        return Override(
            Move.ACKNOWLEDGE,
            "The debtor wants time to think.",
            note="think_until" if named and until > today else "think",
            topics=reading.topics - {Topic.SCHEDULE},
            quiet_until=until,
        )
    if reading.limits_contact and reading.topics <= {Topic.CONTACT}:
        reason = "The debtor named times, places or ways not to be contacted."
        return Override(Move.ACKNOWLEDGE, reason, note="contact_times")
    return None


def _checking_back(negotiation: Negotiation) -> Override | None:
    """It may wait for weeks, so it states no dates."""
    if negotiation.quiet_until is None or negotiation.offer_stated:
        return None
    return Override(Move.ACKNOWLEDGE, "The debtor had asked for time.", note="checking_back")


def _answer_to_keyword(negotiation: Negotiation, reading: Reading) -> Override | None:
    if reading.keyword is Keyword.START and negotiation.status is Status.STOPPED:
        return Override(Move.RESUME, "The debtor opted back in.")
    if reading.keyword is Keyword.HELP and Signal.SELF_HARM in negotiation.signals:
        return Override(Move.HAND_OFF, "Someone at risk asked for help.", Signal.SELF_HARM)
    if reading.keyword is Keyword.HELP and negotiation.empty_replies < MAX_EMPTY_REPLIES:
        return Override(Move.HELP, "The debtor asked who we are and how to reach us.")
    return None


def _is_for_a_person(negotiation: Negotiation, reading: Reading) -> bool:
    """The agent cannot know what a person's words offered, only what their typed terms did."""
    if negotiation.status is not Status.OPEN:
        return negotiation.person_spoke_last and not reading.is_goodbye
    if negotiation.offer and negotiation.offer.person:
        return reading.proposal.act is not Act.ACCEPT or reading.proposal.ambiguous
    return negotiation.person_spoke_last


def _most_urgent(signals: frozenset[Signal]) -> Signal | None:
    return next((signal for signal in Signal if signal in signals), None)


def _may_ask(negotiation: Negotiation, reading: Reading) -> bool:
    return (
        negotiation.status is Status.OPEN
        and not (reading.halts or reading.is_foreign or reading.incomplete)
        and len(reading.doubts) == 1
        # The question would insult, and its answer would prove nothing.
        and Signal.MENTAL_CAPACITY not in reading.doubts
        and negotiation.checking not in reading.doubts
        and negotiation.checks < MAX_CHECKS
    )


def _after_the_end(negotiation: Negotiation, reading: Reading) -> Override:
    if (
        reading.is_goodbye_after_a_deal
        if negotiation.status is Status.AGREED
        else reading.is_goodbye
    ):
        return Override(Move.STAY_SILENT, "The negotiation has ended; nothing needs an answer.")
    return Override(Move.HAND_OFF, "The debtor has more to say after the end.")


def _verify_identity(negotiation: Negotiation) -> Override | None:
    if negotiation.identity_confirmed:
        return None
    return Override(Move.VERIFY_IDENTITY, "The reader's identity is not confirmed.")
