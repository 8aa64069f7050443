"""Puts the proxy on a port, in front of a generation service."""

import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import grpc

from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.addresses import is_loopback
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.http import listening
from eq_negotiator.runtime.server import check_port_is_free
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tls import mesh_files, server_files
from eq_negotiator.training.proxy.recorder import Recorder
from eq_negotiator.training.proxy.routes import Proxy, stub_on
from eq_negotiator.v1 import generation_service_pb2 as pb

log = logging.getLogger(__name__)

# Longer than clients keep a connection, so that none is closed just as it is reused.
_IDLE_SECONDS = 75


def check_can_listen(settings: Settings) -> None:
    """Fails now, rather than after the model has loaded."""
    if not (is_loopback(settings.host) or _key(settings) or settings.allow_insecure):
        raise InputError(
            f"refusing to listen on {settings.host} without a key:"
            " set EQN_OPENAI_API_KEY, or pass --allow-insecure"
        )
    if settings.tls_client_ca:
        raise InputError("the proxy cannot check client certificates; unset EQN_TLS_CLIENT_CA")
    if files := server_files(ServiceName.NEGOTIATION, settings):
        files.read()
    check_port_is_free(settings.host, settings.port or 0)


@asynccontextmanager
async def serving_proxy(settings: Settings, recorder: Recorder) -> AsyncIterator[str]:
    """Yields the base URL. On exit, lets calls finish."""
    link = Link(settings.generation_address, mesh_files(settings), settings.shutdown_seconds)
    async with aclosing(link):
        model = await _model_behind(link, settings)
        app = Proxy(link, model.name, recorder, _key(settings)).app()
        async with listening(
            app,
            settings.host,
            settings.port or 0,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=round(settings.shutdown_seconds),
        ) as url:
            yield f"{url}/v1"


async def _model_behind(link: Link, settings: Settings) -> pb.Model:
    place = settings.generation_address
    try:
        asking = stub_on(link).GetModel(pb.GetModelRequest(), timeout=settings.stage_timeout)
        model: pb.Model = (await asking).model
    except grpc.aio.AioRpcError as error:
        raise InputError(f"no generation service answers at {place}: {error.code().name}") from None
    if model.engine != "local":
        raise InputError(f"{place} runs the {model.engine} engine; only local knows the tokens")
    if model.adapter or model.quantization != "float32":
        log.warning(
            "These log probabilities suit only a trainer that starts from %s in %s, with %s",
            *(model.name, model.quantization, model.adapter or "no adapter"),
        )
    return model


def _key(settings: Settings) -> str:
    return settings.openai_api_key.get_secret_value().strip() if settings.openai_api_key else ""
