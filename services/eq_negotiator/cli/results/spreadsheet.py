"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TextIO


def write_csv(
    file: TextIO, header: Sequence[str], rows: Iterable[Iterable[object]], *, for_excel: bool = True
) -> None:
    """Numbers are written bare, and all else as quoted text. Each row is written as it comes."""
    if for_excel:  # The mark tells Excel that the file is UTF-8, but trips other programs.
        file.write("\ufeff")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(as_text, header))
    writer.writerows(map(_cell, row) for row in rows)


def as_text(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, even after blanks."""
    text = str(value)
    first = next((each for each in text if each.isprintable() and not each.isspace()), "")
    is_risky = (first and first in "=+-@＝＋－＠") or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if is_risky else text


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return as_text(" ".join(value))
    return value if value is None or isinstance(value, int | float | Decimal) else as_text(value)
