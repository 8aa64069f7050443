"""`eqn serve`."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Annotated, Literal, Unpack

from prometheus_client import CollectorRegistry

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import credentials_in, gateway_config, settings_of
from eq_negotiator.cli.parameters import Address, Port, flag, positional
from eq_negotiator.cli.stack import run_services
from eq_negotiator.client import GatewayClient, Tls
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.addresses import address
from eq_negotiator.runtime.logs import configure_logging
from eq_negotiator.runtime.metrics import exporting
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tls import check_is_protected
from eq_negotiator.runtime.tracing import exporting_traces

log = logging.getLogger(__name__)
# Where it listens is worth a line at any level.
log.setLevel(logging.INFO)

# Twilio gives up on a webhook after 15.
_GATEWAY_CALL_SECONDS = 12

# Cut short, its outcome would be unknown.
_TO_END_A_SEND = 45

_Service = Literal[flags.Service, "gateway"]
# Starts it, given the address of a server in this process, and yields its own.
_Gateway = Callable[[str | None, CollectorRegistry], AbstractAsyncContextManager[str]]


class _Flags(flags.Wording, total=False):
    host: flags.Host
    allow_insecure: Annotated[bool, flag("listen off this machine without TLS or authentication")]
    port: Annotated[Port, flag("0 for any free one (default: 50051 to 50055)")]
    metrics_port: Annotated[Port, flag("for Prometheus (default: 9464 if free)")]
    db: flags.Db
    policy: flags.Policy
    profile: flags.Profile
    access: Annotated[str, flag("who may call (default: anyone)", "FILE.toml")]
    gateway: Annotated[str, flag(flags.GATEWAY_HELP, "FILE.toml")]
    server: Annotated[
        Address, flag("the server that a gateway alone calls (default: this machine's)")
    ]


def command(
    service: Annotated[_Service | None, positional("SERVICE", "default: all of them")] = None,
    /,
    **given: Unpack[_Flags],
) -> None:
    names = [each for each in ServiceName if service in (None, each)]
    # Nothing needs a graceful stop until the models have loaded.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = settings_of(given)
    if server := given.get("server"):
        if service != "gateway":
            raise InputError("--server is only for `eqn serve gateway`")
        settings = settings.model_copy(update={"negotiation_address": server})
    if names:
        check_is_protected(names[-1], settings)
    has_gateway = service == "gateway" or (service is None and settings.gateway)
    gateway = _prepare_gateway(settings, is_beside=bool(names)) if has_gateway else None
    configure_logging(settings)
    with exporting_traces(settings, "-".join(filter(None, ["eq-negotiator", service]))):
        asyncio.run(_serve(names, settings, gateway))


def _prepare_gateway(settings: Settings, *, is_beside: bool) -> _Gateway:
    """Checks all that it can now. Even in the server's process, the gateway is only a caller."""
    from eq_negotiator.gateway.service import check_can_listen, running  # Slow to import.

    config = gateway_config(settings)
    check_can_listen(config.web)
    if is_beside and settings.access and not (settings.api_key or settings.client_cert):
        raise InputError("the gateway needs its own key, with the integration role, in EQN_API_KEY")
    is_told_where = not is_beside or "negotiation_address" in settings.model_fields_set
    if is_beside and settings.tls_cert and not is_told_where:
        raise InputError("set EQN_NEGOTIATION_ADDRESS to a name on the server's certificate")
    key, tls = credentials_in(settings, settings.negotiation_address)
    if is_beside and settings.tls_cert:
        tls = tls or Tls()

    @asynccontextmanager
    async def start(own: str | None, registry: CollectorRegistry) -> AsyncIterator[str]:
        server = settings.negotiation_address if is_told_where or not own else _on_loopback(own)
        async with (
            GatewayClient(server, api_key=key, tls=tls, timeout=_GATEWAY_CALL_SECONDS) as client,
            running(
                config, client, registry, max(settings.shutdown_seconds, _TO_END_A_SEND)
            ) as url,
        ):
            yield url

    return start


def _on_loopback(bound: str) -> str:
    host, _, port = bound.rpartition(":")
    return address("127.0.0.1", int(port)) if host in ("0.0.0.0", "[::]") else bound


async def _serve(
    names: Collection[ServiceName], settings: Settings, gateway: _Gateway | None
) -> None:
    registry, stopping, addresses = CollectorRegistry(), asyncio.Event(), dict[str, str]()
    async with AsyncExitStack() as stack:
        port = stack.enter_context(exporting(registry, settings.host, settings.metrics_port))
        if names:
            bound = await stack.enter_async_context(run_services(names, settings, registry))
            addresses |= {str(name): each for name, each in bound.items()}
        if gateway:
            starting = gateway(addresses.get(ServiceName.NEGOTIATION), registry)
            addresses["gateway"] = await stack.enter_async_context(starting)
        gc.freeze()  # What has been loaded stays, so no collection need walk it again.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        _announce(f"metrics on http://{address(settings.host, port)}/metrics", settings)
        for name, each in addresses.items():
            _announce(f"{name} listening on {each}", settings)
        await stopping.wait()


def _announce(news: str, settings: Settings) -> None:
    if settings.log_format == "json":
        log.info(news)
    else:
        print(news, file=sys.stderr, flush=True)
