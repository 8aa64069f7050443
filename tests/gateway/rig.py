"""Runs the real gateway against a `World`."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from prometheus_client import CollectorRegistry

from eq_negotiator.client import GatewayClient, MessageState
from eq_negotiator.gateway.config import read_config
from eq_negotiator.gateway.service import running


@dataclass
class Gateway:
    url: str
    client: GatewayClient
    registry: CollectorRegistry

    async def states(self):
        """Of every message, oldest first."""
        return [state_of(each) async for each in self.client.list_messages()]


def state_of(message):
    return MessageState.Name(message.state).removeprefix("MESSAGE_STATE_").lower()


@asynccontextmanager
async def gateway(world, folder, text):
    """`text` is the gateway's file. It polls fifty times as often as it really would."""
    path, registry = folder / "gateway.toml", CollectorRegistry()
    path.write_text(text)
    async with (
        GatewayClient(world.address, timeout=20) as client,
        running(read_config(path), client, registry, shutdown_seconds=1, pace=0.02) as url,
    ):
        yield Gateway(url, client, registry)


async def eventually(look, seconds=30):
    """The first true thing that `look` gives, which may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while True:
            found = look()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            await asyncio.sleep(0.02)
