"""Reads feeling, tactic and protected circumstances with the fine-tuned encoder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion, Signal, Tactic
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.emotion.excerpts import Excerpt, excerpt
from eq_negotiator.inference.classifier import TextClassifier

TACTICS = tuple(tactic for tactic in Tactic if tactic is not Tactic.NONE)
LABELS = (*Emotion, *TACTICS, *Signal)

WEIGHTS = Path(__file__).parent / "weights"
_UNLIKELY = 0.05


class EncoderReader:
    def __init__(self, folder: Path | None = None) -> None:
        """Loads the shipped model, or the one in `folder`."""
        self._model = TextClassifier.load(folder or WEIGHTS)
        if missing := [label for label in LABELS if label not in self._model.thresholds]:
            raise InputError(f"{folder} is not an emotion model: it does not score {missing[0]}")
        self.version = self._model.version

    def read(self, texts: Sequence[str]) -> list[Perception]:
        return self.read_excerpts([self.excerpt(text) for text in texts])

    def excerpt(self, text: str) -> Excerpt:
        return excerpt(text, self._model.cover)

    def read_excerpts(self, excerpts: Sequence[Excerpt]) -> list[Perception]:
        model = self._model
        return [
            perceive(scores, model.thresholds, model.uncertain_thresholds)
            for scores in model.score_covers([each.windows for each in excerpts])
        ]


def perceive(
    scores: Mapping[str, float],
    thresholds: Mapping[str, float],
    uncertain_thresholds: Mapping[str, float],
) -> Perception:
    if not any(scores.values()):
        return Perception(scores={each: float(each is Emotion.NEUTRAL) for each in Emotion})

    present = {label for label in LABELS if scores[label] >= thresholds[label]}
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
    )
