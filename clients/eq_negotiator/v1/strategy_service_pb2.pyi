from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Round(_message.Message):
    __slots__ = ("offer_days", "ask_days")
    OFFER_DAYS_FIELD_NUMBER: _ClassVar[int]
    ASK_DAYS_FIELD_NUMBER: _ClassVar[int]
    offer_days: int
    ask_days: int
    def __init__(self, offer_days: _Optional[int] = ..., ask_days: _Optional[int] = ...) -> None: ...

class BargainingMemory(_message.Message):
    __slots__ = ("messages", "lowest_ask_days", "last_ask_days", "rounds", "stalls", "idle", "exhausted", "best_offer_days", "planned_days", "choices", "history", "requested_plan_days")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    LOWEST_ASK_DAYS_FIELD_NUMBER: _ClassVar[int]
    LAST_ASK_DAYS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    STALLS_FIELD_NUMBER: _ClassVar[int]
    IDLE_FIELD_NUMBER: _ClassVar[int]
    EXHAUSTED_FIELD_NUMBER: _ClassVar[int]
    BEST_OFFER_DAYS_FIELD_NUMBER: _ClassVar[int]
    PLANNED_DAYS_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    REQUESTED_PLAN_DAYS_FIELD_NUMBER: _ClassVar[int]
    messages: int
    lowest_ask_days: int
    last_ask_days: int
    rounds: int
    stalls: int
    idle: int
    exhausted: bool
    best_offer_days: int
    planned_days: int
    choices: int
    history: _containers.RepeatedCompositeFieldContainer[Round]
    requested_plan_days: int
    def __init__(self, messages: _Optional[int] = ..., lowest_ask_days: _Optional[int] = ..., last_ask_days: _Optional[int] = ..., rounds: _Optional[int] = ..., stalls: _Optional[int] = ..., idle: _Optional[int] = ..., exhausted: bool = ..., best_offer_days: _Optional[int] = ..., planned_days: _Optional[int] = ..., choices: _Optional[int] = ..., history: _Optional[_Iterable[_Union[Round, _Mapping]]] = ..., requested_plan_days: _Optional[int] = ...) -> None: ...

class ToneMemory(_message.Message):
    __slots__ = ("emotions", "tones", "belief", "transition_counts", "emission_counts")
    EMOTIONS_FIELD_NUMBER: _ClassVar[int]
    TONES_FIELD_NUMBER: _ClassVar[int]
    BELIEF_FIELD_NUMBER: _ClassVar[int]
    TRANSITION_COUNTS_FIELD_NUMBER: _ClassVar[int]
    EMISSION_COUNTS_FIELD_NUMBER: _ClassVar[int]
    emotions: _containers.RepeatedScalarFieldContainer[_types_pb2.Emotion]
    tones: _containers.RepeatedScalarFieldContainer[_types_pb2.Tone]
    belief: _containers.RepeatedScalarFieldContainer[float]
    transition_counts: _containers.RepeatedScalarFieldContainer[float]
    emission_counts: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, emotions: _Optional[_Iterable[_Union[_types_pb2.Emotion, str]]] = ..., tones: _Optional[_Iterable[_Union[_types_pb2.Tone, str]]] = ..., belief: _Optional[_Iterable[float]] = ..., transition_counts: _Optional[_Iterable[float]] = ..., emission_counts: _Optional[_Iterable[float]] = ...) -> None: ...

class PlanningMemory(_message.Message):
    __slots__ = ("messages", "idle", "has_outlined", "has_eased", "nearest_offers", "has_refused_a_change", "dead_ends", "changes", "first_agreed", "best_offers", "refused_offers")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    IDLE_FIELD_NUMBER: _ClassVar[int]
    HAS_OUTLINED_FIELD_NUMBER: _ClassVar[int]
    HAS_EASED_FIELD_NUMBER: _ClassVar[int]
    NEAREST_OFFERS_FIELD_NUMBER: _ClassVar[int]
    HAS_REFUSED_A_CHANGE_FIELD_NUMBER: _ClassVar[int]
    DEAD_ENDS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    FIRST_AGREED_FIELD_NUMBER: _ClassVar[int]
    BEST_OFFERS_FIELD_NUMBER: _ClassVar[int]
    REFUSED_OFFERS_FIELD_NUMBER: _ClassVar[int]
    messages: int
    idle: int
    has_outlined: bool
    has_eased: bool
    nearest_offers: int
    has_refused_a_change: bool
    dead_ends: int
    changes: int
    first_agreed: str
    best_offers: _containers.RepeatedCompositeFieldContainer[_types_pb2.Terms]
    refused_offers: _containers.RepeatedCompositeFieldContainer[_types_pb2.Terms]
    def __init__(self, messages: _Optional[int] = ..., idle: _Optional[int] = ..., has_outlined: bool = ..., has_eased: bool = ..., nearest_offers: _Optional[int] = ..., has_refused_a_change: bool = ..., dead_ends: _Optional[int] = ..., changes: _Optional[int] = ..., first_agreed: _Optional[str] = ..., best_offers: _Optional[_Iterable[_Union[_types_pb2.Terms, _Mapping]]] = ..., refused_offers: _Optional[_Iterable[_Union[_types_pb2.Terms, _Mapping]]] = ...) -> None: ...

