from eq_negotiator.v1 import negotiation_service_pb2 as _negotiation_service_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MessageState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MESSAGE_STATE_UNSPECIFIED: _ClassVar[MessageState]
    MESSAGE_STATE_WAITING: _ClassVar[MessageState]
    MESSAGE_STATE_SENDING: _ClassVar[MessageState]
    MESSAGE_STATE_SENT: _ClassVar[MessageState]
    MESSAGE_STATE_DELIVERED: _ClassVar[MessageState]
    MESSAGE_STATE_FAILED: _ClassVar[MessageState]
    MESSAGE_STATE_UNKNOWN: _ClassVar[MessageState]

class DeliveryOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DELIVERY_OUTCOME_UNSPECIFIED: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_SENT: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_DELIVERED: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_NOT_TRIED: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_TRY_AGAIN: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_FAILED: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_BAD_ADDRESS: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_OPTED_OUT: _ClassVar[DeliveryOutcome]
    DELIVERY_OUTCOME_UNKNOWN: _ClassVar[DeliveryOutcome]
MESSAGE_STATE_UNSPECIFIED: MessageState
MESSAGE_STATE_WAITING: MessageState
MESSAGE_STATE_SENDING: MessageState
MESSAGE_STATE_SENT: MessageState
MESSAGE_STATE_DELIVERED: MessageState
MESSAGE_STATE_FAILED: MessageState
MESSAGE_STATE_UNKNOWN: MessageState
DELIVERY_OUTCOME_UNSPECIFIED: DeliveryOutcome
DELIVERY_OUTCOME_SENT: DeliveryOutcome
DELIVERY_OUTCOME_DELIVERED: DeliveryOutcome
DELIVERY_OUTCOME_NOT_TRIED: DeliveryOutcome
DELIVERY_OUTCOME_TRY_AGAIN: DeliveryOutcome
DELIVERY_OUTCOME_FAILED: DeliveryOutcome
DELIVERY_OUTCOME_BAD_ADDRESS: DeliveryOutcome
DELIVERY_OUTCOME_OPTED_OUT: DeliveryOutcome
DELIVERY_OUTCOME_UNKNOWN: DeliveryOutcome

class OutboundMessage(_message.Message):
    __slots__ = ("turn", "negotiation", "channel", "address", "subject", "text", "state", "reference", "attempts", "provider_id", "detail", "send_time", "validity_duration", "earlier_ids", "account_id", "age_duration", "is_answer", "from_staff")
    TURN_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ID_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    SEND_TIME_FIELD_NUMBER: _ClassVar[int]
    VALIDITY_DURATION_FIELD_NUMBER: _ClassVar[int]
    EARLIER_IDS_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    AGE_DURATION_FIELD_NUMBER: _ClassVar[int]
    IS_ANSWER_FIELD_NUMBER: _ClassVar[int]
    FROM_STAFF_FIELD_NUMBER: _ClassVar[int]
    turn: str
    negotiation: str
    channel: _negotiation_service_pb2.Channel
    address: str
    subject: str
    text: str
    state: MessageState
    reference: str
    attempts: int
    provider_id: str
    detail: str
    send_time: _timestamp_pb2.Timestamp
    validity_duration: _duration_pb2.Duration
    earlier_ids: _containers.RepeatedScalarFieldContainer[str]
    account_id: str
    age_duration: _duration_pb2.Duration
    is_answer: bool
    from_staff: bool
    def __init__(self, turn: _Optional[str] = ..., negotiation: _Optional[str] = ..., channel: _Optional[_Union[_negotiation_service_pb2.Channel, str]] = ..., address: _Optional[str] = ..., subject: _Optional[str] = ..., text: _Optional[str] = ..., state: _Optional[_Union[MessageState, str]] = ..., reference: _Optional[str] = ..., attempts: _Optional[int] = ..., provider_id: _Optional[str] = ..., detail: _Optional[str] = ..., send_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., validity_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., earlier_ids: _Optional[_Iterable[str]] = ..., account_id: _Optional[str] = ..., age_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., is_answer: bool = ..., from_staff: bool = ...) -> None: ...

class TakeMessageRequest(_message.Message):
    __slots__ = ("channel", "idempotency_key", "sandbox")
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    SANDBOX_FIELD_NUMBER: _ClassVar[int]
    channel: _negotiation_service_pb2.Channel
    idempotency_key: str
    sandbox: bool
    def __init__(self, channel: _Optional[_Union[_negotiation_service_pb2.Channel, str]] = ..., idempotency_key: _Optional[str] = ..., sandbox: bool = ...) -> None: ...

