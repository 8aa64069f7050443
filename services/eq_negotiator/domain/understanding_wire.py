"""The reader's setting and understanding, to and from protobuf messages."""

from eq_negotiator.domain.labels import DialogueAct, QuantityRole, Topic
from eq_negotiator.domain.terms import Period
from eq_negotiator.domain.understanding import Asked, Mention, Setting, Shape, Understanding
from eq_negotiator.domain.wire import number, read_label
from eq_negotiator.v1 import emotion_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def read_setting(setting: pb.Setting) -> Setting:
    return Setting(
        read_label(Asked, setting.asked or pb.ASKED_NOTHING, "setting.asked"),
        read_label(Shape, setting.offered or pb.SHAPE_NONE, "setting.offered"),
        read_label(Shape, setting.proposed or pb.SHAPE_NONE, "setting.proposed"),
    )


def write_setting(setting: Setting) -> pb.Setting:
    return pb.Setting(**{name: number(label) for name, label in vars(setting).items()})


def read_understanding(message: pb.Understanding) -> Understanding:
    return Understanding(
        {read_label(DialogueAct, each.act): each.score for each in message.acts},
        {read_label(Topic, each.topic): each.score for each in message.topics},
        tuple(
            Mention(each.words, read_label(QuantityRole, each.role), each.confidence)
            for each in message.quantities
        ),
        {
            read_label(Period, each.every) if each.every else None: each.score
            for each in message.frequencies
        },
        read_label(Shape, message.shape or pb.SHAPE_NONE),
    )


def write_understanding(understanding: Understanding) -> pb.Understanding:
    return pb.Understanding(
        acts=[
            pb.ActScore(act=number(act), score=score) for act, score in understanding.acts.items()
        ],
        topics=[
            pb.TopicScore(topic=number(topic), score=score)
            for topic, score in understanding.topics.items()
        ],
        quantities=[write_mention(each) for each in understanding.mentions],
        frequencies=[
            pb.FrequencyScore(every=every and number(every), score=score)
            for every, score in understanding.frequencies.items()
        ],
        shape=number(understanding.shape),
    )


def write_mention(mention: Mention) -> types.Quantity:
    return types.Quantity(
        words=mention.words, role=number(mention.role), confidence=mention.confidence
    )
