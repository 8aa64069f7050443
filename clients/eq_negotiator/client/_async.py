"""The asyncio client."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Self

import grpc

from eq_negotiator.client import _calls
from eq_negotiator.client._methods import Method, Methods, Response
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import portfolio_service_pb2 as portfolio


class AsyncClient(Methods):
    """`Client`, for asyncio. Create it on the event loop that will use it."""

    def __init__(
        self,
        address: str = _calls.DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        tls: _calls.Tls | None = None,
        timeout: float = _calls.DEFAULT_TIMEOUT,
    ) -> None:
        metadata = _calls.metadata(address, api_key, tls)
        if tls:
            credentials = _calls.credentials(tls)
            self._channel = grpc.aio.secure_channel(address, credentials, _calls.OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(address, _calls.OPTIONS)
        super().__init__(self._channel, metadata, timeout)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def watch_events(
        self, after_sequence: int = 0, *, follow: bool = True
    ) -> AsyncIterator[pb.Event]:
        """With `follow` it never ends, and reconnects through outages without missing an event."""
        request = pb.WatchEventsRequest(after_sequence=after_sequence, until_current=not follow)
        while True:
            call = self._stub.WatchEvents(request, metadata=self._metadata)
            try:
                with _calls.translated_errors():
                    async for response in call:
                        request.after_sequence = response.event.sequence
                        yield response.event
                if not follow:
                    return
            except _calls.NegotiatorError as error:
                if not (follow and _calls.can_resume(error)):
                    raise
                await asyncio.sleep(_calls.RECONNECT_SECONDS)
            finally:
                call.cancel()

    async def list_negotiations(
        self, *, status: pb.Status | None = None, debtor_id: str = "", account_id: str = ""
    ) -> AsyncIterator[pb.Negotiation]:
        request = pb.ListNegotiationsRequest(
            status=status, debtor_id=debtor_id, account_id=account_id
        )
        async for page in self._pages(self._stub.ListNegotiations, request):
            for negotiation in page.negotiations:
                yield negotiation

    async def list_turns(self, name: str) -> AsyncIterator[pb.Turn]:
        async for page in self._pages(self._stub.ListTurns, pb.ListTurnsRequest(parent=name)):
            for turn in page.turns:
                yield turn

    async def list_due_replies(self) -> AsyncIterator[pb.DueReply]:
        async for page in self._pages(self._stub.ListDueReplies, pb.ListDueRepliesRequest()):
            for reply in page.replies:
                yield reply

    async def list_accounts(
        self, *, stage: portfolio.AccountStage | None = None, debtor_id: str = ""
    ) -> AsyncIterator[portfolio.PlacedAccount]:
        request = portfolio.ListAccountsRequest(
            stage=stage, debtor_id=debtor_id, page_size=_calls.LARGEST_PAGE
        )
        async for page in self._pages(self._portfolio.ListAccounts, request):
            for account in page.accounts:
                yield account

    async def _send(self, method: Method[Response], request: Any, left: float) -> Response:
        return await method(request, timeout=left, metadata=self._metadata)

    async def _sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _pages(self, method: Any, request: Any) -> AsyncIterator[Any]:
        while True:
            page = await self._call(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
