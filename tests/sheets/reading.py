"""Short ways to read a small file."""

import csv
import io
from datetime import date
from pathlib import Path

from eq_negotiator.sheets.accounts import read_accounts
from eq_negotiator.sheets.files import Source
from eq_negotiator.sheets.options import Mapping, Options

EXAMPLES = Path(__file__).parents[2] / "examples"
TODAY = date(2027, 1, 1)


def source(content):
    return Source("book.csv", content if isinstance(content, bytes) else content.encode())


def options(sheet="", currency="", **mapping):
    return Options(Mapping(**mapping), sheet, currency, TODAY)


def read(content, **given):
    return read_accounts(source(content), options(**given))


def good(reading):
    assert reading.bad_rows == []
    return [row for _, row in reading.rows()]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def column(heading, *cells, **given):
    """A file with a number for each account, and this one column."""
    rows = [(f"A{number}", cell) for number, cell in enumerate(cells, 1)]
    return read(as_csv([("Account", heading), *rows]), **given)


def one(cells, **given):
    (row,) = good(read(as_csv([("Account", *cells), ("A1", *cells.values())]), **given))
    return row


def value(row, field):
    return getattr(row, field) if row.HasField(field) else None
