"""The files that commands write."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from eq_negotiator.domain.files import trying_to


@contextmanager
def output_file(path: Path) -> Iterator[TextIO]:
    """Opened before the work, so that a bad path is named at once. An earlier file stays until
    there is something to put in its place."""
    partial = path.with_name(f"{path.name}.partial")
    is_special = path.is_symlink() or (path.exists() and not path.is_file())
    with trying_to("write", path):
        file = (path if is_special else partial).open("w", encoding="utf-8")
    try:
        with file:
            yield file
    finally:
        if not is_special and partial.stat().st_size:
            partial.replace(path)
        partial.unlink(missing_ok=True)


def write_report(folder: Path, html: str) -> None:
    with output_file(path := folder / "report.html") as page:
        page.write(html)
    print(f"The report is {path}", file=sys.stderr)
