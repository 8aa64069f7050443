"""Connections that never retry, so that every refusal is counted."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from eq_negotiator.client import Tls, _calls
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.channels import channel_options

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Target:
    address: str
    api_key: str | None = field(default=None, repr=False)
    tls: Tls | None = None
    timeout: float = 120
    # Behind a balancer, one connection would reach one replica.
    connections: int = 4


class Connections:
    def __init__(self, target: Target, channels: Sequence[grpc.aio.Channel]) -> None:
        self._channels = channels
        metadata = _calls.metadata(target.address, target.api_key, target.tls)
        self._options = {"timeout": target.timeout, "metadata": metadata}

    def method(self, stub: Callable[[Any], Any], name: str) -> Callable[[Any], Any]:
        """An RPC that takes each connection in turn."""
        methods = cycle([getattr(stub(channel), name) for channel in self._channels])
        return lambda request: next(methods)(request, **self._options)


@asynccontextmanager
async def connect(target: Target) -> AsyncIterator[Connections]:
    options = [*channel_options(attempts=1, backoff=0), ("grpc.use_local_subchannel_pool", 1)]
    credentials = _calls.credentials(target.tls) if target.tls else None
    async with AsyncExitStack() as stack:
        channels = [
            await stack.enter_async_context(
                grpc.aio.secure_channel(target.address, credentials, options)
                if credentials
                else grpc.aio.insecure_channel(target.address, options)
            )
            for _ in range(target.connections)
        ]
        checks = (
            health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(), timeout=_CONNECT_SECONDS
            )
            for channel in channels
        )
        for answer in await asyncio.gather(*checks, return_exceptions=True):
            # A proxy in between may not know the health service, but it has answered.
            if isinstance(answer, grpc.aio.AioRpcError) and answer.code() in (
                grpc.StatusCode.UNAVAILABLE,
                grpc.StatusCode.DEADLINE_EXCEEDED,
            ):
                raise InputError(f"cannot reach {target.address}: {answer.details()}")
        yield Connections(target, channels)
