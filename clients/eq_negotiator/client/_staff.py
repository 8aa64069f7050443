"""The blocking client for supervisors and auditors."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property

from eq_negotiator.client import _calls
from eq_negotiator.client._sync import Client
from eq_negotiator.v1 import delivery_service_pb2 as delivery
from eq_negotiator.v1 import delivery_service_pb2_grpc as delivery_rpc
from eq_negotiator.v1 import negotiation_service_pb2 as negotiation_pb
from eq_negotiator.v1 import record_service_pb2 as record
from eq_negotiator.v1 import record_service_pb2_grpc as record_rpc
from eq_negotiator.v1 import supervision_service_pb2 as pb
from eq_negotiator.v1 import supervision_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types


class StaffClient(Client):
    """A Client with a method for each RPC of SupervisionService and RecordService too, and
    for those of DeliveryService that staff may call."""

    @cached_property
    def _desk(self) -> rpc.SupervisionServiceStub:
        return rpc.SupervisionServiceStub(self._channel)

    @cached_property
    def _record(self) -> record_rpc.RecordServiceStub:
        return record_rpc.RecordServiceStub(self._channel)

    @cached_property
    def _delivery(self) -> delivery_rpc.DeliveryServiceStub:
        return delivery_rpc.DeliveryServiceStub(self._channel)

    def list_messages(
        self, *, state: delivery.MessageState | None = None, negotiation: str = ""
    ) -> Iterator[delivery.OutboundMessage]:
        request = delivery.ListMessagesRequest(state=state, negotiation=negotiation)
        for page in self._pages(self._delivery.ListMessages, request):
            yield from page.messages

    def report_delivery(
        self, reference: str, outcome: delivery.DeliveryOutcome, *, detail: str = ""
    ) -> delivery.OutboundMessage:
        request = delivery.ReportDeliveryRequest(
            reference=reference, outcome=outcome, detail=detail
        )
        return self._call(self._delivery.ReportDelivery, request).message

    def list_handoffs(self) -> Iterator[negotiation_pb.Negotiation]:
        for page in self._pages(self._desk.ListHandoffs, pb.ListHandoffsRequest()):
            yield from page.negotiations

    def take_over(self, name: str, *, force: bool = False) -> negotiation_pb.Negotiation:
        request = pb.TakeOverRequest(name=name, force=force)
        return self._call(self._desk.TakeOver, request).negotiation

    def send_staff_message(
        self,
        name: str,
        text: str,
        *,
        idempotency_key: str | None = None,
        override_reason: str = "",
        terms: types.Terms | None = None,
    ) -> negotiation_pb.Turn:
        request = pb.SendStaffMessageRequest(
            name=name,
            text=text,
            idempotency_key=_calls.key_or_new(idempotency_key),
            override_reason=override_reason,
            terms=terms,
        )
        return self._call(self._desk.SendStaffMessage, request).turn

    def hand_back(
        self, name: str, *, mandate: types.Mandate | None = None
    ) -> negotiation_pb.Negotiation:
        request = pb.HandBackRequest(name=name, mandate=mandate)
        return self._call(self._desk.HandBack, request).negotiation

    def set_contact_times(
        self, debtor_id: str, *, days: Iterable[str] = (), opens: str = "", closes: str = ""
    ) -> list[negotiation_pb.Negotiation]:
        request = pb.SetContactTimesRequest(
            debtor_id=debtor_id, days=days, opens=opens, closes=closes
        )
        return list(self._call(self._desk.SetContactTimes, request).negotiations)

    def close_handoff(
        self, name: str, note: str, *, agreement: types.Terms | None = None, replaces: str = ""
    ) -> negotiation_pb.Negotiation:
        request = pb.CloseHandoffRequest(
            name=name, note=note, agreement=agreement, replaces=replaces
        )
        return self._call(self._desk.CloseHandoff, request).negotiation

    def list_suggestions(self) -> Iterator[negotiation_pb.Turn]:
        for page in self._pages(self._desk.ListSuggestions, pb.ListSuggestionsRequest()):
            yield from page.turns

    def approve_suggestion(
        self, name: str, *, opening_words: str = "", candidate_number: int = 0
    ) -> negotiation_pb.Turn:
        request = pb.ApproveSuggestionRequest(
            name=name, opening_words=opening_words, candidate_number=candidate_number
        )
        return self._call(self._desk.ApproveSuggestion, request).turn

    def reject_suggestion(self, name: str) -> negotiation_pb.Turn:
        return self._call(self._desk.RejectSuggestion, pb.RejectSuggestionRequest(name=name)).turn

    def place_hold(
        self, scope: pb.Scope, subject: str, note: str, *, expire_time: datetime | None = None
    ) -> pb.Hold:
        hold = pb.Hold(scope=scope, subject=subject, note=note)
        if expire_time:
            hold.expire_time.FromDatetime(expire_time)
        return self._call(self._desk.PlaceHold, pb.PlaceHoldRequest(hold=hold)).hold

    def lift_hold(self, name: str, note: str) -> pb.Hold:
        return self._call(self._desk.LiftHold, pb.LiftHoldRequest(name=name, note=note)).hold

    def list_holds(self, *, subject: str = "") -> Iterator[pb.Hold]:
        for page in self._pages(self._desk.ListHolds, pb.ListHoldsRequest(subject=subject)):
            yield from page.holds

    def list_entries(self, *, negotiation: str = "", debtor_id: str = "") -> Iterator[record.Entry]:
        request = record.ListEntriesRequest(
            negotiation=negotiation, debtor_id=debtor_id, page_size=_calls.LARGEST_PAGE
        )
        for page in self._pages(self._record.ListEntries, request):
            yield from page.entries

    def get_checkpoint(self) -> record.Checkpoint:
        return self._call(self._record.GetCheckpoint, record.GetCheckpointRequest()).checkpoint

    def list_preferences(self) -> Iterator[record.Preference]:
        request = record.ListPreferencesRequest(page_size=_calls.LARGEST_PAGE)
        for page in self._pages(self._record.ListPreferences, request):
            yield from page.preferences

    def erase_debtor(self, debtor_id: str) -> record.EraseDebtorResponse:
        return self._call(self._record.EraseDebtor, record.EraseDebtorRequest(debtor_id=debtor_id))
