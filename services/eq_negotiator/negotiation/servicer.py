"""NegotiationService."""

import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal

from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError, UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.negotiation import intake, messages, queries
from eq_negotiator.negotiation.database import Database
from eq_negotiator.negotiation.drafting import audit_templates
from eq_negotiator.negotiation.paging import Page
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.responding import understand
from eq_negotiator.negotiation.safeguards import is_readable
from eq_negotiator.negotiation.stops import Contact, address_key, record_stop
from eq_negotiator.negotiation.tables import DEFAULT_TENANT, Scope, Status
from eq_negotiator.negotiation.turns import Clock, Turns
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.serving import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc

log = logging.getLogger(__name__)

# Ample for a busy CPU, yet a stalled audit service cannot hold up stops for long.
_TEMPLATE_AUDIT_SECONDS = 60

# Stands in when ReadMessage is given no balance: more than anyone offers, and so is any share.
_UNKNOWN_BALANCE = Money(Decimal(10) ** 14, "USD")
_SMALLEST_SHARE = _UNKNOWN_BALANCE.amount / 10_000


@dataclass
class NegotiationServicer(rpc.NegotiationServiceServicer):
    database: Database
    peers: Peers
    turns: Turns
    clock: Clock

    async def CreateNegotiation(
        self, request: pb.CreateNegotiationRequest, context: Context
    ) -> pb.CreateNegotiationResponse:
        turn = await self.turns.take(intake.open_negotiation, messages.read_negotiation(request))
        return pb.CreateNegotiationResponse(
            negotiation=messages.write_negotiation(turn.negotiation),
            turn=messages.write_turn_to_deliver(turn),
        )

    async def SendMessage(
        self, request: pb.SendMessageRequest, context: Context
    ) -> pb.SendMessageResponse:
        turn = await self.turns.take(
            intake.receive_message,
            request.name,
            wire.read_line(request.idempotency_key, "idempotency_key", required=True),
            wire.read_text(request.text),
            wire.read_line(request.offer_id, "offer_id"),
        )
        return pb.SendMessageResponse(turn=messages.write_turn_to_deliver(turn))

    async def ConfirmIdentity(
        self, request: pb.ConfirmIdentityRequest, context: Context
    ) -> pb.ConfirmIdentityResponse:
        turn = await self.turns.take(intake.confirm_identity, request.name)
        return pb.ConfirmIdentityResponse(turn=messages.write_turn_to_deliver(turn))

    async def RecordStop(
        self, request: pb.RecordStopRequest, context: Context
    ) -> pb.RecordStopResponse:
        reason = wire.read_label(Signal, request.reason, "reason")
        if reason not in STOP_SIGNALS:
            raise InvalidFieldError("reason", f"{reason} is not one of the seven stops")
        contact = Contact(
            DEFAULT_TENANT,
            wire.read_line(request.debtor_id, "debtor_id"),
            wire.read_line(request.account_id, "account_id"),
            address_key(wire.read_line(request.address, "address")),
        )
        if not contact.subject(scope := contact.scope_of(reason)):
            field = "account_id" if scope is Scope.ACCOUNT else "debtor_id"
            raise InvalidFieldError(field, f"is required for {reason}")
        covered = await self.database.run(record_stop, contact, reason, self.clock())
        return pb.RecordStopResponse(negotiations=[each.name for each in covered])

    async def GetNegotiation(
        self, request: pb.GetNegotiationRequest, context: Context
    ) -> pb.GetNegotiationResponse:
        negotiation = await self.database.run(queries.get_negotiation, request.name)
        return pb.GetNegotiationResponse(negotiation=messages.write_negotiation(negotiation))

    async def ListNegotiations(
        self, request: pb.ListNegotiationsRequest, context: Context
    ) -> pb.ListNegotiationsResponse:
        page = Page.read(request.page_size, request.page_token)
        filters = {
            "status": wire.read_label(Status, request.status) if request.status else "",
            "debtor_id": request.debtor_id.strip(),
            "account_id": request.account_id.strip(),
        }
        filters = {column: value for column, value in filters.items() if value}
        found = await self.database.run(queries.list_negotiations, filters, page.after, page.limit)
        rows, token = page.cut(found, lambda negotiation: negotiation.id)
        return pb.ListNegotiationsResponse(
            negotiations=map(messages.write_negotiation, rows), next_page_token=token
        )

    async def ListTurns(
        self, request: pb.ListTurnsRequest, context: Context
    ) -> pb.ListTurnsResponse:
        page = Page.read(request.page_size, request.page_token)
        found = await self.database.run(queries.list_turns, request.parent, page.after, page.limit)
        rows, token = page.cut(found, lambda turn: turn.number)
        return pb.ListTurnsResponse(turns=map(messages.write_turn, rows), next_page_token=token)

    async def ReadMessage(
        self, request: pb.ReadMessageRequest, context: Context
    ) -> pb.ReadMessageResponse:
        if request.last_offer_days < 0:
            raise InvalidFieldError("last_offer_days", "must not be negative")
        balance = _UNKNOWN_BALANCE
        if request.HasField("balance"):
            balance = wire.read_balance(request.balance, "balance")
        reading = await understand(
            self.peers,
            Trace(),
            [own_words(wire.read_text(request.text))],
            (),
            today=wire.read_date(request.today, "today") if request.today else self.clock().date(),
            balance=balance,
            last_offer_days=request.last_offer_days
            if request.HasField("last_offer_days")
            else None,
            live=False,
        )
        if reading.perception is None:
            raise UnavailableError("the emotion service did not answer")
        proposal = reading.proposal
        largest = max(proposal.lump_sum or 0, getattr(proposal.instalments, "amount", 0))
        if balance is _UNKNOWN_BALANCE and largest >= _SMALLEST_SHARE:
            unclear = replace(proposal, days=None, instalments=None, lump_sum=None, ambiguous=True)
            reading = replace(reading, proposal=unclear)
        return pb.ReadMessageResponse(reading=messages.write_reading(reading, balance.currency))

    async def AuditMessage(
        self, request: pb.AuditMessageRequest, context: Context
    ) -> pb.AuditMessageResponse:
        passage = Passage(Author.PERSON, wire.read_text(request.text))
        terms = wire.read_terms(request.terms, "terms") if request.HasField("terms") else None
        review = await self.peers.review(Trace(), Draft((passage,), terms=terms))
        return pb.AuditMessageResponse(verdict=review.verdict, findings=review.findings)

    async def AuditTranscript(
        self, request: pb.AuditTranscriptRequest, context: Context
    ) -> pb.AuditTranscriptResponse:
        score = await self.peers.score(wire.read_dialogue(request.dialogue, "dialogue"))
        return pb.AuditTranscriptResponse(score=score)


@asynccontextmanager
async def open_service(
    settings: Settings, registry: CollectorRegistry, clock: Clock = lambda: datetime.now(UTC)
) -> AsyncIterator[Service]:
    is_readable("Load the word lists now, not during the first turn.")
    with closing(Database(settings.db)) as database:
        async with aclosing(Peers(settings)) as peers:
            try:
                if settings.audit_address:
                    await audit_templates(peers, _TEMPLATE_AUDIT_SECONDS)
            except UnavailableError:
                # Stops must be taken even with every other service down.
                log.warning("starting without an audit of the approved wording")
            turns = Turns(database, peers, settings, registry, clock)
            async with turns.running():
                servicer = NegotiationServicer(database, peers, turns, clock)
                yield Service(pb.DESCRIPTOR, rpc.add_NegotiationServiceServicer_to_server, servicer)
