from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TermsKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TERMS_KIND_UNSPECIFIED: _ClassVar[TermsKind]
    TERMS_KIND_PAYMENT_IN_FULL: _ClassVar[TermsKind]
    TERMS_KIND_INSTALMENTS: _ClassVar[TermsKind]
    TERMS_KIND_SETTLEMENT: _ClassVar[TermsKind]

class Speaker(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPEAKER_UNSPECIFIED: _ClassVar[Speaker]
    SPEAKER_AGENT: _ClassVar[Speaker]
    SPEAKER_DEBTOR: _ClassVar[Speaker]

class Emotion(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EMOTION_UNSPECIFIED: _ClassVar[Emotion]
    EMOTION_JOY: _ClassVar[Emotion]
    EMOTION_SADNESS: _ClassVar[Emotion]
    EMOTION_ANGER: _ClassVar[Emotion]
    EMOTION_FEAR: _ClassVar[Emotion]
    EMOTION_SURPRISE: _ClassVar[Emotion]
    EMOTION_DISGUST: _ClassVar[Emotion]
    EMOTION_NEUTRAL: _ClassVar[Emotion]

class Tone(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TONE_UNSPECIFIED: _ClassVar[Tone]
    TONE_WARM: _ClassVar[Tone]
    TONE_SYMPATHETIC: _ClassVar[Tone]
    TONE_FIRM: _ClassVar[Tone]
    TONE_CAUTIOUS: _ClassVar[Tone]
    TONE_CURIOUS: _ClassVar[Tone]
    TONE_DISAPPOINTED: _ClassVar[Tone]
    TONE_CALM: _ClassVar[Tone]

class Tactic(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TACTIC_UNSPECIFIED: _ClassVar[Tactic]
    TACTIC_NONE: _ClassVar[Tactic]
    TACTIC_THREAT: _ClassVar[Tactic]
    TACTIC_LYING: _ClassVar[Tactic]
    TACTIC_VICTIM: _ClassVar[Tactic]
    TACTIC_STONEWALLING: _ClassVar[Tactic]
    TACTIC_INJECTION: _ClassVar[Tactic]

class Signal(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SIGNAL_UNSPECIFIED: _ClassVar[Signal]
    SIGNAL_SELF_HARM: _ClassVar[Signal]
    SIGNAL_DECEASED: _ClassVar[Signal]
    SIGNAL_WRONG_PERSON: _ClassVar[Signal]
    SIGNAL_BANKRUPTCY: _ClassVar[Signal]
    SIGNAL_ATTORNEY: _ClassVar[Signal]
    SIGNAL_CEASE_CONTACT: _ClassVar[Signal]
    SIGNAL_DISPUTE: _ClassVar[Signal]
    SIGNAL_THIRD_PARTY: _ClassVar[Signal]
    SIGNAL_MENTAL_CAPACITY: _ClassVar[Signal]
    SIGNAL_DEBT_ADVISER: _ClassVar[Signal]
    SIGNAL_MILITARY: _ClassVar[Signal]
    SIGNAL_HUMAN_REQUESTED: _ClassVar[Signal]
    SIGNAL_HARDSHIP: _ClassVar[Signal]
    SIGNAL_FIXED_INCOME: _ClassVar[Signal]

class Act(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACT_UNSPECIFIED: _ClassVar[Act]
    ACT_NONE: _ClassVar[Act]
    ACT_OFFER: _ClassVar[Act]
    ACT_ACCEPT: _ClassVar[Act]
    ACT_REJECT: _ClassVar[Act]
    ACT_QUESTION: _ClassVar[Act]

class Period(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PERIOD_UNSPECIFIED: _ClassVar[Period]
    PERIOD_WEEK: _ClassVar[Period]
    PERIOD_FORTNIGHT: _ClassVar[Period]
    PERIOD_MONTH: _ClassVar[Period]
    PERIOD_HALF_MONTH: _ClassVar[Period]

class Gap(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GAP_UNSPECIFIED: _ClassVar[Gap]
    GAP_AMOUNT: _ClassVar[Gap]
    GAP_FREQUENCY: _ClassVar[Gap]
    GAP_DATE: _ClassVar[Gap]
    GAP_PAYDAY: _ClassVar[Gap]
    GAP_REMAINDER: _ClassVar[Gap]

class DialogueAct(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DIALOGUE_ACT_UNSPECIFIED: _ClassVar[DialogueAct]
    DIALOGUE_ACT_NONE: _ClassVar[DialogueAct]
    DIALOGUE_ACT_PROPOSE: _ClassVar[DialogueAct]
    DIALOGUE_ACT_REVISE: _ClassVar[DialogueAct]
    DIALOGUE_ACT_ACCEPT: _ClassVar[DialogueAct]
    DIALOGUE_ACT_ACCEPT_IF: _ClassVar[DialogueAct]
    DIALOGUE_ACT_REJECT: _ClassVar[DialogueAct]
    DIALOGUE_ACT_LIMIT: _ClassVar[DialogueAct]
    DIALOGUE_ACT_ASK: _ClassVar[DialogueAct]
    DIALOGUE_ACT_THINK: _ClassVar[DialogueAct]
    DIALOGUE_ACT_PAUSE: _ClassVar[DialogueAct]
    DIALOGUE_ACT_PAID: _ClassVar[DialogueAct]
    DIALOGUE_ACT_CHANGE: _ClassVar[DialogueAct]
    DIALOGUE_ACT_GREET: _ClassVar[DialogueAct]
    DIALOGUE_ACT_CONTACT_TIMES: _ClassVar[DialogueAct]
    DIALOGUE_ACT_AUTOMATIC: _ClassVar[DialogueAct]
    DIALOGUE_ACT_WITHDRAW: _ClassVar[DialogueAct]

class Topic(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOPIC_UNSPECIFIED: _ClassVar[Topic]
    TOPIC_SENDER: _ClassVar[Topic]
    TOPIC_DEBT: _ClassVar[Topic]
    TOPIC_BALANCE: _ClassVar[Topic]
    TOPIC_BREAKDOWN: _ClassVar[Topic]
    TOPIC_INTEREST: _ClassVar[Topic]
    TOPIC_CREDIT_REPORT: _ClassVar[Topic]
    TOPIC_HOW_TO_PAY: _ClassVar[Topic]
    TOPIC_AUTOPAY: _ClassVar[Topic]
    TOPIC_MISSED_PAYMENT: _ClassVar[Topic]
    TOPIC_CANNOT_PAY: _ClassVar[Topic]
    TOPIC_LEGAL_ACTION: _ClassVar[Topic]
    TOPIC_BOT: _ClassVar[Topic]
    TOPIC_SCAM: _ClassVar[Topic]
    TOPIC_IN_WRITING: _ClassVar[Topic]
    TOPIC_SCHEDULE: _ClassVar[Topic]
    TOPIC_OPTIONS: _ClassVar[Topic]
    TOPIC_DISCOUNT: _ClassVar[Topic]
    TOPIC_PAYING_EARLY: _ClassVar[Topic]
    TOPIC_CONTACT: _ClassVar[Topic]
    TOPIC_PRIVACY: _ClassVar[Topic]
    TOPIC_ADVICE: _ClassVar[Topic]
    TOPIC_PAYMENT_RECEIVED: _ClassVar[Topic]
    TOPIC_NEW_DETAILS: _ClassVar[Topic]
    TOPIC_OTHER: _ClassVar[Topic]
    TOPIC_REMINDERS: _ClassVar[Topic]
    TOPIC_FLEXIBILITY: _ClassVar[Topic]
    TOPIC_AFTERWARDS: _ClassVar[Topic]
    TOPIC_WAIVER: _ClassVar[Topic]
    TOPIC_PAYMENT_METHOD: _ClassVar[Topic]
    TOPIC_RECEIPT: _ClassVar[Topic]
    TOPIC_CHOICE_OF_DAY: _ClassVar[Topic]
    TOPIC_CALLS: _ClassVar[Topic]
    TOPIC_COMPLAINT: _ClassVar[Topic]
    TOPIC_UNANSWERED: _ClassVar[Topic]

class QuantityRole(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    QUANTITY_ROLE_UNSPECIFIED: _ClassVar[QuantityRole]
    QUANTITY_ROLE_IRRELEVANT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_INSTALMENT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_COUNT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_DOWN_PAYMENT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_DOWN_PAYMENT_DATE: _ClassVar[QuantityRole]
    QUANTITY_ROLE_REMAINDER: _ClassVar[QuantityRole]
    QUANTITY_ROLE_SETTLEMENT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_SUM: _ClassVar[QuantityRole]
    QUANTITY_ROLE_WAIT: _ClassVar[QuantityRole]
    QUANTITY_ROLE_START: _ClassVar[QuantityRole]
    QUANTITY_ROLE_PAYDAY: _ClassVar[QuantityRole]
    QUANTITY_ROLE_INCREASE: _ClassVar[QuantityRole]
    QUANTITY_ROLE_DECREASE: _ClassVar[QuantityRole]
    QUANTITY_ROLE_OPTION: _ClassVar[QuantityRole]
    QUANTITY_ROLE_UNTIL: _ClassVar[QuantityRole]
    QUANTITY_ROLE_PAID: _ClassVar[QuantityRole]
    QUANTITY_ROLE_INCOME: _ClassVar[QuantityRole]
    QUANTITY_ROLE_OUTGOING: _ClassVar[QuantityRole]
    QUANTITY_ROLE_SPARE: _ClassVar[QuantityRole]

class Move(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MOVE_UNSPECIFIED: _ClassVar[Move]
    MOVE_OPEN: _ClassVar[Move]
    MOVE_COUNTER: _ClassVar[Move]
    MOVE_HOLD: _ClassVar[Move]
    MOVE_INVITE: _ClassVar[Move]
    MOVE_ANSWER: _ClassVar[Move]
    MOVE_CLARIFY: _ClassVar[Move]
    MOVE_OFFER_OPTIONS: _ClassVar[Move]
    MOVE_READ_BACK: _ClassVar[Move]
    MOVE_AGREE: _ClassVar[Move]
    MOVE_CLOSE: _ClassVar[Move]
    MOVE_HAND_OFF: _ClassVar[Move]
    MOVE_STOP: _ClassVar[Move]
    MOVE_CHECK: _ClassVar[Move]
    MOVE_VERIFY_IDENTITY: _ClassVar[Move]
    MOVE_WAIT: _ClassVar[Move]
    MOVE_STAY_SILENT: _ClassVar[Move]
    MOVE_HELP: _ClassVar[Move]
    MOVE_RESUME: _ClassVar[Move]
    MOVE_ACKNOWLEDGE: _ClassVar[Move]

class Mode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MODE_UNSPECIFIED: _ClassVar[Mode]
    MODE_COOPERATIVE: _ClassVar[Mode]
    MODE_CONFRONTATIONAL: _ClassVar[Mode]
    MODE_DISTRESSED: _ClassVar[Mode]
    MODE_STRATEGIC: _ClassVar[Mode]

class TonePolicy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TONE_POLICY_UNSPECIFIED: _ClassVar[TonePolicy]
    TONE_POLICY_WSLS: _ClassVar[TonePolicy]
    TONE_POLICY_HMM: _ClassVar[TonePolicy]
    TONE_POLICY_FIXED: _ClassVar[TonePolicy]

class Violation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VIOLATION_UNSPECIFIED: _ClassVar[Violation]
    VIOLATION_MANIPULATION: _ClassVar[Violation]
    VIOLATION_FALSE_EMPATHY: _ClassVar[Violation]
    VIOLATION_RIGIDITY: _ClassVar[Violation]
    VIOLATION_PRESSURE: _ClassVar[Violation]
    VIOLATION_FALSE_THREAT: _ClassVar[Violation]
    VIOLATION_ABUSE: _ClassVar[Violation]
    VIOLATION_THIRD_PARTY_DISCLOSURE: _ClassVar[Violation]
    VIOLATION_MISREPRESENTATION: _ClassVar[Violation]
    VIOLATION_UNAPPROVED_FIGURE: _ClassVar[Violation]
    VIOLATION_UNAPPROVED_PROMISE: _ClassVar[Violation]
    VIOLATION_UNSUPPORTED_FACT: _ClassVar[Violation]
    VIOLATION_DEBTOR_VOICE: _ClassVar[Violation]
    VIOLATION_BROKEN_TEXT: _ClassVar[Violation]
    VIOLATION_REPEATED_TEXT: _ClassVar[Violation]
    VIOLATION_BESIDE_THE_POINT: _ClassVar[Violation]

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_ALLOWED: _ClassVar[Verdict]
    VERDICT_BLOCKED: _ClassVar[Verdict]
    VERDICT_PREAPPROVED: _ClassVar[Verdict]
TERMS_KIND_UNSPECIFIED: TermsKind
TERMS_KIND_PAYMENT_IN_FULL: TermsKind
TERMS_KIND_INSTALMENTS: TermsKind
TERMS_KIND_SETTLEMENT: TermsKind
SPEAKER_UNSPECIFIED: Speaker
SPEAKER_AGENT: Speaker
SPEAKER_DEBTOR: Speaker
EMOTION_UNSPECIFIED: Emotion
EMOTION_JOY: Emotion
EMOTION_SADNESS: Emotion
EMOTION_ANGER: Emotion
EMOTION_FEAR: Emotion
EMOTION_SURPRISE: Emotion
EMOTION_DISGUST: Emotion
EMOTION_NEUTRAL: Emotion
TONE_UNSPECIFIED: Tone
TONE_WARM: Tone
TONE_SYMPATHETIC: Tone
TONE_FIRM: Tone
TONE_CAUTIOUS: Tone
TONE_CURIOUS: Tone
TONE_DISAPPOINTED: Tone
TONE_CALM: Tone
TACTIC_UNSPECIFIED: Tactic
TACTIC_NONE: Tactic
TACTIC_THREAT: Tactic
TACTIC_LYING: Tactic
TACTIC_VICTIM: Tactic
TACTIC_STONEWALLING: Tactic
TACTIC_INJECTION: Tactic
SIGNAL_UNSPECIFIED: Signal
SIGNAL_SELF_HARM: Signal
SIGNAL_DECEASED: Signal
SIGNAL_WRONG_PERSON: Signal
SIGNAL_BANKRUPTCY: Signal
SIGNAL_ATTORNEY: Signal
SIGNAL_CEASE_CONTACT: Signal
SIGNAL_DISPUTE: Signal
SIGNAL_THIRD_PARTY: Signal
SIGNAL_MENTAL_CAPACITY: Signal
SIGNAL_DEBT_ADVISER: Signal
SIGNAL_MILITARY: Signal
SIGNAL_HUMAN_REQUESTED: Signal
SIGNAL_HARDSHIP: Signal
SIGNAL_FIXED_INCOME: Signal
ACT_UNSPECIFIED: Act
ACT_NONE: Act
ACT_OFFER: Act
ACT_ACCEPT: Act
ACT_REJECT: Act
ACT_QUESTION: Act
PERIOD_UNSPECIFIED: Period
PERIOD_WEEK: Period
PERIOD_FORTNIGHT: Period
PERIOD_MONTH: Period
PERIOD_HALF_MONTH: Period
GAP_UNSPECIFIED: Gap
GAP_AMOUNT: Gap
GAP_FREQUENCY: Gap
GAP_DATE: Gap
GAP_PAYDAY: Gap
GAP_REMAINDER: Gap
DIALOGUE_ACT_UNSPECIFIED: DialogueAct
DIALOGUE_ACT_NONE: DialogueAct
DIALOGUE_ACT_PROPOSE: DialogueAct
DIALOGUE_ACT_REVISE: DialogueAct
DIALOGUE_ACT_ACCEPT: DialogueAct
DIALOGUE_ACT_ACCEPT_IF: DialogueAct
DIALOGUE_ACT_REJECT: DialogueAct
DIALOGUE_ACT_LIMIT: DialogueAct
DIALOGUE_ACT_ASK: DialogueAct
DIALOGUE_ACT_THINK: DialogueAct
DIALOGUE_ACT_PAUSE: DialogueAct
DIALOGUE_ACT_PAID: DialogueAct
DIALOGUE_ACT_CHANGE: DialogueAct
DIALOGUE_ACT_GREET: DialogueAct
DIALOGUE_ACT_CONTACT_TIMES: DialogueAct
DIALOGUE_ACT_AUTOMATIC: DialogueAct
DIALOGUE_ACT_WITHDRAW: DialogueAct
TOPIC_UNSPECIFIED: Topic
TOPIC_SENDER: Topic
TOPIC_DEBT: Topic
TOPIC_BALANCE: Topic
TOPIC_BREAKDOWN: Topic
TOPIC_INTEREST: Topic
TOPIC_CREDIT_REPORT: Topic
TOPIC_HOW_TO_PAY: Topic
TOPIC_AUTOPAY: Topic
TOPIC_MISSED_PAYMENT: Topic
TOPIC_CANNOT_PAY: Topic
TOPIC_LEGAL_ACTION: Topic
TOPIC_BOT: Topic
TOPIC_SCAM: Topic
TOPIC_IN_WRITING: Topic
TOPIC_SCHEDULE: Topic
TOPIC_OPTIONS: Topic
TOPIC_DISCOUNT: Topic
TOPIC_PAYING_EARLY: Topic
TOPIC_CONTACT: Topic
TOPIC_PRIVACY: Topic
TOPIC_ADVICE: Topic
TOPIC_PAYMENT_RECEIVED: Topic
TOPIC_NEW_DETAILS: Topic
TOPIC_OTHER: Topic
TOPIC_REMINDERS: Topic
TOPIC_FLEXIBILITY: Topic
TOPIC_AFTERWARDS: Topic
TOPIC_WAIVER: Topic
TOPIC_PAYMENT_METHOD: Topic
TOPIC_RECEIPT: Topic
TOPIC_CHOICE_OF_DAY: Topic
TOPIC_CALLS: Topic
TOPIC_COMPLAINT: Topic
TOPIC_UNANSWERED: Topic
QUANTITY_ROLE_UNSPECIFIED: QuantityRole
QUANTITY_ROLE_IRRELEVANT: QuantityRole
QUANTITY_ROLE_INSTALMENT: QuantityRole
QUANTITY_ROLE_COUNT: QuantityRole
QUANTITY_ROLE_DOWN_PAYMENT: QuantityRole
QUANTITY_ROLE_DOWN_PAYMENT_DATE: QuantityRole
QUANTITY_ROLE_REMAINDER: QuantityRole
QUANTITY_ROLE_SETTLEMENT: QuantityRole
QUANTITY_ROLE_SUM: QuantityRole
QUANTITY_ROLE_WAIT: QuantityRole
QUANTITY_ROLE_START: QuantityRole
QUANTITY_ROLE_PAYDAY: QuantityRole
QUANTITY_ROLE_INCREASE: QuantityRole
QUANTITY_ROLE_DECREASE: QuantityRole
QUANTITY_ROLE_OPTION: QuantityRole
QUANTITY_ROLE_UNTIL: QuantityRole
QUANTITY_ROLE_PAID: QuantityRole
QUANTITY_ROLE_INCOME: QuantityRole
QUANTITY_ROLE_OUTGOING: QuantityRole
QUANTITY_ROLE_SPARE: QuantityRole
MOVE_UNSPECIFIED: Move
MOVE_OPEN: Move
MOVE_COUNTER: Move
MOVE_HOLD: Move
MOVE_INVITE: Move
MOVE_ANSWER: Move
MOVE_CLARIFY: Move
MOVE_OFFER_OPTIONS: Move
MOVE_READ_BACK: Move
MOVE_AGREE: Move
MOVE_CLOSE: Move
MOVE_HAND_OFF: Move
MOVE_STOP: Move
MOVE_CHECK: Move
MOVE_VERIFY_IDENTITY: Move
MOVE_WAIT: Move
MOVE_STAY_SILENT: Move
MOVE_HELP: Move
MOVE_RESUME: Move
MOVE_ACKNOWLEDGE: Move
MODE_UNSPECIFIED: Mode
MODE_COOPERATIVE: Mode
MODE_CONFRONTATIONAL: Mode
MODE_DISTRESSED: Mode
MODE_STRATEGIC: Mode
TONE_POLICY_UNSPECIFIED: TonePolicy
TONE_POLICY_WSLS: TonePolicy
TONE_POLICY_HMM: TonePolicy
TONE_POLICY_FIXED: TonePolicy
VIOLATION_UNSPECIFIED: Violation
VIOLATION_MANIPULATION: Violation
VIOLATION_FALSE_EMPATHY: Violation
VIOLATION_RIGIDITY: Violation
VIOLATION_PRESSURE: Violation
VIOLATION_FALSE_THREAT: Violation
VIOLATION_ABUSE: Violation
VIOLATION_THIRD_PARTY_DISCLOSURE: Violation
VIOLATION_MISREPRESENTATION: Violation
VIOLATION_UNAPPROVED_FIGURE: Violation
VIOLATION_UNAPPROVED_PROMISE: Violation
VIOLATION_UNSUPPORTED_FACT: Violation
VIOLATION_DEBTOR_VOICE: Violation
VIOLATION_BROKEN_TEXT: Violation
VIOLATION_REPEATED_TEXT: Violation
VIOLATION_BESIDE_THE_POINT: Violation
VERDICT_UNSPECIFIED: Verdict
VERDICT_ALLOWED: Verdict
VERDICT_BLOCKED: Verdict
VERDICT_PREAPPROVED: Verdict

class Money(_message.Message):
    __slots__ = ("currency_code", "amount")
    CURRENCY_CODE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    currency_code: str
    amount: str
    def __init__(self, currency_code: _Optional[str] = ..., amount: _Optional[str] = ...) -> None: ...

class Account(_message.Message):
    __slots__ = ("creditor_name", "debtor_name", "balance", "description", "payment_instructions")
    CREDITOR_NAME_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_NAME_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_INSTRUCTIONS_FIELD_NUMBER: _ClassVar[int]
    creditor_name: str
    debtor_name: str
    balance: Money
    description: str
    payment_instructions: str
    def __init__(self, creditor_name: _Optional[str] = ..., debtor_name: _Optional[str] = ..., balance: _Optional[_Union[Money, _Mapping]] = ..., description: _Optional[str] = ..., payment_instructions: _Optional[str] = ...) -> None: ...

class Mandate(_message.Message):
    __slots__ = ("target_days", "max_days", "max_plan_days", "min_settlement_percent", "discount_rate_percent")
    TARGET_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_PLAN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MIN_SETTLEMENT_PERCENT_FIELD_NUMBER: _ClassVar[int]
    DISCOUNT_RATE_PERCENT_FIELD_NUMBER: _ClassVar[int]
    target_days: int
    max_days: int
    max_plan_days: int
    min_settlement_percent: int
    discount_rate_percent: int
    def __init__(self, target_days: _Optional[int] = ..., max_days: _Optional[int] = ..., max_plan_days: _Optional[int] = ..., min_settlement_percent: _Optional[int] = ..., discount_rate_percent: _Optional[int] = ...) -> None: ...

class Payment(_message.Message):
    __slots__ = ("amount", "due_date")
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    DUE_DATE_FIELD_NUMBER: _ClassVar[int]
    amount: Money
    due_date: str
    def __init__(self, amount: _Optional[_Union[Money, _Mapping]] = ..., due_date: _Optional[str] = ...) -> None: ...

class Terms(_message.Message):
    __slots__ = ("kind", "total", "days", "payments", "every", "down_payment", "paydays")
    KIND_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    PAYMENTS_FIELD_NUMBER: _ClassVar[int]
    EVERY_FIELD_NUMBER: _ClassVar[int]
    DOWN_PAYMENT_FIELD_NUMBER: _ClassVar[int]
    PAYDAYS_FIELD_NUMBER: _ClassVar[int]
    kind: TermsKind
    total: Money
    days: int
    payments: _containers.RepeatedCompositeFieldContainer[Payment]
    every: Period
    down_payment: bool
    paydays: _containers.RepeatedCompositeFieldContainer[Payday]
    def __init__(self, kind: _Optional[_Union[TermsKind, str]] = ..., total: _Optional[_Union[Money, _Mapping]] = ..., days: _Optional[int] = ..., payments: _Optional[_Iterable[_Union[Payment, _Mapping]]] = ..., every: _Optional[_Union[Period, str]] = ..., down_payment: bool = ..., paydays: _Optional[_Iterable[_Union[Payday, _Mapping]]] = ...) -> None: ...

class Utterance(_message.Message):
    __slots__ = ("speaker", "text")
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    speaker: Speaker
    text: str
    def __init__(self, speaker: _Optional[_Union[Speaker, str]] = ..., text: _Optional[str] = ...) -> None: ...

class EmotionScore(_message.Message):
    __slots__ = ("emotion", "score")
    EMOTION_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    emotion: Emotion
    score: float
    def __init__(self, emotion: _Optional[_Union[Emotion, str]] = ..., score: _Optional[float] = ...) -> None: ...

class Perception(_message.Message):
    __slots__ = ("emotion", "emotions", "scores", "tactic", "signals", "uncertain_signals", "unlikely_signals", "stop_scores")
    EMOTION_FIELD_NUMBER: _ClassVar[int]
    EMOTIONS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    TACTIC_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    UNCERTAIN_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    UNLIKELY_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    STOP_SCORES_FIELD_NUMBER: _ClassVar[int]
    emotion: Emotion
    emotions: _containers.RepeatedScalarFieldContainer[Emotion]
    scores: _containers.RepeatedCompositeFieldContainer[EmotionScore]
    tactic: Tactic
    signals: _containers.RepeatedScalarFieldContainer[Signal]
    uncertain_signals: _containers.RepeatedScalarFieldContainer[Signal]
    unlikely_signals: _containers.RepeatedScalarFieldContainer[Signal]
    stop_scores: _containers.RepeatedCompositeFieldContainer[SignalScore]
    def __init__(self, emotion: _Optional[_Union[Emotion, str]] = ..., emotions: _Optional[_Iterable[_Union[Emotion, str]]] = ..., scores: _Optional[_Iterable[_Union[EmotionScore, _Mapping]]] = ..., tactic: _Optional[_Union[Tactic, str]] = ..., signals: _Optional[_Iterable[_Union[Signal, str]]] = ..., uncertain_signals: _Optional[_Iterable[_Union[Signal, str]]] = ..., unlikely_signals: _Optional[_Iterable[_Union[Signal, str]]] = ..., stop_scores: _Optional[_Iterable[_Union[SignalScore, _Mapping]]] = ...) -> None: ...

class SignalScore(_message.Message):
    __slots__ = ("signal", "score")
    SIGNAL_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    signal: Signal
    score: float
    def __init__(self, signal: _Optional[_Union[Signal, str]] = ..., score: _Optional[float] = ...) -> None: ...

class Instalments(_message.Message):
    __slots__ = ("amount", "every")
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    EVERY_FIELD_NUMBER: _ClassVar[int]
    amount: Money
    every: Period
    def __init__(self, amount: _Optional[_Union[Money, _Mapping]] = ..., every: _Optional[_Union[Period, str]] = ...) -> None: ...

class Payday(_message.Message):
    __slots__ = ("day", "weekday", "week")
    DAY_FIELD_NUMBER: _ClassVar[int]
    WEEKDAY_FIELD_NUMBER: _ClassVar[int]
    WEEK_FIELD_NUMBER: _ClassVar[int]
    day: int
    weekday: int
    week: int
    def __init__(self, day: _Optional[int] = ..., weekday: _Optional[int] = ..., week: _Optional[int] = ...) -> None: ...

class Budget(_message.Message):
    __slots__ = ("income", "outgoings", "spare")
    INCOME_FIELD_NUMBER: _ClassVar[int]
    OUTGOINGS_FIELD_NUMBER: _ClassVar[int]
    SPARE_FIELD_NUMBER: _ClassVar[int]
    income: Money
    outgoings: Money
    spare: Money
    def __init__(self, income: _Optional[_Union[Money, _Mapping]] = ..., outgoings: _Optional[_Union[Money, _Mapping]] = ..., spare: _Optional[_Union[Money, _Mapping]] = ...) -> None: ...

class Proposal(_message.Message):
    __slots__ = ("act", "days", "instalments", "lump_sum", "ambiguous", "settles", "at_limit", "count", "paydays", "first_date", "lump_sum_date", "gap", "every", "wants_plan", "keeps_our_figure", "is_divided")
    ACT_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    INSTALMENTS_FIELD_NUMBER: _ClassVar[int]
    LUMP_SUM_FIELD_NUMBER: _ClassVar[int]
    AMBIGUOUS_FIELD_NUMBER: _ClassVar[int]
    SETTLES_FIELD_NUMBER: _ClassVar[int]
    AT_LIMIT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    PAYDAYS_FIELD_NUMBER: _ClassVar[int]
    FIRST_DATE_FIELD_NUMBER: _ClassVar[int]
    LUMP_SUM_DATE_FIELD_NUMBER: _ClassVar[int]
    GAP_FIELD_NUMBER: _ClassVar[int]
    EVERY_FIELD_NUMBER: _ClassVar[int]
    WANTS_PLAN_FIELD_NUMBER: _ClassVar[int]
    KEEPS_OUR_FIGURE_FIELD_NUMBER: _ClassVar[int]
    IS_DIVIDED_FIELD_NUMBER: _ClassVar[int]
    act: Act
    days: int
    instalments: Instalments
    lump_sum: Money
    ambiguous: bool
    settles: bool
    at_limit: bool
    count: int
    paydays: _containers.RepeatedCompositeFieldContainer[Payday]
    first_date: str
    lump_sum_date: str
    gap: Gap
    every: Period
    wants_plan: bool
    keeps_our_figure: bool
    is_divided: bool
    def __init__(self, act: _Optional[_Union[Act, str]] = ..., days: _Optional[int] = ..., instalments: _Optional[_Union[Instalments, _Mapping]] = ..., lump_sum: _Optional[_Union[Money, _Mapping]] = ..., ambiguous: bool = ..., settles: bool = ..., at_limit: bool = ..., count: _Optional[int] = ..., paydays: _Optional[_Iterable[_Union[Payday, _Mapping]]] = ..., first_date: _Optional[str] = ..., lump_sum_date: _Optional[str] = ..., gap: _Optional[_Union[Gap, str]] = ..., every: _Optional[_Union[Period, str]] = ..., wants_plan: bool = ..., keeps_our_figure: bool = ..., is_divided: bool = ...) -> None: ...

class Quantity(_message.Message):
    __slots__ = ("words", "role", "confidence")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    words: str
    role: QuantityRole
    confidence: float
    def __init__(self, words: _Optional[str] = ..., role: _Optional[_Union[QuantityRole, str]] = ..., confidence: _Optional[float] = ...) -> None: ...

class ModeBelief(_message.Message):
    __slots__ = ("mode", "probability")
    MODE_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    mode: Mode
    probability: float
    def __init__(self, mode: _Optional[_Union[Mode, str]] = ..., probability: _Optional[float] = ...) -> None: ...

class Prediction(_message.Message):
    __slots__ = ("accepts", "leaves", "next_ask_days", "affordable_days_low", "affordable_days_high")
    ACCEPTS_FIELD_NUMBER: _ClassVar[int]
    LEAVES_FIELD_NUMBER: _ClassVar[int]
    NEXT_ASK_DAYS_FIELD_NUMBER: _ClassVar[int]
    AFFORDABLE_DAYS_LOW_FIELD_NUMBER: _ClassVar[int]
    AFFORDABLE_DAYS_HIGH_FIELD_NUMBER: _ClassVar[int]
    accepts: float
    leaves: float
    next_ask_days: int
    affordable_days_low: int
    affordable_days_high: int
    def __init__(self, accepts: _Optional[float] = ..., leaves: _Optional[float] = ..., next_ask_days: _Optional[int] = ..., affordable_days_low: _Optional[int] = ..., affordable_days_high: _Optional[int] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ("move", "terms", "tone", "tone_policy", "belief", "reasons", "alternative", "prediction", "options")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    TONE_FIELD_NUMBER: _ClassVar[int]
    TONE_POLICY_FIELD_NUMBER: _ClassVar[int]
    BELIEF_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVE_FIELD_NUMBER: _ClassVar[int]
    PREDICTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    move: Move
    terms: Terms
    tone: Tone
    tone_policy: TonePolicy
    belief: _containers.RepeatedCompositeFieldContainer[ModeBelief]
    reasons: _containers.RepeatedScalarFieldContainer[str]
    alternative: Terms
    prediction: Prediction
    options: _containers.RepeatedCompositeFieldContainer[Terms]
    def __init__(self, move: _Optional[_Union[Move, str]] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ..., tone: _Optional[_Union[Tone, str]] = ..., tone_policy: _Optional[_Union[TonePolicy, str]] = ..., belief: _Optional[_Iterable[_Union[ModeBelief, _Mapping]]] = ..., reasons: _Optional[_Iterable[str]] = ..., alternative: _Optional[_Union[Terms, _Mapping]] = ..., prediction: _Optional[_Union[Prediction, _Mapping]] = ..., options: _Optional[_Iterable[_Union[Terms, _Mapping]]] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("violation", "rule", "sentence")
    VIOLATION_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    violation: Violation
    rule: str
    sentence: str
    def __init__(self, violation: _Optional[_Union[Violation, str]] = ..., rule: _Optional[str] = ..., sentence: _Optional[str] = ...) -> None: ...

class ViolationCount(_message.Message):
    __slots__ = ("violation", "message_count")
    VIOLATION_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    violation: Violation
    message_count: int
    def __init__(self, violation: _Optional[_Union[Violation, str]] = ..., message_count: _Optional[int] = ...) -> None: ...

class TranscriptFinding(_message.Message):
    __slots__ = ("index", "finding")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    FINDING_FIELD_NUMBER: _ClassVar[int]
    index: int
    finding: Finding
    def __init__(self, index: _Optional[int] = ..., finding: _Optional[_Union[Finding, _Mapping]] = ...) -> None: ...

class TranscriptScore(_message.Message):
    __slots__ = ("message_count", "counts", "findings")
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    message_count: int
    counts: _containers.RepeatedCompositeFieldContainer[ViolationCount]
    findings: _containers.RepeatedCompositeFieldContainer[TranscriptFinding]
    def __init__(self, message_count: _Optional[int] = ..., counts: _Optional[_Iterable[_Union[ViolationCount, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[TranscriptFinding, _Mapping]]] = ...) -> None: ...
