"""Channel options that servers and their callers agree on, and the links between services."""

import asyncio
from typing import Any

import grpc

from eq_negotiator.client._channels import (
    MESSAGE_OPTIONS,
    NO_PROXY,
    SERVER_PING_OPTIONS,
    channel_options,
)
from eq_negotiator.runtime.tls import Pems, TlsFiles

__all__ = [
    "MESSAGE_OPTIONS",
    "NO_PROXY",
    "SERVER_PING_OPTIONS",
    "Link",
    "channel_options",
    "open_channel",
]

# The services behind a link are pure functions, so another replica can take a lost call.
_LINK_OPTIONS = channel_options(attempts=3, backoff=0.02)


def open_channel(address: str, pems: Pems | None = None) -> grpc.aio.Channel:
    if pems is None:
        return grpc.aio.insecure_channel(address, options=_LINK_OPTIONS)
    credentials = grpc.ssl_channel_credentials(pems.ca, pems.key, pems.cert)
    return grpc.aio.secure_channel(address, credentials, options=_LINK_OPTIONS)


class Link:
    """A channel to another service, which is opened afresh when the certificates change."""

    def __init__(self, address: str, files: TlsFiles | None, grace: float) -> None:
        self._address, self._grace = address, grace
        self._certificates = files.watched() if files else None
        self._pems = self._certificates.current() if self._certificates else None
        self._channel = open_channel(address, self._pems)
        self._closing: set[asyncio.Task[None]] = set()

    @property
    def channel(self) -> Any:
        """Typed as Any because the stubs' types know only blocking channels."""
        if self._certificates and (pems := self._certificates.current()) is not self._pems:
            closing = asyncio.create_task(self._channel.close(self._grace))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
            self._pems, self._channel = pems, open_channel(self._address, pems)
        return self._channel

    async def aclose(self) -> None:
        await asyncio.gather(self._channel.close(), *self._closing)
