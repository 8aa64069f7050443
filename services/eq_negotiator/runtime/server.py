"""Runs one gRPC server, with health, reflection and a graceful stop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import grpc
from google.protobuf.descriptor import FileDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import CollectorRegistry, Histogram

from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.addresses import address
from eq_negotiator.runtime.channels import MESSAGE_OPTIONS, SERVER_PING_OPTIONS
from eq_negotiator.runtime.fitness import Condition, Fitness
from eq_negotiator.runtime.interceptor import Guard
from eq_negotiator.runtime.metrics import latency_histogram
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tls import server_credentials, server_files

# The health check that fails only when a restart is needed. Every other means "send me calls".
LIVENESS = "live"
# Without this, two servers silently share a port.
_OWN_PORT = ("grpc.so_reuseport", 0)


@dataclass(frozen=True)
class Service:
    """A servicer that is ready for calls. Each service's `open_service` yields one."""

    proto: FileDescriptor
    register: Callable[[Any, grpc.aio.Server], None]
    servicer: object
    # Served on the same port.
    beside: Sequence["Service"] = ()
    # Set when the server begins to stop, so that endless streams can end.
    draining: asyncio.Event = field(default_factory=asyncio.Event)
    # What health reports, for those beside it too. Calls are still taken, whatever it says.
    fitness: Fitness = field(default_factory=Fitness)


def rpc_histogram(registry: CollectorRegistry) -> Histogram:
    return latency_histogram(
        registry,
        "eqn_rpc_duration_seconds",
        "From an RPC reaching its handler to its last response.",
        ["service", "method", "code"],
    )


def check_port_is_free(host: str, port: int) -> None:
    """Fails now, rather than after the models have loaded."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"cannot listen on {address(host, port)}: {cause}") from error


@asynccontextmanager
async def serving(
    name: ServiceName,
    service: Service,
    host: str,
    port: int,
    settings: Settings,
    latency: Histogram,
) -> AsyncIterator[str]:
    """Yields the address. On exit, reports NOT_SERVING, drains, and lets calls finish."""
    server = grpc.aio.server(
        interceptors=[Guard(name, settings.rpc_timeout, latency)],
        options=[
            _OWN_PORT,
            *MESSAGE_OPTIONS,
            # Callers look for new replicas only when a connection ends. Calls on it still finish.
            ("grpc.max_connection_age_ms", round(settings.connection_seconds * 1000)),
            *SERVER_PING_OPTIONS,
        ],
    )
    health_service = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(health_service, server)
    full_names = []
    for each in (service, *service.beside):
        each.register(each.servicer, server)
        full_names += [found.full_name for found in each.proto.services_by_name.values()]
    report = _HealthReport(health_service, ["", *full_names], service.fitness)
    await report.publish()
    reflection.enable_server_reflection(
        [*full_names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )

    if files := server_files(name, settings):
        bound_port = server.add_secure_port(address(host, port), server_credentials(files))
    else:
        bound_port = server.add_insecure_port(address(host, port))
    await server.start()
    async with report.kept_current(), _answering_probes(health_service, host, settings.health_port):
        try:
            yield address(host, bound_port)
        finally:
            report.is_stopping = True
            await report.publish()
            try:
                # Calls keep coming until balancers and DNS have heard.
                await asyncio.sleep(settings.drain_seconds)
            finally:
                service.draining.set()
                await server.stop(settings.shutdown_seconds)


@dataclass
class _HealthReport:
    health_service: Any
    readiness_checks: Sequence[str]
    fitness: Fitness
    is_stopping: bool = False

    async def publish(self) -> None:
        statuses = health_pb2.HealthCheckResponse
        for check in (LIVENESS, *self.readiness_checks):
            status = statuses.SERVING if self._passes(check) else statuses.NOT_SERVING
            await self.health_service.set(check, status)

    def _passes(self, check: str) -> bool:
        if check == LIVENESS:
            return self.fitness.condition is not Condition.BROKEN
        return self.fitness.condition is Condition.FIT and not self.is_stopping

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        changed = asyncio.Event()
        self.fitness.on_change(changed.set)

        async def follow() -> None:
            while True:
                changed.clear()
                await self.publish()
                await changed.wait()

        following = asyncio.create_task(follow())
        try:
            yield
        finally:
            following.cancel()


@asynccontextmanager
async def _answering_probes(
    health_service: Any, host: str, port: int | None
) -> AsyncIterator[None]:
    """Health alone, on a port without TLS, which Kubernetes' probes do not speak."""
    if port is None:
        yield
        return
    server = grpc.aio.server(options=[_OWN_PORT])
    health_pb2_grpc.add_HealthServicer_to_server(health_service, server)
    server.add_insecure_port(address(host, port))
    await server.start()
    try:
        yield
    finally:
        await server.stop(None)
