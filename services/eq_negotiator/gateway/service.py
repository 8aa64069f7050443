"""Runs the gateway: for each channel a sender, a listener and its webhooks; and the alerts."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from functools import partial

from prometheus_client import CollectorRegistry
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from eq_negotiator.client import GatewayClient, NegotiatorError
from eq_negotiator.client._channels import is_loopback
from eq_negotiator.domain.errors import InputError, blaming
from eq_negotiator.gateway.alerts import Alerter
from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.config import Config, Web
from eq_negotiator.gateway.inbox import Inbox
from eq_negotiator.gateway.metrics import Meter, Metrics
from eq_negotiator.gateway.sender import Sender
from eq_negotiator.runtime.http import listening
from eq_negotiator.runtime.logs import log_failure
from eq_negotiator.runtime.server import check_port_is_free

log = logging.getLogger(__name__)

_POLL_SECONDS, _ASK_SECONDS, _LONGEST_BACKOFF_SECONDS = 1, 30, 60
_MOST_CONNECTIONS = 200

_Chore = Callable[[], Awaitable[object]]


def check_can_listen(web: Web) -> None:
    """Fails now, rather than after the models have loaded."""
    if not (is_loopback(web.host) or web.cert or web.behind_proxy):
        raise InputError(
            f"refusing to listen on {web.host} without TLS: set cert and key in [web],"
            " or behind_proxy if a proxy ends TLS for it"
        )
    if web.cert:
        with blaming("cannot use the cert and key in [web]"):
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(web.cert, web.key)
    check_port_is_free(web.host, web.port)


@asynccontextmanager
async def running(
    config: Config,
    client: GatewayClient,
    registry: CollectorRegistry,
    shutdown_seconds: float,
    pace: float = 1,
) -> AsyncIterator[str]:
    """Yields the listener's URL. On exit, a message that is being sent may finish. `pace` scales
    every wait between rounds."""
    metrics, stopping = Metrics(registry), asyncio.Event()
    routes, chores = [Route("/healthz", _is_alive)], list[tuple[str, _Chore, float]]()
    async with AsyncExitStack() as stack:
        for channel in config.every_channel:
            await stack.enter_async_context(aclosing(channel))
            inbox = Inbox(client, channel, Meter(metrics, channel.medium))
            sender, name = Sender(inbox), inbox.meter.name
            routes += channel.routes(inbox)
            chores += [
                (f"sending {name}", partial(sender.send_what_is_due, stopping), _POLL_SECONDS),
                (f"asking after {name}", sender.ask_about_the_unknown, _ASK_SECONDS),
                (f"fetching {name}", partial(_listen, inbox), channel.listen_seconds),
            ]
        if config.alerts:
            alerter = Alerter(config.alerts, config.mailer)
            alerting = partial(alerter.pass_on, client, metrics.failed_alerts)
            chores.append(("alerting", alerting, _POLL_SECONDS))
        web = config.web
        url = await stack.enter_async_context(
            listening(
                Starlette(routes=routes, exception_handlers={NegotiatorError: _try_later}),
                web.host,
                web.port,
                ssl_certfile=web.cert,
                ssl_keyfile=web.key,
                proxy_headers=False,
                limit_concurrency=_MOST_CONNECTIONS,
                timeout_graceful_shutdown=max(round(shutdown_seconds), 1),
            )
        )
        tasks = [
            asyncio.create_task(_repeat(name, chore, seconds * pace, stopping))
            for name, chore, seconds in chores
        ]
        try:
            yield url
        finally:
            stopping.set()
            await asyncio.wait(tasks, timeout=shutdown_seconds)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _listen(inbox: Inbox) -> None:
    await inbox.channel.listen(inbox)
    inbox.meter.note_caught_up()


async def _repeat(name: str, chore: _Chore, seconds: float, stopping: asyncio.Event) -> None:
    """Each failure doubles the wait, so that a wrong password locks no account."""
    wait = seconds
    while not stopping.is_set():
        try:
            await chore()
            wait = seconds
        except Exception as error:
            if isinstance(error, ChannelError | NegotiatorError | InputError):
                log.warning("%s will be retried: %s", name, error)
            else:
                log_failure(name, error)
            wait = max(min(2 * wait, _LONGEST_BACKOFF_SECONDS), seconds)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), wait)


async def _is_alive(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _try_later(request: Request, error: Exception) -> Response:
    log.warning("a webhook was refused, since the server did not store it: %s", error)
    return PlainTextResponse("Please try again shortly.", 503, {"Retry-After": "5"})
