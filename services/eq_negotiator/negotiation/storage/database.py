"""Opens and migrates SQLite or PostgreSQL, and runs transactions off the event loop."""

import asyncio
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from prometheus_client import CollectorRegistry, Counter
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.runtime.metrics import QueueMeter

_Result = TypeVar("_Result")

# Threads, each with a connection.
_READERS, _WRITERS = 2, 6
# No tenant can have this name.
_START_UP_LOCK = "start up"


class Database:
    def __init__(self, url: str, registry: CollectorRegistry | None = None) -> None:
        """`url` is a PostgreSQL URL, a SQLite URL or a file's path."""
        parsed = _parse(url)
        self._is_sqlite = parsed.drivername == "sqlite"
        self.engine = _sqlite(parsed) if self._is_sqlite else _postgres(parsed)
        where = parsed.database if self._is_sqlite else f"{parsed.database} at {parsed.host}"
        try:
            if self._is_sqlite:
                Path(str(parsed.database)).touch(mode=0o600)  # It will hold debtors' words.
            self.write_now(_migrate, lock=_START_UP_LOCK)
        except OSError as error:
            raise InputError(f"cannot open the database {where}: {error.strerror}") from error
        except DBAPIError as error:
            raise InputError(f"cannot open the database {where}: {_cause(error)}") from None
        except CommandError as error:
            raise InputError(f"{where} is from a later version or another program") from error
        registry = registry or CollectorRegistry()
        self._meter = QueueMeter(registry, "database")
        self._locked = Counter(
            "eqn_write_lock_seconds", "Time for which writes held a lock.", registry=registry
        )
        # PostgreSQL gives each statement its own snapshot anyway, so BEGIN would only cost time.
        reading: dict[str, Any] = (
            {"only_reads": True} if self._is_sqlite else {"isolation_level": "AUTOCOMMIT"}
        )
        self._reading = self.engine.execution_options(**reading)
        self._readers = ThreadPoolExecutor(_READERS, "database-read")
        # SQLite has one writer, and a queue in front of it is fairer than its own retries.
        self._writers = ThreadPoolExecutor(1 if self._is_sqlite else _WRITERS, "database-write")
        # One holds a lock and one is next. More would only keep other tenants from a connection.
        self._next_in_line: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(2))

    async def read(self, work: Callable[[Session], _Result]) -> _Result:
        """Never waits for a writer. Rows that `work` returns are detached snapshots."""
        with self._queued(work) as metered:
            return await _on_thread(self._readers, lambda: _transact(self._reading, metered))

    async def write(self, work: Callable[[Session], _Result], lock: str | None = None) -> _Result:
        """Transactions with the same `lock` run one at a time, across every process."""
        with self._queued(work) as metered:
            async with self._next_in_line[lock] if lock else nullcontext():
                return await _on_thread(self._writers, lambda: self._write_timed(metered, lock))

    def _write_timed(self, work: Callable[[Session], _Result], lock: str | None) -> _Result:
        """The lock is held from the start of `work` to the end of the commit."""
        with ExitStack() as holding:

            def timed(session: Session) -> _Result:
                started = time.perf_counter()
                holding.callback(lambda: self._locked.inc(time.perf_counter() - started))
                return work(session)

            return self.write_now(timed if lock else work, lock)

    def write_now(self, work: Callable[[Session], _Result], lock: str | None = None) -> _Result:
        return _transact(self.engine, work, None if self._is_sqlite else lock)

    @contextmanager
    def _queued(self, work: Callable[[Session], _Result]) -> Iterator[Callable[[Session], _Result]]:
        """Yields `work`, which counts as waiting until it starts or its caller gives up."""
        arrived, waiting = time.perf_counter(), ExitStack()
        waiting.enter_context(self._meter.depth.track_inprogress())

        def metered(session: Session) -> _Result:
            waiting.close()
            self._meter.wait.observe(time.perf_counter() - arrived)
            with self._meter.batch.track_inprogress():
                return work(session)

        with waiting:
            yield metered

    async def scrub(self) -> None:
        """Empties SQLite's log, which still holds what was just erased."""

        def checkpoint() -> None:
            connection = self.engine.raw_connection()
            try:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                connection.close()

        if self._is_sqlite:
            await asyncio.get_running_loop().run_in_executor(self._writers, checkpoint)

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()


async def _on_thread(threads: Executor, transaction: Callable[[], _Result]) -> _Result:
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, transaction)
    except DBAPIError as error:
        if isinstance(error, OperationalError) or error.connection_invalidated:
            raise UnavailableError("the database is unavailable") from None
        raise


def _transact(
    engine: Engine, work: Callable[[Session], _Result], lock: str | None = None
) -> _Result:
    with Session(engine, expire_on_commit=False) as session, session.begin():
        if lock:
            number = int.from_bytes(hashlib.sha256(lock.encode()).digest()[:8], signed=True)
            session.execute(select(func.pg_advisory_xact_lock(number)))
        return work(session)


def _parse(url: str) -> URL:
    if "://" not in url:
        return URL.create("sqlite", database=str(Path(url).expanduser()))
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = URL.create("unknown")
    if parsed.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=parsed.database)
    raise InputError(
        "the database must be a SQLite file, such as sqlite:///eq-negotiator.db,"
        " or postgresql://USER@HOST/NAME"
    )


def _cause(error: DBAPIError) -> str:
    return str(error.orig).partition("\n")[0]


def _sqlite(url: URL) -> Engine:
    engine = create_engine(
        url, connect_args={"timeout": 10, "isolation_level": None}, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # FULL puts an acknowledged message on the disk, not just in the operating system.
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # Taking the write lock first makes read-then-write safe across processes.
        only_reads = connection.get_execution_options().get("only_reads")
        connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine


def _postgres(url: URL) -> Engine:
    patience = {"connect_timeout": "5", "tcp_user_timeout": "20000", "keepalives_idle": "10"}
    engine = create_engine(
        url.set(query=patience | dict(url.query)),
        pool_size=_READERS + _WRITERS,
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
        connection.commit()

    return engine


def _migrate(session: Session) -> None:
    config = Config()
    config.set_main_option("script_location", "eq_negotiator.negotiation.storage:migrations")
    config.attributes["connection"] = session.connection()
    command.upgrade(config, "head")
