"""The gateway's mailbox. Whatever is in INBOX has yet to be stored, whatever its flags say."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.channels.email import failures
from eq_negotiator.gateway.channels.email.options import ImapServer

# Its debug lines hold whole messages, and the access token.
logging.getLogger("imapclient").setLevel(logging.WARNING)

PROCESSED = "Processed"
TIMEOUT_SECONDS = 20
MOST_BYTES, _START_BYTES = 10_000_000, 256_000
_TROUBLE = (IMAPClientError, OSError, UnicodeError)

_Result = TypeVar("_Result")


class RefusedError(ChannelError):
    """It concerns one message, and the connection is still good."""


@dataclass(frozen=True)
class Fetched:
    content: bytes
    arrived: datetime
    # Of the whole message, if `content` is only its start.
    full_size: int | None = None


class Mailbox:
    """For one task at a time. The library blocks, so every call runs on one thread of its own."""

    def __init__(self, server: ImapServer, tls: ssl.SSLContext) -> None:
        self._server, self._tls = server, tls
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="imap")
        self._client: IMAPClient | None = None
        self._processed, self._is_closed = PROCESSED, False

    async def waiting(self) -> list[int]:
        """The UIDs, oldest first. They hold for as long as this connection does."""
        return await self._run(self._waiting)

    async def fetch(self, uid: int) -> Fetched | None:
        """None if another replica has put it away."""
        return await self._run(lambda: _fetch(self._open_client(), uid))

    async def put_away(self, uid: int) -> None:
        await self._run(lambda: _move(self._open_client(), uid, self._processed))

    def close(self) -> None:
        self._is_closed = True
        if client := self._client:
            with suppress(OSError):  # This wakes the thread, if a silent server holds it.
                socket.socket.shutdown(client.socket(), socket.SHUT_RDWR)
        self._thread.submit(self._hang_up)

    async def _run(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.wrap_future(self._thread.submit(self._guarded, work))

    def _guarded(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except RefusedError:
            raise
        except Exception as error:
            self._hang_up()
            if not isinstance(error, _TROUBLE):
                raise
            is_login = isinstance(error, LoginError)
            reason = "it refused the login" if is_login else failures.describe(error)
            raise ChannelError(f"cannot use IMAP at {self._server.where}: {reason}") from None

    def _hang_up(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(OSError):
                client.shutdown()

    def _open_client(self) -> IMAPClient:
        if self._client is None:
            raise ConnectionAbortedError
        return self._client

    def _waiting(self) -> list[int]:
        if self._client:
            with suppress(*_TROUBLE):  # Servers end old connections.
                return _list_inbox(self._client)
            self._hang_up()
        if self._is_closed:
            raise ConnectionAbortedError
        return _list_inbox(self._log_in())

    def _log_in(self) -> IMAPClient:
        server = self._server
        secret = server.read_secret()
        client = self._client = IMAPClient(
            server.host,
            server.chosen_port,
            ssl=server.security == "tls",
            ssl_context=self._tls,
            timeout=TIMEOUT_SECONDS,
        )
        client.normalise_times = False
        if server.security == "starttls":
            client.starttls(self._tls)
        if server.token:
            client.oauth2_login(server.user, secret)
        elif (server.user + secret).isascii():
            client.login(server.user, secret)
        else:
            client.plain_login(server.user, secret)
        self._processed = _make_processed_folder(client)
        return client


def _make_processed_folder(client: IMAPClient) -> str:
    personal = client.namespace().personal if client.has_capability("NAMESPACE") else None
    folder = f"{personal[0][0]}{PROCESSED}" if personal else PROCESSED
    if not client.folder_exists(folder):
        try:
            client.create_folder(folder)
        except IMAPClientError:
            if not client.folder_exists(folder):  # Another replica may have just made it.
                raise ChannelError(f"the IMAP server would not create {folder}") from None
    return folder


def _list_inbox(client: IMAPClient) -> list[int]:
    client.select_folder("INBOX")
    # A plain EXPUNGE could remove what someone else has marked, and we have not yet stored.
    if not (client.has_capability("MOVE") or client.has_capability("UIDPLUS")):
        raise ChannelError("the IMAP server offers neither MOVE nor UIDPLUS")
    return sorted(client.search("ALL"))


def _fetch(client: IMAPClient, uid: int) -> Fetched | None:
    try:
        about = client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid, {})
        size = about.get(b"RFC822.SIZE") or 0
        is_cut = size > MOST_BYTES
        wanted = f"BODY.PEEK[]<0.{_START_BYTES}>" if is_cut else "BODY.PEEK[]"
        body = client.fetch([uid], [wanted]).get(uid, {})
        content = body.get(b"BODY[]<0>" if is_cut else b"BODY[]")
    except IMAPClientError:
        content = None
    # A server may give an empty body for what has just been moved (RFC 2180).
    if not content and _is_gone(client, uid):
        return None
    if content is None:
        raise RefusedError(f"the IMAP server would not give the message with UID {uid}")
    arrived = about.get(b"INTERNALDATE") or datetime.now(UTC)
    return Fetched(content, arrived.astimezone(UTC), size if is_cut else None)


def _move(client: IMAPClient, uid: int, folder: str) -> None:
    try:
        if client.has_capability("MOVE"):
            client.move([uid], folder)
        else:
            client.copy([uid], folder)
            client.delete_messages([uid], silent=True)
            client.uid_expunge([uid])
    except IMAPClientError:
        if not _is_gone(client, uid):
            raise RefusedError(f"the IMAP server would not move mail to {folder}") from None


def _is_gone(client: IMAPClient, uid: int) -> bool:
    client.noop()
    return not client.search(["UID", uid])
