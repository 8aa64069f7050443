"""Turns the encoder's scores into what a message shows, and what it says."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from eq_negotiator.domain.labels import STOP_SIGNALS, Emotion, Signal, Tactic
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.understanding import Mention, Shape, Understanding
from eq_negotiator.emotion.labels import ACTS, FREQUENCIES, PERCEIVED, SHAPES, TACTICS, TOPICS

_UNLIKELY = 0.05

_Meaning = TypeVar("_Meaning")


def understand(scores: Mapping[str, float], mentions: Sequence[Mention]) -> Understanding:
    def possible(labels: Mapping[str, _Meaning]) -> dict[_Meaning, float]:
        return {each: scores[name] for name, each in labels.items() if scores[name] >= _UNLIKELY}

    likeliest = max(SHAPES, key=scores.__getitem__)
    shape = SHAPES[likeliest] if scores[likeliest] >= 0.5 else Shape.NONE
    return Understanding(
        possible(ACTS), possible(TOPICS), tuple(mentions), possible(FREQUENCIES), shape
    )


def perceive(
    scores: Mapping[str, float],
    thresholds: Mapping[str, float],
    uncertain_thresholds: Mapping[str, float],
) -> Perception:
    if not any(scores.values()):
        return Perception(scores={each: float(each is Emotion.NEUTRAL) for each in Emotion})

    present = {label for label in PERCEIVED if scores[label] >= thresholds[label]}
    ranked = sorted(Emotion, key=scores.__getitem__, reverse=True)
    emotions = tuple(emotion for emotion in ranked if emotion in present) or (ranked[0],)
    tactics = [tactic for tactic in TACTICS if tactic in present]
    certain = frozenset(signal for signal in Signal if signal in present)
    possible = frozenset(
        signal
        for signal in Signal
        if scores[signal] >= uncertain_thresholds.get(signal, thresholds[signal])
    )
    return Perception(
        emotion=emotions[0],
        emotions=emotions,
        scores={emotion: scores[emotion] for emotion in Emotion},
        tactic=max(tactics, key=scores.__getitem__, default=Tactic.NONE),
        signals=Signals(certain, possible - certain),
        unlikely=frozenset(signal for signal in Signal if scores[signal] < _UNLIKELY),
        stop_scores={
            signal: round(scores[signal], 5) for signal in Signal if signal in STOP_SIGNALS
        },
    )
