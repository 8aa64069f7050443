"""A database in a SQLite file."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import (
    Connection,
    Engine,
    NullPool,
    Pool,
    QueuePool,
    StaticPool,
    create_engine,
    event,
)

from eq_negotiator.domain.errors import DamagedError, InputError
from eq_negotiator.negotiation.storage.schema import Schema, migrate, recognise
from eq_negotiator.negotiation.storage.sqlite_reading import connect_to_read, size_of, undisturbed
from eq_negotiator.negotiation.storage.use import Use

_Result = TypeVar("_Result")

_PATIENCE_SECONDS = 10
# Enough for our own reads to end. Writers wait meanwhile.
_CHECKPOINT_PATIENCE_MILLISECONDS = 20
# More than any one transaction writes.
_ROOM_BYTES = 2**19


class Sqlite:
    # SQLite has one writer, and a queue in front of it is fairer than its own retries.
    writers = 1

    def __init__(self, name: str, use: Use) -> None:
        # Every link to the file leads to the same log and the same key.
        self.path, self._use = Path(os.path.realpath(name)), use
        if use is Use.OWN:
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)  # It will hold debtors' words.
        if not self.path.is_file():
            raise InputError(f"there is no database at {name}; give --db or --server")
        self.engine = _engine(lambda: connect_to_read(self.path), NullPool)
        schema = undisturbed(self.path, lambda: self._examine(name))
        self.readers = 2
        if use.writes:
            self.engine = _engine(self._connect_to_write, QueuePool)
        elif use is Use.READ and schema is Schema.EARLIER:
            copy = undisturbed(self.path, self._nameless_copy)
            self.engine, self.readers = _engine(lambda: copy, StaticPool), 1
        self.reading = self.engine.execution_options(only_reads=True)
        if schema is not Schema.CURRENT and (use.writes or use is Use.READ):
            with self.engine.begin() as connection:
                migrate(connection)

    def _examine(self, name: str) -> Schema:
        with self.engine.execution_options(only_reads=True).begin() as connection:
            page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
            # SQLite would read the missing end of the last page as zeros.
            if size_of(self.path) % page_size and not size_of(self.path, "-wal"):
                raise DamagedError
            schema = recognise(connection, name, self._use, may_share=False)
            is_thorough = self._use is Use.VERIFY
            if is_thorough and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise DamagedError
            return schema

    def _nameless_copy(self) -> sqlite3.Connection:
        """SQLite unlinks it at once, so not even a crash leaves debtors' words behind."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with closing(connect_to_read(self.path)) as original:
            original.backup(copy)
        return copy

    def _connect_to_write(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=_PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        _start_logging(connection)
        # FULL puts an acknowledged message on the disk, not just in the operating system.
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def lock(self, connection: Connection, name: str) -> None:
        """A write already holds the only lock that there is."""

    def read(self, transaction: Callable[[], _Result]) -> _Result:
        return transaction() if self._use.writes else undisturbed(self.path, transaction)

    def empty_log(self) -> bool:
        """Whether the files now hold nothing deleted. An open reader keeps the old pages."""
        with closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(f"PRAGMA busy_timeout={_CHECKPOINT_PATIENCE_MILLISECONDS}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                ((is_busy, _, _),) = cursor.fetchall()
            finally:
                cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_SECONDS * 1000}")
        return not is_busy

    def try_writing(self) -> None:
        self.path.stat()  # Writes to a deleted file succeed, and are lost.
        with self.engine.begin() as connection:
            version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            connection.exec_driver_sql(f"PRAGMA user_version={version}")
        # That one page may fit where a turn would not.
        with tempfile.TemporaryFile(dir=self.path.parent) as scratch:
            scratch.write(os.urandom(_ROOM_BYTES))


def _start_logging(connection: sqlite3.Connection) -> None:
    """When two processes ask for this at once, SQLite refuses one instead of making it wait."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _engine(connect: Callable[[], sqlite3.Connection], pool: type[Pool]) -> Engine:
    engine = create_engine("sqlite://", creator=connect, poolclass=pool, hide_parameters=True)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # Taking the write lock first makes read-then-write safe across processes.
        only_reads = connection.get_execution_options().get("only_reads")
        connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine
