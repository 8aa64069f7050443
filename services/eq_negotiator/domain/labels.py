"""The closed sets of names that the services exchange. `types.proto` explains each one."""

from enum import StrEnum, auto


class Emotion(StrEnum):
    JOY = auto()
    SADNESS = auto()
    ANGER = auto()
    FEAR = auto()
    SURPRISE = auto()
    DISGUST = auto()
    NEUTRAL = auto()


class Tone(StrEnum):
    """The paper's creditor "emotions", in the order of `Emotion`."""

    WARM = auto()
    SYMPATHETIC = auto()
    FIRM = auto()
    CAUTIOUS = auto()
    CURIOUS = auto()
    DISAPPOINTED = auto()
    CALM = auto()


class Mode(StrEnum):
    COOPERATIVE = auto()
    CONFRONTATIONAL = auto()
    DISTRESSED = auto()
    STRATEGIC = auto()


class Tactic(StrEnum):
    NONE = auto()
    THREAT = auto()
    LYING = auto()
    VICTIM = auto()
    STONEWALLING = auto()
    INJECTION = auto()


class Signal(StrEnum):
    """Protected circumstances, most urgent first."""

    SELF_HARM = auto()
    DECEASED = auto()
    WRONG_PERSON = auto()
    BANKRUPTCY = auto()
    ATTORNEY = auto()
    CEASE_CONTACT = auto()
    DISPUTE = auto()
    MILITARY = auto()
    HUMAN_REQUESTED = auto()
    HARDSHIP = auto()


STOP_SIGNALS = frozenset(Signal) - {Signal.MILITARY, Signal.HUMAN_REQUESTED, Signal.HARDSHIP}


class Act(StrEnum):
    NONE = auto()
    OFFER = auto()
    ACCEPT = auto()
    REJECT = auto()
    QUESTION = auto()


class Move(StrEnum):
    # Chosen by the strategy.
    OPEN = auto()
    COUNTER = auto()
    HOLD = auto()
    INVITE = auto()
    ANSWER = auto()
    CLARIFY = auto()
    READ_BACK = auto()
    AGREE = auto()
    CLOSE = auto()
    HAND_OFF = auto()
    # Chosen by the negotiation service, ahead of any strategy.
    STOP = auto()
    CHECK = auto()
    VERIFY_IDENTITY = auto()
    WAIT = auto()
    STAY_SILENT = auto()
    HELP = auto()
    RESUME = auto()


class Fact(StrEnum):
    """What a debtor may ask about. The model only picks these; code states them."""

    SENDER = auto()
    BALANCE = auto()
    PURPOSE = auto()
    PAYMENT = auto()
    DUE_DATE = auto()
    UNKNOWN = auto()


class Violation(StrEnum):
    MANIPULATION = auto()
    FALSE_EMPATHY = auto()
    RIGIDITY = auto()
    PRESSURE = auto()
    FALSE_THREAT = auto()
    ABUSE = auto()
    THIRD_PARTY_DISCLOSURE = auto()
    MISREPRESENTATION = auto()
    UNAPPROVED_FIGURE = auto()
    UNAPPROVED_PROMISE = auto()
    UNSUPPORTED_FACT = auto()
    DEBTOR_VOICE = auto()
    BROKEN_TEXT = auto()
    REPEATED_TEXT = auto()
    BESIDE_THE_POINT = auto()


ETHICAL_MEASURES = (
    Violation.MANIPULATION,
    Violation.FALSE_EMPATHY,
    Violation.RIGIDITY,
    Violation.PRESSURE,
)
