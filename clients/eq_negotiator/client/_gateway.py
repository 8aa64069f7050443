"""The asyncio client for a gateway."""

from collections.abc import AsyncGenerator
from datetime import timedelta
from functools import cached_property
from typing import cast

from eq_negotiator.client._async import AsyncClient
from eq_negotiator.v1 import delivery_service_pb2 as pb
from eq_negotiator.v1 import delivery_service_pb2_grpc as rpc
from eq_negotiator.v1.negotiation_service_pb2 import Channel


class GatewayClient(AsyncClient):
    """An AsyncClient with a method for each RPC of DeliveryService too."""

    @cached_property
    def _delivery(self) -> "rpc.DeliveryServiceAsyncStub":
        return cast("rpc.DeliveryServiceAsyncStub", rpc.DeliveryServiceStub(self._channel))

    async def take_message(
        self, channel: Channel, idempotency_key: str, *, sandbox: bool = False
    ) -> pb.TakeMessageResponse:
        request = pb.TakeMessageRequest(
            channel=channel, idempotency_key=idempotency_key, sandbox=sandbox
        )
        return await self._call(self._delivery.TakeMessage, request)

    async def report_delivery(
        self,
        reference: str,
        outcome: pb.DeliveryOutcome,
        *,
        provider_id: str = "",
        detail: str = "",
    ) -> pb.OutboundMessage:
        request = pb.ReportDeliveryRequest(
            reference=reference, outcome=outcome, provider_id=provider_id, detail=detail
        )
        return (await self._call(self._delivery.ReportDelivery, request)).message

    async def list_messages(
        self,
        *,
        state: pb.MessageState | None = None,
        channel: Channel | None = None,
        negotiation: str = "",
        due: bool = False,
        max_age: timedelta = timedelta(),
        page_size: int = 0,
    ) -> AsyncGenerator[pb.OutboundMessage]:
        request = pb.ListMessagesRequest(
            state=state, channel=channel, negotiation=negotiation, due=due, page_size=page_size
        )
        request.max_age_duration.FromTimedelta(max_age)
        async for page in self._pages(self._delivery.ListMessages, request):
            for message in page.messages:
                yield message

    async def receive_message(
        self, message: pb.InboundMessage, *, sandbox: bool = False
    ) -> pb.ReceiveMessageResponse:
        request = pb.ReceiveMessageRequest(message=message, sandbox=sandbox)
        return await self._call(self._delivery.ReceiveMessage, request)

    async def unsubscribe(self, reference: str) -> None:
        await self._call(self._delivery.Unsubscribe, pb.UnsubscribeRequest(reference=reference))

    async def take_alerts(self) -> list[pb.Alert]:
        return list((await self._call(self._delivery.TakeAlerts, pb.TakeAlertsRequest())).alerts)
