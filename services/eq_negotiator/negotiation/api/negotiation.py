"""NegotiationService."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.negotiation.api import messages
from eq_negotiator.negotiation.api.access import Access, Role
from eq_negotiator.negotiation.api.pages import Page
from eq_negotiator.negotiation.desk import inspection
from eq_negotiator.negotiation.ledger import accounts
from eq_negotiator.negotiation.outbox import claims
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.record.descriptions import write_negotiation, write_reading
from eq_negotiator.negotiation.record.events import EventStreams
from eq_negotiator.negotiation.state import stops
from eq_negotiator.negotiation.storage import queries
from eq_negotiator.negotiation.storage.enums import Promise, Scope, Status
from eq_negotiator.negotiation.storage.store import Store, Transaction
from eq_negotiator.negotiation.turn.runner import Runner
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc


def read_key(key: str) -> str:
    return wire.read_line(key, "idempotency_key", required=True)


@dataclass
class NegotiationServicer(rpc.NegotiationServiceServicer):
    access: Access
    store: Store
    peers: Peers
    turns: Runner
    events: EventStreams

    async def CreateNegotiation(
        self, request: pb.CreateNegotiationRequest, context: Context
    ) -> pb.CreateNegotiationResponse:
        caller = self.access.admit(context, Role.INTEGRATION)
        negotiation = messages.read_negotiation(request, self.store.policies.of(caller.tenant))
        turn = await self.turns.open(caller, negotiation)
        return pb.CreateNegotiationResponse(
            negotiation=write_negotiation(turn.negotiation, self.store.clock()),
            turn=messages.write_turn_to_deliver(turn, self.store.clock()),
        )

    async def SendMessage(
        self, request: pb.SendMessageRequest, context: Context
    ) -> pb.SendMessageResponse:
        caller = self.access.identify(context, Role.INTEGRATION)
        key, text = read_key(request.idempotency_key), wire.read_text(request.text)
        offer_id = wire.read_line(request.offer_id, "offer_id")
        turn = await self.turns.receive(
            caller, request.name, key, text, offer_id, lambda: self.access.charge(caller)
        )
        return pb.SendMessageResponse(turn=messages.write_turn_to_deliver(turn, self.store.clock()))

    async def ConfirmIdentity(
        self, request: pb.ConfirmIdentityRequest, context: Context
    ) -> pb.ConfirmIdentityResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        turn = await self.turns.confirm_identity(caller, request.name)
        return pb.ConfirmIdentityResponse(
            turn=messages.write_turn_to_deliver(turn, self.store.clock())
        )

    async def FollowUp(self, request: pb.FollowUpRequest, context: Context) -> pb.FollowUpResponse:
        caller = self.access.admit(context, Role.INTEGRATION)
        key = read_key(request.idempotency_key)
        turn = await self.turns.follow_up(caller, request.name, key)
        return pb.FollowUpResponse(turn=messages.write_turn_to_deliver(turn, self.store.clock()))

    async def ClaimReply(
        self, request: pb.ClaimReplyRequest, context: Context
    ) -> pb.ClaimReplyResponse:
        caller = self.access.admit(context, Role.INTEGRATION)
        key = read_key(request.idempotency_key)
        claimed = await self.store.write(caller, claims.claim, request.name, key)
        reply = messages.write_reply(claimed.turn)
        if claimed.withheld:
            reply = pb.Reply(delivery=pb.DELIVERY_CANCELLED, cancel_reason=claimed.withheld)
        return pb.ClaimReplyResponse(reply=reply)

    async def ListDueReplies(
        self, request: pb.ListDueRepliesRequest, context: Context
    ) -> pb.ListDueRepliesResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        page = Page.read(request.page_size, request.page_token)
        found = await self.store.read(caller, queries.list_due_replies, page.window)
        rows, token = page.cut(found, lambda turn: turn.id)
        replies = map(messages.write_due_reply, rows)
        return pb.ListDueRepliesResponse(replies=replies, next_page_token=token)

    async def UpdateBalance(
        self, request: pb.UpdateBalanceRequest, context: Context
    ) -> pb.UpdateBalanceResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        account_id = wire.read_line(request.account_id, "account_id", required=True)
        balance = wire.read_money(request.balance, "balance")
        updated = await self.store.write(caller, accounts.update_balance, account_id, balance)
        return pb.UpdateBalanceResponse(
            negotiations=[write_negotiation(each, self.store.clock()) for each in updated]
        )

    async def RecordPromise(
        self, request: pb.RecordPromiseRequest, context: Context
    ) -> pb.RecordPromiseResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        promise = wire.read_label(Promise, request.promise)
        negotiation = await self.store.write(caller, accounts.record_promise, request.name, promise)
        return pb.RecordPromiseResponse(
            negotiation=write_negotiation(negotiation, self.store.clock())
        )

    async def WatchEvents(
        self, request: pb.WatchEventsRequest, context: Context
    ) -> AsyncIterator[pb.WatchEventsResponse]:
        self.access.admit(context, *Role)
        if request.after_sequence < 0:
            raise InvalidFieldError("after_sequence", "must not be negative")
        identify = partial(self.access.identify, context, *Role)
        async for entry in self.events.watch(
            identify, request.after_sequence, until_current=request.until_current
        ):
            yield pb.WatchEventsResponse(event=messages.write_event(entry))

    async def RecordStop(
        self, request: pb.RecordStopRequest, context: Context
    ) -> pb.RecordStopResponse:
        caller = self.access.identify(context, Role.INTEGRATION, Role.SUPERVISOR)
        stop = wire.read_label(Signal, request.stop, "stop")
        if stop not in STOP_SIGNALS:
            raise InvalidFieldError("stop", f"{stop} is not one of the seven stops")
        given = {
            Scope.DEBTOR: wire.read_line(request.debtor_id, "debtor_id"),
            Scope.ACCOUNT: wire.read_line(request.account_id, "account_id"),
            Scope.ADDRESS: wire.read_line(request.address, "address"),
        }
        covered = await self.store.write(caller, stops.record_stop, stop, given)
        return pb.RecordStopResponse(negotiations=[each.name for each in covered])

    async def GetNegotiation(
        self, request: pb.GetNegotiationRequest, context: Context
    ) -> pb.GetNegotiationResponse:
        caller = self.access.admit(context, *Role)
        negotiation = await self.store.read(caller, Transaction.negotiation, request.name)
        return pb.GetNegotiationResponse(
            negotiation=write_negotiation(negotiation, self.store.clock())
        )

    async def ListNegotiations(
        self, request: pb.ListNegotiationsRequest, context: Context
    ) -> pb.ListNegotiationsResponse:
        caller = self.access.admit(context, *Role)
        page = Page.read(request.page_size, request.page_token)
        status = wire.read_label(Status, request.status) if request.status else None
        subjects = {
            Scope.DEBTOR: wire.read_line(request.debtor_id, "debtor_id"),
            Scope.ACCOUNT: wire.read_line(request.account_id, "account_id"),
        }
        found = await self.store.read(
            caller, queries.list_negotiations, page.window, status, subjects
        )
        rows, token = page.cut(found, lambda negotiation: negotiation.sequence)
        return pb.ListNegotiationsResponse(
            negotiations=[write_negotiation(row, self.store.clock()) for row in rows],
            next_page_token=token,
        )

    async def GetTurn(self, request: pb.GetTurnRequest, context: Context) -> pb.GetTurnResponse:
        caller = self.access.admit(context, *Role)
        turn = await self.store.read(caller, Transaction.turn, request.name)
        return pb.GetTurnResponse(turn=messages.write_turn(turn))

    async def ListTurns(
        self, request: pb.ListTurnsRequest, context: Context
    ) -> pb.ListTurnsResponse:
        caller = self.access.admit(context, *Role)
        page = Page.read(request.page_size, request.page_token)
        found = await self.store.read(caller, queries.list_turns, page.window, request.parent)
        rows, token = page.cut(found, lambda turn: turn.number)
        return pb.ListTurnsResponse(turns=map(messages.write_turn, rows), next_page_token=token)

    async def ReadMessage(
        self, request: pb.ReadMessageRequest, context: Context
    ) -> pb.ReadMessageResponse:
        self.access.admit(context, *Role)
        given = messages.read_context(request, self.store.clock().date())
        earlier, text = messages.read_earlier_texts(request), wire.read_text(request.text)
        reading = await inspection.read_message(self.peers, earlier, text, given)
        return pb.ReadMessageResponse(reading=write_reading(reading, given.balance.currency))

    async def AuditMessage(
        self, request: pb.AuditMessageRequest, context: Context
    ) -> pb.AuditMessageResponse:
        self.access.admit(context, *Role)
        text = wire.read_text(request.text)
        terms = wire.read_terms(request.terms, "terms") if request.HasField("terms") else None
        review = await inspection.audit_message(self.peers, text, terms)
        return pb.AuditMessageResponse(verdict=review.verdict, findings=review.findings)

    async def AuditTranscript(
        self, request: pb.AuditTranscriptRequest, context: Context
    ) -> pb.AuditTranscriptResponse:
        self.access.admit(context, *Role)
        dialogue = wire.read_dialogue(request.dialogue, "dialogue")
        score = await inspection.audit_transcript(self.peers, dialogue)
        return pb.AuditTranscriptResponse(score=score)
