"""A table of words and figures, and its layout for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

WIDTH = 100
_GAP = "  "
_NARROWEST_LABEL = 12


@dataclass(frozen=True)
class Table:
    """The first column names each row, and the rest are figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def lay_out(table: Table) -> str:
    """A name too long for the width is wrapped. It is never cut, which could make two alike."""
    rows = [table.headings, *table.rows]
    first, *widths = (max(map(_width, column)) for column in zip(*rows, strict=True))
    first = min(first, max(WIDTH - sum(widths) - len(_GAP) * len(widths), _NARROWEST_LABEL))
    lines = []
    for name, *figures in rows:
        start, *rest = _wrapped(name, first)
        padded = start + " " * (first - _width(start))
        lines += [_GAP.join([padded, *map(str.rjust, figures, widths)]).rstrip(), *rest]
    return "\n".join(lines)


def paragraph(text: str) -> str:
    return "\n".join(_wrapped(text, WIDTH, indent=""))


def _wrapped(text: str, width: int, indent: str = _GAP) -> Iterator[str]:
    if _width(text) <= width:
        yield text
        return
    letters = width if _width(text) <= len(text) else width // 2
    yield from textwrap.wrap(text, letters, subsequent_indent=indent, break_on_hyphens=False)


def _width(text: str) -> int:
    seen = (each for each in text if not unicodedata.combining(each))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in seen)
