"""A header and its rows as text, whatever kind of file they came from."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

# Rates how much a row looks like the header.
HeaderScore = Callable[[Sequence[str]], int]

HEADER_SEARCH_ROWS = 50

_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\x1a]")
# East Asian full-width ASCII. NFKC would go further, and read a footnoted 1200² as 12002.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# How exports keep a spreadsheet from dropping an account number's leading zeros.
_TEXT_FORMULA = re.compile(r'="(?P<text>[^"]*)"')
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Row:
    # As an editor or a spreadsheet numbers it.
    line: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        # Some exports leave out a row's trailing empty cells.
        return self.cells[index] if index < len(self.cells) else ""


class Table:
    """Iterates over the rows below the header, without blank rows or repeats of the header."""

    def __init__(self, name: str, header: Row, rows: Iterable[Row], delimiter: str = "") -> None:
        # The delimiter is empty for a workbook.
        self.name, self.header, self.delimiter = name, header, delimiter
        self.other_sheets: Sequence[str] = ()
        # One string of bytes for each row takes a tenth of the memory of one for each cell.
        self._lines, self._packed = array("L"), list[bytes]()
        widths = set()
        for row in rows:
            if row.line > header.line and any(row.cells) and row.cells != header.cells:
                self._lines.append(row.line)
                self._packed.append("\t".join(row.cells).encode(errors="replace"))
                if any(row.cells[1:]):
                    widths.add(len(row.cells))
        self._named = max(index for index, cell in enumerate(header.cells, 1) if cell)
        # Some exports end every row with a delimiter.
        self._width = max(len(header.cells), min(widths, default=0))

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, range(len(self)))

    def __reversed__(self) -> Iterator[Row]:
        return map(self._row, reversed(range(len(self))))

    def at_line(self, line: int) -> Row:
        return self._row(bisect_left(self._lines, line))

    def _row(self, place: int) -> Row:
        return Row(self._lines[place], tuple(self._packed[place].decode().split("\t")))

    def overflow(self, row: Row) -> str:
        """An unquoted 1,200 or "Smith, Jo" shifts every cell after it, so extra cells are a fault.
        Returns that fault, if the row has it."""
        if self.delimiter and (len(row.cells) > self._width or any(row.cells[self._named :])):
            return (
                f"has more cells than the header's {self._named};"
                f" put quotes round any value that holds {self.delimiter!r}"
            )
        return ""


def tidy(cell: str) -> str:
    if not cell.isascii() or "\x1a" in cell:
        cell = _INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).translate(_FULL_WIDTH)
    cell = " ".join(cell.split())
    return formula["text"].strip() if (formula := _TEXT_FORMULA.fullmatch(cell)) else cell


def quoted(value: str) -> str:
    """A value as a message shows it: short, on one line, and with no control characters."""
    return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
