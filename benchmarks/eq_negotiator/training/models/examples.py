"""Labelled texts, and the files that they come from."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl

_BUNDLED = Path(__file__).parent / "data"

# A row's label fields, each with the names that it may hold.
Schema = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Example:
    text: str
    labels: frozenset[str]
    # The labels that its source judged. The loss ignores the rest.
    judged: frozenset[str]


def read_bundled(name: str, schema: Schema) -> list[Example]:
    return read_examples([_BUNDLED / name], schema)


def read_examples(paths: Sequence[Path], schema: Schema) -> list[Example]:
    """Each path is a JSONL file, or a folder of them."""
    examples = []
    for path in paths:
        files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
        found = [
            parse_example(row, schema, f"{file}, line {number}")
            for file in files
            for number, row in read_jsonl(file)
        ]
        if not found:
            raise InputError(f"{path}: holds no JSONL rows")
        examples += found
    return examples


def parse_example(row: Mapping[str, Any], schema: Schema, where: str) -> Example:
    """A label field that is absent or null is not judged; an empty list means "none of them"."""
    text = row.get("text")
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_MESSAGE_CHARS:
        raise InputError(f"{where}, field text: expected 1 to {MAX_MESSAGE_CHARS:,} characters")
    fields = [field for field in schema if row.get(field) is not None]
    if not fields:
        raise InputError(f"{where}: no labels; expected the field {' or '.join(schema)}")
    labels: set[str] = set()
    for field in fields:
        for name in row[field] if isinstance(row[field], list) else [row[field]]:
            if name not in schema[field]:
                allowed = ", ".join(schema[field])
                raise InputError(f"{where}, field {field}: {name!r:.40} is not one of {allowed}")
            labels.add(name)
    judged = frozenset(str(name) for field in fields for name in schema[field])
    return Example(text, frozenset(labels), judged)


def sample(examples: Sequence[Example], limit: int | None, seed: int) -> list[Example]:
    if limit is None or limit >= len(examples):
        return list(examples)
    return random.Random(seed).sample(examples, limit)


def split(
    examples: Sequence[Example], held_out_share: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """To train on, and to hold out. A text keeps its side when other rows come and go."""
    training: list[Example] = []
    held_out: list[Example] = []
    for example in examples:
        words = " ".join(re.findall(r"\w+", example.text.casefold()))
        draw = random.Random(f"{seed} {words}").random()
        (held_out if draw < held_out_share else training).append(example)
    return training, held_out
