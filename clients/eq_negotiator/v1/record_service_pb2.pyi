from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PreferenceSource(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PREFERENCE_SOURCE_UNSPECIFIED: _ClassVar[PreferenceSource]
    PREFERENCE_SOURCE_CHOICE: _ClassVar[PreferenceSource]
    PREFERENCE_SOURCE_EDIT: _ClassVar[PreferenceSource]
PREFERENCE_SOURCE_UNSPECIFIED: PreferenceSource
PREFERENCE_SOURCE_CHOICE: PreferenceSource
PREFERENCE_SOURCE_EDIT: PreferenceSource

class Entry(_message.Message):
    __slots__ = ("sequence", "chain", "position", "kind", "time", "content", "salt", "commitment", "chain_hash", "tenant_hash")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    SALT_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    CHAIN_HASH_FIELD_NUMBER: _ClassVar[int]
    TENANT_HASH_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    chain: str
    position: int
    kind: str
    time: str
    content: str
    salt: str
    commitment: str
    chain_hash: str
    tenant_hash: str
    def __init__(self, sequence: _Optional[int] = ..., chain: _Optional[str] = ..., position: _Optional[int] = ..., kind: _Optional[str] = ..., time: _Optional[str] = ..., content: _Optional[str] = ..., salt: _Optional[str] = ..., commitment: _Optional[str] = ..., chain_hash: _Optional[str] = ..., tenant_hash: _Optional[str] = ...) -> None: ...

class Checkpoint(_message.Message):
    __slots__ = ("tenant", "sequence", "tenant_hash")
    TENANT_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TENANT_HASH_FIELD_NUMBER: _ClassVar[int]
    tenant: str
    sequence: int
    tenant_hash: str
    def __init__(self, tenant: _Optional[str] = ..., sequence: _Optional[int] = ..., tenant_hash: _Optional[str] = ...) -> None: ...

class Preference(_message.Message):
    __slots__ = ("turn", "negotiation", "dialogue", "chosen", "rejected", "source", "move", "tone", "creditor_name", "description", "create_time")
    TURN_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TONE_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    turn: str
    negotiation: str
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    chosen: str
    rejected: str
    source: PreferenceSource
    move: _types_pb2.Move
    tone: _types_pb2.Tone
    creditor_name: str
    description: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, turn: _Optional[str] = ..., negotiation: _Optional[str] = ..., dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ..., chosen: _Optional[str] = ..., rejected: _Optional[str] = ..., source: _Optional[_Union[PreferenceSource, str]] = ..., move: _Optional[_Union[_types_pb2.Move, str]] = ..., tone: _Optional[_Union[_types_pb2.Tone, str]] = ..., creditor_name: _Optional[str] = ..., description: _Optional[str] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListEntriesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "negotiation", "debtor_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATION_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    negotiation: str
    debtor_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., negotiation: _Optional[str] = ..., debtor_id: _Optional[str] = ...) -> None: ...

class ListEntriesResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[Entry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[Entry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetCheckpointRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetCheckpointResponse(_message.Message):
    __slots__ = ("checkpoint",)
    CHECKPOINT_FIELD_NUMBER: _ClassVar[int]
    checkpoint: Checkpoint
    def __init__(self, checkpoint: _Optional[_Union[Checkpoint, _Mapping]] = ...) -> None: ...

class ListPreferencesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPreferencesResponse(_message.Message):
    __slots__ = ("preferences", "next_page_token")
    PREFERENCES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    preferences: _containers.RepeatedCompositeFieldContainer[Preference]
    next_page_token: str
    def __init__(self, preferences: _Optional[_Iterable[_Union[Preference, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class EraseDebtorRequest(_message.Message):
    __slots__ = ("debtor_id",)
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    debtor_id: str
    def __init__(self, debtor_id: _Optional[str] = ...) -> None: ...

class EraseDebtorResponse(_message.Message):
    __slots__ = ("erased_negotiations", "restricted_negotiations", "erase_time", "erased_accounts", "restricted_accounts")
    ERASED_NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    RESTRICTED_NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    ERASE_TIME_FIELD_NUMBER: _ClassVar[int]
    ERASED_ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    RESTRICTED_ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    erased_negotiations: _containers.RepeatedScalarFieldContainer[str]
    restricted_negotiations: _containers.RepeatedScalarFieldContainer[str]
    erase_time: _timestamp_pb2.Timestamp
    erased_accounts: _containers.RepeatedScalarFieldContainer[str]
    restricted_accounts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, erased_negotiations: _Optional[_Iterable[str]] = ..., restricted_negotiations: _Optional[_Iterable[str]] = ..., erase_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., erased_accounts: _Optional[_Iterable[str]] = ..., restricted_accounts: _Optional[_Iterable[str]] = ...) -> None: ...
