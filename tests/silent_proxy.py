"""A loopback TCP proxy whose connections can go silent, as when a node loses power."""

import asyncio
from contextlib import asynccontextmanager, suppress

PREFACE_BYTES, HEADER_BYTES = 24, 9
HEADERS, PING, GOAWAY = 1, 6, 7
ACK = 1


class SilentProxy:
    """Passes plain HTTP/2 frame by frame, and counts what it sees."""

    def __init__(self, target):
        self._target = target.rsplit(":", 1)
        self._links, self._silenced = set(), set()
        self._news = asyncio.Event()
        self.calls = self.pings = 0
        # The reason in each GOAWAY from the server.
        self.farewells = []

    def silence(self):
        """Open connections pass nothing more and stay open. New ones reach the server."""
        self._silenced |= self._links

    async def until(self, condition):
        while not condition():
            self._news.clear()
            await self._news.wait()

    @asynccontextmanager
    async def running(self):
        server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            yield self
        finally:
            server.close()
            for link in self._links:
                link.cancel()
            await asyncio.gather(*self._links)

    async def _link(self, from_client, to_client):
        link = asyncio.current_task()
        self._links.add(link)
        from_server, to_server = await asyncio.open_connection(*self._target)
        with suppress(asyncio.CancelledError, asyncio.IncompleteReadError, ConnectionError):
            to_server.write(await from_client.readexactly(PREFACE_BYTES))
            await asyncio.gather(
                self._pass(link, from_client, to_server, is_clients=True),
                self._pass(link, from_server, to_client, is_clients=False),
            )
        to_client.close()
        to_server.close()

    async def _pass(self, link, reader, writer, *, is_clients):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                header = await reader.readexactly(HEADER_BYTES)
                payload = await reader.readexactly(int.from_bytes(header[:3]))
                if link in self._silenced:
                    continue
                writer.write(header + payload)
                kind, flags = header[3:5]
                if is_clients:
                    self.calls += kind == HEADERS
                    self.pings += kind == PING and not flags & ACK
                elif kind == GOAWAY:
                    self.farewells.append(payload[8:].decode())
                self._news.set()
        if link not in self._silenced:
            writer.close()
