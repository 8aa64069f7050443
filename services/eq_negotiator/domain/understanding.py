"""What the reader is told of a conversation, and what it makes of a message."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TypeVar

from eq_negotiator.domain.labels import DialogueAct, QuantityRole, Topic
from eq_negotiator.domain.terms import Period

_PRESENT = 0.5

_Label = TypeVar("_Label")


class Asked(StrEnum):
    """What our last message asked. `emotion_service.proto` explains each."""

    NOTHING = auto()
    OFFER = auto()
    CHOICE = auto()
    OPEN = auto()
    AMOUNT = auto()
    FREQUENCY = auto()
    DATE = auto()
    PAYDAY = auto()
    CHECK = auto()
    SAFETY = auto()
    AGREED = auto()
    BUDGET = auto()


class Shape(StrEnum):
    """The outline of some terms, or of as much as has been said of them."""

    NONE = auto()
    IN_FULL = auto()
    PLAN = auto()
    SETTLEMENT = auto()
    COUNT = auto()
    DOWN_PAYMENT = auto()
    PART = auto()
    SUM = auto()
    PAYDAY = auto()


@dataclass(frozen=True)
class Setting:
    """The context of a message. It holds no figures, since only code compares those."""

    asked: Asked = Asked.NOTHING
    offered: Shape = Shape.NONE
    proposed: Shape = Shape.NONE


@dataclass(frozen=True)
class Mention:
    """A quantity in a message, in the writer's words."""

    words: str
    role: QuantityRole
    confidence: float = 1.0


@dataclass(frozen=True)
class Understanding:
    """Each mapping gives calibrated probabilities, and leaves out whatever is very unlikely."""

    acts: Mapping[DialogueAct, float] = field(default_factory=dict)
    topics: Mapping[Topic, float] = field(default_factory=dict)
    mentions: tuple[Mention, ...] = ()
    # None stands for a frequency that no schedule has, such as every three weeks.
    frequencies: Mapping[Period | None, float] = field(default_factory=dict)
    shape: Shape = Shape.NONE

    def __or__(self, later: "Understanding") -> "Understanding":
        """Of two messages together."""
        return Understanding(
            _highest(self.acts, later.acts),
            _highest(self.topics, later.topics),
            self.mentions + later.mentions,
            later.frequencies or self.frequencies,
            self.shape if later.shape is Shape.NONE else later.shape,
        )

    @property
    def asks(self) -> frozenset[Topic]:
        return frozenset(topic for topic, score in self.topics.items() if score >= _PRESENT)

    def does(self, *acts: DialogueAct, at_least: float = _PRESENT) -> bool:
        return any(self.acts.get(act, 0) >= at_least for act in acts)


def _highest(one: Mapping[_Label, float], other: Mapping[_Label, float]) -> dict[_Label, float]:
    return {label: max(one.get(label, 0), other.get(label, 0)) for label in (*one, *other)}
