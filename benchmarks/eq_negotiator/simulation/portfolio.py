"""Reading a portfolio of overdue accounts from a lender's CSV export or from CRAD."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from importlib import resources
from pathlib import Path

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.money import Money, is_currency
from eq_negotiator.domain.terms import LONGEST_MANDATE_DAYS
from eq_negotiator.sheets import figures
from eq_negotiator.sheets.cells import is_blank
from eq_negotiator.sheets.files import read_whole_table
from eq_negotiator.sheets.footers import is_total_or_note
from eq_negotiator.sheets.headings import Column
from eq_negotiator.sheets.table import Row, quoted
from eq_negotiator.simulation.columns import Field, are_crads, find_columns, header_score

EXAMPLE_PORTFOLIO = Path(str(resources.files("eq_negotiator.examples") / "portfolio.csv"))
UNNAMED_CREDITOR = "your lender"
UNNAMED_DEBTOR = "account holder"

_DAYS = re.compile(r"\+?(?P<days>\d{1,9})(?:[.,]0{1,2}|[.,]0{4,})? ?(?:days?|d)?", re.I)


@dataclass(frozen=True)
class Case:
    """One account to negotiate."""

    line: int
    account_id: str
    account: Account
    target_days: int
    # The creditor's limit, if the file gives one. It is never derived from `debtor_days`.
    max_days: int | None
    # The fewest days in which the debtor can pay. Only a simulated debtor may read it.
    debtor_days: int | None
    # Why the account is overdue, for the simulated debtor to tell.
    reason: str
    # Whether its file has the columns of CRAD, whose debts are between businesses.
    is_from_crad: bool = False


@dataclass(frozen=True)
class _Record:
    """A row, addressed by field."""

    path: Path
    row: Row
    columns: Mapping[Field, Column[Field]]

    def __getitem__(self, field: Field) -> str:
        column = self.columns.get(field)
        return self.row.cell(column.index) if column else ""

    @property
    def name(self) -> str:
        return self[Field.NAME] or f"{self[Field.FIRST_NAME]} {self[Field.LAST_NAME]}".strip()

    def optional(self, field: Field) -> str:
        return "" if is_blank(self[field]) else self[field]

    @contextmanager
    def reading(self, field: Field) -> Iterator[str]:
        """Give a cell's text, and pin any ValueError to that cell."""
        try:
            yield self[field]
        except ValueError as error:
            raise InputError(
                f"{self.path}, line {self.row.line}, column {quoted(self.columns[field].heading)}:"
                f" {quoted(self[field])} {error}"
            ) from error


def read_portfolio(path: Path, *, currency: str = "USD", target_days: int = 14) -> list[Case]:
    """Every account in the file. `currency` and `target_days` serve rows that give none.

    A value that is bad, or that could be read two ways, raises InputError.
    """
    currency = currency.upper()
    if not is_currency(currency):
        raise InputError(f"{quoted(currency)} is not a currency; use an ISO 4217 code such as USD")
    if not 1 <= target_days <= LONGEST_MANDATE_DAYS:
        raise InputError(f"target days must be from 1 to {LONGEST_MANDATE_DAYS}, not {target_days}")
    sheet = read_whole_table(path, header_score)
    try:
        columns = find_columns(sheet.header.cells)
    except ValueError as error:
        raise InputError(f"{path}, line {sheet.header.line}: {error}") from error
    records = [_Record(path, row, columns) for row in sheet]
    records = [r for r in records if not is_total_or_note(r.row, (r[Field.ACCOUNT], r.name))]
    if not records:
        raise InputError(
            f"{path}: has no rows below the header on line {sheet.header.line};"
            " add one for each account"
        )
    balances = _balances(records, currency, sheet.delimiter)
    is_crad = are_crads(sheet.header.cells)
    return [_case(*each, target_days, is_crad) for each in zip(records, balances, strict=True)]


def _balances(records: Sequence[_Record], default: str, delimiter: str) -> list[Money]:
    """The balances are read together, since one cell can settle how the others are written."""
    amounts, marks, currencies = [], [], []
    for record in records:
        stated = _stated_currency(record)
        with record.reading(Field.BALANCE) as cell:
            amounts.append(figures.parse_amount(cell))
            if amounts[-1].is_negative:
                raise ValueError(
                    "is negative; write the amount owed with no sign, or remove the row"
                )
            marks.append([*stated, *amounts[-1].currency_marks])
            currencies.append(figures.settle_currency(marks[-1], default))
    decimal_marks = figures.decimal_marks(amounts)
    foreign = sorted(set(currencies) - {default})
    balances = []
    for record, amount, marked, currency in zip(records, amounts, marks, currencies, strict=True):
        with record.reading(Field.BALANCE):
            if foreign and not marked:
                raise ValueError(f"has no currency, while others are in {foreign[0]}; add its code")
            value = figures.settle_amount(amount, currency, decimal_marks, delimiter)
            balances.append(_balance(value, currency))
    return balances


def _balance(value: Decimal, currency: str) -> Money:
    if not value:
        raise ValueError("leaves nothing to collect; correct it or remove the row")
    try:
        return Money(value, currency)
    except ValueError as error:
        raise ValueError(f"cannot be a balance: {error}; correct it") from error


def _parse_days(cell: str) -> int | None:
    if is_blank(cell):
        return None
    match = _DAYS.fullmatch(cell.lstrip("'"))
    if match is None or not 1 <= int(match["days"]) <= LONGEST_MANDATE_DAYS:
        raise ValueError(
            f"is not a whole number of days from 1 to {LONGEST_MANDATE_DAYS}; write one such as 30"
        )
    return int(match["days"])


def _stated_currency(record: _Record) -> list[str]:
    """What the currency column and the balance's heading say."""
    with record.reading(Field.CURRENCY) as cell:
        if not is_blank(cell) and not figures.currencies_for(cell):
            raise ValueError("is not a currency; use an ISO 4217 code such as USD")
    marks = (record.optional(Field.CURRENCY), record.columns[Field.BALANCE].currency_mark)
    return [mark for mark in marks if mark]


def _case(record: _Record, balance: Money, default_target: int, is_from_crad: bool) -> Case:
    account_id = record.optional(Field.ACCOUNT)
    with record.reading(Field.BALANCE):
        if not account_id and not record.name:
            raise ValueError("has no name or account; add one, or remove the row if it is a total")
    with record.reading(Field.TARGET_DAYS) as cell:
        target_days = _parse_days(cell) or default_target
    with record.reading(Field.MAX_DAYS) as cell:
        max_days = _parse_days(cell)
        if max_days is not None and max_days < target_days:
            raise ValueError(
                f"is below the target of {target_days} days; raise it or lower the target"
            )
    with record.reading(Field.DEBTOR_DAYS) as cell:
        debtor_days = _parse_days(cell)
    return Case(
        line=record.row.line,
        account_id=account_id,
        account=Account(
            creditor_name=record.optional(Field.CREDITOR) or UNNAMED_CREDITOR,
            debtor_name=record.name or UNNAMED_DEBTOR,
            balance=balance,
            description=record.optional(Field.DESCRIPTION),
        ),
        target_days=target_days,
        max_days=max_days,
        debtor_days=debtor_days,
        reason=record.optional(Field.REASON),
        is_from_crad=is_from_crad,
    )
