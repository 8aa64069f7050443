"""What a simulated debtor has decided to say, before it is put into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.labels import Emotion, Tactic


class Step(StrEnum):
    # These name a number of days.
    ASK = auto()
    CONCEDE = auto()
    INSIST = auto()
    BACKTRACK = auto()
    RESTATE = auto()
    ACCEPT = auto()
    # These name none.
    REJECT = auto()
    QUESTION = auto()
    STALL = auto()
    DENY = auto()


@dataclass(frozen=True)
class Intent:
    step: Step
    days: int | None = None
    emotion: Emotion = Emotion.NEUTRAL
    tactic: Tactic = Tactic.NONE
