"""The real services and gateway, with a throwaway database and a channel that sends nothing."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from prometheus_client import CollectorRegistry

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import GatewayClient, InboundMessage, OutboundMessage, Turn
from eq_negotiator.gateway.channels.sandbox import Sandbox
from eq_negotiator.gateway.inbox import Inbox
from eq_negotiator.gateway.metrics import Meter, Metrics
from eq_negotiator.gateway.sender import Sender
from eq_negotiator.v1.negotiation_service_pb2 import TURN_STATE_PENDING

TENANT = "sandbox"
_POLL_SECONDS = 0.05


@dataclass
class Clock:
    ahead: timedelta = timedelta()

    def __call__(self) -> datetime:
        return datetime.now(UTC) + self.ahead

    def go_to_the_next_hour(self) -> None:
        now = self()
        self.ahead += now.replace(minute=0, second=0) + timedelta(hours=1) - now


class Stage:
    def __init__(
        self, client: GatewayClient, clock: Clock, show: Callable[[OutboundMessage], None]
    ) -> None:
        self._client, self._clock, metrics = client, clock, Metrics(CollectorRegistry())
        self._senders = [
            Sender(Inbox(client, Sandbox(medium, show), Meter(metrics, medium)))
            for medium in (Medium.CHANNEL_SMS, Medium.CHANNEL_EMAIL)
        ]

    async def send_what_is_due(self) -> None:
        await self._client.run_outreach()
        while sum([await each.send_what_is_due() for each in self._senders]):
            await self._client.run_outreach()

    async def wait(self, longest: timedelta, until: Callable[[], bool] = lambda: False) -> None:
        end = self._clock() + longest
        await self.send_what_is_due()
        while self._clock() < end and not until():
            self._clock.go_to_the_next_hour()
            await self.send_what_is_due()

    async def answer(self, to: OutboundMessage, text: str) -> Turn:
        """From the address that `to` went to, and in its thread if it is an e-mail."""
        message = InboundMessage(
            channel=to.channel,
            address=to.address,
            provider_id=uuid.uuid4().hex,
            text=text,
            references=[to.reference] if to.channel == Medium.CHANNEL_EMAIL else [],
        )
        name = (await self._client.receive_message(message, sandbox=True)).turn
        while (await self._client.get_turn(name)).state == TURN_STATE_PENDING:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        await self.send_what_is_due()
        return await self._client.get_turn(name)
