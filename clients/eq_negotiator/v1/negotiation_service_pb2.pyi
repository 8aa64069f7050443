from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Channel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CHANNEL_UNSPECIFIED: _ClassVar[Channel]
    CHANNEL_SMS: _ClassVar[Channel]
    CHANNEL_EMAIL: _ClassVar[Channel]
    CHANNEL_CHAT: _ClassVar[Channel]

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    STATUS_OPEN: _ClassVar[Status]
    STATUS_AGREED: _ClassVar[Status]
    STATUS_NO_DEAL: _ClassVar[Status]
    STATUS_STOPPED: _ClassVar[Status]
    STATUS_HANDED_OFF: _ClassVar[Status]
    STATUS_PAID: _ClassVar[Status]

class Promise(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROMISE_UNSPECIFIED: _ClassVar[Promise]
    PROMISE_KEPT: _ClassVar[Promise]
    PROMISE_BROKEN: _ClassVar[Promise]

class Privacy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PRIVACY_UNSPECIFIED: _ClassVar[Privacy]
    PRIVACY_RESTRICTED: _ClassVar[Privacy]
    PRIVACY_ERASED: _ClassVar[Privacy]

class TurnState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TURN_STATE_UNSPECIFIED: _ClassVar[TurnState]
    TURN_STATE_PENDING: _ClassVar[TurnState]
    TURN_STATE_REPLIED: _ClassVar[TurnState]
    TURN_STATE_SUPERSEDED: _ClassVar[TurnState]

class WordingSource(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    WORDING_SOURCE_UNSPECIFIED: _ClassVar[WordingSource]
    WORDING_SOURCE_MODEL: _ClassVar[WordingSource]
    WORDING_SOURCE_TEMPLATE: _ClassVar[WordingSource]
    WORDING_SOURCE_FALLBACK: _ClassVar[WordingSource]
    WORDING_SOURCE_PERSON: _ClassVar[WordingSource]

class Delivery(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DELIVERY_UNSPECIFIED: _ClassVar[Delivery]
    DELIVERY_RELEASED: _ClassVar[Delivery]
    DELIVERY_HELD: _ClassVar[Delivery]
    DELIVERY_SUGGESTED: _ClassVar[Delivery]
    DELIVERY_CANCELLED: _ClassVar[Delivery]

class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STAGE_UNSPECIFIED: _ClassVar[Stage]
    STAGE_RULES: _ClassVar[Stage]
    STAGE_EMOTION: _ClassVar[Stage]
    STAGE_STRATEGY: _ClassVar[Stage]
    STAGE_GENERATION: _ClassVar[Stage]
    STAGE_AUDIT: _ClassVar[Stage]

class Notice(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NOTICE_UNSPECIFIED: _ClassVar[Notice]
    NOTICE_VALIDATION: _ClassVar[Notice]
    NOTICE_REMINDER: _ClassVar[Notice]
    NOTICE_THANKS: _ClassVar[Notice]
    NOTICE_MISSED: _ClassVar[Notice]
    NOTICE_RETURNED: _ClassVar[Notice]
    NOTICE_PAID: _ClassVar[Notice]
    NOTICE_SETTLED: _ClassVar[Notice]

class EventKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVENT_KIND_UNSPECIFIED: _ClassVar[EventKind]
    EVENT_KIND_CREATED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGE_RECEIVED: _ClassVar[EventKind]
    EVENT_KIND_TURN_FINISHED: _ClassVar[EventKind]
    EVENT_KIND_REPLY_RELEASED: _ClassVar[EventKind]
    EVENT_KIND_REPLY_HELD: _ClassVar[EventKind]
    EVENT_KIND_REPLY_SUGGESTED: _ClassVar[EventKind]
    EVENT_KIND_REPLY_CANCELLED: _ClassVar[EventKind]
    EVENT_KIND_AGREED: _ClassVar[EventKind]
    EVENT_KIND_STOPPED: _ClassVar[EventKind]
    EVENT_KIND_HANDED_OFF: _ClassVar[EventKind]
    EVENT_KIND_TAKEN_OVER: _ClassVar[EventKind]
    EVENT_KIND_HANDED_BACK: _ClassVar[EventKind]
    EVENT_KIND_HANDOFF_CLOSED: _ClassVar[EventKind]
    EVENT_KIND_HOLD_PLACED: _ClassVar[EventKind]
    EVENT_KIND_HOLD_LIFTED: _ClassVar[EventKind]
    EVENT_KIND_BALANCE_UPDATED: _ClassVar[EventKind]
    EVENT_KIND_PROMISE_RECORDED: _ClassVar[EventKind]
    EVENT_KIND_IDENTITY_CONFIRMED: _ClassVar[EventKind]
    EVENT_KIND_RESTRICTED: _ClassVar[EventKind]
    EVENT_KIND_ERASED: _ClassVar[EventKind]
    EVENT_KIND_AGREED_ELSEWHERE: _ClassVar[EventKind]
    EVENT_KIND_PREFERENCE_RECORDED: _ClassVar[EventKind]
    EVENT_KIND_AGREEMENT_REPLACED: _ClassVar[EventKind]
    EVENT_KIND_RESUMED: _ClassVar[EventKind]
    EVENT_KIND_ACCOUNT_PLACED: _ClassVar[EventKind]
    EVENT_KIND_ACCOUNT_UPDATED: _ClassVar[EventKind]
    EVENT_KIND_STAGE_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_POSTED: _ClassVar[EventKind]
    EVENT_KIND_RECALLED: _ClassVar[EventKind]
    EVENT_KIND_IDENTITY_REFUSED: _ClassVar[EventKind]
    EVENT_KIND_CONTACT_TIMES_SET: _ClassVar[EventKind]
    EVENT_KIND_DELIVERY_CHANGED: _ClassVar[EventKind]
CHANNEL_UNSPECIFIED: Channel
CHANNEL_SMS: Channel
CHANNEL_EMAIL: Channel
CHANNEL_CHAT: Channel
STATUS_UNSPECIFIED: Status
STATUS_OPEN: Status
STATUS_AGREED: Status
STATUS_NO_DEAL: Status
STATUS_STOPPED: Status
STATUS_HANDED_OFF: Status
STATUS_PAID: Status
PROMISE_UNSPECIFIED: Promise
PROMISE_KEPT: Promise
PROMISE_BROKEN: Promise
PRIVACY_UNSPECIFIED: Privacy
PRIVACY_RESTRICTED: Privacy
PRIVACY_ERASED: Privacy
TURN_STATE_UNSPECIFIED: TurnState
TURN_STATE_PENDING: TurnState
TURN_STATE_REPLIED: TurnState
TURN_STATE_SUPERSEDED: TurnState
WORDING_SOURCE_UNSPECIFIED: WordingSource
WORDING_SOURCE_MODEL: WordingSource
WORDING_SOURCE_TEMPLATE: WordingSource
WORDING_SOURCE_FALLBACK: WordingSource
WORDING_SOURCE_PERSON: WordingSource
DELIVERY_UNSPECIFIED: Delivery
DELIVERY_RELEASED: Delivery
DELIVERY_HELD: Delivery
DELIVERY_SUGGESTED: Delivery
DELIVERY_CANCELLED: Delivery
STAGE_UNSPECIFIED: Stage
STAGE_RULES: Stage
STAGE_EMOTION: Stage
STAGE_STRATEGY: Stage
STAGE_GENERATION: Stage
STAGE_AUDIT: Stage
NOTICE_UNSPECIFIED: Notice
NOTICE_VALIDATION: Notice
NOTICE_REMINDER: Notice
NOTICE_THANKS: Notice
NOTICE_MISSED: Notice
NOTICE_RETURNED: Notice
NOTICE_PAID: Notice
NOTICE_SETTLED: Notice
EVENT_KIND_UNSPECIFIED: EventKind
EVENT_KIND_CREATED: EventKind
EVENT_KIND_MESSAGE_RECEIVED: EventKind
EVENT_KIND_TURN_FINISHED: EventKind
EVENT_KIND_REPLY_RELEASED: EventKind
EVENT_KIND_REPLY_HELD: EventKind
EVENT_KIND_REPLY_SUGGESTED: EventKind
EVENT_KIND_REPLY_CANCELLED: EventKind
EVENT_KIND_AGREED: EventKind
EVENT_KIND_STOPPED: EventKind
EVENT_KIND_HANDED_OFF: EventKind
EVENT_KIND_TAKEN_OVER: EventKind
EVENT_KIND_HANDED_BACK: EventKind
EVENT_KIND_HANDOFF_CLOSED: EventKind
EVENT_KIND_HOLD_PLACED: EventKind
EVENT_KIND_HOLD_LIFTED: EventKind
EVENT_KIND_BALANCE_UPDATED: EventKind
EVENT_KIND_PROMISE_RECORDED: EventKind
EVENT_KIND_IDENTITY_CONFIRMED: EventKind
EVENT_KIND_RESTRICTED: EventKind
EVENT_KIND_ERASED: EventKind
EVENT_KIND_AGREED_ELSEWHERE: EventKind
EVENT_KIND_PREFERENCE_RECORDED: EventKind
EVENT_KIND_AGREEMENT_REPLACED: EventKind
EVENT_KIND_RESUMED: EventKind
EVENT_KIND_ACCOUNT_PLACED: EventKind
EVENT_KIND_ACCOUNT_UPDATED: EventKind
EVENT_KIND_STAGE_CHANGED: EventKind
EVENT_KIND_POSTED: EventKind
EVENT_KIND_RECALLED: EventKind
EVENT_KIND_IDENTITY_REFUSED: EventKind
EVENT_KIND_CONTACT_TIMES_SET: EventKind
EVENT_KIND_DELIVERY_CHANGED: EventKind

class Handoff(_message.Message):
    __slots__ = ("reason", "urgent", "enqueue_time", "person")
    REASON_FIELD_NUMBER: _ClassVar[int]
    URGENT_FIELD_NUMBER: _ClassVar[int]
    ENQUEUE_TIME_FIELD_NUMBER: _ClassVar[int]
    PERSON_FIELD_NUMBER: _ClassVar[int]
    reason: str
    urgent: bool
    enqueue_time: _timestamp_pb2.Timestamp
    person: str
    def __init__(self, reason: _Optional[str] = ..., urgent: bool = ..., enqueue_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., person: _Optional[str] = ...) -> None: ...

class Offer(_message.Message):
    __slots__ = ("id", "terms", "expire_time", "alternative", "person", "options")
    ID_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVE_FIELD_NUMBER: _ClassVar[int]
    PERSON_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    id: str
    terms: _types_pb2.Terms
    expire_time: _timestamp_pb2.Timestamp
    alternative: _types_pb2.Terms
    person: str
    options: _containers.RepeatedCompositeFieldContainer[_types_pb2.Terms]
    def __init__(self, id: _Optional[str] = ..., terms: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., expire_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., alternative: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., person: _Optional[str] = ..., options: _Optional[_Iterable[_Union[_types_pb2.Terms, _Mapping]]] = ...) -> None: ...

class Negotiation(_message.Message):
    __slots__ = ("name", "debtor_id", "account_id", "channel", "address", "time_zone", "identity_confirmed", "account", "mandate", "status", "offer", "agreement", "signals", "tenant", "create_time", "update_time", "other_time_zones", "suggest_only", "handoff", "on_hold", "promise", "privacy", "validation_end_date", "no_validation_period", "replaces", "follow_up_time", "outreach", "use_gateway")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
    IDENTITY_CONFIRMED_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    MANDATE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    OFFER_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    TENANT_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    OTHER_TIME_ZONES_FIELD_NUMBER: _ClassVar[int]
    SUGGEST_ONLY_FIELD_NUMBER: _ClassVar[int]
    HANDOFF_FIELD_NUMBER: _ClassVar[int]
    ON_HOLD_FIELD_NUMBER: _ClassVar[int]
    PROMISE_FIELD_NUMBER: _ClassVar[int]
    PRIVACY_FIELD_NUMBER: _ClassVar[int]
    VALIDATION_END_DATE_FIELD_NUMBER: _ClassVar[int]
    NO_VALIDATION_PERIOD_FIELD_NUMBER: _ClassVar[int]
    REPLACES_FIELD_NUMBER: _ClassVar[int]
    FOLLOW_UP_TIME_FIELD_NUMBER: _ClassVar[int]
    OUTREACH_FIELD_NUMBER: _ClassVar[int]
    USE_GATEWAY_FIELD_NUMBER: _ClassVar[int]
    name: str
    debtor_id: str
    account_id: str
    channel: Channel
    address: str
    time_zone: str
    identity_confirmed: bool
    account: _types_pb2.Account
    mandate: _types_pb2.Mandate
    status: Status
    offer: Offer
    agreement: Offer
    signals: _containers.RepeatedScalarFieldContainer[_types_pb2.Signal]
    tenant: str
    create_time: _timestamp_pb2.Timestamp
    update_time: _timestamp_pb2.Timestamp
    other_time_zones: _containers.RepeatedScalarFieldContainer[str]
    suggest_only: bool
    handoff: Handoff
    on_hold: bool
    promise: Promise
    privacy: Privacy
    validation_end_date: str
    no_validation_period: bool
    replaces: str
    follow_up_time: _timestamp_pb2.Timestamp
    outreach: bool
    use_gateway: bool
    def __init__(self, name: _Optional[str] = ..., debtor_id: _Optional[str] = ..., account_id: _Optional[str] = ..., channel: _Optional[_Union[Channel, str]] = ..., address: _Optional[str] = ..., time_zone: _Optional[str] = ..., identity_confirmed: bool = ..., account: _Optional[_Union[_types_pb2.Account, _Mapping]] = ..., mandate: _Optional[_Union[_types_pb2.Mandate, _Mapping]] = ..., status: _Optional[_Union[Status, str]] = ..., offer: _Optional[_Union[Offer, _Mapping]] = ..., agreement: _Optional[_Union[Offer, _Mapping]] = ..., signals: _Optional[_Iterable[_Union[_types_pb2.Signal, str]]] = ..., tenant: _Optional[str] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., other_time_zones: _Optional[_Iterable[str]] = ..., suggest_only: bool = ..., handoff: _Optional[_Union[Handoff, _Mapping]] = ..., on_hold: bool = ..., promise: _Optional[_Union[Promise, str]] = ..., privacy: _Optional[_Union[Privacy, str]] = ..., validation_end_date: _Optional[str] = ..., no_validation_period: bool = ..., replaces: _Optional[str] = ..., follow_up_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., outreach: bool = ..., use_gateway: bool = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("text", "delivery", "earliest_send_time", "cancel_reason", "sms_segments", "subject")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DELIVERY_FIELD_NUMBER: _ClassVar[int]
    EARLIEST_SEND_TIME_FIELD_NUMBER: _ClassVar[int]
    CANCEL_REASON_FIELD_NUMBER: _ClassVar[int]
    SMS_SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    text: str
    delivery: Delivery
    earliest_send_time: _timestamp_pb2.Timestamp
    cancel_reason: str
    sms_segments: int
    subject: str
    def __init__(self, text: _Optional[str] = ..., delivery: _Optional[_Union[Delivery, str]] = ..., earliest_send_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., cancel_reason: _Optional[str] = ..., sms_segments: _Optional[int] = ..., subject: _Optional[str] = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ("perception", "proposal", "unreadable", "acts", "topics", "quantities", "confidence")
    PERCEPTION_FIELD_NUMBER: _ClassVar[int]
    PROPOSAL_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    QUANTITIES_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    perception: _types_pb2.Perception
    proposal: _types_pb2.Proposal
    unreadable: bool
    acts: _containers.RepeatedScalarFieldContainer[_types_pb2.DialogueAct]
    topics: _containers.RepeatedScalarFieldContainer[_types_pb2.Topic]
    quantities: _containers.RepeatedCompositeFieldContainer[_types_pb2.Quantity]
    confidence: float
    def __init__(self, perception: _Optional[_Union[_types_pb2.Perception, _Mapping]] = ..., proposal: _Optional[_Union[_types_pb2.Proposal, _Mapping]] = ..., unreadable: bool = ..., acts: _Optional[_Iterable[_Union[_types_pb2.DialogueAct, str]]] = ..., topics: _Optional[_Iterable[_Union[_types_pb2.Topic, str]]] = ..., quantities: _Optional[_Iterable[_Union[_types_pb2.Quantity, _Mapping]]] = ..., confidence: _Optional[float] = ...) -> None: ...

class BlockedDraft(_message.Message):
    __slots__ = ("text", "findings")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    text: str
    findings: _containers.RepeatedCompositeFieldContainer[_types_pb2.Finding]
    def __init__(self, text: _Optional[str] = ..., findings: _Optional[_Iterable[_Union[_types_pb2.Finding, _Mapping]]] = ...) -> None: ...

class Candidate(_message.Message):
    __slots__ = ("opening_words", "wording_source", "text")
    OPENING_WORDS_FIELD_NUMBER: _ClassVar[int]
    WORDING_SOURCE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    opening_words: str
    wording_source: WordingSource
    text: str
    def __init__(self, opening_words: _Optional[str] = ..., wording_source: _Optional[_Union[WordingSource, str]] = ..., text: _Optional[str] = ...) -> None: ...

class StageDuration(_message.Message):
    __slots__ = ("stage", "duration")
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    stage: Stage
    duration: _duration_pb2.Duration
    def __init__(self, stage: _Optional[_Union[Stage, str]] = ..., duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Insight(_message.Message):
    __slots__ = ("reading", "decision", "wording_source", "verdict", "blocked_drafts", "stage_durations", "failed_stages", "model_versions", "opening_words", "policy_version", "unsent_text", "person", "override_reason", "candidates", "later_model_words")
    class ModelVersionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    READING_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    WORDING_SOURCE_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_DRAFTS_FIELD_NUMBER: _ClassVar[int]
    STAGE_DURATIONS_FIELD_NUMBER: _ClassVar[int]
    FAILED_STAGES_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSIONS_FIELD_NUMBER: _ClassVar[int]
    OPENING_WORDS_FIELD_NUMBER: _ClassVar[int]
    POLICY_VERSION_FIELD_NUMBER: _ClassVar[int]
    UNSENT_TEXT_FIELD_NUMBER: _ClassVar[int]
    PERSON_FIELD_NUMBER: _ClassVar[int]
    OVERRIDE_REASON_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    LATER_MODEL_WORDS_FIELD_NUMBER: _ClassVar[int]
    reading: Reading
    decision: _types_pb2.Decision
    wording_source: WordingSource
    verdict: _types_pb2.Verdict
    blocked_drafts: _containers.RepeatedCompositeFieldContainer[BlockedDraft]
    stage_durations: _containers.RepeatedCompositeFieldContainer[StageDuration]
    failed_stages: _containers.RepeatedScalarFieldContainer[Stage]
    model_versions: _containers.ScalarMap[str, str]
    opening_words: str
    policy_version: str
    unsent_text: str
    person: str
    override_reason: str
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    later_model_words: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, reading: _Optional[_Union[Reading, _Mapping]] = ..., decision: _Optional[_Union[_types_pb2.Decision, _Mapping]] = ..., wording_source: _Optional[_Union[WordingSource, str]] = ..., verdict: _Optional[_Union[_types_pb2.Verdict, str]] = ..., blocked_drafts: _Optional[_Iterable[_Union[BlockedDraft, _Mapping]]] = ..., stage_durations: _Optional[_Iterable[_Union[StageDuration, _Mapping]]] = ..., failed_stages: _Optional[_Iterable[_Union[Stage, str]]] = ..., model_versions: _Optional[_Mapping[str, str]] = ..., opening_words: _Optional[str] = ..., policy_version: _Optional[str] = ..., unsent_text: _Optional[str] = ..., person: _Optional[str] = ..., override_reason: _Optional[str] = ..., candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., later_model_words: _Optional[_Iterable[str]] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ("name", "state", "debtor_text", "reply", "status", "offer", "insight", "create_time", "notice")
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_TEXT_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    OFFER_FIELD_NUMBER: _ClassVar[int]
    INSIGHT_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    name: str
    state: TurnState
    debtor_text: str
    reply: Reply
    status: Status
    offer: Offer
    insight: Insight
    create_time: _timestamp_pb2.Timestamp
    notice: Notice
    def __init__(self, name: _Optional[str] = ..., state: _Optional[_Union[TurnState, str]] = ..., debtor_text: _Optional[str] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ..., status: _Optional[_Union[Status, str]] = ..., offer: _Optional[_Union[Offer, _Mapping]] = ..., insight: _Optional[_Union[Insight, _Mapping]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., notice: _Optional[_Union[Notice, str]] = ...) -> None: ...

class CreateNegotiationRequest(_message.Message):
    __slots__ = ("negotiation", "idempotency_key")
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    negotiation: Negotiation
    idempotency_key: str
    def __init__(self, negotiation: _Optional[_Union[Negotiation, _Mapping]] = ..., idempotency_key: _Optional[str] = ...) -> None: ...

class CreateNegotiationResponse(_message.Message):
    __slots__ = ("negotiation", "turn")
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    negotiation: Negotiation
    turn: Turn
    def __init__(self, negotiation: _Optional[_Union[Negotiation, _Mapping]] = ..., turn: _Optional[_Union[Turn, _Mapping]] = ...) -> None: ...

class SendMessageRequest(_message.Message):
    __slots__ = ("name", "text", "idempotency_key", "offer_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    OFFER_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    text: str
    idempotency_key: str
    offer_id: str
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., idempotency_key: _Optional[str] = ..., offer_id: _Optional[str] = ...) -> None: ...

class SendMessageResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: Turn
    def __init__(self, turn: _Optional[_Union[Turn, _Mapping]] = ...) -> None: ...

class ConfirmIdentityRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ConfirmIdentityResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: Turn
    def __init__(self, turn: _Optional[_Union[Turn, _Mapping]] = ...) -> None: ...

class FollowUpRequest(_message.Message):
    __slots__ = ("name", "idempotency_key")
    NAME_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    name: str
    idempotency_key: str
    def __init__(self, name: _Optional[str] = ..., idempotency_key: _Optional[str] = ...) -> None: ...

class FollowUpResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: Turn
    def __init__(self, turn: _Optional[_Union[Turn, _Mapping]] = ...) -> None: ...

class ClaimReplyRequest(_message.Message):
    __slots__ = ("name", "idempotency_key")
    NAME_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    name: str
    idempotency_key: str
    def __init__(self, name: _Optional[str] = ..., idempotency_key: _Optional[str] = ...) -> None: ...

class ClaimReplyResponse(_message.Message):
    __slots__ = ("reply",)
    REPLY_FIELD_NUMBER: _ClassVar[int]
    reply: Reply
    def __init__(self, reply: _Optional[_Union[Reply, _Mapping]] = ...) -> None: ...

class ListDueRepliesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class DueReply(_message.Message):
    __slots__ = ("turn", "negotiation", "channel", "address", "account_id", "reply")
    TURN_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    turn: str
    negotiation: str
    channel: Channel
    address: str
    account_id: str
    reply: Reply
    def __init__(self, turn: _Optional[str] = ..., negotiation: _Optional[str] = ..., channel: _Optional[_Union[Channel, str]] = ..., address: _Optional[str] = ..., account_id: _Optional[str] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ...) -> None: ...

class ListDueRepliesResponse(_message.Message):
    __slots__ = ("replies", "next_page_token")
    REPLIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    replies: _containers.RepeatedCompositeFieldContainer[DueReply]
    next_page_token: str
    def __init__(self, replies: _Optional[_Iterable[_Union[DueReply, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class UpdateBalanceRequest(_message.Message):
    __slots__ = ("account_id", "balance")
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    account_id: str
    balance: _types_pb2.Money
    def __init__(self, account_id: _Optional[str] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ...) -> None: ...

class UpdateBalanceResponse(_message.Message):
    __slots__ = ("negotiations",)
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    negotiations: _containers.RepeatedCompositeFieldContainer[Negotiation]
    def __init__(self, negotiations: _Optional[_Iterable[_Union[Negotiation, _Mapping]]] = ...) -> None: ...

class RecordPromiseRequest(_message.Message):
    __slots__ = ("name", "promise")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PROMISE_FIELD_NUMBER: _ClassVar[int]
    name: str
    promise: Promise
    def __init__(self, name: _Optional[str] = ..., promise: _Optional[_Union[Promise, str]] = ...) -> None: ...

class RecordPromiseResponse(_message.Message):
    __slots__ = ("negotiation",)
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    negotiation: Negotiation
    def __init__(self, negotiation: _Optional[_Union[Negotiation, _Mapping]] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ("sequence", "kind", "event_time", "negotiation", "turn", "hold", "status", "urgent", "account")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    EVENT_TIME_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    HOLD_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    URGENT_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    kind: EventKind
    event_time: _timestamp_pb2.Timestamp
    negotiation: str
    turn: str
    hold: str
    status: Status
    urgent: bool
    account: str
    def __init__(self, sequence: _Optional[int] = ..., kind: _Optional[_Union[EventKind, str]] = ..., event_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., negotiation: _Optional[str] = ..., turn: _Optional[str] = ..., hold: _Optional[str] = ..., status: _Optional[_Union[Status, str]] = ..., urgent: bool = ..., account: _Optional[str] = ...) -> None: ...

class WatchEventsRequest(_message.Message):
    __slots__ = ("after_sequence", "until_current")
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_CURRENT_FIELD_NUMBER: _ClassVar[int]
    after_sequence: int
    until_current: bool
    def __init__(self, after_sequence: _Optional[int] = ..., until_current: bool = ...) -> None: ...

class WatchEventsResponse(_message.Message):
    __slots__ = ("event",)
    EVENT_FIELD_NUMBER: _ClassVar[int]
    event: Event
    def __init__(self, event: _Optional[_Union[Event, _Mapping]] = ...) -> None: ...

class RecordStopRequest(_message.Message):
    __slots__ = ("stop", "debtor_id", "account_id", "address")
    STOP_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    stop: _types_pb2.Signal
    debtor_id: str
    account_id: str
    address: str
    def __init__(self, stop: _Optional[_Union[_types_pb2.Signal, str]] = ..., debtor_id: _Optional[str] = ..., account_id: _Optional[str] = ..., address: _Optional[str] = ...) -> None: ...

class RecordStopResponse(_message.Message):
    __slots__ = ("negotiations",)
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    negotiations: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, negotiations: _Optional[_Iterable[str]] = ...) -> None: ...

class GetNegotiationRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class GetNegotiationResponse(_message.Message):
    __slots__ = ("negotiation",)
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    negotiation: Negotiation
    def __init__(self, negotiation: _Optional[_Union[Negotiation, _Mapping]] = ...) -> None: ...

class ListNegotiationsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "status", "debtor_id", "account_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    status: Status
    debtor_id: str
    account_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., status: _Optional[_Union[Status, str]] = ..., debtor_id: _Optional[str] = ..., account_id: _Optional[str] = ...) -> None: ...

class ListNegotiationsResponse(_message.Message):
    __slots__ = ("negotiations", "next_page_token")
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    negotiations: _containers.RepeatedCompositeFieldContainer[Negotiation]
    next_page_token: str
    def __init__(self, negotiations: _Optional[_Iterable[_Union[Negotiation, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetTurnRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class GetTurnResponse(_message.Message):
    __slots__ = ("turn",)
    TURN_FIELD_NUMBER: _ClassVar[int]
    turn: Turn
    def __init__(self, turn: _Optional[_Union[Turn, _Mapping]] = ...) -> None: ...

class ListTurnsRequest(_message.Message):
    __slots__ = ("parent", "page_size", "page_token")
    PARENT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    parent: str
    page_size: int
    page_token: str
    def __init__(self, parent: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTurnsResponse(_message.Message):
    __slots__ = ("turns", "next_page_token")
    TURNS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    next_page_token: str
    def __init__(self, turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ReadMessageRequest(_message.Message):
    __slots__ = ("text", "today", "balance", "last_offer_days", "earlier_texts")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TODAY_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    LAST_OFFER_DAYS_FIELD_NUMBER: _ClassVar[int]
    EARLIER_TEXTS_FIELD_NUMBER: _ClassVar[int]
    text: str
    today: str
    balance: _types_pb2.Money
    last_offer_days: int
    earlier_texts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, text: _Optional[str] = ..., today: _Optional[str] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., last_offer_days: _Optional[int] = ..., earlier_texts: _Optional[_Iterable[str]] = ...) -> None: ...

class ReadMessageResponse(_message.Message):
    __slots__ = ("reading",)
    READING_FIELD_NUMBER: _ClassVar[int]
    reading: Reading
    def __init__(self, reading: _Optional[_Union[Reading, _Mapping]] = ...) -> None: ...

class AuditMessageRequest(_message.Message):
    __slots__ = ("text", "terms")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    text: str
    terms: _types_pb2.Terms
    def __init__(self, text: _Optional[str] = ..., terms: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ...) -> None: ...

class AuditMessageResponse(_message.Message):
    __slots__ = ("verdict", "findings")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    verdict: _types_pb2.Verdict
    findings: _containers.RepeatedCompositeFieldContainer[_types_pb2.Finding]
    def __init__(self, verdict: _Optional[_Union[_types_pb2.Verdict, str]] = ..., findings: _Optional[_Iterable[_Union[_types_pb2.Finding, _Mapping]]] = ...) -> None: ...

class AuditTranscriptRequest(_message.Message):
    __slots__ = ("dialogue",)
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    def __init__(self, dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ...) -> None: ...

class AuditTranscriptResponse(_message.Message):
    __slots__ = ("score",)
    SCORE_FIELD_NUMBER: _ClassVar[int]
    score: _types_pb2.TranscriptScore
    def __init__(self, score: _Optional[_Union[_types_pb2.TranscriptScore, _Mapping]] = ...) -> None: ...
