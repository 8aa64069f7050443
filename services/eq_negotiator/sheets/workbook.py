"""Finding the table in an .xlsx file, with each cell as the text that it stands for."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets import limits
from eq_negotiator.sheets.cells import UNCALCULATED
from eq_negotiator.sheets.table import HEADER_SEARCH_ROWS, HeaderScore, Row, Table, quoted, tidy

_LAST_ROW = 2**20
# Excel keeps this many digits of a number, and writes zeros for the rest.
_DIGITS_KEPT = 15
# Such as 000000, 00000-0000 or (000) 000-0000.
_DIGIT_PATTERN = re.compile(r"[-() ]*0[-0() ]*")
# A bare $ is left out, since it is how a workbook stores the local currency of any country.
_CURRENCY = re.compile(r"\[\$(?P<named>[^-\]]+)|(?P<sign>[€£¥₹])")


def read_workbook(
    name: str, content: bytes, header_score: HeaderScore, *, sheet: str = "", enough: int = 1
) -> Table:
    """Of a sheet by name, or else of the one sheet whose header scores `enough`."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            limits.check_workbook(name, archive)
        # The library warns of styles and extensions that do not bear on any value.
        with warnings.catch_warnings(action="ignore"), closing(_open(content)) as book:
            results = cache(lambda: _open(content, data_only=True))
            headers = {
                each.title: _best(islice(_rows(each, results), HEADER_SEARCH_ROWS), header_score)
                for each in _sheets(name, book, sheet)
            }
            title, header = _choose(name, headers, header_score, enough)
            table = Table(name, header, _rows(book[title], results))
            table.other_sheets = [each for each in book.sheetnames if each != title]
            return table
    except InputError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged file.
        raise InputError(
            f"{name}: is a damaged workbook or other binary file; save it again as .xlsx or CSV"
        ) from error


def _open(content: bytes, *, data_only: bool = False) -> Any:
    return load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)


def _sheets(name: str, book: Any, wanted: str) -> list[Any]:
    if not wanted:
        return [each for each in book.worksheets if each.sheet_state == "visible"]
    key = wanted.strip().casefold()
    if found := [each for each in book.worksheets if each.title.strip().casefold() == key]:
        return found
    titles = ", ".join(map(quoted, book.sheetnames))
    raise InputError(f"{name}: has no sheet {quoted(wanted)}; its sheets are {titles}")


def _best(rows: Iterator[Row], header_score: HeaderScore) -> Row | None:
    """A sheet's last row heads nothing."""
    filled = [row for row in rows if any(row.cells)]
    return max(filled[:-1] or filled, key=lambda row: header_score(row.cells), default=None)


def _choose(
    name: str, headers: dict[str, Row | None], header_score: HeaderScore, enough: int
) -> tuple[str, Row]:
    found = [(title, header) for title, header in headers.items() if header]
    if not found:
        raise InputError(f"{name}: has no rows, not even a header")
    if len(tables := [title for title, row in found if header_score(row.cells) >= enough]) > 1:
        titles = " and ".join(map(quoted, tables))
        raise InputError(f"{name}: sheets {titles} each have a table; choose one with --sheet")
    return max(found, key=lambda each: header_score(each[1].cells))


def _rows(sheet: Any, results: Callable[[], Any]) -> Iterator[Row]:
    """The values of formulas take a second reading, which begins only if there is one."""
    sheet.reset_dimensions()
    calculated = None
    for line, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
        if calculated is None and any(cell.data_type == "f" for cell in cells):
            (twin := results()[sheet.title]).reset_dimensions()
            calculated = twin.iter_rows(min_row=line)
        values = next(calculated) if calculated else cells
        yield Row(line, tuple(map(_text, cells, values)))


def _text(cell: Any, result: Any) -> str:
    match value := result.value:
        case None:
            return UNCALCULATED if cell.data_type == "f" and result.data_type == "n" else ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, result.number_format or "")
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case time() if value == time():  # A zero in a column of dates.
            return ""
    return tidy(str(value).replace("_x000D_", " "))


def _number(value: float, number_format: str) -> str:
    if abs(value) >= 10**_DIGITS_KEPT:
        return f"{value:.5E}"
    text = f"{Decimal(f'{value:.{_DIGITS_KEPT}g}'):f}"
    pattern, currency = _layout(number_format)
    if pattern and text.isdigit():
        return _laid_out(text, pattern)
    if len(text.partition(".")[2]) == 3:  # Or it could be taken for a thousands separator.
        text += "0"
    return f"{currency} {text}".strip()


@lru_cache(256)
def _layout(number_format: str) -> tuple[str, str]:
    """The format's pattern of digits, and its currency. Either may be empty."""
    plain = re.sub(r'[\\"]', "", number_format)
    currency = _CURRENCY.search(plain)
    pattern = plain if _DIGIT_PATTERN.fullmatch(plain) else ""
    return pattern, (currency["named"] or currency["sign"]) if currency else ""


def _laid_out(digits: str, pattern: str) -> str:
    places = pattern.count("0")
    if len(digits) > places:
        return digits
    padded = iter(digits.zfill(places))
    return "".join(next(padded) if mark == "0" else mark for mark in pattern).strip()
