"""What the reader is told of a conversation, and what it makes of a message."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from eq_negotiator.domain.labels import DialogueAct, QuantityRole, Topic
from eq_negotiator.domain.terms import Period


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

    def does(self, *acts: DialogueAct, at_least: float = 0.5) -> bool:
        return any(self.acts.get(act, 0) >= at_least for act in acts)
