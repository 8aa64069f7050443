"""The blocking client."""

import time
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import Any

import grpc

from eq_negotiator.client import _calls
from eq_negotiator.client._blocking import Connection, Response
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types


class Client(Connection):
    """One method for each RPC of NegotiationService, whose proto file explains them.

    Methods raise NegotiatorError, retry when that is safe, wait for a pending turn and follow
    pages. Pass your own `idempotency_key` so that a retry is safe across your own restarts too.
    One client may be shared between threads.
    """

    @cached_property
    def _stub(self) -> rpc.NegotiationServiceStub:
        return rpc.NegotiationServiceStub(self._channel)

    def create_negotiation(
        self, negotiation: pb.Negotiation, *, idempotency_key: str | None = None
    ) -> pb.CreateNegotiationResponse:
        request = pb.CreateNegotiationRequest(
            negotiation=negotiation, idempotency_key=_calls.key_or_new(idempotency_key)
        )
        return self._finish_turn(self._stub.CreateNegotiation, request)

    def send_message(
        self, name: str, text: str, *, idempotency_key: str | None = None, offer_id: str = ""
    ) -> pb.Turn:
        request = pb.SendMessageRequest(
            name=name,
            text=text,
            idempotency_key=_calls.key_or_new(idempotency_key),
            offer_id=offer_id,
        )
        return self._finish_turn(self._stub.SendMessage, request).turn

    def confirm_identity(self, name: str) -> pb.Turn:
        request = pb.ConfirmIdentityRequest(name=name)
        return self._finish_turn(self._stub.ConfirmIdentity, request).turn

    def follow_up(self, name: str, *, idempotency_key: str | None = None) -> pb.Turn:
        request = pb.FollowUpRequest(name=name, idempotency_key=_calls.key_or_new(idempotency_key))
        return self._finish_turn(self._stub.FollowUp, request).turn

    def claim_reply(self, name: str, *, idempotency_key: str | None = None) -> pb.Reply:
        key = _calls.key_or_new(idempotency_key)
        request = pb.ClaimReplyRequest(name=name, idempotency_key=key)
        return self._call(self._stub.ClaimReply, request).reply

    def update_balance(self, account_id: str, balance: types.Money) -> list[pb.Negotiation]:
        request = pb.UpdateBalanceRequest(account_id=account_id, balance=balance)
        return list(self._call(self._stub.UpdateBalance, request).negotiations)

    def record_promise(self, name: str, *, kept: bool) -> pb.Negotiation:
        promise = pb.PROMISE_KEPT if kept else pb.PROMISE_BROKEN
        request = pb.RecordPromiseRequest(name=name, promise=promise)
        return self._call(self._stub.RecordPromise, request).negotiation

    def get_turn(self, name: str) -> pb.Turn:
        return self._call(self._stub.GetTurn, pb.GetTurnRequest(name=name)).turn

    def watch_events(self, after_sequence: int = 0, *, follow: bool = True) -> Iterator[pb.Event]:
        """With `follow` it never ends, and reconnects through outages without missing an event."""
        request = pb.WatchEventsRequest(after_sequence=after_sequence, until_current=not follow)
        while True:
            call = self._stub.WatchEvents(request, metadata=self._metadata)
            try:
                with _calls.translated_errors():
                    for response in call:
                        request.after_sequence = response.event.sequence
                        yield response.event
                if not follow:
                    return
            except _calls.NegotiatorError as error:
                if not (follow and _calls.can_resume(error)):
                    raise
                time.sleep(_calls.RECONNECT_SECONDS)
            finally:
                call.cancel()

    def record_stop(
        self, stop: types.Signal, *, debtor_id: str = "", account_id: str = "", address: str = ""
    ) -> list[str]:
        request = pb.RecordStopRequest(
            stop=stop, debtor_id=debtor_id, account_id=account_id, address=address
        )
        return list(self._call(self._stub.RecordStop, request).negotiations)

    def get_negotiation(self, name: str) -> pb.Negotiation:
        request = pb.GetNegotiationRequest(name=name)
        return self._call(self._stub.GetNegotiation, request).negotiation

    def list_negotiations(
        self, *, status: pb.Status | None = None, debtor_id: str = "", account_id: str = ""
    ) -> Iterator[pb.Negotiation]:
        request = pb.ListNegotiationsRequest(
            status=status, debtor_id=debtor_id, account_id=account_id
        )
        for page in self._pages(self._stub.ListNegotiations, request):
            yield from page.negotiations

    def list_turns(self, name: str) -> Iterator[pb.Turn]:
        for page in self._pages(self._stub.ListTurns, pb.ListTurnsRequest(parent=name)):
            yield from page.turns

    def read_message(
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
        return self._call(self._stub.ReadMessage, request).reading

    def audit_message(
        self, text: str, *, terms: types.Terms | None = None
    ) -> pb.AuditMessageResponse:
        request = pb.AuditMessageRequest(text=text, terms=terms)
        return self._call(self._stub.AuditMessage, request)

    def audit_transcript(self, dialogue: Iterable[types.Utterance]) -> types.TranscriptScore:
        request = pb.AuditTranscriptRequest(dialogue=dialogue)
        return self._call(self._stub.AuditTranscript, request).score

    def _finish_turn(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, Response]", request: Any
    ) -> Response:
        attempts = _calls.attempts(self._timeout)
        while True:
            response = self._call(method, request, next(attempts))
            if not _calls.is_pending(response):
                return response
            time.sleep(_calls.POLL_SECONDS)
