from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RecognitionMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RECOGNITION_METHOD_UNSPECIFIED: _ClassVar[RecognitionMethod]
    RECOGNITION_METHOD_ENCODER: _ClassVar[RecognitionMethod]
    RECOGNITION_METHOD_IN_CONTEXT: _ClassVar[RecognitionMethod]
RECOGNITION_METHOD_UNSPECIFIED: RecognitionMethod
RECOGNITION_METHOD_ENCODER: RecognitionMethod
RECOGNITION_METHOD_IN_CONTEXT: RecognitionMethod

class RecognizeRequest(_message.Message):
    __slots__ = ("text", "dialogue")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    text: str
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    def __init__(self, text: _Optional[str] = ..., dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ...) -> None: ...

class RecognizeResponse(_message.Message):
    __slots__ = ("perception", "method", "model_version", "partly_read")
    PERCEPTION_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    PARTLY_READ_FIELD_NUMBER: _ClassVar[int]
    perception: _types_pb2.Perception
    method: RecognitionMethod
    model_version: str
    partly_read: bool
    def __init__(self, perception: _Optional[_Union[_types_pb2.Perception, _Mapping]] = ..., method: _Optional[_Union[RecognitionMethod, str]] = ..., model_version: _Optional[str] = ..., partly_read: bool = ...) -> None: ...
