"""GoEmotions' Reddit comments, as examples."""

from pathlib import Path

from pydantic import BaseModel, Field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.training.models.examples import Example, read_rows

EMOTIONS = frozenset(emotion.value for emotion in Emotion)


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
