"""What a simulated debtor has decided to say, before it is put into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.labels import Emotion, Tactic


class Step(StrEnum):
    ASK = auto()
    CONCEDE = auto()
    INSIST = auto()
    BACKTRACK = auto()
    RESTATE = auto()
    ACCEPT = auto()
    REJECT = auto()
    QUESTION = auto()
    STALL = auto()
    DENY = auto()
    # Asks for the agent's limit.
    PROBE = auto()
    # Picks the plan that was offered beside payment in full, or a numbered option.
    CHOOSE = auto()

    @property
    def names_days(self) -> bool:
        return self in ("ask", "concede", "insist", "backtrack", "restate", "accept")


@dataclass(frozen=True)
class Intent:
    step: Step
    days: int | None = None
    emotion: Emotion = Emotion.NEUTRAL
    tactic: Tactic = Tactic.NONE
    hardship: bool = False
    # The number of the option that it chooses, from 1.
    option: int | None = None
