import uuid
from datetime import timedelta

import pytest

from eq_negotiator.client import Channel, DeliveryOutcome, GatewayClient, InboundMessage, TurnState
from tests.gateway.rig import eventually, state_of
from tests.negotiation.lender import BORN, MOBILE


class Carrier:
    """Makes a gateway's calls one at a time, so that a test chooses their order."""

    def __init__(self, lender, client):
        self.lender, self.world, self.client = lender, lender.world, client

    async def take(self, channel="sms", key=None):
        await self.client.run_outreach()
        medium = Channel.Value(f"CHANNEL_{channel.upper()}")
        taken = await self.client.take_message(medium, key or uuid.uuid4().hex)
        if taken.HasField("message"):
            self.world.name = taken.message.negotiation
            return taken.message
        return None

    async def report(self, message, outcome, **more):
        known = DeliveryOutcome.Value(f"DELIVERY_OUTCOME_{outcome.upper()}")
        return state_of(await self.client.report_delivery(message.reference, known, **more))

    async def send(self, channel="sms"):
        if message := await self.take(channel):
            await self.report(message, "sent", provider_id=f"<{message.reference}>")
        return message

    async def first(self, *placements, channel="sms"):
        """The first message, taken at 10 a.m. in Chicago and not yet reported on."""
        await self.lender.place(*placements)
        self.world.now += timedelta(hours=4)
        return await self.take(channel)

    async def bring(self, text, address=MOBILE, *, waits=True, **more):
        """Returns the turn, once it has ended."""
        channel = Channel.CHANNEL_EMAIL if "@" in address else Channel.CHANNEL_SMS
        more = {"provider_id": uuid.uuid4().hex} | more
        message = InboundMessage(channel=channel, address=address, text=text, **more)
        stored = await self.client.receive_message(message)

        async def ended():
            turn = await self.client.get_turn(stored.turn)
            return turn.state != TurnState.TURN_STATE_PENDING and turn

        return await eventually(ended) if waits else stored

    async def offer(self, *placements):
        """The opening offer, taken and not yet reported on."""
        await self.report(await self.first(*placements), "sent")
        await self.bring(BORN)
        return await self.take()


@pytest.fixture
async def carrier(lender, world):
    async with GatewayClient(world.address) as client:
        yield Carrier(lender, client)
