"""How large a file may be. Each limit is checked before any row is parsed."""

import re
from itertools import islice
from zipfile import ZipFile, ZipInfo

from eq_negotiator.domain.errors import InputError

_MB = 2**20
MOST_BYTES = 100 * _MB
MOST_ROWS = 300_000
MOST_UNZIPPED_BYTES = 600 * _MB

_FILLED_LINE = re.compile(rb'[^\r\n,;\t|" \0][^\r\n]*')
_SPLIT = "split it into smaller files"


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{name}: is over the limit of {MOST_BYTES // _MB} MB; {_SPLIT}")


def check_lines(name: str, content: bytes) -> None:
    if next(islice(_FILLED_LINE.finditer(content), MOST_ROWS, None), None):
        raise _too_many_rows(name)


def check_workbook(name: str, archive: ZipFile) -> None:
    """A part never unzips to more than it declares. Sheets are streamed, and the rest is held."""
    parts = archive.infolist()
    sheets = [each for each in parts if "/worksheets/" in each.filename]
    whole, streamed = (sum(each.file_size for each in some) for some in (parts, sheets))
    if whole > MOST_UNZIPPED_BYTES or whole - streamed > MOST_BYTES:
        raise InputError(f"{name}: is over the limit once unzipped; save it as CSV, or {_SPLIT}")
    if any(_has_too_many_rows(archive, each) for each in sheets):
        raise _too_many_rows(name)


def _has_too_many_rows(archive: ZipFile, sheet: ZipInfo) -> bool:
    """The size that a sheet states for itself is often wrong."""
    rows = 0
    with archive.open(sheet) as xml:
        while rows <= MOST_ROWS and (chunk := xml.read(_MB)):
            rows += chunk.count(b"row>")
    return rows > MOST_ROWS


def _too_many_rows(name: str) -> InputError:
    return InputError(f"{name}: is over the limit of {MOST_ROWS:,} rows; {_SPLIT}")
