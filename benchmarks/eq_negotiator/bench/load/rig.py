"""What the serving benchmarks run on: five processes on loopback, and a scratch database."""

import tempfile
import uuid
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import create_engine, make_url, text
from sqlalchemy.exc import SQLAlchemyError

from eq_negotiator.bench.load.connection import Target, connect
from eq_negotiator.bench.load.conversations import Conversations
from eq_negotiator.bench.load.process import Server, private_server
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.simulation.play import endless_matches
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio


@dataclass
class Rig:
    stack: ExitStack
    inner: dict[ServiceName, Server]
    postgres: str | None

    def database(self) -> str:
        """An empty one, removed at the end."""
        if self.postgres:
            return self.stack.enter_context(_scratch_schema(self.postgres))
        folder = self.stack.enter_context(tempfile.TemporaryDirectory(prefix="eqn-"))
        return str(Path(folder, "eqn.db"))

    @property
    def peers(self) -> dict[str, str]:
        return {f"{name}_address": server.address for name, server in self.inner.items()}

    def negotiation(self, db: str | None = None) -> Server:
        server = private_server(ServiceName.NEGOTIATION, db=db or self.database(), **self.peers)
        return self.stack.enter_context(server)


@contextmanager
def rig(
    engine: str | None,
    model: str | None,
    postgres: str | None = None,
    *,
    without: Collection[ServiceName] = (),
) -> Iterator[Rig]:
    """The caller serves the services that it goes `without`."""
    with ExitStack() as stack:
        if postgres:  # Fails now, rather than after the models have loaded.
            stack.enter_context(_scratch_schema(postgres))
        inner: dict[ServiceName, Server] = {
            name: stack.enter_context(private_server(name, engine=engine, model=model))
            for name in ServiceName
            if name not in (ServiceName.NEGOTIATION, *without)
        }
        yield Rig(stack, inner, postgres)


@asynccontextmanager
async def conversations_with(server: Server) -> AsyncIterator[Conversations]:
    async with connect(Target(server.address)) as connections:
        yield Conversations(connections, endless_matches(read_portfolio(EXAMPLE_PORTFOLIO), 0))


@contextmanager
def _scratch_schema(url: str) -> Iterator[str]:
    """So that whatever else the database holds is never touched."""
    schema = f"eqn_bench_{uuid.uuid4().hex}"
    with ExitStack() as stack:
        try:
            parsed = make_url(url).set(drivername="postgresql+psycopg")
            engine = create_engine(parsed, isolation_level="AUTOCOMMIT")
            stack.callback(engine.dispose)
            connection = stack.enter_context(closing(engine.connect()))
            connection.execute(text(f"CREATE SCHEMA {schema}"))
        except (SQLAlchemyError, ValueError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise InputError(f"--postgres: {cause}") from None
        stack.callback(connection.execute, text(f"DROP SCHEMA {schema} CASCADE"))
        own = parsed.update_query_dict({"options": f"-csearch_path={schema}"})
        yield own.render_as_string(hide_password=False)
