"""How one file writes its dates and amounts. One unmistakable value settles the others."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets import cells, dates, figures
from eq_negotiator.sheets.headings import Column
from eq_negotiator.sheets.options import Options
from eq_negotiator.sheets.table import Row, Table, quoted

_GIVE_THE_ORDER = "give --dates month-first or --dates day-first"
# Only a date that starts with a small number can show an order.
_MAY_SHOW_ORDER = re.compile(r"'?(?:\d\d?\W+\d|\d{8})")


@dataclass(frozen=True)
class Amount:
    value: Decimal
    # Empty if neither the file nor the options name one.
    currency: str


class Notation:
    def __init__(
        self,
        table: Table,
        rows: Iterable[Row],
        options: Options,
        date_columns: Sequence[int],
        money_columns: Sequence[int],
    ) -> None:
        self._table, self._options = table, options
        # For each column, the first line that shows each order.
        self._orders = {index: dict[dates.Order, int]() for index in date_columns}
        self._marks = {index: Counter[str]() for index in money_columns}
        for row in rows:
            self._learn_from(row)
        self._decimal_marks = {index: self._marks_of(index) for index in money_columns}
        self._order = {index: self._order_of(index) for index in date_columns}

    def _learn_from(self, row: Row) -> None:
        for index, orders in self._orders.items():
            if _MAY_SHOW_ORDER.match(cell := row.cell(index)):
                with suppress(ValueError):
                    if len(found := dates.readings(cell, self._options.today)) == 1:
                        orders.setdefault(next(iter(found)), row.line)
        for index, marks in self._marks.items():
            # A workbook's own numbers have a point, whatever its text cells have.
            if "," in (cell := row.cell(index)) or ("." in cell and self._table.delimiter):
                with suppress(ValueError):
                    marks.update(figures.decimal_marks([figures.parse_amount(cell)]))

    def _marks_of(self, index: int) -> frozenset[str]:
        if given := self._options.mapping.decimal:
            return frozenset(given)
        return frozenset(self._marks[index] or sum(self._marks.values(), Counter[str]()))

    def _order_of(self, index: int) -> dates.Order | None:
        heading = self._table.header.cell(index)
        if given := self._options.mapping.dates or dates.order_in_heading(heading):
            return given
        shown = set(self._orders[index]) or set().union(*self._orders.values())
        return shown.pop() if len(shown) == 1 else None

    def day(self, row: Row, column: Column[Any], *, is_birth: bool = False) -> date | None:
        """A doubt about the order is the whole file's, so it raises InputError."""
        cell, order = row.cell(column.index), self._order[column.index]
        found = dates.readings(cell, self._options.today, is_birth=is_birth)
        if not found:
            return None
        if order and order not in found:
            raise ValueError(f"is not a date in the file's order, which is {order}")
        if order or len(set(found.values())) == 1:
            return found[order or next(iter(found))]
        shown = self._orders[column.index]
        why = " and ".join(f"line {line} is {each}" for each, line in shown.items())
        raise InputError(
            f"{self._table.name}, line {row.line}, column {quoted(column.heading)}: {quoted(cell)}"
            f" is ambiguous, since {why or 'the file does not show if days or months come first'};"
            f" {_GIVE_THE_ORDER}"
        )

    def amount(self, row: Row, column: Column[Any], stated_currency: str) -> Amount | None:
        if not (cell := cells.text(row.cell(column.index))):
            return None
        written, given = figures.parse_amount(cell), self._options.currency
        signs = [*filter(None, (stated_currency, column.currency_mark)), *written.currency_marks]
        currency = figures.settle_currency(signs, given or "USD")
        self._check_mark(written, cell, column.index)
        marks = self._decimal_marks[column.index]
        value = figures.settle_amount(written, currency, marks, self._table.delimiter)
        return Amount(
            -value if written.is_negative and value else value, currency if signs else given
        )

    def _check_mark(self, written: figures.WrittenAmount, cell: str, index: int) -> None:
        """Among amounts like 1,200.50, a 1,20 is more likely a slip than a decimal comma."""
        if len(written.readings) > 1 or not (self._table.delimiter or "," in cell):
            return
        (own,), counts = written.readings, self._marks[index]
        other, given = "," if own == "." else ".", self._options.mapping.decimal
        if given == other or (not given and counts[other] > counts[own]):
            raise ValueError(f"does not have the column's decimal mark, {other!r}; correct it")


def currency_mark(cell: str) -> str:
    if (mark := cells.text(cell)) and not figures.currencies_for(mark):
        raise ValueError("is not a currency; use an ISO 4217 code such as USD")
    return mark
