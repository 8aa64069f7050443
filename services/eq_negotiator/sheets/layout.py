"""Which column gives which field, from the header and the mapping file."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic

from eq_negotiator.sheets.headings import (
    Column,
    FieldT,
    Headings,
    currency_in,
    heading_key,
    surest,
)
from eq_negotiator.sheets.options import Mapping
from eq_negotiator.sheets.table import quoted

IGNORE = "ignore"
# The rank of a column that the mapping names.
MAPPED = -1
# A header that has an account column outscores any that has none.
HAS_ACCOUNT = 100


@dataclass
class Layout(Generic[FieldT]):
    headings: Sequence[str]
    columns: dict[FieldT, list[Column[FieldT]]]
    # The places of the columns that the mapping says to ignore.
    dismissed: Collection[int]

    @property
    def read(self) -> list[Column[FieldT]]:
        every = (column for some in self.columns.values() for column in some)
        return sorted(every, key=lambda column: column.index)

    @property
    def unread(self) -> list[int]:
        used = {column.index for column in self.read}
        return [index for index in range(len(self.headings)) if index not in used]

    def require(self, field: FieldT) -> None:
        if field not in self.columns:
            # With no header at all, these are somebody's details.
            words = [each for each in self.headings if each and not re.search(r"\d{2}|@", each)]
            among = f" among {', '.join(map(quoted, words[:30]))}" if words else ""
            raise ValueError(f"there is no {label(field)} column{among}; {how_to_map(field)}")


@dataclass(frozen=True)
class Vocabulary(Generic[FieldT]):
    fields: type[FieldT]
    headings: Headings[FieldT]
    account: FieldT
    # Every column of such a field is read.
    repeatable: Collection[FieldT]
    # The mapping may give several columns for these, which are joined.
    joinable: Collection[FieldT] = ()

    def score(self, mapping: Mapping, cells: Sequence[str]) -> int:
        """How many different fields these cells would name, were they the header."""
        keys = set(map(heading_key, filter(None, cells)))
        named = {str(column.field) for column in self.headings.recognise(cells)}
        for name, given in mapping.columns.items():
            if any(isinstance(each, str) and heading_key(each) in keys for each in given):
                named.add(name)
        return len(named) + HAS_ACCOUNT * (self.account in named)

    def lay_out(
        self, mapping: Mapping, headings: Sequence[str], only: Sequence[FieldT] = ()
    ) -> Layout[FieldT]:
        """Raises ValueError, with the fix, for a header that won't do."""
        dismissed = {i for each in mapping.columns.get(IGNORE, ()) for i in _places(each, headings)}
        mapped = [
            column
            for name, given in mapping.columns.items()
            if name != IGNORE and (name in only or not only)
            for column in self._mapped(name, given, headings)
        ]
        taken = dismissed | {column.index for column in mapped}
        found = mapped + [c for c in self.headings.recognise(headings) if c.index not in taken]
        columns = {}
        for field in only or list(self.fields):
            if field in self.repeatable:
                some = [column for column in found if column.field is field]
            elif len(some := surest(found, field)) > 1 and some[0].rank != MAPPED:
                raise ValueError(
                    f"columns {some[0]} and {some[1]} could both be the {label(field)}; remove"
                    f" one, or choose with --mapping, as in [columns] {field} = {some[0].index + 1}"
                )
            if some:
                columns[field] = some
        return Layout(headings, columns, dismissed)

    def _mapped(
        self, name: str, given: Sequence[str | int], headings: Sequence[str]
    ) -> list[Column[FieldT]]:
        known = [*map(str, self.fields), IGNORE]
        if name not in known:
            nearest = get_close_matches(name, known, 1, 0)[0]
            raise ValueError(f"the mapping's {quoted(name)} is no field; the nearest is {nearest}")
        field = self.fields(name)
        if given[1:] and field not in (*self.repeatable, *self.joinable):
            raise ValueError(f"the mapping gives {name} several columns, and it takes one")
        columns = []
        for each in given:
            if len(places := _places(each, headings)) != 1:
                count = "several columns; give its number" if places else "no column"
                raise ValueError(f"the mapping's {name} = {each!r} matches {count}")
            heading = headings[places[0]]
            mark = currency_in(heading) if field in self.headings.money else ""
            columns.append(Column(field, places[0], heading, mark, MAPPED))
        return columns


def label(field: str) -> str:
    return field.replace("_", " ")


def how_to_map(field: str) -> str:
    return f'add one, or name it with --mapping, as in [columns] {field} = "Its heading"'


def _places(given: str | int, headings: Sequence[str]) -> list[int]:
    if isinstance(given, int):
        return [given - 1] if 1 <= given <= len(headings) else []
    exact = [index for index, heading in enumerate(headings) if heading == given]
    key = heading_key(given)
    return exact or [i for i, heading in enumerate(headings) if key and heading_key(heading) == key]
