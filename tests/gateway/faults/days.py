"""Takes the stage through days and nights, and returns the history that the checker reads."""

import asyncio
import json
import math
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from tests.gateway.faults.debtors import CLICK, HOMES
from tests.gateway.faults.faults import FAULTS, put_off, writer
from tests.gateway.faults.stage import Stage
from tests.gateway.rig import state_of

CHANNELS = "sms", "email"
_MESSAGES_A_DAY, _SECONDS_A_DAY = 200, 600
# In UTC. At the first it is day in every home but the last, and at the second night in all.
_DAY_HOUR, _NIGHT_HOUR = 17, 8
# Those that are not in FAULTS, since they need the night.
AT_NIGHT = "retry falls due at night", "message comes hours late"


async def run(messages, seed, database, folder):
    """At least `messages` go out, and every fault happens each day."""
    days = math.ceil(messages / _MESSAGES_A_DAY)
    async with (
        asyncio.timeout(days * _SECONDS_A_DAY),
        Stage(seed).running(database, folder) as stage,
    ):
        _leap_to(stage, _DAY_HOUR)
        for day in range(1, days + 1):
            await _day(stage, messages * day / days)
            await _night(stage)
            _leap_to(stage, _DAY_HOUR)
        stage.skip(120)  # It is now day in the last home too.
        await stage.world.client.run_outreach()
        await _settle(stage)
        return await _history(stage)


def _leap_to(stage, hour):
    now = stage.world.now
    moment = now.replace(hour=hour, minute=0, second=0)
    stage.world.now = moment if moment > now else moment + timedelta(days=1)


async def _day(stage, quota):
    async def inject():
        for name in stage.random.sample(list(FAULTS), len(FAULTS)):
            await FAULTS[name](stage)
            stage.happened[name] += 1
            stage.skip(1)

    async def talk():
        """Slowly while there are faults, so that there is traffic around each of them."""
        while len(stage.accepted) < quota:
            await stage.stir(stage.random.choice(CHANNELS))
            await asyncio.sleep(0.15 if faults.done() else 0.6)

    for channel in CHANNELS:
        await stage.crowd.place(channel, HOMES[-1:])
        for _ in range(3):
            await stage.crowd.place(channel)
    async with asyncio.TaskGroup() as group:
        faults = group.create_task(inject())
        group.create_task(talk())
    await _settle(stage)


async def _night(stage):
    crowd = stage.crowd
    late, owls = [[await _set_aside(stage, each) for each in CHANNELS] for _ in range(2)]
    for channel in CHANNELS:
        await put_off(stage, channel)
    await stage.come_to_rest()
    # These are written by day. The text's webhook is lost, and the mail lies in a dead mailbox.
    (texter, text), (mailer, mail) = late
    await crowd.say(texter, text, copies=0)
    delayed = crowd.compose(mailer, mail)
    _leap_to(stage, _NIGHT_HOUR)
    await crowd.send(mailer, delayed)
    for debtor, line in owls:
        await crowd.say(debtor, line)
    for channel in CHANNELS:
        await crowd.place(channel)
    await stage.come_to_rest()
    stage.happened.update(AT_NIGHT)


async def _set_aside(stage, channel):
    """A debtor who says one more line, and only when told to."""
    debtor = await writer(stage, channel)
    line, debtor.lines = debtor.lines[0], []
    return debtor, line


async def _settle(stage):
    """The server gives up on a report after 2 minutes, and calls for a person after 15."""
    for minutes in (3, 16, 3):
        stage.skip(minutes)
        await stage.come_to_rest()


async def _history(stage):
    """What the carriers and the debtors saw, and what the public API says at the end."""
    world, negotiations = stage.world, await stage.negotiations()
    addresses = {each.name: each.address for each in negotiations}
    stored = [
        {"address": address, "text": turn.debtor_text}
        for name, address in addresses.items()
        async for turn in world.client.list_turns(name)
        if turn.HasField("debtor_text")
    ]
    entries = await world.staff.list_entries()
    debtors = stage.crowd.debtors.values()
    history = {
        "end": world.now,
        "happened": stage.happened,
        "zones": {each.address: each.zone for each in debtors},
        "said": [asdict(s) | {"is_click": s.text == CLICK} for each in debtors for s in each.said],
        "attempts": [asdict(each) for each in stage.attempts],
        "stored": stored,
        "confirmed_by_the_provider": [address for address, _ in stage.texts.confirmations],
        "stops": [
            {"address": addresses[each.chain], "time": datetime.fromisoformat(each.time)}
            for each in entries
            if each.kind == "stopped"
        ],
        "messages": [_shown(each) for each in await stage.messages()],
        "queue": [each.name for each in await world.staff.list_handoffs()],
        "agreements": sum(each.HasField("agreement") for each in negotiations),
    }
    return json.loads(json.dumps(history, default=datetime.timestamp))


def _shown(message):
    names = "turn", "negotiation", "address", "text", "reference", "attempts", "detail"
    shown = {name: getattr(message, name) for name in names}
    return shown | {"state": state_of(message), "time": message.send_time.ToDatetime(UTC)}
