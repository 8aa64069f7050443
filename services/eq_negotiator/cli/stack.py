"""Starts services in this process. They still call each other over gRPC."""

import importlib
import os
import signal
import tempfile
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from types import ModuleType

from anyio.from_thread import start_blocking_portal
from prometheus_client import CollectorRegistry

from eq_negotiator.domain.clock import Clock, real_time
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.fitness import Fitness
from eq_negotiator.runtime.server import check_port_is_free, rpc_histogram, serving
from eq_negotiator.runtime.settings import DEFAULT_PORTS, ServiceName, Settings

_LOOPBACK = "127.0.0.1"
NO_MESH = dict.fromkeys(("mesh_cert", "mesh_key", "mesh_ca"))
_UNWATCHED = {"health_port": None, "drain_seconds": 0}
_PRIVATE = {
    "host": _LOOPBACK,
    "port": 0,
    **NO_MESH,
    **dict.fromkeys(("access", "tls_cert", "tls_key", "tls_client_ca")),
    **_UNWATCHED,
}


def privately(settings: Settings, **changes: object) -> Settings:
    """For services that one command starts for itself, whatever a deployment has set."""
    return settings.model_copy(update={**_PRIVATE, **changes})


@asynccontextmanager
async def run_services(
    names: Collection[ServiceName],
    settings: Settings,
    registry: CollectorRegistry,
    use: Use = Use.OWN,
    clock: Clock = real_time,
) -> AsyncIterator[dict[ServiceName, str]]:
    """Yields each service's address. The last one takes the host and port of the settings, and
    those that it calls take free loopback ports. They stop in reverse, so turns can finish."""
    *inner, front = (name for name in ServiceName if name in names)
    port = DEFAULT_PORTS[front] if settings.port is None else settings.port
    for each in (port, settings.health_port or 0):
        check_port_is_free(settings.host, each)
    is_whole = {ServiceName.STRATEGY, ServiceName.GENERATION}.issubset(names)
    if is_whole and (settings.strategy == "learned") != bool(settings.strategy_adapter):
        raise InputError("EQN_STRATEGY=learned and EQN_STRATEGY_ADAPTER go together")
    if settings.threads:  # torch reads this when it is imported, below.
        os.environ["OMP_NUM_THREADS"] = str(settings.threads)
    for name in {ServiceName.NEGOTIATION, ServiceName.STRATEGY}.intersection(names):
        # Fails now, rather than after the models have loaded.
        _servicer(name).check_files(settings)
    if inner and front is ServiceName.NEGOTIATION:
        _servicer(front).check_database(settings, use)
    binds = [*((name, _LOOPBACK, 0) for name in inner), (front, settings.host, port)]
    latency, addresses = rpc_histogram(registry), {}
    if inner:  # They talk over loopback, within this process.
        settings = settings.model_copy(update=NO_MESH)
    started: list[Fitness] = []
    async with AsyncExitStack() as stack:
        for name, host, port in binds:
            extras = {"use": use, "clock": clock} if name is ServiceName.NEGOTIATION else {}
            opening = _servicer(name).open_service(settings, registry, **extras)
            service = await stack.enter_async_context(opening)
            if name is front:  # Only its health is watched.
                for fitness in started:
                    service.fitness.break_with(fitness)
            started.append(service.fitness)
            own = settings if name is front else settings.model_copy(update=_UNWATCHED)
            addresses[name] = await stack.enter_async_context(
                serving(name, service, host, port, own, latency)
            )
            settings = settings.model_copy(update={f"{name}_address": addresses[name]})
        yield addresses


def _servicer(name: ServiceName) -> ModuleType:
    """Imported only when wanted: strategy and negotiation must start without torch."""
    return importlib.import_module(f"eq_negotiator.{name}.servicer")


@contextmanager
def private_services(
    settings: Settings,
    needs: Collection[ServiceName],
    db: str | None,
    use: Use,
    clock: Clock = real_time,
) -> Iterator[str]:
    """Yields the address of services for this command alone. Without `db`, nothing is kept."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="eqn-")))
        names = {*needs, ServiceName.NEGOTIATION}
        absent = {f"{name}_address": "" for name in ServiceName if name not in names}
        # A command that is ending has nothing to wait for.
        own = privately(settings, db=db or str(folder / "eqn.db"), shutdown_seconds=0.1, **absent)
        portal = stack.enter_context(start_blocking_portal())
        services = run_services(names, own, CollectorRegistry(), use, clock)
        with interruptible():
            addresses = stack.enter_context(portal.wrap_async_context_manager(services))
        yield addresses[ServiceName.NEGOTIATION]


@contextmanager
def interruptible() -> Iterator[None]:
    """Python cannot interrupt a download on another thread, so let Ctrl-C end the process."""
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
