"""Files that are read again when they change, such as rotated certificates."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from eq_negotiator.domain.errors import InputError

log = logging.getLogger(__name__)

CHECK_SECONDS = 1.0

_Value = TypeVar("_Value")


class Watched(Generic[_Value]):
    """`load` raises InputError on bad files. After the first load, the last good value stays."""

    def __init__(self, paths: Sequence[Path], load: Callable[[], _Value]) -> None:
        self._paths, self._load = paths, load
        self._seen = self._stamps()
        self._value = load()
        self._checked = time.monotonic()
        self._broke: float | None = None

    @property
    def seconds_broken(self) -> float:
        return 0.0 if self._broke is None else time.monotonic() - self._broke

    def current(self) -> _Value:
        if time.monotonic() - self._checked >= CHECK_SECONDS:
            self._checked = time.monotonic()
            if (stamps := self._stamps()) != self._seen:
                self._seen = stamps
                try:
                    self._value, self._broke = self._load(), None
                except InputError as error:
                    self._broke = self._broke or time.monotonic()
                    log.error("keeping what was loaded before: %s", error)
        return self._value

    def _stamps(self) -> list[tuple[int, int, int]]:
        try:
            found = [path.stat() for path in self._paths]
        except OSError:
            return []
        return [(each.st_ino, each.st_mtime_ns, each.st_size) for each in found]
