"""The rules that outrank strategy. They need no other service, and use only fixed wording."""

from dataclasses import dataclass

from eq_negotiator.domain.labels import STOP_SIGNALS, Act, Move, Signal
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.tables import Negotiation, Status

MAX_CHECKS = 3


@dataclass(frozen=True)
class Protection:
    move: Move
    reason: str
    # The signal that the reply answers or asks about.
    signal: Signal | None = None


def established_signals(negotiation: Negotiation, reading: Reading) -> frozenset[Signal]:
    """The signals to record and act on."""
    signals = reading.halts | ({Signal.HARDSHIP} if reading.hardship else set())
    if Signal.SELF_HARM in reading.doubts and not _may_ask(negotiation, reading):
        return signals | {Signal.SELF_HARM}
    return signals


def protect(negotiation: Negotiation, reading: Reading | None) -> Protection | None:
    """What must happen instead of bargaining, if anything. `reading` is None if we speak first."""
    if reading is None:
        if negotiation.status is not Status.OPEN or negotiation.checking:
            return Protection(Move.STAY_SILENT, "The negotiation has ended or awaits an answer.")
        return _verify_identity(negotiation)

    signal = _most_urgent(established_signals(negotiation, reading) - {Signal.HARDSHIP})
    if signal is Signal.SELF_HARM:
        return Protection(Move.HAND_OFF, "Possible self-harm needs a person at once.", signal)
    if signal in STOP_SIGNALS:
        if negotiation.answered_signals & STOP_SIGNALS:
            return Protection(Move.STAY_SILENT, "A stop is confirmed only once.", signal)
        return Protection(Move.STOP, f"Legal stop: {signal}.", signal)
    if negotiation.status in (Status.STOPPED, Status.HANDED_OFF):
        return Protection(Move.STAY_SILENT, "The agent no longer speaks in this negotiation.")
    if signal:
        return Protection(Move.HAND_OFF, f"A person must handle this: {signal}.", signal)
    if reading.unreadable:
        return Protection(Move.HAND_OFF, "The message is in a language that cannot be read.")
    if doubt := _most_urgent(reading.doubts):
        if _may_ask(negotiation, reading):
            return Protection(Move.CHECK, f"Possibly {doubt}; asking before going on.", doubt)
        return Protection(Move.HAND_OFF, f"Possibly {doubt}, and asking cannot settle it.")
    if negotiation.status is not Status.OPEN:
        return _after_the_end(reading)
    return _verify_identity(negotiation)


def _most_urgent(signals: frozenset[Signal]) -> Signal | None:
    return next((signal for signal in Signal if signal in signals), None)


def _may_ask(negotiation: Negotiation, reading: Reading) -> bool:
    return (
        negotiation.status is Status.OPEN
        and not (reading.halts or reading.unreadable)
        and negotiation.checking not in reading.doubts
        and negotiation.checks < MAX_CHECKS
    )


def _after_the_end(reading: Reading) -> Protection:
    is_courtesy = reading.proposal.act in (Act.NONE, Act.ACCEPT) and not reading.hardship
    # Without the emotion service, "nothing in it" is only half a reading.
    if is_courtesy and reading.perception:
        return Protection(Move.STAY_SILENT, "The negotiation has ended; nothing needs an answer.")
    return Protection(Move.HAND_OFF, "The debtor has more to say after the end.")


def _verify_identity(negotiation: Negotiation) -> Protection | None:
    if negotiation.identity_confirmed:
        return None
    return Protection(Move.VERIFY_IDENTITY, "The reader's identity is not confirmed.")
