from contextlib import AsyncExitStack
from datetime import timedelta

import pytest

from eq_negotiator.client import TurnState
from tests.gateway.rig import eventually, gateway
from tests.gateway.sms.direct import open_channel
from tests.gateway.sms_provider import SmsProvider
from tests.negotiation.lender import BORN, MOBILE


class Line:
    """Dana's phone, the provider, the gateway and the server."""

    def __init__(self, lender, provider, folder):
        self.lender, self.world, self.provider, self.folder = lender, lender.world, provider, folder
        self._running = AsyncExitStack()

    async def start(self, **options):
        config = self.provider.config(self.folder, **options)
        self.gateway = await self._running.enter_async_context(
            gateway(self.world, self.folder, config)
        )
        self.provider.gateway_url = self.gateway.url

    async def stop(self):
        self.provider.gateway_url = None
        await self._running.aclose()

    async def open(self, *placements, **options):
        """Makes the first message due, at 10 a.m. in Chicago, and starts the gateway."""
        await self.lender.place(*placements)
        self.world.now += timedelta(hours=4)
        await self.world.client.run_outreach()
        self.world.name = (await anext(self.world.client.list_negotiations())).name
        await self.start(**options)

    async def reach(self, *placements, **options):
        await self.open(*placements, **options)
        await self.settles("delivered" if self.provider.callbacks else "sent")
        return self.provider.accepted[0]

    async def meet(self, *placements, **options):
        await self.reach(*placements, **options)
        return await self.exchange(BORN)

    async def say(self, body, **more):
        """Returns the turn, once it has ended."""
        assert (await self.provider.text(MOBILE, body, **more)).status_code == 200

        async def ended():
            turn = (await self.world.turns())[-1]
            return turn.state != TurnState.TURN_STATE_PENDING and turn

        return await eventually(ended)

    async def exchange(self, body, **more):
        """Returns the text that answers it."""
        count = len(self.provider.accepted)
        await self.say(body, **more)
        return (await eventually(lambda: self.provider.accepted[count:]))[0]

    async def settles(self, *states):
        async def has_settled():
            return await self.gateway.states() == list(states)

        await eventually(has_settled)

    async def messages(self):
        return [each async for each in self.gateway.client.list_messages()]

    async def heard(self):
        return [each.debtor_text for each in await self.world.turns() if each.debtor_text]

    def count(self, kind):
        labels = {"channel": "sms", "kind": kind}
        return self.gateway.registry.get_sample_value("eqn_gateway_arrivals_total", labels)


@pytest.fixture
async def line(lender, world, tmp_path):
    async with SmsProvider(clock=lambda: world.now) as provider:
        line = Line(lender, provider, tmp_path)
        yield line
        await line.stop()


@pytest.fixture
async def provider():
    async with SmsProvider() as running:
        running.callbacks = ()
        yield running


@pytest.fixture
async def connect(provider, tmp_path):
    """Opens a channel to `provider`, with no server behind it."""
    async with AsyncExitStack() as stack:

        def opened(**options):
            channel = open_channel(provider, tmp_path, **options)
            stack.push_async_callback(channel.aclose)
            return channel

        yield opened
