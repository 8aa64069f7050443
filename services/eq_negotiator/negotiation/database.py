"""Opens and migrates the database, and runs transactions off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InputError, UnavailableError

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Database:
    def __init__(self, url: str) -> None:
        """`url` is a SQLite URL or a file's path."""
        path = _file_of(url)
        self.engine = _connect(path)
        try:
            path.touch(mode=0o600)  # It will hold debtors' words.
            _migrate(self.engine)
        except OSError as error:
            raise InputError(f"cannot open the database {path}: {error.strerror}") from error
        except DatabaseError as error:
            raise InputError(f"cannot open the database {path}: {error.orig}") from error
        except CommandError as error:
            raise InputError(f"{path} is from a later version or another program") from error
        # SQLite has one writer, and a queue in front of it is fairer than its own retries.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    async def run(
        self,
        work: Callable[Concatenate[Session, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Runs `work` as one transaction. Rows that it returns are detached snapshots."""

        def transaction() -> _Result:
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                return work(session, *args, **kwargs)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except OperationalError as error:
            raise UnavailableError(f"the database is unavailable: {error.orig}") from None

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()


def _file_of(url: str) -> Path:
    if "://" not in url:
        return Path(url).expanduser()
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if not parsed or parsed.drivername != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise InputError("the database must be a SQLite file, such as sqlite:///eq-negotiator.db")
    return Path(str(parsed.database))


def _connect(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # FULL puts an acknowledged message on the disk, not just in the operating system.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # Taking the write lock first makes read-then-write safe across processes.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "eq_negotiator.negotiation:migrations")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
