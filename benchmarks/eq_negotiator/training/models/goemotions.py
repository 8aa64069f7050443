"""GoEmotions' Reddit comments, as examples."""

import random
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.training.models.examples import Example, read_rows

EMOTIONS = frozenset(emotion.value for emotion in Emotion)
# How many times a comment is seen, by its rarest emotion. Joy is 24 times as common as fear.
_SHOWINGS = {
    Emotion.FEAR: 1.5,
    Emotion.DISGUST: 1.5,
    Emotion.SADNESS: 0.8,
    Emotion.ANGER: 0.6,
    Emotion.SURPRISE: 0.5,
    Emotion.NEUTRAL: 0.3,
    Emotion.JOY: 0.25,
}


class _Row(BaseModel):
    text: str
    ekman: list[Emotion] = Field(min_length=1)
    fine: list[str] = []

    @property
    def labels(self) -> frozenset[str]:
        return frozenset([*map(str, self.ekman), *(f"fine.{name}" for name in self.fine)])


def read_comments(folder: Path, part: str) -> list[Example]:
    """Rows of `text`, `ekman` and `fine`. The fine labels serve as a side task."""
    path = folder / f"{part}.jsonl"
    if not path.exists():
        path = path.with_suffix(".jsonl.gz")
    if not path.exists():
        raise InputError(f"{folder}: cannot read GoEmotions' {part}.jsonl or {path.name}")
    rows = read_rows([path], _Row.model_validate)
    judged = EMOTIONS.union(*(row.labels for row in rows))
    return [Example(row.text, row.labels, judged) for row in rows]


def rebalanced(comments: Sequence[Example], rng: random.Random) -> list[Example]:
    """A shuffled sample that repeats the rare emotions and thins the common ones."""
    sample = []
    for comment in comments:
        showings = max(count for name, count in _SHOWINGS.items() if name in comment.labels)
        sample += [comment] * int(showings + rng.random())
    rng.shuffle(sample)
    return sample


def thinned(comments: Sequence[Example], rng: random.Random) -> list[Example]:
    """Every comment once, but only half of those with nothing rarer than joy or neutral."""
    rare = EMOTIONS - {Emotion.JOY, Emotion.NEUTRAL}
    return [comment for comment in comments if comment.labels & rare or rng.random() < 0.5]
