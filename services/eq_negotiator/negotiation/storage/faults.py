"""Puts the database's failures into words that quote nothing stored in it."""

import errno
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import Text, event
from sqlalchemy.exc import DBAPIError

from eq_negotiator.domain.errors import DamagedError, InputError, UnavailableError
from eq_negotiator.negotiation.storage.tables import Entry

DAMAGED = "is damaged or is not a database; restore it from a backup"
_FULL, _READ_ONLY, _UNAVAILABLE = "has a full disk", "is read-only", "is unavailable"

_SQLITE_CODES = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
}
# These have no code of their own.
_SQLITE_DAMAGE = ("Could not decode", "no such table", "no such column", "unsupported file format")
_POSTGRES_ERRORS: dict[type[BaseException], str] = {
    psycopg.errors.DataCorrupted: DAMAGED,
    psycopg.errors.IndexCorrupted: DAMAGED,
    psycopg.errors.UndefinedTable: DAMAGED,
    psycopg.errors.UndefinedColumn: DAMAGED,
    psycopg.errors.DiskFull: _FULL,
    psycopg.errors.ReadOnlySqlTransaction: _READ_ONLY,
    psycopg.errors.InsufficientPrivilege: "denies its user a privilege",
}
_SYSTEM_CODES = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EROFS: _READ_ONLY}
_ENTRY_TEXTS = [column.name for column in Entry.__table__.c if isinstance(column.type, Text)]


@contextmanager
def while_opening(name: str) -> Iterator[None]:
    """For the operator, who may be told where the database is and what its driver said."""
    try:
        yield
    except Exception as error:
        if (fault := _fault(error)) and fault != _UNAVAILABLE:
            raise InputError(f"the database {name} {fault}") from None
        if isinstance(error, OSError | DBAPIError | sqlite3.Error):
            cause = getattr(error, "strerror", None) or str(_from_driver(error)).partition("\n")[0]
            raise InputError(f"cannot open the database {name}: {cause}") from None
        raise


@contextmanager
def while_serving() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if fault := _fault(error):
            kind = DamagedError if fault == DAMAGED else UnavailableError
            raise kind(f"the database {fault}") from None
        raise


def _fault(error: Exception) -> str | None:
    """None for what is no fault of the database's."""
    cause = _from_driver(error)
    if isinstance(cause, OSError):
        return _SYSTEM_CODES.get(cause.errno or 0, _UNAVAILABLE)
    if isinstance(cause, sqlite3.Error):
        if str(cause).startswith(_SQLITE_DAMAGE):
            return DAMAGED
        if known := _SQLITE_CODES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            return known
    if known := _POSTGRES_ERRORS.get(type(cause)):
        return known
    if isinstance(cause, sqlite3.OperationalError | psycopg.OperationalError):
        return _UNAVAILABLE
    if isinstance(error, DBAPIError):
        return _UNAVAILABLE if error.connection_invalidated else None
    # SQLite's message about a garbled schema quotes it, and so cannot be decoded.
    is_damage = isinstance(error, DamagedError | UnicodeDecodeError) or _arose_in_a_row(error)
    return DAMAGED if is_damage else None


def _from_driver(error: Exception) -> BaseException:
    return (isinstance(error, DBAPIError) and error.orig) or error


def _arose_in_a_row(error: Exception) -> bool:
    """A garbled date, label or JSON value fails as it is loaded, with an error of any type."""
    return any(
        (frame.f_globals["__name__"], frame.f_code.co_name) == ("sqlalchemy.orm.loading", "chunks")
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


@event.listens_for(Entry, "load")
def _check_entry(entry: Entry, _: object) -> None:
    """SQLite has no checksums, so the zeroed end of a long entry loads like any other text."""
    texts = (getattr(entry, name) for name in _ENTRY_TEXTS)
    if not all(isinstance(text, str) and "\0" not in text for text in texts):
        raise DamagedError
