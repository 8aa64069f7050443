"""The asyncio client."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from datetime import date
from typing import Any, Self, TypeVar, cast

import grpc

from eq_negotiator.client import _calls
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types

_Response = TypeVar("_Response")


class AsyncClient:
    """`Client`, for asyncio. Create it on the event loop that will use it."""

    def __init__(
        self,
        address: str = _calls.DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        tls: _calls.Tls | None = None,
        timeout: float = _calls.DEFAULT_TIMEOUT,
    ) -> None:
        self._metadata, self._timeout = _calls.metadata(address, api_key, tls), timeout
        if tls:
            credentials = _calls.credentials(tls)
            self._channel = grpc.aio.secure_channel(address, credentials, _calls.OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(address, _calls.OPTIONS)
        self._stub = cast(
            "rpc.NegotiationServiceAsyncStub", rpc.NegotiationServiceStub(self._channel)
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def create_negotiation(
        self, negotiation: pb.Negotiation, *, idempotency_key: str | None = None
    ) -> pb.CreateNegotiationResponse:
        request = pb.CreateNegotiationRequest(
            negotiation=negotiation, idempotency_key=_calls.key_or_new(idempotency_key)
        )
        return await self._finish_turn(self._stub.CreateNegotiation, request)

    async def send_message(
        self, name: str, text: str, *, idempotency_key: str | None = None, offer_id: str = ""
    ) -> pb.Turn:
        request = pb.SendMessageRequest(
            name=name,
            text=text,
            idempotency_key=_calls.key_or_new(idempotency_key),
            offer_id=offer_id,
        )
        return (await self._finish_turn(self._stub.SendMessage, request)).turn

    async def confirm_identity(self, name: str) -> pb.Turn:
        request = pb.ConfirmIdentityRequest(name=name)
        return (await self._finish_turn(self._stub.ConfirmIdentity, request)).turn

    async def follow_up(self, name: str, *, idempotency_key: str | None = None) -> pb.Turn:
        request = pb.FollowUpRequest(name=name, idempotency_key=_calls.key_or_new(idempotency_key))
        return (await self._finish_turn(self._stub.FollowUp, request)).turn

    async def claim_reply(self, name: str, *, idempotency_key: str | None = None) -> pb.Reply:
        key = _calls.key_or_new(idempotency_key)
        request = pb.ClaimReplyRequest(name=name, idempotency_key=key)
        return (await self._call(self._stub.ClaimReply, request)).reply

    async def update_balance(self, account_id: str, balance: types.Money) -> list[pb.Negotiation]:
        request = pb.UpdateBalanceRequest(account_id=account_id, balance=balance)
        return list((await self._call(self._stub.UpdateBalance, request)).negotiations)

    async def record_promise(self, name: str, *, kept: bool) -> pb.Negotiation:
        promise = pb.PROMISE_KEPT if kept else pb.PROMISE_BROKEN
        request = pb.RecordPromiseRequest(name=name, promise=promise)
        return (await self._call(self._stub.RecordPromise, request)).negotiation

    async def get_turn(self, name: str) -> pb.Turn:
        return (await self._call(self._stub.GetTurn, pb.GetTurnRequest(name=name))).turn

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

    async def record_stop(
        self, stop: types.Signal, *, debtor_id: str = "", account_id: str = "", address: str = ""
    ) -> list[str]:
        request = pb.RecordStopRequest(
            stop=stop, debtor_id=debtor_id, account_id=account_id, address=address
        )
        return list((await self._call(self._stub.RecordStop, request)).negotiations)

    async def get_negotiation(self, name: str) -> pb.Negotiation:
        request = pb.GetNegotiationRequest(name=name)
        return (await self._call(self._stub.GetNegotiation, request)).negotiation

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

    async def read_message(
        self,
        text: str,
        *,
        today: date | None = None,
        balance: types.Money | None = None,
        last_offer_days: int | None = None,
    ) -> pb.Reading:
        request = pb.ReadMessageRequest(
            text=text,
            today=today.isoformat() if today else "",
            balance=balance,
            last_offer_days=last_offer_days,
        )
        return (await self._call(self._stub.ReadMessage, request)).reading

    async def audit_message(
        self, text: str, *, terms: types.Terms | None = None
    ) -> pb.AuditMessageResponse:
        request = pb.AuditMessageRequest(text=text, terms=terms)
        return await self._call(self._stub.AuditMessage, request)

    async def audit_transcript(self, dialogue: Iterable[types.Utterance]) -> types.TranscriptScore:
        request = pb.AuditTranscriptRequest(dialogue=dialogue)
        return (await self._call(self._stub.AuditTranscript, request)).score

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[Any, _Response]",
        request: Any,
        left: float = 0,
    ) -> _Response:
        with _calls.translated_errors():
            return await method(request, timeout=left or self._timeout, metadata=self._metadata)

    async def _finish_turn(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, _Response]", request: Any
    ) -> _Response:
        attempts = _calls.attempts(self._timeout)
        while True:
            response = await self._call(method, request, next(attempts))
            if not _calls.is_pending(response):
                return response
            await asyncio.sleep(_calls.POLL_SECONDS)

    async def _pages(self, method: Any, request: Any) -> AsyncIterator[Any]:
        while True:
            page = await self._call(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
