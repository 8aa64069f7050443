"""Where a result is written: to standard output, or to a file that appears whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from eq_negotiator.domain.files import trying_to


@contextmanager
def destination(path: Path | None, *, is_private: bool = False) -> Iterator[TextIO]:
    """Half of an export would load as if it were all, so a failure leaves any earlier file."""
    if path is None:
        yield sys.stdout
        return
    with trying_to("write", path):
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        unfinished = target.with_name(f".eqn-{secrets.token_hex(8)}.partial")
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
        opener = partial(os.open, mode=0o600 if is_private else mode)
        try:
            with open(unfinished, "x", encoding="utf-8", newline="", opener=opener) as file:
                yield file
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
