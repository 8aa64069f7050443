"""A database on a PostgreSQL server."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.schema import Schema, migrate, recognise
from eq_negotiator.negotiation.storage.use import Use

_Result = TypeVar("_Result")

# No tenant can have this name.
_START_UP_LOCK = "start up"


class Postgres:
    # Threads, each with a connection.
    readers, writers = 2, 6
    path = None

    def __init__(self, url: URL, name: str, use: Use) -> None:
        self.engine = _engine(url, self.readers + self.writers, use)
        # Each statement gets its own snapshot anyway, so BEGIN would only cost time.
        self.reading = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        try:
            with self.engine.begin() as connection:
                self._prepare(connection, name, use)
        except Exception:
            self.engine.dispose()
            raise

    def _prepare(self, connection: Connection, name: str, use: Use) -> None:
        if use.writes:
            self.lock(connection, _START_UP_LOCK)
        if recognise(connection, name, use, may_share=True) is Schema.CURRENT:
            return
        if use.writes:
            migrate(connection)
        elif use is Use.READ:
            raise InputError(f"{name} is from an earlier version; run `eqn migrate` first")

    def lock(self, connection: Connection, name: str) -> None:
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        connection.execute(select(func.pg_advisory_xact_lock(number)))

    def read(self, transaction: Callable[[], _Result]) -> _Result:
        return transaction()

    def empty_log(self) -> bool:
        """The server's log and vacuum are its administrator's."""
        return True

    def try_writing(self) -> None:
        """Stores nothing, so it leaves nothing to vacuum or replicate."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql("UPDATE entries SET withdrawn = withdrawn WHERE false")
            # The rows outgrow `work_mem`, so they need a temporary file on the server's disk.
            connection.exec_driver_sql("SET LOCAL work_mem = '64kB'")
            try:
                connection.exec_driver_sql("SELECT count(*) FROM generate_series(1, 20000)")
            except DBAPIError as error:
                # A small `temp_file_limit` says nothing about the disk.
                if not isinstance(error.orig, psycopg.errors.ConfigurationLimitExceeded):
                    raise


def _engine(url: URL, connections: int, use: Use) -> Engine:
    patience = {"connect_timeout": "5", "tcp_user_timeout": "20000", "keepalives_idle": "10"}
    engine = create_engine(
        url.set(query=patience | dict(url.query)),
        pool_size=connections,
        pool_pre_ping=True,
        # What is read after taking a lock must include what its last holder wrote.
        isolation_level="READ COMMITTED",
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # A stalled replica must not keep its tenant's lock from the others.
        connection.execute("SET idle_in_transaction_session_timeout = '5s'")
        connection.execute("SET lock_timeout = '20s'")
        if not use.writes:
            connection.execute("SET default_transaction_read_only = on")
        connection.commit()

    @event.listens_for(engine, "handle_error")
    def reconnect(context: ExceptionContext) -> None:
        # After a failover, only a new connection reaches the server that takes writes.
        if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
            context.is_disconnect = True

    return engine
