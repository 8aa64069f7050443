"""GoEmotions' Reddit comments, as examples."""

import codecs
import gzip
import random
import zlib
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.training.models.examples import Example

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


def read_comments(folder: Path, part: str) -> list[Example]:
    """Rows of `text`, `ekman` and `fine`. The fine labels serve as a side task."""
    path = folder / f"{part}.jsonl"
    if not path.exists():
        path = path.with_suffix(".jsonl.gz")
    try:
        content = path.read_bytes()
        lines = (gzip.decompress(content) if path.suffix == ".gz" else content).splitlines()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{folder}: cannot read GoEmotions' {part}.jsonl or {path.name}"
        ) from error
    rows = [
        _parse(line, f"{path}, line {number}")
        for number, line in enumerate(lines, start=1)
        if line.strip()
    ]
    if not rows:
        raise InputError(f"{path}: holds no JSONL rows")
    judged = EMOTIONS.union(*(labels for _, labels in rows))
    return [Example(text, labels, judged) for text, labels in rows]


def _parse(line: bytes, where: str) -> tuple[str, frozenset[str]]:
    try:
        row = _Row.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        fault = error.errors()[0]
        field = f", field {fault['loc'][0]}" if fault["loc"] else ""
        raise InputError(f"{where}{field}: {fault['msg']}") from error
    return row.text, frozenset([*map(str, row.ekman), *(f"fine.{name}" for name in row.fine)])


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
