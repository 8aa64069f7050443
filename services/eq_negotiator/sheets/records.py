"""A table's rows, addressed by field."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Generic, TypeVar

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.money import is_currency
from eq_negotiator.sheets import cells, footers
from eq_negotiator.sheets.files import Source, read_table
from eq_negotiator.sheets.headings import Column, FieldT, heading_key
from eq_negotiator.sheets.layout import HAS_ACCOUNT, Layout, Vocabulary
from eq_negotiator.sheets.notation import Amount, Notation
from eq_negotiator.sheets.options import Mapping, Options
from eq_negotiator.sheets.reading import BadCellError
from eq_negotiator.sheets.table import Row, Table, quoted

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Record(Generic[FieldT]):
    """Whatever reads a cell raises BadCellError for a bad one."""

    row: Row
    columns: dict[FieldT, list[Column[FieldT]]]
    notation: Notation

    def __contains__(self, field: FieldT) -> bool:
        return field in self.columns

    def fault(self, field: FieldT, cause: str) -> BadCellError:
        return BadCellError(self.row, next(iter(self.columns.get(field, ())), None), cause)

    def read(self, column: Column[FieldT], parse: Callable[[str], _Value]) -> _Value:
        try:
            return parse(self.row.cell(column.index))
        except ValueError as error:
            raise BadCellError(self.row, column, str(error)) from None

    def each(self, field: FieldT, parse: Callable[[str], _Value]) -> list[_Value]:
        return [self.read(column, parse) for column in self.columns.get(field, ())]

    def text(self, field: FieldT, parse: Callable[[str], str] = cells.text, glue: str = " ") -> str:
        return glue.join(filter(None, self.each(field, parse))) if field in self.columns else ""

    def day(self, field: FieldT, *, is_birth: bool = False) -> date | None:
        if field not in self.columns:
            return None
        (column,) = self.columns[field]
        return self.read(column, lambda _: self.notation.day(self.row, column, is_birth=is_birth))

    def amount(self, field: FieldT, currency: str) -> Amount | None:
        if field not in self.columns:
            return None
        (column,) = self.columns[field]
        return self.read(column, lambda _: self.notation.amount(self.row, column, currency))


class Records(Generic[FieldT]):
    """Raises InputError for a fault of the whole file."""

    def __init__(
        self,
        source: Source,
        options: Options,
        vocabulary: Vocabulary[FieldT],
        lay_out: Callable[[Mapping, Sequence[str]], Layout[FieldT]],
        *,
        dates: Collection[FieldT],
        names: Collection[FieldT] = (),
    ) -> None:
        if options.currency and not is_currency(options.currency):
            raise InputError(
                f"{quoted(options.currency)} is not a currency; use an ISO 4217 code such as USD"
            )
        score = partial(vocabulary.score, options.mapping)
        self.table = table = read_table(source, score, sheet=options.sheet, enough=HAS_ACCOUNT + 2)
        try:
            self.layout = lay_out(options.mapping, table.header.cells)
        except ValueError as error:
            raise InputError(f"{table.name}, line {table.header.line}: {error}") from None
        money = self._places(vocabulary.headings.money)
        self.passed_over = _totals_and_notes(
            table, self._places([vocabulary.account])[0], self._places(names), money
        )
        if len(self.passed_over) == len(table):
            raise InputError(
                f"{table.name}: has no rows below the header on line {table.header.line}"
            )
        # A date that is not wanted still shows how the file writes them.
        others = [i for i in self.layout.unread if "date" in heading_key(table.header.cell(i))]
        whole = (row for row in self.rows() if not table.overflow(row))
        self._notation = Notation(table, whole, options, self._places(dates) + others, money)

    def _places(self, fields: Collection[FieldT]) -> list[int]:
        return [column.index for column in self.layout.read if column.field in fields]

    def rows(self) -> Iterator[Row]:
        return (row for row in self.table if row.line not in self.passed_over)

    def record(self, row: Row) -> Record[FieldT]:
        if fault := self.table.overflow(row):
            raise BadCellError(row, None, fault)
        return Record(row, self.layout.columns, self._notation)


def _totals_and_notes(table: Table, account: int, names: list[int], money: list[int]) -> set[int]:
    def is_labelled(row: Row) -> bool:
        # A total may have its count where the names are.
        words = (name for index in names if not (name := row.cell(index)).isdigit())
        return footers.is_total_or_note(row, (row.cell(account), *words))

    lines = {row.line for row in table if is_labelled(row)}
    for row in reversed(table):
        is_bare_sum = all(index in money for index, cell in enumerate(row.cells) if cell)
        if not (row.line in lines or is_bare_sum or footers.is_prose(row)):
            break
        lines.add(row.line)
    return lines
