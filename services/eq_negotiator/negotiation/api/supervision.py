"""SupervisionService."""

from dataclasses import dataclass

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.masking import masked
from eq_negotiator.negotiation.api import messages
from eq_negotiator.negotiation.api.access import Access, Role
from eq_negotiator.negotiation.api.negotiation import read_key
from eq_negotiator.negotiation.api.pages import Page
from eq_negotiator.negotiation.desk import handoffs, suggestions
from eq_negotiator.negotiation.desk.contact_times import set_contact_times
from eq_negotiator.negotiation.desk.messages import StaffMessage, send_message
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.record.descriptions import write_negotiation
from eq_negotiator.negotiation.state import holds
from eq_negotiator.negotiation.storage import queries
from eq_negotiator.negotiation.storage.enums import Scope
from eq_negotiator.negotiation.storage.store import Store
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.v1 import negotiation_service_pb2 as negotiation_pb
from eq_negotiator.v1 import supervision_service_pb2 as pb
from eq_negotiator.v1 import supervision_service_pb2_grpc as rpc

_MAX_MESSAGE_CHARS = 5000
_MAX_NOTE_CHARS = 500


def _read_note(text: str, field: str, *, required: bool = True) -> str:
    return masked(wire.read_line(text, field, required=required, limit=_MAX_NOTE_CHARS))


@dataclass
class SupervisionServicer(rpc.SupervisionServiceServicer):
    access: Access
    store: Store
    peers: Peers

    def _write(self, negotiation: Negotiation) -> negotiation_pb.Negotiation:
        return write_negotiation(negotiation, self.store.clock())

    async def ListHandoffs(
        self, request: pb.ListHandoffsRequest, context: Context
    ) -> pb.ListHandoffsResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        page = Page.read(request.page_size, request.page_token)
        found = await self.store.read(caller, queries.list_handoffs, page.window)
        rows, token = page.cut(found, lambda negotiation: negotiation.queue_place)
        return pb.ListHandoffsResponse(negotiations=map(self._write, rows), next_page_token=token)

    async def TakeOver(self, request: pb.TakeOverRequest, context: Context) -> pb.TakeOverResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        taken = await self.store.write(
            caller, handoffs.take_over, request.name, force=request.force
        )
        return pb.TakeOverResponse(negotiation=self._write(taken))

    async def SendStaffMessage(
        self, request: pb.SendStaffMessageRequest, context: Context
    ) -> pb.SendStaffMessageResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        key = read_key(request.idempotency_key)
        override = _read_note(request.override_reason, "override_reason", required=False)
        if not (text := wire.read_text(request.text, "text", _MAX_MESSAGE_CHARS).strip()):
            raise InvalidFieldError("text", "is required")
        terms = wire.read_terms(request.terms, "terms") if request.HasField("terms") else None
        message = StaffMessage(key, text, terms, override)
        turn = await send_message(self.store, self.peers, caller, request.name, message)
        return pb.SendStaffMessageResponse(turn=messages.write_turn(turn))

    async def HandBack(self, request: pb.HandBackRequest, context: Context) -> pb.HandBackResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        returned = await self.store.write(caller, handoffs.hand_back, request.name, request.mandate)
        return pb.HandBackResponse(negotiation=self._write(returned))

    async def SetContactTimes(
        self, request: pb.SetContactTimesRequest, context: Context
    ) -> pb.SetContactTimesResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        debtor_id = wire.read_line(request.debtor_id, "debtor_id", required=True)
        hours = messages.read_hours(request)
        theirs = await self.store.write(caller, set_contact_times, debtor_id, hours)
        return pb.SetContactTimesResponse(negotiations=map(self._write, theirs))

    async def CloseHandoff(
        self, request: pb.CloseHandoffRequest, context: Context
    ) -> pb.CloseHandoffResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        note, terms = _read_note(request.note, "note"), None
        if request.HasField("agreement"):
            terms = wire.read_terms(request.agreement, "agreement")
        closed = await self.store.write(
            caller,
            handoffs.close_handoff,
            request.name,
            note,
            terms,
            wire.read_line(request.replaces, "replaces"),
        )
        return pb.CloseHandoffResponse(negotiation=self._write(closed))

    async def ListSuggestions(
        self, request: pb.ListSuggestionsRequest, context: Context
    ) -> pb.ListSuggestionsResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        page = Page.read(request.page_size, request.page_token)
        found = await self.store.read(caller, queries.list_suggestions, page.window)
        rows, token = page.cut(found, lambda turn: turn.suggestion_place)
        return pb.ListSuggestionsResponse(
            turns=map(messages.write_turn, rows), next_page_token=token
        )

    async def ApproveSuggestion(
        self, request: pb.ApproveSuggestionRequest, context: Context
    ) -> pb.ApproveSuggestionResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        words = _read_note(request.opening_words, "opening_words", required=False)
        number = request.candidate_number
        if number < 0 or (number and words):
            raise InvalidFieldError("candidate_number", "counts from 1, and excludes opening_words")
        turn = await suggestions.approve_suggestion(
            self.store, self.peers, caller, request.name, words, number
        )
        return pb.ApproveSuggestionResponse(turn=messages.write_turn(turn))

    async def RejectSuggestion(
        self, request: pb.RejectSuggestionRequest, context: Context
    ) -> pb.RejectSuggestionResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        turn = await self.store.write(caller, suggestions.reject, request.name)
        return pb.RejectSuggestionResponse(turn=messages.write_turn(turn))

    async def PlaceHold(
        self, request: pb.PlaceHoldRequest, context: Context
    ) -> pb.PlaceHoldResponse:
        caller = self.access.identify(context, Role.SUPERVISOR, Role.INTEGRATION)
        asked, expires = request.hold, None
        if asked.HasField("expire_time"):
            expires = wire.read_time(asked.expire_time, "hold.expire_time")
        hold = await self.store.write(
            caller,
            holds.place_hold,
            wire.read_label(Scope, asked.scope, "hold.scope"),
            wire.read_line(asked.subject, "hold.subject", required=True),
            _read_note(asked.note, "hold.note"),
            expires,
        )
        return pb.PlaceHoldResponse(hold=messages.write_hold(hold))

    async def LiftHold(self, request: pb.LiftHoldRequest, context: Context) -> pb.LiftHoldResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        note = _read_note(request.note, "note")
        hold = await self.store.write(caller, holds.lift_hold, request.name, note)
        return pb.LiftHoldResponse(hold=messages.write_hold(hold))

    async def ListHolds(
        self, request: pb.ListHoldsRequest, context: Context
    ) -> pb.ListHoldsResponse:
        caller = self.access.admit(context, *Role)
        page = Page.read(request.page_size, request.page_token)
        subject = wire.read_line(request.subject, "subject")
        found = await self.store.read(caller, queries.list_holds, page.window, subject)
        rows, token = page.cut(found, lambda hold: hold.sequence)
        return pb.ListHoldsResponse(holds=map(messages.write_hold, rows), next_page_token=token)
