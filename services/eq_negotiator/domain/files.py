"""One way to report a file that cannot be used, and one to replace a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from eq_negotiator.domain.errors import InputError


@contextmanager
def trying_to(verb: Literal["read", "write", "use"], path: Path | None = None) -> Iterator[None]:
    """Names `path`, or else whichever file failed."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {path or error.filename}: {error.strerror}") from error


def read_bytes(path: Path) -> bytes:
    with trying_to("read", path):
        return path.read_bytes()


def read_small_file(path: Path) -> bytes:
    """For settings, so that a wrong path to something huge fails at once."""
    with trying_to("read", path), path.open("rb") as file:
        content = file.read(2**20 + 1)
    if len(content) > 2**20:
        raise InputError(f"{path}: is larger than 1 MiB")
    return content


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which then becomes `path`. No reader or crash meets half of it."""
    partial = path.with_name(f".{path.name}.partial")
    with trying_to("write", path):
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
