"""RecordService."""

from dataclasses import dataclass

from eq_negotiator.domain import wire
from eq_negotiator.negotiation.api.access import Access, Role
from eq_negotiator.negotiation.api.messages import write_entry, write_preference
from eq_negotiator.negotiation.api.pages import Page
from eq_negotiator.negotiation.ledger.erasure import erase_debtor
from eq_negotiator.negotiation.record.entries import last_entry
from eq_negotiator.negotiation.storage import queries
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.store import Store
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.v1 import record_service_pb2 as pb
from eq_negotiator.v1 import record_service_pb2_grpc as rpc


@dataclass
class RecordServicer(rpc.RecordServiceServicer):
    access: Access
    store: Store

    async def ListEntries(
        self, request: pb.ListEntriesRequest, context: Context
    ) -> pb.ListEntriesResponse:
        caller = self.access.admit(context, Role.AUDITOR)
        page = Page.read(request.page_size, request.page_token)
        debtor_id = wire.read_line(request.debtor_id, "debtor_id")
        found = await self.store.read(
            caller, queries.list_entries, page.window, request.negotiation, debtor_id
        )
        rows, token = page.cut(found, lambda entry: entry.sequence)
        return pb.ListEntriesResponse(entries=map(write_entry, rows), next_page_token=token)

    async def GetCheckpoint(
        self, request: pb.GetCheckpointRequest, context: Context
    ) -> pb.GetCheckpointResponse:
        caller = self.access.admit(context, *Role)
        checkpoint = pb.Checkpoint(tenant=caller.tenant)
        if last := await self.store.read(caller, last_entry):
            checkpoint.sequence, checkpoint.tenant_hash = last.sequence, last.tenant_hash
        return pb.GetCheckpointResponse(checkpoint=checkpoint)

    async def ListPreferences(
        self, request: pb.ListPreferencesRequest, context: Context
    ) -> pb.ListPreferencesResponse:
        caller = self.access.admit(context, Role.AUDITOR)
        page = Page.read(request.page_size, request.page_token)
        found = await self.store.read(caller, queries.list_preferences, page.window)
        written = [write_preference(preference) for preference in found]
        page = page.fitted_to(message.ByteSize() for message in written)
        rows, token = page.cut(found, lambda preference: preference.sequence)
        return pb.ListPreferencesResponse(preferences=written[: len(rows)], next_page_token=token)

    async def EraseDebtor(
        self, request: pb.EraseDebtorRequest, context: Context
    ) -> pb.EraseDebtorResponse:
        caller = self.access.admit(context, Role.SUPERVISOR)
        debtor_id = wire.read_line(request.debtor_id, "debtor_id", required=True)
        negotiations, accounts = await erase_debtor(self.store, caller, debtor_id)
        theirs: list[Negotiation | Placement] = [*negotiations, *accounts]
        due = {each.name: each.erase_after for each in theirs if each.erase_after}
        return pb.EraseDebtorResponse(
            erased_negotiations=[each.name for each in negotiations if each.name not in due],
            restricted_negotiations=[each.name for each in negotiations if each.name in due],
            erased_accounts=[each.name for each in accounts if each.name not in due],
            restricted_accounts=[each.name for each in accounts if each.name in due],
            erase_time=wire.write_time(max(due.values(), default=None)),
        )
