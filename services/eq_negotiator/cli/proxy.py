"""`eqn proxy`."""

import asyncio
import signal
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from prometheus_client import CollectorRegistry

from eq_negotiator.cli.options import settings_of
from eq_negotiator.cli.stack import NO_MESH, interruptible, privately, run_services
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.adapters import base_model
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.training.proxy.recorder import open_recorder
from eq_negotiator.training.proxy.server import check_can_listen, serving_proxy


def run(options: Namespace) -> None:
    with interruptible():  # Nothing needs a graceful stop until the model has loaded.
        asyncio.run(_serve(options))


async def _serve(options: Namespace) -> None:
    stopping = asyncio.Event()
    async with open_proxy(options) as url:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        print(f"proxy listening on {url}", file=sys.stderr, flush=True)
        await stopping.wait()


@asynccontextmanager
async def open_proxy(options: Namespace) -> AsyncIterator[str]:
    """Yields the base URL."""
    if options.server and (options.model or options.adapter):
        raise InputError("--model and --adapter cannot be used with --server, which has its own")
    settings = settings_of(options)
    check_can_listen(settings)
    async with AsyncExitStack() as stack:
        recorder = stack.enter_context(open_recorder(options.output))
        link = {"generation_address": options.server}
        if not options.server:
            name = ServiceName.GENERATION
            service = run_services([name], _private(options, settings), CollectorRegistry())
            link = {"generation_address": (await stack.enter_async_context(service))[name]}
            link |= NO_MESH
        proxy = serving_proxy(settings.model_copy(update=link), recorder)
        yield await stack.enter_async_context(proxy)


def _private(options: Namespace, settings: Settings) -> Settings:
    """The model as a trainer loads it, whatever the environment chooses for wording replies."""
    model = {"engine": "local", "adapter": "none", "strategy_adapter": None}
    if options.adapter:
        model["model"] = options.model or base_model(options.adapter)
        model["adapter"] = str(options.adapter.expanduser().absolute())
    if settings.quantization == "auto":
        model["quantization"] = "none"
    return privately(settings, **model)
