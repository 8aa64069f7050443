from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Asked(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ASKED_UNSPECIFIED: _ClassVar[Asked]
    ASKED_NOTHING: _ClassVar[Asked]
    ASKED_OFFER: _ClassVar[Asked]
    ASKED_CHOICE: _ClassVar[Asked]
    ASKED_OPEN: _ClassVar[Asked]
    ASKED_AMOUNT: _ClassVar[Asked]
    ASKED_FREQUENCY: _ClassVar[Asked]
    ASKED_DATE: _ClassVar[Asked]
    ASKED_PAYDAY: _ClassVar[Asked]
    ASKED_CHECK: _ClassVar[Asked]
    ASKED_SAFETY: _ClassVar[Asked]
    ASKED_AGREED: _ClassVar[Asked]
    ASKED_BUDGET: _ClassVar[Asked]

class Shape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SHAPE_UNSPECIFIED: _ClassVar[Shape]
    SHAPE_NONE: _ClassVar[Shape]
    SHAPE_IN_FULL: _ClassVar[Shape]
    SHAPE_PLAN: _ClassVar[Shape]
    SHAPE_SETTLEMENT: _ClassVar[Shape]
    SHAPE_COUNT: _ClassVar[Shape]
    SHAPE_DOWN_PAYMENT: _ClassVar[Shape]
    SHAPE_PART: _ClassVar[Shape]
    SHAPE_SUM: _ClassVar[Shape]
    SHAPE_PAYDAY: _ClassVar[Shape]

class RecognitionMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RECOGNITION_METHOD_UNSPECIFIED: _ClassVar[RecognitionMethod]
    RECOGNITION_METHOD_ENCODER: _ClassVar[RecognitionMethod]
    RECOGNITION_METHOD_IN_CONTEXT: _ClassVar[RecognitionMethod]
ASKED_UNSPECIFIED: Asked
ASKED_NOTHING: Asked
ASKED_OFFER: Asked
ASKED_CHOICE: Asked
ASKED_OPEN: Asked
ASKED_AMOUNT: Asked
ASKED_FREQUENCY: Asked
ASKED_DATE: Asked
ASKED_PAYDAY: Asked
ASKED_CHECK: Asked
ASKED_SAFETY: Asked
ASKED_AGREED: Asked
ASKED_BUDGET: Asked
SHAPE_UNSPECIFIED: Shape
SHAPE_NONE: Shape
SHAPE_IN_FULL: Shape
SHAPE_PLAN: Shape
SHAPE_SETTLEMENT: Shape
SHAPE_COUNT: Shape
SHAPE_DOWN_PAYMENT: Shape
SHAPE_PART: Shape
SHAPE_SUM: Shape
SHAPE_PAYDAY: Shape
RECOGNITION_METHOD_UNSPECIFIED: RecognitionMethod
RECOGNITION_METHOD_ENCODER: RecognitionMethod
RECOGNITION_METHOD_IN_CONTEXT: RecognitionMethod

class RecognizeRequest(_message.Message):
    __slots__ = ("text", "dialogue", "setting")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DIALOGUE_FIELD_NUMBER: _ClassVar[int]
    SETTING_FIELD_NUMBER: _ClassVar[int]
    text: str
    dialogue: _containers.RepeatedCompositeFieldContainer[_types_pb2.Utterance]
    setting: Setting
    def __init__(self, text: _Optional[str] = ..., dialogue: _Optional[_Iterable[_Union[_types_pb2.Utterance, _Mapping]]] = ..., setting: _Optional[_Union[Setting, _Mapping]] = ...) -> None: ...

class Setting(_message.Message):
    __slots__ = ("asked", "offered", "proposed")
    ASKED_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    PROPOSED_FIELD_NUMBER: _ClassVar[int]
    asked: Asked
    offered: Shape
    proposed: Shape
    def __init__(self, asked: _Optional[_Union[Asked, str]] = ..., offered: _Optional[_Union[Shape, str]] = ..., proposed: _Optional[_Union[Shape, str]] = ...) -> None: ...

class ActScore(_message.Message):
    __slots__ = ("act", "score")
    ACT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    act: _types_pb2.DialogueAct
    score: float
    def __init__(self, act: _Optional[_Union[_types_pb2.DialogueAct, str]] = ..., score: _Optional[float] = ...) -> None: ...

class TopicScore(_message.Message):
    __slots__ = ("topic", "score")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    topic: _types_pb2.Topic
    score: float
    def __init__(self, topic: _Optional[_Union[_types_pb2.Topic, str]] = ..., score: _Optional[float] = ...) -> None: ...

class FrequencyScore(_message.Message):
    __slots__ = ("every", "score")
    EVERY_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    every: _types_pb2.Period
    score: float
    def __init__(self, every: _Optional[_Union[_types_pb2.Period, str]] = ..., score: _Optional[float] = ...) -> None: ...

class Understanding(_message.Message):
    __slots__ = ("acts", "topics", "quantities", "frequencies", "shape")
    ACTS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    QUANTITIES_FIELD_NUMBER: _ClassVar[int]
    FREQUENCIES_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    acts: _containers.RepeatedCompositeFieldContainer[ActScore]
    topics: _containers.RepeatedCompositeFieldContainer[TopicScore]
    quantities: _containers.RepeatedCompositeFieldContainer[_types_pb2.Quantity]
    frequencies: _containers.RepeatedCompositeFieldContainer[FrequencyScore]
    shape: Shape
    def __init__(self, acts: _Optional[_Iterable[_Union[ActScore, _Mapping]]] = ..., topics: _Optional[_Iterable[_Union[TopicScore, _Mapping]]] = ..., quantities: _Optional[_Iterable[_Union[_types_pb2.Quantity, _Mapping]]] = ..., frequencies: _Optional[_Iterable[_Union[FrequencyScore, _Mapping]]] = ..., shape: _Optional[_Union[Shape, str]] = ...) -> None: ...

class RecognizeResponse(_message.Message):
    __slots__ = ("perception", "method", "model_version", "partly_read", "understanding")
    PERCEPTION_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    PARTLY_READ_FIELD_NUMBER: _ClassVar[int]
    UNDERSTANDING_FIELD_NUMBER: _ClassVar[int]
    perception: _types_pb2.Perception
    method: RecognitionMethod
    model_version: str
    partly_read: bool
    understanding: Understanding
    def __init__(self, perception: _Optional[_Union[_types_pb2.Perception, _Mapping]] = ..., method: _Optional[_Union[RecognitionMethod, str]] = ..., model_version: _Optional[str] = ..., partly_read: bool = ..., understanding: _Optional[_Union[Understanding, _Mapping]] = ...) -> None: ...