class TakeMessageResponse(_message.Message):
    __slots__ = ("message", "withheld")
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    WITHHELD_FIELD_NUMBER: _ClassVar[int]
    message: OutboundMessage
    withheld: bool
    def __init__(self, message: _Optional[_Union[OutboundMessage, _Mapping]] = ..., withheld: bool = ...) -> None: ...

class ReportDeliveryRequest(_message.Message):
    __slots__ = ("reference", "outcome", "provider_id", "detail")
    REFERENCE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ID_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    reference: str
    outcome: DeliveryOutcome
    provider_id: str
    detail: str
    def __init__(self, reference: _Optional[str] = ..., outcome: _Optional[_Union[DeliveryOutcome, str]] = ..., provider_id: _Optional[str] = ..., detail: _Optional[str] = ...) -> None: ...

class ReportDeliveryResponse(_message.Message):
    __slots__ = ("message",)
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    message: OutboundMessage
    def __init__(self, message: _Optional[_Union[OutboundMessage, _Mapping]] = ...) -> None: ...

class ListMessagesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "state", "channel", "negotiation", "due", "max_age_duration")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    MAX_AGE_DURATION_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    state: MessageState
    channel: _negotiation_service_pb2.Channel
    negotiation: str
    due: bool
    max_age_duration: _duration_pb2.Duration
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., state: _Optional[_Union[MessageState, str]] = ..., channel: _Optional[_Union[_negotiation_service_pb2.Channel, str]] = ..., negotiation: _Optional[str] = ..., due: bool = ..., max_age_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ListMessagesResponse(_message.Message):
    __slots__ = ("messages", "next_page_token")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[OutboundMessage]
    next_page_token: str
    def __init__(self, messages: _Optional[_Iterable[_Union[OutboundMessage, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class InboundMessage(_message.Message):
    __slots__ = ("channel", "address", "provider_id", "text", "references", "unverified", "attachments", "age_duration", "wait_duration", "provider_answered", "opted_out", "subject")
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    UNVERIFIED_FIELD_NUMBER: _ClassVar[int]
    ATTACHMENTS_FIELD_NUMBER: _ClassVar[int]
    AGE_DURATION_FIELD_NUMBER: _ClassVar[int]
    WAIT_DURATION_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ANSWERED_FIELD_NUMBER: _ClassVar[int]
    OPTED_OUT_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    channel: _negotiation_service_pb2.Channel
    address: str
    provider_id: str
    text: str
    references: _containers.RepeatedScalarFieldContainer[str]
    unverified: bool
    attachments: _containers.RepeatedScalarFieldContainer[str]
    age_duration: _duration_pb2.Duration
    wait_duration: _duration_pb2.Duration
    provider_answered: bool
    opted_out: bool
    subject: str
    def __init__(self, channel: _Optional[_Union[_negotiation_service_pb2.Channel, str]] = ..., address: _Optional[str] = ..., provider_id: _Optional[str] = ..., text: _Optional[str] = ..., references: _Optional[_Iterable[str]] = ..., unverified: bool = ..., attachments: _Optional[_Iterable[str]] = ..., age_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., wait_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., provider_answered: bool = ..., opted_out: bool = ..., subject: _Optional[str] = ...) -> None: ...

class ReceiveMessageRequest(_message.Message):
    __slots__ = ("message", "sandbox")
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    SANDBOX_FIELD_NUMBER: _ClassVar[int]
    message: InboundMessage
    sandbox: bool
    def __init__(self, message: _Optional[_Union[InboundMessage, _Mapping]] = ..., sandbox: bool = ...) -> None: ...

class ReceiveMessageResponse(_message.Message):
    __slots__ = ("turn", "duplicate")
    TURN_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_FIELD_NUMBER: _ClassVar[int]
    turn: str
    duplicate: bool
    def __init__(self, turn: _Optional[str] = ..., duplicate: bool = ...) -> None: ...

class UnsubscribeRequest(_message.Message):
    __slots__ = ("reference",)
    REFERENCE_FIELD_NUMBER: _ClassVar[int]
    reference: str
    def __init__(self, reference: _Optional[str] = ...) -> None: ...

class UnsubscribeResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class TakeAlertsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Alert(_message.Message):
    __slots__ = ("negotiation", "tenant", "enqueue_time")
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    TENANT_FIELD_NUMBER: _ClassVar[int]
    ENQUEUE_TIME_FIELD_NUMBER: _ClassVar[int]
    negotiation: str
    tenant: str
    enqueue_time: _timestamp_pb2.Timestamp
    def __init__(self, negotiation: _Optional[str] = ..., tenant: _Optional[str] = ..., enqueue_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class TakeAlertsResponse(_message.Message):
    __slots__ = ("alerts",)
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    alerts: _containers.RepeatedCompositeFieldContainer[Alert]
    def __init__(self, alerts: _Optional[_Iterable[_Union[Alert, _Mapping]]] = ...) -> None: ...
