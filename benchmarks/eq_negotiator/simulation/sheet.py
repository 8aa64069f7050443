"""Finding the table in a CSV file, however a spreadsheet or a person saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chardet

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_bytes

_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_DELIMITER_LINE = re.compile(r'"?sep=(?P<delimiter>.)"?[,;\t ]*(?=[\r\n])', re.I)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
# East Asian full-width ASCII. NFKC would go further, and read a footnoted 1200² as 12002.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# How exports keep a spreadsheet from dropping an account number's leading zeros.
_TEXT_FORMULA = re.compile(r'="(?P<text>[^"]*)"')
_HEADER_SEARCH_ROWS = 50
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    header: Row
    # Blank rows and repeats of the header are left out.
    rows: tuple[Row, ...]


def read_sheet(path: Path, header_score: Callable[[Sequence[str]], int]) -> Sheet:
    """Read the table whose header is the row near the top that `header_score` rates highest."""
    text, delimiters = _read_text(path), _DELIMITERS
    if declared := _DELIMITER_LINE.match(text):
        text, delimiters = text[declared.end() :], declared["delimiter"]
    candidates = [(mark, row) for mark in delimiters for row in _top_rows(text, mark)]
    if not candidates:
        raise InputError(f"{path}: has no rows, not even a header")
    delimiter, header = max(candidates, key=lambda found: header_score(found[1].cells))
    rows = tuple(
        row
        for row in _rows(path, text, delimiter)
        if row.line > header.line and row.cells != header.cells
    )
    _check_widths(path, header, rows, delimiter)
    return Sheet(delimiter, header, rows)


def quoted(value: str) -> str:
    """A value as an error message shows it: short, and on one line."""
    return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")


def _read_text(path: Path) -> str:
    data = read_bytes(path)
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding)):
        raise InputError(
            f"{path}: is a workbook or other binary file, or text in an unknown encoding;"
            " save it from your spreadsheet as CSV UTF-8"
        )
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).translate(_FULL_WIDTH)


def _top_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Each line parsed alone, so that a stray quote in a title cannot hide the header."""
    lines = io.StringIO(text, newline=None)
    for number, line in zip(range(1, _HEADER_SEARCH_ROWS + 1), lines, strict=False):
        line = line[: csv.field_size_limit()]
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if any(tidy := tuple(map(_tidy, cells))):
            yield Row(number, tidy)


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    unclosed = "a quotation mark is never closed; close it or remove it"
    try:
        for cells in reader:
            width = len(cells)
            # An open quote swallows the rows below it into one cell.
            if any("\n" in cell and cell.count(delimiter) >= max(width - 1, 1) for cell in cells):
                raise InputError(f"{path}, line {line}: {unclosed}")
            if any(tidy := tuple(map(_tidy, cells))):
                yield Row(line, tidy)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {unclosed}") from error


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    return formula["text"] if (formula := _TEXT_FORMULA.fullmatch(cell)) else cell


def _check_widths(path: Path, header: Row, rows: Sequence[Row], delimiter: str) -> None:
    """An unquoted 1,200 or "Smith, Jo" shifts every cell after it, so extra cells are an error."""
    named = max(index for index, cell in enumerate(header.cells, 1) if cell)
    # Some exports end every row with a delimiter.
    width = max(len(header.cells), min((len(row.cells) for row in rows), default=0))
    for row in rows:
        if len(row.cells) > width or any(row.cells[named:]):
            raise InputError(
                f"{path}, line {row.line}: {quoted(delimiter.join(row.cells))} has more cells"
                f" than the header's {named}; put quotes round any value that holds {delimiter!r}"
            )
