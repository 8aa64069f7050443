from eq_negotiator.v1 import negotiation_service_pb2 as _negotiation_service_pb2
from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Scope(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCOPE_UNSPECIFIED: _ClassVar[Scope]
    SCOPE_DEBTOR: _ClassVar[Scope]
    SCOPE_ACCOUNT: _ClassVar[Scope]
    SCOPE_ADDRESS: _ClassVar[Scope]
SCOPE_UNSPECIFIED: Scope
SCOPE_DEBTOR: Scope
SCOPE_ACCOUNT: Scope
SCOPE_ADDRESS: Scope

class Hold(_message.Message):
    __slots__ = ("name", "scope", "subject", "stop", "note", "expire_time", "create_time", "lift_time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    LIFT_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    scope: Scope
    subject: str
    stop: _types_pb2.Signal
    note: str
    expire_time: _timestamp_pb2.Timestamp
    create_time: _timestamp_pb2.Timestamp
    lift_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., scope: _Optional[_Union[Scope, str]] = ..., subject: _Optional[str] = ..., stop: _Optional[_Union[_types_pb2.Signal, str]] = ..., note: _Optional[str] = ..., expire_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., lift_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListHandoffsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListHandoffsResponse(_message.Message):
    __slots__ = ("negotiations", "next_page_token")
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    negotiations: _containers.RepeatedCompositeFieldContainer[_negotiation_service_pb2.Negotiation]
    next_page_token: str
    def __init__(self, negotiations: _Optional[_Iterable[_Union[_negotiation_service_pb2.Negotiation, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TakeOverRequest(_message.Message):
    __slots__ = ("name", "force")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    name: str
    force: bool
    def __init__(self, name: _Optional[str] = ..., force: bool = ...) -> None: ...

class TakeOverResponse(_message.Message):
    __slots__ = ("negotiation",)
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    negotiation: _negotiation_service_pb2.Negotiation
    def __init__(self, negotiation: _Optional[_Union[_negotiation_service_pb2.Negotiation, _Mapping]] = ...) -> None: ...

class SendStaffMessageRequest(_message.Message):
    __slots__ = ("name", "text", "idempotency_key", "override_reason", "terms")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    OVERRIDE_REASON_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    name: str
    text: str
    idempotency_key: str
    override_reason: str
    terms: _types_pb2.Terms
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., idempotency_key: _Optional[str] = ..., override_reason: _Optional[str] = ..., terms: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ...) -> None: ...

class SendStaffMessageResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: _negotiation_service_pb2.Turn
    def __init__(self, turn: _Optional[_Union[_negotiation_service_pb2.Turn, _Mapping]] = ...) -> None: ...

class HandBackRequest(_message.Message):
    __slots__ = ("name", "mandate")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MANDATE_FIELD_NUMBER: _ClassVar[int]
    name: str
    mandate: _types_pb2.Mandate
    def __init__(self, name: _Optional[str] = ..., mandate: _Optional[_Union[_types_pb2.Mandate, _Mapping]] = ...) -> None: ...

class HandBackResponse(_message.Message):
    __slots__ = ("negotiation",)
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    negotiation: _negotiation_service_pb2.Negotiation
    def __init__(self, negotiation: _Optional[_Union[_negotiation_service_pb2.Negotiation, _Mapping]] = ...) -> None: ...

class SetContactTimesRequest(_message.Message):
    __slots__ = ("debtor_id", "days", "opens", "closes")
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    OPENS_FIELD_NUMBER: _ClassVar[int]
    CLOSES_FIELD_NUMBER: _ClassVar[int]
    debtor_id: str
    days: _containers.RepeatedScalarFieldContainer[str]
    opens: str
    closes: str
    def __init__(self, debtor_id: _Optional[str] = ..., days: _Optional[_Iterable[str]] = ..., opens: _Optional[str] = ..., closes: _Optional[str] = ...) -> None: ...

class SetContactTimesResponse(_message.Message):
    __slots__ = ("negotiations",)
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    negotiations: _containers.RepeatedCompositeFieldContainer[_negotiation_service_pb2.Negotiation]
    def __init__(self, negotiations: _Optional[_Iterable[_Union[_negotiation_service_pb2.Negotiation, _Mapping]]] = ...) -> None: ...

class CloseHandoffRequest(_message.Message):
    __slots__ = ("name", "note", "agreement", "replaces")
    NAME_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    REPLACES_FIELD_NUMBER: _ClassVar[int]
    name: str
    note: str
    agreement: _types_pb2.Terms
    replaces: str
    def __init__(self, name: _Optional[str] = ..., note: _Optional[str] = ..., agreement: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., replaces: _Optional[str] = ...) -> None: ...

class CloseHandoffResponse(_message.Message):
    __slots__ = ("negotiation",)
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    negotiation: _negotiation_service_pb2.Negotiation
    def __init__(self, negotiation: _Optional[_Union[_negotiation_service_pb2.Negotiation, _Mapping]] = ...) -> None: ...

class ListSuggestionsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSuggestionsResponse(_message.Message):
    __slots__ = ("turns", "next_page_token")
    TURNS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[_negotiation_service_pb2.Turn]
    next_page_token: str
    def __init__(self, turns: _Optional[_Iterable[_Union[_negotiation_service_pb2.Turn, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ApproveSuggestionRequest(_message.Message):
    __slots__ = ("name", "opening_words", "candidate_number")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPENING_WORDS_FIELD_NUMBER: _ClassVar[int]
    CANDIDATE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    name: str
    opening_words: str
    candidate_number: int
    def __init__(self, name: _Optional[str] = ..., opening_words: _Optional[str] = ..., candidate_number: _Optional[int] = ...) -> None: ...

class ApproveSuggestionResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: _negotiation_service_pb2.Turn
    def __init__(self, turn: _Optional[_Union[_negotiation_service_pb2.Turn, _Mapping]] = ...) -> None: ...

class RejectSuggestionRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RejectSuggestionResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: _negotiation_service_pb2.Turn
    def __init__(self, turn: _Optional[_Union[_negotiation_service_pb2.Turn, _Mapping]] = ...) -> None: ...

class PlaceHoldRequest(_message.Message):
    __slots__ = ("hold",)
    HOLD_FIELD_NUMBER: _ClassVar[int]
    hold: Hold
    def __init__(self, hold: _Optional[_Union[Hold, _Mapping]] = ...) -> None: ...

class PlaceHoldResponse(_message.Message):
    __slots__ = ("hold",)
    HOLD_FIELD_NUMBER: _ClassVar[int]
    hold: Hold
    def __init__(self, hold: _Optional[_Union[Hold, _Mapping]] = ...) -> None: ...

class LiftHoldRequest(_message.Message):
    __slots__ = ("name", "note")
    NAME_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    name: str
    note: str
    def __init__(self, name: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class LiftHoldResponse(_message.Message):
    __slots__ = ("hold",)
    HOLD_FIELD_NUMBER: _ClassVar[int]
    hold: Hold
    def __init__(self, hold: _Optional[_Union[Hold, _Mapping]] = ...) -> None: ...

class ListHoldsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "subject")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    subject: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., subject: _Optional[str] = ...) -> None: ...

class ListHoldsResponse(_message.Message):
    __slots__ = ("holds", "next_page_token")
    HOLDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    holds: _containers.RepeatedCompositeFieldContainer[Hold]
    next_page_token: str
    def __init__(self, holds: _Optional[_Iterable[_Union[Hold, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
