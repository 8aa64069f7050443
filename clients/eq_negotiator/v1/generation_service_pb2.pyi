from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class FinishReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FINISH_REASON_UNSPECIFIED: _ClassVar[FinishReason]
    FINISH_REASON_COMPLETE: _ClassVar[FinishReason]
    FINISH_REASON_LENGTH: _ClassVar[FinishReason]
    FINISH_REASON_NO_MODEL: _ClassVar[FinishReason]

class Fact(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FACT_UNSPECIFIED: _ClassVar[Fact]
    FACT_SENDER: _ClassVar[Fact]
    FACT_BALANCE: _ClassVar[Fact]
    FACT_PURPOSE: _ClassVar[Fact]
    FACT_PAYMENT: _ClassVar[Fact]
    FACT_DUE_DATE: _ClassVar[Fact]
    FACT_UNKNOWN: _ClassVar[Fact]

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ROLE_UNSPECIFIED: _ClassVar[Role]
    ROLE_SYSTEM: _ClassVar[Role]
    ROLE_USER: _ClassVar[Role]
    ROLE_ASSISTANT: _ClassVar[Role]

class Scorer(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCORER_UNSPECIFIED: _ClassVar[Scorer]
    SCORER_STRATEGY: _ClassVar[Scorer]
    SCORER_CHAT: _ClassVar[Scorer]
FINISH_REASON_UNSPECIFIED: FinishReason
FINISH_REASON_COMPLETE: FinishReason
FINISH_REASON_LENGTH: FinishReason
FINISH_REASON_NO_MODEL: FinishReason
FACT_UNSPECIFIED: Fact
FACT_SENDER: Fact
FACT_BALANCE: Fact
FACT_PURPOSE: Fact
FACT_PAYMENT: Fact
FACT_DUE_DATE: Fact
FACT_UNKNOWN: Fact
ROLE_UNSPECIFIED: Role
ROLE_SYSTEM: Role
ROLE_USER: Role
ROLE_ASSISTANT: Role
SCORER_UNSPECIFIED: Scorer
SCORER_STRATEGY: Scorer
SCORER_CHAT: Scorer

class Slot(_message.Message):
    __slots__ = ("mark", "text")
    MARK_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    mark: str
    text: str
    def __init__(self, mark: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Brief(_message.Message):
    __slots__ = ("account", "dialogue", "move", "tone", "guide", "slots")
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TONE_FIELD_NUMBER: _ClassVar[int]
    GUIDE_FIELD_NUMBER: _ClassVar[int]
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    account: _types_pb2.Account
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    move: _types_pb2.Move
    tone: _types_pb2.Tone
    guide: str
    slots: _containers.RepeatedCompositeFieldContainer[Slot]
    def __init__(self, account: _Optional[_Union[_types_pb2.Account, _Mapping]] = ..., dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ..., move: _Optional[_Union[_types_pb2.Move, str]] = ..., tone: _Optional[_Union[_types_pb2.Tone, str]] = ..., guide: _Optional[str] = ..., slots: _Optional[_Iterable[_Union[Slot, _Mapping]]] = ...) -> None: ...

class GenerateRequest(_message.Message):
    __slots__ = ("brief", "max_tokens", "temperature", "seed")
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    brief: Brief
    max_tokens: int
    temperature: float
    seed: int
    def __init__(self, brief: _Optional[_Union[Brief, _Mapping]] = ..., max_tokens: _Optional[int] = ..., temperature: _Optional[float] = ..., seed: _Optional[int] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("engine", "name", "device", "quantization", "adapter")
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    QUANTIZATION_FIELD_NUMBER: _ClassVar[int]
    ADAPTER_FIELD_NUMBER: _ClassVar[int]
    engine: str
    name: str
    device: str
    quantization: str
    adapter: str
    def __init__(self, engine: _Optional[str] = ..., name: _Optional[str] = ..., device: _Optional[str] = ..., quantization: _Optional[str] = ..., adapter: _Optional[str] = ...) -> None: ...

class Completion(_message.Message):
    __slots__ = ("finish_reason", "model", "prompt_tokens", "cached_tokens", "generated_tokens", "queue_duration", "prefill_duration", "decode_duration", "facts", "whole_message")
    FINISH_REASON_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PROMPT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    GENERATED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    QUEUE_DURATION_FIELD_NUMBER: _ClassVar[int]
    PREFILL_DURATION_FIELD_NUMBER: _ClassVar[int]
    DECODE_DURATION_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    WHOLE_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    finish_reason: FinishReason
    model: Model
    prompt_tokens: int
    cached_tokens: int
    generated_tokens: int
    queue_duration: _duration_pb2.Duration
    prefill_duration: _duration_pb2.Duration
    decode_duration: _duration_pb2.Duration
    facts: _containers.RepeatedScalarFieldContainer[Fact]
    whole_message: bool
    def __init__(self, finish_reason: _Optional[_Union[FinishReason, str]] = ..., model: _Optional[_Union[Model, _Mapping]] = ..., prompt_tokens: _Optional[int] = ..., cached_tokens: _Optional[int] = ..., generated_tokens: _Optional[int] = ..., queue_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., prefill_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., decode_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., facts: _Optional[_Iterable[_Union[Fact, str]]] = ..., whole_message: bool = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("text", "completion")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    COMPLETION_FIELD_NUMBER: _ClassVar[int]
    text: str
    completion: Completion
    def __init__(self, text: _Optional[str] = ..., completion: _Optional[_Union[Completion, _Mapping]] = ...) -> None: ...

class ChatMessage(_message.Message):
    __slots__ = ("role", "text")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    role: Role
    text: str
    def __init__(self, role: _Optional[_Union[Role, str]] = ..., text: _Optional[str] = ...) -> None: ...

class CompleteChatRequest(_message.Message):
    __slots__ = ("messages", "max_tokens", "temperature", "seed", "stop_sequences")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STOP_SEQUENCES_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[ChatMessage]
    max_tokens: int
    temperature: float
    seed: int
    stop_sequences: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, messages: _Optional[_Iterable[_Union[ChatMessage, _Mapping]]] = ..., max_tokens: _Optional[int] = ..., temperature: _Optional[float] = ..., seed: _Optional[int] = ..., stop_sequences: _Optional[_Iterable[str]] = ...) -> None: ...

class Token(_message.Message):
    __slots__ = ("id", "text", "log_probability")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LOG_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    id: int
    text: str
    log_probability: float
    def __init__(self, id: _Optional[int] = ..., text: _Optional[str] = ..., log_probability: _Optional[float] = ...) -> None: ...

class ChatCompletion(_message.Message):
    __slots__ = ("finish_reason", "model", "prompt_token_ids", "tokens")
    FINISH_REASON_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PROMPT_TOKEN_IDS_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    finish_reason: FinishReason
    model: Model
    prompt_token_ids: _containers.RepeatedScalarFieldContainer[int]
    tokens: _containers.RepeatedCompositeFieldContainer[Token]
    def __init__(self, finish_reason: _Optional[_Union[FinishReason, str]] = ..., model: _Optional[_Union[Model, _Mapping]] = ..., prompt_token_ids: _Optional[_Iterable[int]] = ..., tokens: _Optional[_Iterable[_Union[Token, _Mapping]]] = ...) -> None: ...

class CompleteChatResponse(_message.Message):
    __slots__ = ("text", "completion")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    COMPLETION_FIELD_NUMBER: _ClassVar[int]
    text: str
    completion: ChatCompletion
    def __init__(self, text: _Optional[str] = ..., completion: _Optional[_Union[ChatCompletion, _Mapping]] = ...) -> None: ...

class ScoreChoicesRequest(_message.Message):
    __slots__ = ("messages", "choices", "scorer")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    SCORER_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[ChatMessage]
    choices: _containers.RepeatedScalarFieldContainer[str]
    scorer: Scorer
    def __init__(self, messages: _Optional[_Iterable[_Union[ChatMessage, _Mapping]]] = ..., choices: _Optional[_Iterable[str]] = ..., scorer: _Optional[_Union[Scorer, str]] = ...) -> None: ...

class ScoreChoicesResponse(_message.Message):
    __slots__ = ("log_probabilities", "model")
    LOG_PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    log_probabilities: _containers.RepeatedScalarFieldContainer[float]
    model: Model
    def __init__(self, log_probabilities: _Optional[_Iterable[float]] = ..., model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetModelResponse(_message.Message):
    __slots__ = ("model", "strategy_model")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_MODEL_FIELD_NUMBER: _ClassVar[int]
    model: Model
    strategy_model: Model
    def __init__(self, model: _Optional[_Union[Model, _Mapping]] = ..., strategy_model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...
