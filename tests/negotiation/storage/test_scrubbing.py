"""Erased text leaves SQLite's files, even when another program is reading them."""

import asyncio
from datetime import timedelta

import pytest

from eq_negotiator.client import EventKind, Signal
from eq_negotiator.negotiation.ledger import erasure
from tests.negotiation.stored import files_holding, reading
from tests.negotiation.world import World, policy_file, refused


@pytest.fixture
async def world(tmp_path):
    policy = policy_file(tmp_path, profile="commercial")
    async with World(str(tmp_path / "eqn.db"), policy=policy, lease_seconds=0.15) as running:
        await running.open()
        await running.say("I lost my job at the zebra park. 90 days?")
        yield running


async def erasure_is_recorded(world):
    async for event in world.client.watch_events():
        if event.kind == EventKind.EVENT_KIND_ERASED:
            return


async def text_leaves(world):
    async with asyncio.timeout(30):
        while files_holding("zebra", world.database):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("restarts", [False, True])
async def test_erasure_does_not_succeed_until_the_text_is_gone(world, restarts):
    with reading(world.database) as leave:
        with refused("FAILED_PRECONDITION", "another program is reading"):
            await world.staff.erase_debtor("debtor-1")
        if restarts:
            await world.restart()
        assert files_holding("zebra", world.database)
        leave()
        await text_leaves(world)
    assert (await world.staff.erase_debtor("debtor-1")).erased_negotiations == [world.name]


async def test_a_stop_is_taken_while_an_erasure_waits(world, monkeypatch):
    monkeypatch.setattr(erasure, "_SCRUB_SECONDS", 60)
    with reading(world.database) as leave:
        erasing = asyncio.create_task(world.staff.erase_debtor("debtor-1"))
        await erasure_is_recorded(world)
        await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="another")
        await world.staff.get_checkpoint()
        assert not erasing.done()
        leave()
        assert (await erasing).erased_negotiations == [world.name]
        assert files_holding("zebra", world.database) == []


async def test_an_erasure_that_falls_due_is_finished_when_the_reader_leaves(world):
    await world.staff.erase_debtor("debtor-1")
    await world.say("zebra")
    after = (await world.events())[-1].sequence
    with reading(world.database) as leave:
        world.now += timedelta(days=30)
        assert (await anext(world.client.watch_events(after))).kind == EventKind.EVENT_KIND_ERASED
        await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="another")
        assert files_holding("zebra", world.database)
        leave()
        await text_leaves(world)
