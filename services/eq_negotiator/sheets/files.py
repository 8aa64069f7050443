"""From a path or an upload to its table. The content says what kind of file it is."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.sheets import limits
from eq_negotiator.sheets.delimited import read_delimited
from eq_negotiator.sheets.table import HeaderScore, Table, quoted

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Source:
    # What messages call it.
    name: str
    content: bytes = field(repr=False)

    @classmethod
    def at(cls, path: Path) -> Self:
        with trying_to("read", path), path.open("rb") as file:
            limits.check_size(str(path), path.stat().st_size)
            # A pipe states no size.
            return cls(str(path), file.read(limits.MOST_BYTES + 1))


def read_table(
    source: Source, header_score: HeaderScore, *, sheet: str = "", enough: int = 1
) -> Table:
    """In a workbook, a sheet has a table if its header scores `enough`."""
    name, content = source.name, source.content
    limits.check_size(name, len(content))
    if content.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name}: is an old .xls workbook, or one with a password;"
            " save it as .xlsx with no password, or as CSV"
        )
    if content.startswith(_ZIP):
        from eq_negotiator.sheets.workbook import read_workbook  # Slow to import.

        return read_workbook(name, content, header_score, sheet=sheet, enough=enough)
    if sheet:
        raise InputError(f"{name}: is not a workbook, so it has no sheets; leave out --sheet")
    limits.check_lines(name, content)
    return read_delimited(name, content, header_score)


def read_whole_table(path: Path, header_score: HeaderScore) -> Table:
    """For a caller that cannot set a row aside, so that a shifted one refuses the file."""
    table = read_table(Source.at(path), header_score, enough=2)
    for row in table:
        if fault := table.overflow(row):
            text = quoted(table.delimiter.join(row.cells))
            raise InputError(f"{path}, line {row.line}: {text} {fault}")
    return table