class StrategyMemory(_message.Message):
    __slots__ = ("bargaining", "tone", "planning")
    BARGAINING_FIELD_NUMBER: _ClassVar[int]
    TONE_FIELD_NUMBER: _ClassVar[int]
    PLANNING_FIELD_NUMBER: _ClassVar[int]
    bargaining: BargainingMemory
    tone: ToneMemory
    planning: PlanningMemory
    def __init__(self, bargaining: _Optional[_Union[BargainingMemory, _Mapping]] = ..., tone: _Optional[_Union[ToneMemory, _Mapping]] = ..., planning: _Optional[_Union[PlanningMemory, _Mapping]] = ...) -> None: ...

class DecideRequest(_message.Message):
    __slots__ = ("mandate", "balance", "today", "current_terms", "proposal", "perception", "hardship", "memory", "earliest_due_date", "finds_a_plan", "current_options", "acts", "topics", "budget", "agreement", "agreement_date", "most_a_month", "payments_are_known")
    MANDATE_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    TODAY_FIELD_NUMBER: _ClassVar[int]
    CURRENT_TERMS_FIELD_NUMBER: _ClassVar[int]
    PROPOSAL_FIELD_NUMBER: _ClassVar[int]
    PERCEPTION_FIELD_NUMBER: _ClassVar[int]
    HARDSHIP_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    EARLIEST_DUE_DATE_FIELD_NUMBER: _ClassVar[int]
    FINDS_A_PLAN_FIELD_NUMBER: _ClassVar[int]
    CURRENT_OPTIONS_FIELD_NUMBER: _ClassVar[int]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_DATE_FIELD_NUMBER: _ClassVar[int]
    MOST_A_MONTH_FIELD_NUMBER: _ClassVar[int]
    PAYMENTS_ARE_KNOWN_FIELD_NUMBER: _ClassVar[int]
    mandate: _types_pb2.Mandate
    balance: _types_pb2.Money
    today: str
    current_terms: _types_pb2.Terms
    proposal: _types_pb2.Proposal
    perception: _types_pb2.Perception
    hardship: bool
    memory: StrategyMemory
    earliest_due_date: str
    finds_a_plan: bool
    current_options: _containers.RepeatedCompositeFieldContainer[_types_pb2.Terms]
    acts: _containers.RepeatedScalarFieldContainer[_types_pb2.DialogueAct]
    topics: _containers.RepeatedScalarFieldContainer[_types_pb2.Topic]
    budget: _types_pb2.Budget
    agreement: _types_pb2.Terms
    agreement_date: str
    most_a_month: _types_pb2.Money
    payments_are_known: bool
    def __init__(self, mandate: _Optional[_Union[_types_pb2.Mandate, _Mapping]] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., today: _Optional[str] = ..., current_terms: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., proposal: _Optional[_Union[_types_pb2.Proposal, _Mapping]] = ..., perception: _Optional[_Union[_types_pb2.Perception, _Mapping]] = ..., hardship: bool = ..., memory: _Optional[_Union[StrategyMemory, _Mapping]] = ..., earliest_due_date: _Optional[str] = ..., finds_a_plan: bool = ..., current_options: _Optional[_Iterable[_Union[_types_pb2.Terms, _Mapping]]] = ..., acts: _Optional[_Iterable[_Union[_types_pb2.DialogueAct, str]]] = ..., topics: _Optional[_Iterable[_Union[_types_pb2.Topic, str]]] = ..., budget: _Optional[_Union[_types_pb2.Budget, _Mapping]] = ..., agreement: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., agreement_date: _Optional[str] = ..., most_a_month: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., payments_are_known: bool = ...) -> None: ...

class DecideResponse(_message.Message):
    __slots__ = ("decision", "memory", "strategy_version")
    DECISION_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_VERSION_FIELD_NUMBER: _ClassVar[int]
    decision: _types_pb2.Decision
    memory: StrategyMemory
    strategy_version: str
    def __init__(self, decision: _Optional[_Union[_types_pb2.Decision, _Mapping]] = ..., memory: _Optional[_Union[StrategyMemory, _Mapping]] = ..., strategy_version: _Optional[str] = ...) -> None: ...
