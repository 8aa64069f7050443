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
    THIRD_PARTY = auto()
    MENTAL_CAPACITY = auto()
    DEBT_ADVISER = auto()
    MILITARY = auto()
    HUMAN_REQUESTED = auto()
    HARDSHIP = auto()
    FIXED_INCOME = auto()


# These make the terms and the tone easier. Every other signal ends the bargaining.
EASING_SIGNALS = frozenset({Signal.HARDSHIP, Signal.FIXED_INCOME})
HANDOFF_SIGNALS = frozenset(
    {
        Signal.THIRD_PARTY,
        Signal.MENTAL_CAPACITY,
        Signal.DEBT_ADVISER,
        Signal.MILITARY,
        Signal.HUMAN_REQUESTED,
    }
)
STOP_SIGNALS = frozenset(Signal) - EASING_SIGNALS - HANDOFF_SIGNALS
# Whoever reads our messages is not the debtor.
OTHER_READER_SIGNALS = frozenset({Signal.DECEASED, Signal.WRONG_PERSON, Signal.THIRD_PARTY})


class Act(StrEnum):
    NONE = auto()
    OFFER = auto()
    ACCEPT = auto()
    REJECT = auto()
    QUESTION = auto()


class DialogueAct(StrEnum):
    """A message may do several of these. `Act` is what they come to in the bargaining."""

    NONE = auto()
    PROPOSE = auto()
    REVISE = auto()
    ACCEPT = auto()
    ACCEPT_IF = auto()
    REJECT = auto()
    LIMIT = auto()
    ASK = auto()
    THINK = auto()
    PAUSE = auto()
    PAID = auto()
    CHANGE = auto()
    GREET = auto()
    CONTACT_TIMES = auto()
    AUTOMATIC = auto()
    WITHDRAW = auto()


# Beside any of these, a yes agrees nothing.
SECOND_THOUGHTS = frozenset(
    {DialogueAct.REJECT, DialogueAct.ACCEPT_IF, DialogueAct.PROPOSE, DialogueAct.THINK}
    | {DialogueAct.PAUSE, DialogueAct.CHANGE, DialogueAct.WITHDRAW, DialogueAct.AUTOMATIC}
)


class Topic(StrEnum):
    SENDER = auto()
    DEBT = auto()
    BALANCE = auto()
    BREAKDOWN = auto()
    INTEREST = auto()
    WAIVER = auto()
    PAYMENT_METHOD = auto()
    RECEIPT = auto()
    CREDIT_REPORT = auto()
    HOW_TO_PAY = auto()
    AUTOPAY = auto()
    MISSED_PAYMENT = auto()
    CANNOT_PAY = auto()
    LEGAL_ACTION = auto()
    BOT = auto()
    SCAM = auto()
    IN_WRITING = auto()
    SCHEDULE = auto()
    OPTIONS = auto()
    DISCOUNT = auto()
    PAYING_EARLY = auto()
    CONTACT = auto()
    PRIVACY = auto()
    ADVICE = auto()
    PAYMENT_RECEIVED = auto()
    NEW_DETAILS = auto()
    REMINDERS = auto()
    FLEXIBILITY = auto()
    AFTERWARDS = auto()
    CHOICE_OF_DAY = auto()
    CALLS = auto()
    COMPLAINT = auto()
    UNANSWERED = auto()
    OTHER = auto()


class QuantityRole(StrEnum):
    IRRELEVANT = auto()
    INSTALMENT = auto()
    COUNT = auto()
    DOWN_PAYMENT = auto()
    DOWN_PAYMENT_DATE = auto()
    REMAINDER = auto()
    SETTLEMENT = auto()
    SUM = auto()
    WAIT = auto()
    START = auto()
    PAYDAY = auto()
    INCREASE = auto()
    DECREASE = auto()
    OPTION = auto()
    UNTIL = auto()
    PAID = auto()
    INCOME = auto()
    OUTGOING = auto()
    SPARE = auto()


class Gap(StrEnum):
    """The part of a proposal that is missing or in doubt, which we ask about alone."""

    AMOUNT = auto()
    FREQUENCY = auto()
    DATE = auto()
    PAYDAY = auto()
    REMAINDER = auto()


class Move(StrEnum):
    # Chosen by the strategy.
    OPEN = auto()
    COUNTER = auto()
    HOLD = auto()
    INVITE = auto()
    ANSWER = auto()
    CLARIFY = auto()
    OFFER_OPTIONS = auto()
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
    ACKNOWLEDGE = auto()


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
