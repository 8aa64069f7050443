"""Serves a web application beside the other services in this process."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import uvicorn
from starlette.applications import Starlette

from eq_negotiator.runtime.addresses import address


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The command decides when to stop, since it has other things to stop afterwards."""
        yield


@asynccontextmanager
async def listening(app: Starlette, host: str, port: int, **options: Any) -> AsyncIterator[str]:
    """Yields the base URL, and on exit lets calls finish. `options` are uvicorn's. Nothing is
    logged of a request, whose path may hold a token."""
    quiet: dict[str, Any] = {"log_config": None, "access_log": False, "server_header": False}
    config = uvicorn.Config(app, lifespan="off", ws="none", **quiet, **options)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        bound = address(host, listener.getsockname()[1])
        server = _Server(config)
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield f"{'https' if config.is_ssl else 'http'}://{bound}"
        finally:
            server.should_exit = True
            await running
