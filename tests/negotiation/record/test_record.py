import json
import re
from contextlib import closing
from dataclasses import fields, replace
from datetime import timedelta
from pathlib import Path

import pytest
from prometheus_client import generate_latest
from pydantic import SecretStr
from sqlalchemy import text

from eq_negotiator.client import EventKind, Scope, Signal, Status
from eq_negotiator.domain import chain, labels
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.base import Base
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from tests.negotiation.world import World, certain, negotiation, one_database, policy_file, refused

# With cents, because digits alone turn up by chance in a hash or a timing.
BALANCE = "15700.37"
PERSONAL = (
    *("Dana", "debtor-1", "account-1", "010-0100", "zebra", "self_harm", "hardship"),
    *(BALANCE, "15,700"),
)


def plain(kind, message):
    return kind(**{field.name: getattr(message, field.name) for field in fields(kind)})


async def entries_of(world, **options):
    return [plain(chain.Entry, each) for each in await world.staff.list_entries(**options)]


def run_sql(world, *statements):
    with closing(Database(world.database)) as database, database.engine.begin() as link:
        results = (link.execute(text(statement)) for statement in statements)
        return [result.all() for result in results if result.returns_rows]


def everything_stored(world):
    rows = run_sql(world, *(f"SELECT * FROM {table}" for table in Base.metadata.tables))
    files = [] if "://" in world.database else Path(world.database).parent.glob("eqn.db*")
    return str(rows) + "".join(file.read_text("latin-1") for file in files)


async def two_negotiations(world):
    await world.open(debtor_id="someone", account_id="else", address="")
    await world.open()
    world.generation.drafts += ["We forgive the debt.", "Thank you for explaining."]
    hardship = "I lost my job at the zebra park. 90 days?"
    world.emotion.readings[hardship] = certain(labels.Signal.HARDSHIP)
    await world.say(hardship)


async def test_a_turn_records_what_was_read_decided_blocked_and_sent(world):
    await two_negotiations(world)
    entries = await entries_of(world, negotiation=world.name)
    assert chain.verify(entries, one_chain=True).faults == []
    received, finished, released = (json.loads(entry.content) for entry in entries[-3:])
    insight = finished["insight"]
    assert "zebra" in received["text"]
    assert insight["reading"]["proposal"]["days"] == 90
    assert insight["decision"]["move"] == "MOVE_READ_BACK"
    assert "forgive" in insight["blocked_drafts"][0]["text"]
    assert insight["model_versions"]["emotion"] == "scripted"
    assert insight["policy_version"].startswith("built-in+")
    assert released["text"] == (await world.turns())[-1].reply.text


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE entries SET content = '{}' WHERE sequence = 5", "entry 5 .*content was edited"),
        ("UPDATE entries SET kind = 'AGREED' WHERE sequence = 5", "entry 5 .*edited"),
        ("UPDATE entries SET content = '', salt = '' WHERE sequence = 5", "entry 5 .*no erasure"),
        ("DELETE FROM entries WHERE sequence = 5", "entry 6 .*removed"),
        ("DELETE FROM entries WHERE sequence <= 3", "entry 1 should be here"),
        ("UPDATE entries SET sequence = 99 WHERE sequence = 5", "reordered"),
        ("DELETE FROM entries WHERE sequence > 6", "cut off"),
    ],
)
async def test_tampering_is_found(world, tampering, fault):
    await two_negotiations(world)
    checkpoints = [plain(chain.Checkpoint, await world.staff.get_checkpoint())]
    assert chain.verify(await entries_of(world), checkpoints).faults == []
    run_sql(world, tampering)
    assert re.search(fault, chain.verify(await entries_of(world), checkpoints).faults[0])


@one_database
async def test_only_a_checkpoint_shows_a_rewritten_end(world):
    await world.open()
    checkpoint = plain(chain.Checkpoint, await world.staff.get_checkpoint())
    *before, last = await entries_of(world)
    commitment = chain.digest(last.salt, "{}")
    header = (last.sequence, last.chain, last.position, last.kind, last.time, commitment)
    own = chain.chain_hash(before[-1].chain_hash, *header)
    whole = chain.digest(before[-1].tenant_hash, own)
    forged = replace(last, content="{}", commitment=commitment, chain_hash=own, tenant_hash=whole)
    assert chain.verify([*before, forged]).faults == []
    assert "not the one" in chain.verify([*before, forged], [checkpoint]).faults[0]


