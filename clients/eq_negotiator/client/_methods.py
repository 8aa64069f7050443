"""The methods that give one answer, written once for both clients."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from functools import partial
from typing import Any, TypeVar, cast

import grpc

from eq_negotiator.client import _batches, _calls
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc
from eq_negotiator.v1 import portfolio_service_pb2 as portfolio
from eq_negotiator.v1 import portfolio_service_pb2_grpc as portfolio_rpc
from eq_negotiator.v1 import types_pb2 as types

Response = TypeVar("Response")
Method = Callable[..., Awaitable[Response]]


class Methods(ABC):
    """Awaits nothing but `_send` and `_sleep`, so it needs an event loop only if they do."""

    def __init__(self, channel: Any, metadata: _calls.Metadata, timeout: float) -> None:
        self._stub = cast("rpc.NegotiationServiceAsyncStub", rpc.NegotiationServiceStub(channel))
        self._portfolio = cast(
            "portfolio_rpc.PortfolioServiceAsyncStub", portfolio_rpc.PortfolioServiceStub(channel)
        )
        self._metadata, self._timeout = metadata, timeout

    @abstractmethod
    async def _send(self, method: Method[Response], request: Any, left: float) -> Response: ...

    @abstractmethod
    async def _sleep(self, seconds: float) -> None: ...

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

    async def read_message(
        self,
        text: str,
        *,
        today: date | None = None,
        balance: types.Money | None = None,
        last_offer_days: int | None = None,
        earlier_texts: Iterable[str] = (),
    ) -> pb.Reading:
        request = pb.ReadMessageRequest(
            text=text,
            today=today.isoformat() if today else "",
            balance=balance,
            last_offer_days=last_offer_days,
            earlier_texts=earlier_texts,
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

    async def import_accounts(
        self,
        placements: Iterable[portfolio.Placement],
        *,
        dry_run: bool = False,
        skip_rejected: bool = False,
    ) -> portfolio.ImportAccountsResponse:
        """Takes any number. Unless `skip_rejected` is set, one rejection means that none is stored,
        and the counts are zero. If the call fails part of the way, repeat it."""
        batches, repeats = _batches.batches_of_accounts(placements)
        return await _batches.send_all(
            partial(self._call_patiently, self._portfolio.ImportAccounts),
            batches,
            portfolio.ImportAccountsResponse(rejections=repeats),
            dry_run=dry_run,
            skip_rejected=skip_rejected,
        )

    async def import_payments(
        self,
        payments: Iterable[portfolio.ReceivedPayment],
        *,
        dry_run: bool = False,
        skip_rejected: bool = False,
    ) -> portfolio.ImportPaymentsResponse:
        """As `import_accounts`."""
        return await _batches.send_all(
            partial(self._call_patiently, self._portfolio.ImportPayments),
            _batches.batches_of_payments(payments),
            portfolio.ImportPaymentsResponse(),
            dry_run=dry_run,
            skip_rejected=skip_rejected,
        )

    async def record_payment(self, payment: portfolio.ReceivedPayment) -> portfolio.PlacedAccount:
        request = portfolio.RecordPaymentRequest(payment=payment)
        return (await self._call(self._portfolio.RecordPayment, request)).account

    async def get_account(self, account_id: str) -> portfolio.GetAccountResponse:
        request = portfolio.GetAccountRequest(account_id=account_id)
        return await self._call(self._portfolio.GetAccount, request)

    async def run_outreach(self) -> int:
        request = portfolio.RunOutreachRequest()
        return (await self._call(self._portfolio.RunOutreach, request)).reviews

    async def get_report(
        self,
        *,
        from_date: date | None = None,
        to_date: date | None = None,
        period: portfolio.ReportPeriod | None = None,
        segment: str = "",
        currency_code: str = "",
    ) -> portfolio.GetReportResponse:
        request = portfolio.GetReportRequest(
            from_date=str(from_date or ""),
            to_date=str(to_date or ""),
            period=period,
            segment=segment,
            currency_code=currency_code,
        )
        return await self._call(self._portfolio.GetReport, request)

    async def _call_patiently(self, method: Method[Response], request: Any) -> Response:
        """A long import slows down to the tenant's rate limit, and does not fail at it."""
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                return await self._call(method, request)
            except _calls.NegotiatorError as error:
                is_limited = error.code is grpc.StatusCode.RESOURCE_EXHAUSTED
                if not is_limited or time.monotonic() > deadline:
                    raise
            await self._sleep(_calls.RECONNECT_SECONDS)

    async def _call(self, method: Method[Response], request: Any, left: float = 0) -> Response:
        with _calls.translated_errors():
            return await self._send(method, request, left or self._timeout)

    async def _finish_turn(self, method: Method[Response], request: Any) -> Response:
        deadline = time.monotonic() + self._timeout
        while (left := deadline - time.monotonic()) > 0:
            response = await self._call(method, request, left)
            if not _calls.is_pending(response):
                return response
            await self._sleep(_calls.POLL_SECONDS)
        raise _calls.NegotiatorError(grpc.StatusCode.DEADLINE_EXCEEDED, "the turn is still pending")
