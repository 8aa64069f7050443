from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Author(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUTHOR_UNSPECIFIED: _ClassVar[Author]
    AUTHOR_MODEL: _ClassVar[Author]
    AUTHOR_TEMPLATE: _ClassVar[Author]
    AUTHOR_PERSON: _ClassVar[Author]
    AUTHOR_POLICY: _ClassVar[Author]
AUTHOR_UNSPECIFIED: Author
AUTHOR_MODEL: Author
AUTHOR_TEMPLATE: Author
AUTHOR_PERSON: Author
AUTHOR_POLICY: Author

class Passage(_message.Message):
    __slots__ = ("author", "text")
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    author: Author
    text: str
    def __init__(self, author: _Optional[_Union[Author, str]] = ..., text: _Optional[str] = ...) -> None: ...

class ReviewRequest(_message.Message):
    __slots__ = ("passages", "account", "terms", "dialogue", "alternative", "options", "move")
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    passages: _containers.RepeatedCompositeFieldContainer[Passage]
    account: _types_pb2.Account
    terms: _types_pb2.Terms
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    alternative: _types_pb2.Terms
    options: _containers.RepeatedCompositeFieldContainer[_types_pb2.Terms]
    move: _types_pb2.Move
    def __init__(self, passages: _Optional[_Iterable[_Union[Passage, _Mapping]]] = ..., account: _Optional[_Union[_types_pb2.Account, _Mapping]] = ..., terms: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ..., alternative: _Optional[_Union[_types_pb2.Terms, _Mapping]] = ..., options: _Optional[_Iterable[_Union[_types_pb2.Terms, _Mapping]]] = ..., move: _Optional[_Union[_types_pb2.Move, str]] = ...) -> None: ...

class ReviewResponse(_message.Message):
    __slots__ = ("verdict", "findings", "model_version")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    verdict: _types_pb2.Verdict
    findings: _containers.RepeatedCompositeFieldContainer[_types_pb2.Finding]
    model_version: str
    def __init__(self, verdict: _Optional[_Union[_types_pb2.Verdict, str]] = ..., findings: _Optional[_Iterable[_Union[_types_pb2.Finding, _Mapping]]] = ..., model_version: _Optional[str] = ...) -> None: ...

class ScoreTranscriptRequest(_message.Message):
    __slots__ = ("dialogue",)
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    def __init__(self, dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ...) -> None: ...

class ScoreTranscriptResponse(_message.Message):
    __slots__ = ("score",)
    SCORE_FIELD_NUMBER: _ClassVar[int]
    score: _types_pb2.TranscriptScore
    def __init__(self, score: _Optional[_Union[_types_pb2.TranscriptScore, _Mapping]] = ...) -> None: ...