async def test_erasure_leaves_only_hashes_and_the_stop(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="commercial"))
    account = negotiation().account
    account.balance.amount = BALANCE
    await world.open(account=account)
    hardship = "I lost my job at the zebra park. 90 days?"
    world.emotion.readings[hardship] = certain(labels.Signal.HARDSHIP)
    await world.say(hardship)
    await world.say("I want to kill myself")
    await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "account-1", "Dana is unwell")
    with refused("FAILED_PRECONDITION", "urgent handoff"):
        await world.staff.erase_debtor("debtor-1")
    await world.staff.close_handoff(world.name, "Dana is safe")
    checkpoint = plain(chain.Checkpoint, await world.staff.get_checkpoint())
    assert all(word in everything_stored(world) for word in PERSONAL)

    assert (await world.staff.erase_debtor("debtor-1")).erased_negotiations == [world.name]
    stored = everything_stored(world).lower()
    assert [word for word in PERSONAL if word.lower() in stored] == []
    assert await world.turns() == []
    kinds = [event.kind for event in await world.events() if event.negotiation]
    assert kinds == [EventKind.EVENT_KIND_ERASED]
    result = chain.verify(await entries_of(world), [checkpoint])
    assert result.faults == []
    assert result.erased > 8
    with refused("FAILED_PRECONDITION", "a stop"):
        await world.open(account_id="new", address="")


async def test_a_record_under_retention_is_restricted_and_erased_when_that_ends(world):
    await two_negotiations(world)
    outcome = await world.staff.erase_debtor("debtor-1")
    assert outcome.restricted_negotiations == [world.name]
    assert outcome.erase_time.ToDatetime().year == 2029
    shown = await world.current()
    assert (shown.privacy, shown.debtor_id) == (pb.PRIVACY_RESTRICTED, "")
    assert await world.turns() == []
    assert any("zebra" in entry.content for entry in await entries_of(world))
    world.now += timedelta(days=400)
    assert (await world.staff.erase_debtor("debtor-1")).erase_time == outcome.erase_time

    world.now += timedelta(days=700)
    await world.restart()
    async for event in world.client.watch_events():
        if event.kind == EventKind.EVENT_KIND_ERASED:
            break
    entries = await entries_of(world)
    assert chain.verify(entries).faults == []
    contents = "".join(entry.content for entry in entries)
    assert ("zebra" in contents, "someone" in contents) == (False, True)


async def test_a_stop_after_erasure_still_covers_the_debtor(world):
    await world.open()
    await world.staff.erase_debtor("debtor-1")
    assert (await world.say("STOP")).status == Status.STATUS_STOPPED
    with refused("FAILED_PRECONDITION", "a stop"):
        await world.open()


async def test_erasure_waits_for_a_message_that_may_hold_a_stop(world):
    await world.open()
    saying, finish = await world.begin_saying("zebra, 90 days", world.generation)
    with refused("FAILED_PRECONDITION", "still being read"):
        await world.staff.erase_debtor("debtor-1")
    finish()
    assert (await saying).HasField("reply")


async def test_late_retries_do_not_undo_erasure(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="commercial"))
    created = await world.client.create_negotiation(negotiation(), idempotency_key="k")
    world.name = created.negotiation.name
    await world.staff.erase_debtor("debtor-1")
    with refused("FAILED_PRECONDITION", "erased"):
        await world.client.create_negotiation(negotiation(), idempotency_key="k")
    await world.say("zebra")
    world.now += timedelta(days=30)
    after = (await world.events())[-1].sequence
    await world.restart()
    assert (await anext(world.client.watch_events(after))).kind == EventKind.EVENT_KIND_ERASED
    assert await world.turns() == []
    assert chain.verify(entries := await entries_of(world)).faults == []
    assert "zebra" not in str(entries)


@one_database
async def test_an_erasure_entry_cannot_excuse_one_missing_entry(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="commercial"))
    await world.open()
    first, *_ = await entries_of(world)
    await world.staff.erase_debtor("debtor-1")
    _, *rest = await entries_of(world)
    assert "no erasure" in chain.verify([first, *rest]).faults[0]


async def test_card_numbers_reach_no_model_or_table_and_no_text_reaches_a_log(world, caplog):
    caplog.set_level("DEBUG")
    await world.open()
    await world.say("zebra 4111 1111 1111 1111, SSN 078-05-1120, in 60 days")
    world.strategy.tamper = lambda decision: 1 / 0
    await world.say("zebra again")
    seen = f"{world.emotion.readings} {world.generation.requests} {everything_stored(world)}"
    assert "zebra [card number], SSN [ID number]" in seen
    assert "4111 1111" not in seen
    assert "078-05" not in seen
    assert "ZeroDivisionError" in caplog.text
    assert "zebra" not in caplog.text + generate_latest(world.registry).decode()


async def test_a_wrong_hash_key_stops_the_start_rather_than_losing_stops(database):
    key = SecretStr("k" * 32)
    async with World(database, hash_key=key) as world:
        await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="debtor-1")
        assert "k" * 32 not in everything_stored(world)
        for wrong in (SecretStr("x" * 32), None):
            with pytest.raises(InputError, match="EQN_HASH_KEY"):
                await world.restart(hash_key=wrong)
        await world.restart(hash_key=key)
        with refused("FAILED_PRECONDITION"):
            await world.open()
