"""`eqn serve`."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Collection
from typing import Annotated, Unpack

from prometheus_client import CollectorRegistry

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import settings_of
from eq_negotiator.cli.parameters import Port, flag, positional
from eq_negotiator.cli.stack import run_services
from eq_negotiator.runtime.addresses import address
from eq_negotiator.runtime.logs import configure_logging
from eq_negotiator.runtime.metrics import exporting
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tls import check_is_protected
from eq_negotiator.runtime.tracing import exporting_traces

log = logging.getLogger(__name__)
# Where it listens is worth a line at any level.
log.setLevel(logging.INFO)


class _Flags(flags.Wording, total=False):
    host: flags.Host
    allow_insecure: Annotated[bool, flag("listen off this machine without TLS or authentication")]
    port: Annotated[Port, flag("0 for any free one (default: 50051 to 50055)")]
    metrics_port: Annotated[Port, flag("for Prometheus (default: 9464 if free)")]
    db: flags.Db
    policy: flags.Policy
    profile: flags.Profile
    access: Annotated[str, flag("who may call (default: anyone)", "FILE.toml")]


def command(
    service: Annotated[flags.Service | None, positional("SERVICE", "default: all five")] = None,
    /,
    **given: Unpack[_Flags],
) -> None:
    names = [ServiceName(service)] if service else list(ServiceName)
    # Nothing needs a graceful stop until the models have loaded.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = settings_of(given)
    check_is_protected(names[-1], settings)
    configure_logging(settings)
    with exporting_traces(settings, "-".join(filter(None, ["eq-negotiator", service]))):
        asyncio.run(_serve(names, settings))


async def _serve(names: Collection[ServiceName], settings: Settings) -> None:
    registry, stopping = CollectorRegistry(), asyncio.Event()
    with exporting(registry, settings.host, settings.metrics_port) as metrics_port:
        async with run_services(names, settings, registry) as addresses:
            gc.freeze()  # What has been loaded stays, so no collection need walk it again.
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stopping.set)
            metrics = address(settings.host, metrics_port)
            _announce(f"metrics on http://{metrics}/metrics", settings)
            for name, bound in addresses.items():
                _announce(f"{name} listening on {bound}", settings)
            await stopping.wait()


def _announce(news: str, settings: Settings) -> None:
    if settings.log_format == "json":
        log.info(news)
    else:
        print(news, file=sys.stderr, flush=True)
