"""The server, both carriers, both replicas and the debtors, on one clock."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta
from random import Random

from eq_negotiator.client import GatewayClient
from tests.gateway.faults.carriers import Mails, Texts
from tests.gateway.faults.debtors import CLICK, HOMES, Crowd
from tests.gateway.faults.replicas import PACED, REAL, Replica
from tests.gateway.rig import state_of
from tests.negotiation.lender import Lender
from tests.negotiation.world import World

_PATIENCE_SECONDS = 90


class TickingWorld(World):
    """Its clock runs, so that times put events in order. It can still be set."""

    @property
    def now(self):
        return self._origin + timedelta(seconds=time.monotonic())

    @now.setter
    def now(self, moment):
        self._origin = moment - timedelta(seconds=time.monotonic())


class Stage:
    def __init__(self, seed):
        self.random, self.attempts, self.happened = Random(seed), [], Counter()
        self.crowd = Crowd(self)

    @asynccontextmanager
    async def running(self, database, folder):
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            # The server's chores run three times in each lease.
            world = self.world = await enter(TickingWorld(database, lease_seconds=6))
            self.lender = Lender(world, folder)
            await self.lender.adopt()
            self.client = await enter(GatewayClient(world.address, timeout=60))
            self.texts = await enter(Texts(lambda: world.now, self.random, self.attempts))
            self.mails = stack.enter_context(Mails(lambda: world.now, self.attempts))
            self.replicas = {}
            for name in (REAL, PACED):
                replica = self.replicas[name] = await enter(Replica(name, folder, world.address))
                sections = self.texts.config_for(replica, folder), self.mails.config_for(replica)
                replica.file.write_text("".join(sections))
            self.texts.gateway_url = self.any_url()
            await asyncio.gather(*(each.start() for each in self.replicas.values()))
            yield self

    def any_url(self):
        """As a load balancer would choose, that has not noticed any death."""
        return self.random.choice(list(self.replicas.values())).url

    @property
    def accepted(self):
        return [each for each in self.attempts if each.time]

    async def stir(self, channel):
        """Brings about one more message on the channel."""
        if debtor := self.crowd.ready(channel):
            await self.crowd.say(debtor)
        else:
            await self.crowd.place(channel, HOMES[:-1])

    async def until(self, look, channel):
        """Keeps messages going on the channel until `look` gives something."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (found := look()):
                await self.stir(channel)
                for _ in range(100):
                    if found := look():
                        return found
                    await asyncio.sleep(0.02)
        return found

    async def messages(self, **filters):
        return [each async for each in self.client.list_messages(page_size=100, **filters)]

    async def negotiations(self):
        return [each async for each in self.world.client.list_negotiations()]

    async def has_stored(self, debtor):
        names = [each.name for each in await self.negotiations() if each.address == debtor.address]
        turns = [turn for name in names async for turn in self.world.client.list_turns(name)]
        written = [each for each in debtor.said if each.text != CLICK]
        return sum(each.HasField("debtor_text") for each in turns) >= len(written)

    def skip(self, minutes):
        """Safe with a send in flight, if it is short and no debtor's hours are about to end."""
        self.world.now += timedelta(minutes=minutes)

    async def come_to_rest(self):
        """Returns once no send is in flight or near, so that the clock may leap. If that never
        comes, the checker says why."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                before = None
                while (now := await self._if_at_rest()) is None or now != before:
                    before = now
                    await asyncio.sleep(0.7)

    async def _if_at_rest(self):
        """What must stay the same for a while, or None if something is under way."""
        messages, soon = await self.messages(), self.world.now + timedelta(seconds=10)
        # The gateway looks for these by their age, which a leap would falsify.
        texts = {each.reference for each in self.accepted if each.channel == "sms"}
        for each in messages:
            state = state_of(each)
            is_due = state == "waiting" and each.send_time.seconds < soon.timestamp()
            if is_due or state == "sending" or (state == "unknown" and each.reference in texts):
                return None
        if self.mails.count() or not await self._has_every_text():
            return None
        return len(messages), len(self.attempts)

    async def _has_every_text(self):
        for debtor in self.crowd.debtors.values():
            lost = [each for each in debtor.said[debtor.stored :] if not each.acknowledged]
            if debtor.channel == "sms" and lost and not await self.has_stored(debtor):
                return False
            debtor.stored = len(debtor.said)
        return True
