"""What a message shows about its writer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from eq_negotiator.domain.labels import Emotion, Signal, Tactic


@dataclass(frozen=True)
class Signals:
    certain: frozenset[Signal] = frozenset()
    uncertain: frozenset[Signal] = frozenset()

    def __or__(self, other: "Signals") -> "Signals":
        """Either reader can raise a signal."""
        certain = self.certain | other.certain
        return Signals(certain, (self.uncertain | other.uncertain) - certain)


@dataclass(frozen=True)
class Perception:
    emotion: Emotion = Emotion.NEUTRAL
    # Every emotion judged present, strongest first.
    emotions: tuple[Emotion, ...] = (Emotion.NEUTRAL,)
    # The probability that each is present; a message can show several.
    scores: Mapping[Emotion, float] = field(default_factory=dict)
    tactic: Tactic = Tactic.NONE
    signals: Signals = Signals()
    # Signals that the model is all but sure are absent.
    unlikely: frozenset[Signal] = frozenset()
    # The model's probability of each stop.
    stop_scores: Mapping[Signal, float] = field(default_factory=dict)
