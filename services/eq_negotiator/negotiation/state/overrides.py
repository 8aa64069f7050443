"""The rules that outrank strategy. They need no other service, and use only fixed wording."""

from dataclasses import dataclass
from datetime import datetime

from eq_negotiator.domain.labels import STOP_SIGNALS, Act, Move, Signal
from eq_negotiator.negotiation.reading.patterns.safeguards import Keyword
from eq_negotiator.negotiation.reading.patterns.short_answers import is_goodbye
from eq_negotiator.negotiation.reading.reader import Reading
from eq_negotiator.negotiation.storage.states import Referral, Status
from eq_negotiator.negotiation.storage.tables import Negotiation

MAX_CHECKS = 3
# Ends an exchange with an auto-responder.
MAX_EMPTY_REPLIES = 6
NOT_READ_WHOLE = "What the debtor wrote could not be read whole."


@dataclass(frozen=True)
class Protection:
    move: Move
    reason: str
    # The signal that the reply answers or asks about.
    signal: Signal | None = None
    # For a silence that someone should look into. A handoff always needs a person.
    needs_a_person: bool = False
    referral: Referral | None = None


AT_RISK = Protection(Move.HAND_OFF, "Possible self-harm needs a person at once.", Signal.SELF_HARM)


def established_signals(negotiation: Negotiation, reading: Reading) -> frozenset[Signal]:
    """The signals to record and act on."""
    signals = reading.halts | ({Signal.HARDSHIP} if reading.hardship else set())
    # These two get the benefit of a doubt that a question cannot settle, or has not.
    if Signal.SELF_HARM in reading.doubts and not _may_ask(negotiation, reading):
        signals |= {Signal.SELF_HARM}
    if negotiation.checking is Signal.CEASE_CONTACT and Signal.CEASE_CONTACT in reading.doubts:
        signals |= {Signal.CEASE_CONTACT}
    return signals


def protect(negotiation: Negotiation, reading: Reading | None, now: datetime) -> Protection | None:
    """What must happen instead of bargaining, if anything. `reading` is None if we speak first."""
    if reading is None:
        if negotiation.status is not Status.OPEN or negotiation.is_held(now):
            return Protection(Move.STAY_SILENT, "The negotiation has ended or is on hold.")
        if negotiation.checking:
            return Protection(Move.STAY_SILENT, "A question still awaits its answer.")
        if negotiation.offer and negotiation.offer.person and now >= negotiation.offer.expires:
            return Protection(
                Move.STAY_SILENT, "A person's offer has expired.", needs_a_person=True
            )
        return _verify_identity(negotiation)

    signal = _most_urgent(established_signals(negotiation, reading) - {Signal.HARDSHIP})
    if signal is Signal.SELF_HARM:
        return AT_RISK
    if signal in STOP_SIGNALS:
        if negotiation.answered_signals & STOP_SIGNALS:
            return Protection(Move.STAY_SILENT, "A stop is confirmed only once.", signal)
        return Protection(Move.STOP, f"Legal stop: {signal}.", signal)
    if not (signal or reading.doubts) and (answer := _answer_to_keyword(negotiation, reading)):
        return answer
    if negotiation.status in (Status.STOPPED, Status.HANDED_OFF):
        reason = "The debtor wrote, and the agent no longer speaks in this negotiation."
        has_more_to_say = not is_goodbye(reading.text, after_a_deal=False)
        return Protection(Move.STAY_SILENT, reason, needs_a_person=has_more_to_say)
    if signal:
        return Protection(Move.HAND_OFF, f"A person must handle this: {signal}.", signal)
    if reading.incomplete:
        return Protection(Move.HAND_OFF, NOT_READ_WHOLE, referral=Referral.DOUBT)
    if reading.unreadable:
        reason = "The message is in a language that cannot be read."
        return Protection(Move.HAND_OFF, reason, referral=Referral.LANGUAGE)
    if reading.limits_contact:
        reason = "The debtor named times or places at which not to write."
        return Protection(Move.HAND_OFF, reason, referral=Referral.CONTACT_TIMES)
    if doubt := _most_urgent(reading.doubts):
        if _may_ask(negotiation, reading):
            return Protection(Move.CHECK, f"Possibly {doubt}; asking before going on.", doubt)
        reason = f"Possibly {doubt}, and asking cannot settle it."
        return Protection(Move.HAND_OFF, reason, referral=Referral.DOUBT)
    if _is_for_a_person(negotiation, reading):
        return Protection(Move.HAND_OFF, "The debtor answered a person's message.")
    if negotiation.status is not Status.OPEN:
        return _after_the_end(negotiation, reading)
    if negotiation.is_held(now):
        return Protection(Move.HAND_OFF, "The debtor wrote during a hold.")
    if negotiation.empty_replies >= MAX_EMPTY_REPLIES:
        return Protection(Move.HAND_OFF, f"{MAX_EMPTY_REPLIES} replies in a row could say nothing.")
    return _verify_identity(negotiation)


def _answer_to_keyword(negotiation: Negotiation, reading: Reading) -> Protection | None:
    if reading.keyword is Keyword.START and negotiation.status is Status.STOPPED:
        return Protection(Move.RESUME, "The debtor opted back in.")
    if reading.keyword is Keyword.HELP and Signal.SELF_HARM in negotiation.signals:
        return Protection(Move.HAND_OFF, "Someone at risk asked for help.", Signal.SELF_HARM)
    if reading.keyword is Keyword.HELP and negotiation.empty_replies < MAX_EMPTY_REPLIES:
        return Protection(Move.HELP, "The debtor asked who we are and how to reach us.")
    return None


def _is_for_a_person(negotiation: Negotiation, reading: Reading) -> bool:
    """The agent cannot know what a person's words offered, only what their typed terms did."""
    if negotiation.status is not Status.OPEN:
        return negotiation.person_spoke_last and not is_goodbye(reading.text, after_a_deal=False)
    if negotiation.offer and negotiation.offer.person:
        return reading.proposal.act is not Act.ACCEPT or reading.proposal.ambiguous
    return negotiation.person_spoke_last


def _most_urgent(signals: frozenset[Signal]) -> Signal | None:
    return next((signal for signal in Signal if signal in signals), None)


def _may_ask(negotiation: Negotiation, reading: Reading) -> bool:
    return (
        negotiation.status is Status.OPEN
        and not (
            reading.halts or reading.unreadable or reading.incomplete or reading.limits_contact
        )
        and len(reading.doubts) == 1
        and negotiation.checking not in reading.doubts
        and negotiation.checks < MAX_CHECKS
    )


def _after_the_end(negotiation: Negotiation, reading: Reading) -> Protection:
    if is_goodbye(reading.text, after_a_deal=negotiation.status is Status.AGREED):
        return Protection(Move.STAY_SILENT, "The negotiation has ended; nothing needs an answer.")
    return Protection(Move.HAND_OFF, "The debtor has more to say after the end.")


def _verify_identity(negotiation: Negotiation) -> Protection | None:
    if negotiation.identity_confirmed:
        return None
    return Protection(Move.VERIFY_IDENTITY, "The reader's identity is not confirmed.")
