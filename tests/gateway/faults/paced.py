"""The real gateway, with a tenth of its waits between rounds: `paced FILE HOST:PORT`."""

import asyncio
import logging
import sys
from pathlib import Path

from prometheus_client import CollectorRegistry

from eq_negotiator.client import GatewayClient
from eq_negotiator.gateway.config import read_config
from eq_negotiator.gateway.service import running


async def serve(file, server):
    async with (
        GatewayClient(server, timeout=12) as client,
        running(read_config(Path(file)), client, CollectorRegistry(), 1, pace=0.1),
    ):
        await asyncio.Event().wait()


if __name__ == "__main__":
    logging.basicConfig()
    asyncio.run(serve(*sys.argv[1:]))
