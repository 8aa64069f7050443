import asyncio
from contextlib import closing

from eq_negotiator.bench.load.copies import fill
from eq_negotiator.client import Status
from eq_negotiator.negotiation.storage.database import Database


async def test_copies_are_whole_and_the_service_carries_on(world):
    await world.open()
    await world.say("yes")
    entries = len(await world.events())
    with closing(Database(world.database)) as opened:
        rows = await asyncio.to_thread(fill, opened, 7)
    assert rows == {"negotiations": 7, "turns": 14, "entries": 7 * entries}

    listed = [each async for each in world.client.list_negotiations()]
    assert len({each.name for each in listed}) == 7
    world.name = listed[0].name
    assert [turn.status for turn in await world.turns()][-1] == Status.STATUS_AGREED
    assert sum(event.negotiation == world.name for event in await world.events()) == entries
    await world.open(debtor_id="new", account_id="new")
    assert (await world.say("yes")).status == Status.STATUS_AGREED
