"""Stores a database as this release writes it, with what its API said of it.

Run `python -m tests.stored.make` once at each release, and commit the new folder. Never change an
earlier one: it stands for the databases that lenders have. The conversations are model-written.
"""

import asyncio
import json
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from importlib.metadata import version

import grpc

from eq_negotiator.client import Channel, Mandate, Money, Scope, Signal
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.domain.perception import Perception
from eq_negotiator.negotiation.storage.tables import Base
from tests.negotiation.record.test_record import run_sql
from tests.negotiation.world import World
from tests.postgres import Postgres
from tests.stored.dumps import FOLDER, ask, dump


async def start(world, debtor, *messages, **changes):
    ids = {"debtor_id": debtor, "account_id": f"{debtor}-loan", "address": f"{debtor}@example.com"}
    turn = await world.open(**ids | changes)
    for number, text in enumerate(messages, 1):
        turn = await world.say(text, idempotency_key=f"message-{number}")
    return turn


async def erasures(world):
    """One debtor's retention period has run out, and the other's has not."""
    world.now = datetime(2022, 3, 2, 12, tzinfo=UTC)
    await start(world, "erased", "Stop contacting me")
    world.now = datetime(2026, 3, 2, 12, tzinfo=UTC)
    await start(world, "restricted", "I need 60 days")
    for debtor in ("erased", "restricted"):
        await world.staff.erase_debtor(debtor)


async def bargains(world):
    await start(world, "agreed", "yes", channel=Channel.CHANNEL_CHAT)
    await world.client.record_promise(world.name, kept=True)
    wide = Mandate(target_days=14, max_days=90, max_plan_days=365, min_settlement_percent=80)
    plan = "$700 down, then I can only afford $4000 a month"
    world.hears(plan, "propose", "limit", "month", down_payment="$700", instalment="$4000")
    await start(world, "plan", plan, "yes", mandate=wide)
    await start(world, "paid")
    await world.client.update_balance("paid-loan", Money(currency_code="USD", amount="0"))
    worried = "I lost my job at the café 😟 I need 120 days"
    world.emotion.readings[worried] = Perception(Emotion.FEAR, (Emotion.FEAR,))
    world.generation.drafts += ["Thank you for reading.", "We forgive it.", "That sounds hard."]
    await start(world, "open", worried, channel=Channel.CHANNEL_SMS, address="+1 555 010 0142")
    await start(world, "unconfirmed", identity_confirmed=False, time_zone="Asia/Tokyo")


async def people(world):
    await start(world, "stopped", "I dispute this debt. My card was 4111 1111 1111 1111")
    await start(world, "handed-off", "I want to speak to a human")
    await world.staff.take_over(world.name)
    await world.staff.send_staff_message(world.name, "Hello, how can I help?")
    await start(world, "paused")
    until = world.now + timedelta(days=60)
    await world.staff.place_hold(Scope.SCOPE_DEBTOR, "paused", "In hospital", expire_time=until)
    lifted = await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "another-loan", "A complaint")
    await world.staff.lift_hold(lifted.name, "Resolved")
    await world.client.record_stop(Signal.SIGNAL_WRONG_PERSON, address="+1 555 010 0199")

    turn = await start(world, "suggested", suggest_only=True)
    for review, text in (
        ({"opening_words": "Good morning."}, "I need 120 days"),
        ({"candidate_number": 2}, "Could it be 100 days?"),
    ):
        await world.staff.approve_suggestion(turn.name, **review)
        await world.client.claim_reply(turn.name)
        turn = await world.say(text)


async def answers_of(world):
    """The checkpoint stands for the record's entries, since it commits to them all."""
    everything = {"page_size": 100}
    lists = ("Negotiations", "Handoffs", "Suggestions", "Holds", "Preferences")
    calls = [(f"List{name}", everything) for name in lists]
    calls += [("WatchEvents", {"until_current": True}), ("GetCheckpoint", {})]
    calls += [("ListTurns", {"parent": n.name}) async for n in world.client.list_negotiations()]
    async with grpc.aio.insecure_channel(world.address) as channel:
        return [
            {"method": name, "request": request, "responses": await ask(channel, name, request)}
            for name, request in calls
        ]


async def stored(database):
    async with World(database) as world:
        for part in (erasures, bargains, people):
            await part(world)
        answers = await answers_of(world)
    for table in set(Base.metadata.tables) - {"upgrades"}:
        assert run_sql(world, f"SELECT * FROM {table}") != [[]], f"give {table} a row"
    lines = [{"time": world.now.isoformat()}, *answers]
    return dump(database), "".join(f"{json.dumps(line)}\n" for line in lines)


def main():
    folder = FOLDER / version("eq-negotiator")
    if folder.exists():
        sys.exit(f"{folder} exists, and a release's database is never replaced")
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        databases = {"sqlite": f"{scratch}/eqn.db", "postgres": postgres.new_database()}
        made = {engine: asyncio.run(stored(url)) for engine, url in databases.items()}
    folder.mkdir()
    for engine, (sql, answers) in made.items():
        (folder / f"{engine}.sql").write_text(sql, "utf-8")
        (folder / f"{engine}.jsonl").write_text(answers, "utf-8")


if __name__ == "__main__":
    main()
