"""PortfolioService."""

import asyncio
from dataclasses import dataclass
from functools import partial

from eq_negotiator.domain import wire
from eq_negotiator.negotiation.api import results
from eq_negotiator.negotiation.api.access import Access, Role
from eq_negotiator.negotiation.api.pages import Page
from eq_negotiator.negotiation.api.placements import read_payment, read_placement, read_rows
from eq_negotiator.negotiation.ledger import importing, payments
from eq_negotiator.negotiation.ledger.report import make_report
from eq_negotiator.negotiation.ledger.statements import write_accounts, write_posting
from eq_negotiator.negotiation.outreach.worker import Worker
from eq_negotiator.negotiation.storage import account_queries
from eq_negotiator.negotiation.storage.enums import AccountStage
from eq_negotiator.negotiation.storage.store import Store, Transaction
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from eq_negotiator.v1 import portfolio_service_pb2_grpc as rpc


@dataclass
class PortfolioServicer(rpc.PortfolioServiceServicer):
    access: Access
    store: Store
    outreach: Worker

    async def ImportAccounts(
        self, request: pb.ImportAccountsRequest, context: Context
    ) -> pb.ImportAccountsResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        region = self.store.policies.of(caller.tenant).conduct.phone_region
        read = partial(read_placement, region=region, today=self.store.clock().date())
        rows = await asyncio.to_thread(read_rows, request.placements, read, "placements")
        stores = not request.validate_only
        done = await (self.store.write if stores else self.store.read)(
            caller, importing.import_accounts, rows, stores=stores, skips=request.skip_rejected
        )
        return pb.ImportAccountsResponse(
            created=done.created,
            updated=done.updated,
            unchanged=done.unchanged,
            rejections=results.write_rejections(done.rejections),
            stages=results.write_stages(done.stages),
            missing=results.write_missing(done.missing),
            time_barred=done.time_barred,
        )

    async def GetAccount(
        self, request: pb.GetAccountRequest, context: Context
    ) -> pb.GetAccountResponse:
        caller = self.access.admit(context, *Role)
        account_id = wire.read_line(request.account_id, "account_id", required=True)

        def get(tx: Transaction) -> pb.GetAccountResponse:
            placement = account_queries.placement_named(tx, account_id)
            postings = account_queries.postings_of(tx, placement)
            return pb.GetAccountResponse(
                account=write_accounts(tx, [placement])[0],
                postings=[write_posting(each, placement.currency) for each in postings],
            )

        return await self.store.read(caller, get)

    async def ListAccounts(
        self, request: pb.ListAccountsRequest, context: Context
    ) -> pb.ListAccountsResponse:
        caller = self.access.admit(context, *Role)
        page = Page.read(request.page_size, request.page_token)
        stage = wire.read_label(AccountStage, request.stage, "stage") if request.stage else None
        debtor_id = wire.read_line(request.debtor_id, "debtor_id")

        def list_page(tx: Transaction) -> pb.ListAccountsResponse:
            found = account_queries.list_accounts(tx, page.window, stage, debtor_id)
            written = write_accounts(tx, found)
            fitted = page.fitted_to(each.ByteSize() for each in written)
            rows, token = fitted.cut(found, lambda placement: placement.sequence)
            return pb.ListAccountsResponse(accounts=written[: len(rows)], next_page_token=token)

        return await self.store.read(caller, list_page)

    async def RecordPayment(
        self, request: pb.RecordPaymentRequest, context: Context
    ) -> pb.RecordPaymentResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        payment = read_payment(request.payment)
        (account,) = await self.store.write(
            caller, lambda tx: write_accounts(tx, [payments.record_payment(tx, payment)])
        )
        return pb.RecordPaymentResponse(account=account)

    async def ImportPayments(
        self, request: pb.ImportPaymentsRequest, context: Context
    ) -> pb.ImportPaymentsResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        rows = read_rows(request.payments, read_payment, "payments")
        stores = not request.validate_only
        done = await (self.store.write if stores else self.store.read)(
            caller, payments.import_payments, rows, stores=stores, skips=request.skip_rejected
        )
        return pb.ImportPaymentsResponse(
            created=done.created,
            unchanged=done.unchanged,
            rejections=results.write_rejections(done.rejections),
        )

    async def RunOutreach(
        self, request: pb.RunOutreachRequest, context: Context
    ) -> pb.RunOutreachResponse:
        caller = self.access.admit(context, Role.INTEGRATION, Role.SUPERVISOR)
        return pb.RunOutreachResponse(reviews=await self.outreach.finish(caller.tenant))

    async def GetReport(
        self, request: pb.GetReportRequest, context: Context
    ) -> pb.GetReportResponse:
        caller = self.access.admit(context, *Role)
        question = results.read_question(request)
        return await self.store.read(
            caller, lambda tx: results.write_report(make_report(tx, question), tx.now)
        )
