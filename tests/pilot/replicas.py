"""Two negotiation servers on one database and one clock."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from eq_negotiator.client import NegotiatorError, Status, TurnState
from tests.negotiation.world import World

_LEASE = timedelta(seconds=15)


class SecondReplica(World):
    """Borrows the first one's models, database and clock."""

    def __init__(self, first):
        self._first, self.settings, self._running = first, first.settings, {}

    @property
    def now(self):
        return self._first.now

    async def __aenter__(self):
        await self.start("negotiation")
        return self

    async def __aexit__(self, *exception):
        await self.stop(*self._running)


async def run_outreach(replicas):
    await asyncio.gather(*(each.client.run_outreach() for each in replicas))


async def restart_in_mid_turn(world, victim, survivor):
    """Restarts `victim` while a follow-up is stuck at a model. Says if it left a turn undone."""
    gate = world.generation.hold()
    doomed = asyncio.create_task(victim.client.run_outreach())
    stuck = asyncio.create_task(gate.reached.wait())
    await asyncio.wait([doomed, stuck], return_when=asyncio.FIRST_COMPLETED)
    stuck.cancel()
    world.generation.gate = None
    rival = asyncio.create_task(survivor.client.run_outreach())
    if gate.reached.is_set():
        await victim.restart()
    gate.opened.set()
    with suppress(asyncio.CancelledError, NegotiatorError):
        await doomed
    await rival
    abandoned = [turn async for turn in _unfinished_turns(survivor.client)]
    world.now += _LEASE + timedelta(seconds=1)
    # The servers take over such turns by themselves, in real time.
    for name in abandoned:
        await _wait_until_finished(survivor.client, name)
    return bool(abandoned)


async def _wait_until_finished(client, turn):
    for _ in range(600):
        if (await client.get_turn(turn)).state != TurnState.TURN_STATE_PENDING:
            return
        await asyncio.sleep(0.1)
    raise AssertionError(f"nobody finished {turn}")


async def _unfinished_turns(client):
    async for negotiation in client.list_negotiations(status=Status.STATUS_OPEN):
        async for turn in client.list_turns(negotiation.name):
            if turn.state == TurnState.TURN_STATE_PENDING:
                yield turn.name
