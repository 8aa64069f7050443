"""`eqn proxy`."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from prometheus_client import CollectorRegistry

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import settings_of
from eq_negotiator.cli.parameters import Port, flag
from eq_negotiator.cli.stack import NO_MESH, interruptible, privately, run_services
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.adapters import base_model
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.training.proxy.recorder import open_recorder
from eq_negotiator.training.proxy.server import check_can_listen, serving_proxy


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    output: Annotated[Path, flag("rollouts are added to it", "FILE.jsonl")]
    host: flags.Host = None
    allow_insecure: Annotated[bool | None, flag("listen beyond this machine without a key")] = None
    port: Annotated[Port, flag("0 for any free one")] = 8008
    model: Annotated[flags.Model, flag("default: the adapter's, or by device")] = None
    adapter: Annotated[Path | None, flag("a trained LoRA adapter (default: none)", "FOLDER")] = None
    server: Annotated[flags.Server, flag("use a running generation service instead")] = None


def command(*, options: Options) -> None:
    with interruptible():  # Nothing needs a graceful stop until the model has loaded.
        asyncio.run(_serve(options))


async def _serve(options: Options) -> None:
    stopping = asyncio.Event()
    async with open_proxy(options) as url:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        print(f"proxy listening on {url}", file=sys.stderr, flush=True)
        await stopping.wait()


@asynccontextmanager
async def open_proxy(options: Options) -> AsyncIterator[str]:
    """Yields the base URL."""
    if options.server and (options.model or options.adapter):
        raise InputError("--model and --adapter cannot be used with --server, which has its own")
    settings = settings_of(vars(options))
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


def _private(options: Options, settings: Settings) -> Settings:
    """The model as a trainer loads it, whatever the environment chooses for wording replies."""
    model = {"engine": "local", "adapter": "none", "strategy_adapter": None}
    if options.adapter:
        model["model"] = options.model or base_model(options.adapter)
        model["adapter"] = str(options.adapter.expanduser().absolute())
    if settings.quantization == "auto":
        model["quantization"] = "none"
    return privately(settings, **model)
