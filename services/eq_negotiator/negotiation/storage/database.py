"""Runs transactions on SQLite or PostgreSQL, off the event loop."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from prometheus_client import CollectorRegistry, Counter
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.negotiation.storage.faults import while_opening, while_serving
from eq_negotiator.negotiation.storage.postgres import Postgres
from eq_negotiator.negotiation.storage.sqlite import Sqlite
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.metrics import QueueMeter

_Result = TypeVar("_Result")

_SCRUB_PAUSE_SECONDS = 0.1


class Database:
    def __init__(
        self, url: str, registry: CollectorRegistry | None = None, use: Use = Use.OWN
    ) -> None:
        """`url` is a PostgreSQL URL, a SQLite URL or a file's path."""
        parsed = _parse(url)
        is_sqlite = parsed.drivername == "sqlite"
        self.name = str(parsed.database) if is_sqlite else f"{parsed.database} at {parsed.host}"
        with while_opening(self.name):
            backend = Sqlite(self.name, use) if is_sqlite else Postgres(parsed, self.name, use)
        self._backend, self.engine, self.path, self.use = backend, backend.engine, backend.path, use
        registry = registry or CollectorRegistry()
        self._meter = QueueMeter(registry, "database")
        self._locked = Counter(
            "eqn_write_lock_seconds", "Time for which writes held a lock.", registry=registry
        )
        self._readers = ThreadPoolExecutor(backend.readers, "database-read")
        self._writers = ThreadPoolExecutor(backend.writers, "database-write")
        # One holds a lock and one is next. More would only keep other tenants from a connection.
        self._next_in_line: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(2))

    async def read(self, work: Callable[[Session], _Result]) -> _Result:
        """Never waits for a writer. Rows that `work` returns are detached snapshots."""
        with self._queued(work) as metered:
            return await _on_thread(self._readers, lambda: self.read_now(metered))

    def read_now(self, work: Callable[[Session], _Result]) -> _Result:
        def transact() -> _Result:
            with Session(self._backend.reading, expire_on_commit=False) as session, session.begin():
                return work(session)

        return self._backend.read(transact)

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
        if not self.use.writes:
            raise UnavailableError("the database is open for reading only")
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            if lock:
                self._backend.lock(session.connection(), lock)
            return work(session)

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

    async def scrub(self, seconds: float = 0) -> bool:
        """Tries for so long to rid SQLite's files of what has been deleted, and says whether it
        has. Writes go ahead between the tries."""
        deadline = time.monotonic() + seconds
        while not await _on_thread(self._writers, self.scrub_now):
            if time.monotonic() >= deadline:
                return False
            await asyncio.sleep(_SCRUB_PAUSE_SECONDS)
        return True

    def scrub_now(self) -> bool:
        return self._backend.empty_log()

    async def try_writing(self) -> None:
        """Raises UnavailableError, with the cause, if a stop could not be stored now."""
        await _on_thread(self._writers, self._backend.try_writing)

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()


async def _on_thread(threads: Executor, transaction: Callable[[], _Result]) -> _Result:
    with while_serving():
        return await asyncio.get_running_loop().run_in_executor(threads, transaction)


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
