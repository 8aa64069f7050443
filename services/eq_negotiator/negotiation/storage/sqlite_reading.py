"""Reads a SQLite file and leaves no mark, in it or beside it.

Even in read-only mode, SQLite creates a log and its index, or fails where it cannot. So a file
that nobody has open is read without them, and read again if a writer came meanwhile.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Good for one transaction, within `undisturbed`."""

    def connect(options: str) -> sqlite3.Connection:
        uri = f"{path.as_uri()}?{options}"
        return sqlite3.connect(uri, uri=True, timeout=10, isolation_level=None)

    if _may_be_open(path):
        return connect("mode=ro")
    if not size_of(path, "-wal"):
        return connect("mode=ro&immutable=1")
    # A copy with its log but no index. This keeps the index in memory.
    connection = connect("mode=ro&vfs=unix-none")
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")
    return connection


def undisturbed(path: Path, read: Callable[[], _Result]) -> _Result:
    while before := _stamp(path):
        try:
            result = read()
        except Exception:
            if _stamp(path) == before:
                raise
        else:
            if _stamp(path) == before:
                return result
    return read()


def size_of(path: Path, suffix: str = "") -> int:
    try:
        return Path(f"{path}{suffix}").stat().st_size
    except FileNotFoundError:
        return 0


def _may_be_open(path: Path) -> bool:
    log, index, journal = (Path(f"{path}-{each}").exists() for each in ("wal", "shm", "journal"))
    return (log and index) or journal


def _stamp(path: Path) -> tuple[int, int] | None:
    """None where SQLite's own locks protect the reader."""
    status = path.stat()
    return None if _may_be_open(path) else (status.st_mtime_ns, status.st_size)
