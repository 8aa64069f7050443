"""Labelled debtors' messages: their file format, and the roles that are marked in their text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Emotion, QuantityRole, Signal, Tactic
from eq_negotiator.domain.quantities import find_quantities
from eq_negotiator.domain.understanding import Asked, Setting, Shape
from eq_negotiator.emotion.labels import ACTS, FREQUENCIES, ROLES, SHAPES, TOPICS, UNDERSTOOD
from eq_negotiator.inference.plain_text import plain_text
from eq_negotiator.training.models.examples import Example, parse_example, read_rows

_FIELDS: dict[str, Mapping[str, object]] = {
    "acts": ACTS,
    "topics": TOPICS,
    "every": FREQUENCIES,
    "shape": SHAPES,
}
SCHEMA = {
    "emotions": tuple(Emotion),
    "tactic": tuple(Tactic),
    "signals": tuple(Signal),
    **{field: tuple(name.partition(".")[2] for name in names) for field, names in _FIELDS.items()},
}
READING = frozenset([*UNDERSTOOD, *ROLES])

_MARK = re.compile(r"\{([^{}]+):([a-z_]+)\}")


class Quantity(NamedTuple):
    start: int
    end: int
    # The name of its role's label.
    role: str


def read_messages(paths: Sequence[Path]) -> list[Example]:
    return read_rows(paths, _parse)


def _parse(row: Mapping[str, Any]) -> Example:
    """A row with `acts` is judged for all of the reading, so whatever it leaves out is absent."""
    parse_example(row, SCHEMA)
    perceived = {
        field: row[field] for field in SCHEMA.keys() - _FIELDS if row.get(field) is not None
    }
    example = Example(row["text"], frozenset(), frozenset())
    if perceived:
        example = parse_example({"text": row["text"], **perceived}, SCHEMA)
    example = replace(example, setting=_setting(row.get("setting")))
    if row.get("acts") is None:
        if given := [field for field in _FIELDS if row.get(field)]:
            raise InvalidFieldError("acts", f"is required beside {given[0]}")
        return example
    for _, role in _MARK.findall(example.text):
        if role not in list(QuantityRole):
            raise InvalidFieldError("text", f"{role!r:.40} is not one of {', '.join(QuantityRole)}")
    labels = {
        name
        for field, names in _FIELDS.items()
        for name in names
        if name.partition(".")[2] in _listed(row.get(field))
    }
    return replace(example, labels=example.labels | labels, judged=example.judged | READING)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _setting(value: Any) -> Setting | None:
    if value is None:
        return None
    try:
        asked, offered, proposed = value.split()
        return Setting(Asked(asked), Shape(offered), Shape(proposed))
    except (AttributeError, ValueError):
        expected = f"one of {', '.join(Asked)}, and then two of {', '.join(Shape)}"
        raise InvalidFieldError("setting", f"expected {expected}") from None


def without_marks(example: Example) -> str:
    """The text as the debtor typed it."""
    return _MARK.sub(r"\1", example.text) if example.judged >= READING else example.text


def unmarked(example: Example) -> tuple[str, list[Quantity]]:
    """The text as the encoder sees it, and each quantity that code finds there, with its role."""
    if not example.judged >= READING:
        return plain_text(example.text), []
    text, marks = "", []
    pieces = _MARK.split(example.text)
    for before, words, role in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += plain_text(before)
        marks.append(Quantity(len(text), len(text := text + plain_text(words)), f"role.{role}"))
    text += plain_text(pieces[-1])

    def role_of(start: int, end: int) -> str:
        roles = (mark.role for mark in marks if mark.start < end and start < mark.end)
        return next(roles, f"role.{QuantityRole.IRRELEVANT}")

    return text, [Quantity(start, end, role_of(start, end)) for start, end in find_quantities(text)]
