"""What was made of a file: its columns, its good rows and its bad ones."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from google.protobuf.message import Message

from eq_negotiator.sheets.headings import Column
from eq_negotiator.sheets.layout import Layout
from eq_negotiator.sheets.table import Row, Table

MessageT = TypeVar("MessageT", bound=Message)

_CARD_NUMBER = re.compile(r"(?:\d[ -]?){13,}")
_LINES_NAMED = 8


@dataclass(frozen=True)
class BadRow:
    line: int
    # The file's own heading. Empty if the fault is in no one column.
    column: str
    value: str
    # Reads on from the value: "is not an amount; ...".
    cause: str


class BadCellError(Exception):
    def __init__(self, row: Row, column: Column[Any] | None, cause: str) -> None:
        self.bad_row = bad_row(row, column, cause)


def bad_row(row: Row, column: Column[Any] | None, cause: str) -> BadRow:
    if column is None:
        return BadRow(row.line, "", "", cause)
    value = row.cell(column.index)
    if column.field == "date_of_birth":  # It is what proves who they are.
        value = re.sub(r"\d", "#", value)
    elif column.field in ("type", "status"):
        value = _CARD_NUMBER.sub("#", value)
    return BadRow(row.line, column.heading or f"column {column.index + 1}", value, cause)


@dataclass
class Reading(Generic[MessageT]):
    table: Table
    layout: Layout[Any]
    parse: Callable[[bytes], MessageT]
    # For each field of the message, the fields of the file that can give it.
    sources: Mapping[str, Sequence[Any]]
    bad_rows: list[BadRow] = field(default_factory=list)
    # The lines of totals and footnotes.
    passed_over: Collection[int] = ()
    # Whatever else someone who checks the reading should know, as sentences.
    notes: list[str] = field(default_factory=list)
    # By line. Bytes take a tenth of the memory.
    packed: dict[int, bytes] = field(default_factory=dict, repr=False)

    @property
    def columns(self) -> list[Column[Any]]:
        return self.layout.read

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns that were not read."""
        return [text for index in self.layout.unread if (text := self.layout.headings[index])]

    def rows(self) -> Iterator[tuple[int, MessageT]]:
        """The good ones, each with its line."""
        return ((line, self.parse(content)) for line, content in self.packed.items())

    def column_of(self, message_field: str) -> Column[Any] | None:
        found = (self.layout.columns.get(each) for each in self.sources.get(message_field, ()))
        return next((some[0] for some in found if some), None)


def name_lines(lines: Collection[int]) -> str:
    """Such as "lines 4, 9 and 3 more"."""
    named, rest = sorted(lines)[:_LINES_NAMED], len(lines) - _LINES_NAMED
    more = f" and {rest:,} more" if rest > 0 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, named))}{more}"
