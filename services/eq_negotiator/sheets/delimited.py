"""Finding the table in a CSV file, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import chardet

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets.table import HEADER_SEARCH_ROWS, HeaderScore, Row, Table, tidy

_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_DELIMITER_LINE = re.compile(r'\ufeff?"?sep=(?P<delimiter>.)"?[,;\t ]*\n', re.I)


def read_delimited(name: str, content: bytes, header_score: HeaderScore) -> Table:
    """Read the table whose header is the row near the top that `header_score` rates highest."""
    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    top = list(islice(_lines(name, content, encoding), HEADER_SEARCH_ROWS))
    delimiters = _DELIMITERS
    if top and (declared := _DELIMITER_LINE.match(top[0])):
        top[0], delimiters = "", declared["delimiter"]
    candidates = [(mark, row) for mark in delimiters for row in _each_alone(top, mark)]
    if not candidates:
        raise InputError(f"{name}: has no rows, not even a header")
    delimiter, header = max(candidates, key=lambda found: header_score(found[1].cells))
    rows = _rows(name, _lines(name, content, encoding), delimiter, header.line)
    return Table(name, next(rows), rows, delimiter)


def _lines(name: str, content: bytes, encoding: str | None) -> Iterator[str]:
    not_text = InputError(
        f"{name}: is a workbook or other binary file, or text in an unknown encoding;"
        " save it from your spreadsheet as CSV UTF-8"
    )
    if not encoding:
        raise not_text
    try:
        for line in io.TextIOWrapper(io.BytesIO(content), encoding):
            if "\0" in line:
                raise not_text
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise not_text from error


def _each_alone(lines: list[str], delimiter: str) -> Iterator[Row]:
    """So that a stray quote in a title cannot hide the header. A heading may still be wrapped."""
    for place, line in enumerate(lines):
        is_wrapped = line.count('"') % 2 and delimiter in line
        some = lines[place:] if is_wrapped else [line]
        try:
            cells = next(csv.reader(some, delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            continue
        if any(tidied := tuple(map(tidy, cells))) and not _swallows_rows(cells, delimiter):
            yield Row(place + 1, tidied)


def _rows(name: str, lines: Iterator[str], delimiter: str, first: int) -> Iterator[Row]:
    reader = csv.reader(islice(lines, first - 1, None), delimiter=delimiter, skipinitialspace=True)
    line = first
    unclosed = "a quotation mark is never closed; close it or remove it"
    try:
        for cells in reader:
            if _swallows_rows(cells, delimiter):
                raise InputError(f"{name}, line {line}: {unclosed}")
            yield Row(line, tuple(map(tidy, cells)))
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {unclosed}") from error


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """An open quote takes the rows below it into one cell."""
    most = max(len(cells) - 1, 1)
    return any("\n" in cell and cell.count(delimiter) >= most for cell in cells)
