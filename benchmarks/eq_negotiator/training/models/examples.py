"""Labelled texts, and the files that they come from."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.jsonl import parse_jsonl
from eq_negotiator.domain.understanding import Setting

BUNDLED = Path(__file__).parent / "data"

# A row's label fields, each with the names that it may hold.
Schema = Mapping[str, Sequence[str]]

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Example:
    text: str
    labels: frozenset[str]
    # The labels that its source judged. The loss ignores the rest.
    judged: frozenset[str]
    # None if the labels hold in any setting.
    setting: Setting | None = None


def read_bundled(name: str, schema: Schema) -> list[Example]:
    return read_examples([BUNDLED / name], schema)


def read_examples(paths: Sequence[Path], schema: Schema) -> list[Example]:
    return read_rows(paths, lambda row: parse_example(row, schema))


def read_rows(paths: Sequence[Path], parse: Callable[[dict[str, Any]], _Row]) -> list[_Row]:
    """Each path is a JSONL file, gzipped or not, or a folder of them."""
    rows = []
    for path in paths:
        files = (
            sorted([*path.glob("*.jsonl"), *path.glob("*.jsonl.gz")]) if path.is_dir() else [path]
        )
        if not (found := [row for file in files for row in parse_jsonl(file, parse)]):
            raise InputError(f"{path}: holds no JSONL rows")
        rows += found
    return rows


def parse_example(row: Mapping[str, Any], schema: Schema) -> Example:
    """A label field that is absent or null is not judged; an empty list means "none of them"."""
    text = row.get("text")
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_MESSAGE_CHARS:
        raise InvalidFieldError("text", f"expected 1 to {MAX_MESSAGE_CHARS:,} characters")
    fields = [field for field in schema if row.get(field) is not None]
    if not fields:
        raise ValueError(f"no labels; expected the field {' or '.join(schema)}")
    labels: set[str] = set()
    for field in fields:
        for name in row[field] if isinstance(row[field], list) else [row[field]]:
            if name not in schema[field]:
                allowed = ", ".join(schema[field])
                raise InvalidFieldError(field, f"{name!r:.40} is not one of {allowed}")
            labels.add(name)
    judged = frozenset(str(name) for field in fields for name in schema[field])
    return Example(text, frozenset(labels), judged)


def sample(examples: Sequence[Example], limit: int | None, seed: int) -> list[Example]:
    if limit is None or limit >= len(examples):
        return list(examples)
    return random.Random(seed).sample(examples, limit)


def _words(example: Any) -> str:
    return " ".join(re.findall(r"\w+", example.text.casefold()))


def split(
    rows: Sequence[_Row], held_out_share: float, seed: int, key: Callable[[_Row], object] = _words
) -> tuple[list[_Row], list[_Row]]:
    """To train on, and to hold out. A row's `key` sets its side, whatever other rows there are."""
    training: list[_Row] = []
    held_out: list[_Row] = []
    for row in rows:
        draw = random.Random(f"{seed} {key(row)}").random()
        (held_out if draw < held_out_share else training).append(row)
    return training, held_out
