"""Commands given --db: what they may touch, and what they say of a database that is unfit."""

import asyncio
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.client import Signal
from eq_negotiator.negotiation.storage.use import Use
from tests.negotiation.stored import files_in, restore_first_release, run_on_file
from tests.negotiation.world import World, policy_file, refused
from tests.stored.dumps import dump

ON_THE_RECORD = ["record verify", "record export", "record checkpoint", "events"]
ON_THE_REST = ["preferences export", "desk queue", "desk suggestions", "holds list"]
WRITING = ["holds place debtor someone --note why", "record erase someone --yes"]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "eqn?#%.db"


def run(eqn, command, database):
    return eqn(*command.split(), "--db", database)


def assert_refused(result, cause):
    assert (result.status, result.err.count("\n")) == (1, 1), result
    assert cause in result.err


def outputs(eqn, commands, database):
    results = {command: run(eqn, command, database) for command in commands}
    assert {command: each.err for command, each in results.items() if each.status} == {}
    return {command: each.out for command, each in results.items()}


def reading_commands(eqn, database):
    """Those on the record, and the rest."""
    name = run(eqn, "events", database).lines[-1]["negotiation"]
    return (
        [*ON_THE_RECORD, f"record export --negotiation {name}"],
        [*ON_THE_REST, f"desk show {name}"],
    )


@pytest.mark.parametrize("kind", ["empty", "unrelated", "numbered like ours"])
def test_no_command_makes_tables_in_a_file_that_is_not_ours(eqn, path, kind):
    path.touch()
    if kind != "empty":
        run_on_file(path, "CREATE TABLE recipes (name)")
    if kind == "numbered like ours":
        run_on_file(path, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num")
    before = files_in(path.parent)
    owning = [] if kind == "empty" else ["migrate", "chat --engine template"]
    for command in [*ON_THE_RECORD, *ON_THE_REST, *WRITING, *owning]:
        assert_refused(run(eqn, command, path), "empty" if kind == "empty" else "another program")
        assert files_in(path.parent) == before, command


def test_no_staff_command_makes_tables_in_postgres(eqn, postgres):
    database = postgres.new_database()
    for cause in ("is empty", "another program"):
        before = dump(database)
        for command in [*ON_THE_RECORD, *ON_THE_REST, *WRITING]:
            assert_refused(run(eqn, command, database), cause)
        assert dump(database) == before
        with psycopg.connect(database) as link:
            link.execute("CREATE TABLE IF NOT EXISTS recipes (name text)")
    assert run(eqn, "migrate", database).status == 0


def test_reading_leaves_a_read_only_backup_as_it_is(eqn, path, tmp_path):
    restore_first_release(path)
    migrated = shutil.copy(path, tmp_path / "migrated.db")
    assert run(eqn, "migrate", migrated).status == 0
    on_the_record, rest = reading_commands(eqn, migrated)
    commands = [*on_the_record, *rest, "holds list erased"]
    expected = outputs(eqn, commands, migrated)
    assert expected["holds list erased"]

    path.chmod(0o400)
    path.parent.chmod(0o500)
    # Root ignores those, but the folder's time would show even a file that came and went.
    before = files_in(path.parent), path.parent.stat().st_mtime_ns
    assert outputs(eqn, commands, path) == expected
    assert (files_in(path.parent), path.parent.stat().st_mtime_ns) == before


def test_reading_does_not_migrate_postgres(eqn, postgres):
    restore_first_release(database := postgres.new_database())
    before = dump(database)
    on_the_record, rest = reading_commands(eqn, database)
    read = outputs(eqn, on_the_record, database)
    others = [run(eqn, command, database) for command in rest]
    assert dump(database) == before

    assert run(eqn, "migrate", database).status == 0
    if dump(database) != before:
        for result in others:
            assert_refused(result, "run `eqn migrate`")
    assert outputs(eqn, [*on_the_record, *rest], database).items() >= read.items()


def test_reading_makes_no_key(eqn, database, tmp_path):
    assert run(eqn, "migrate", database).status == 0
    before = dump(database), files_in(tmp_path)
    outputs(eqn, [*ON_THE_RECORD, *ON_THE_REST], database)
    assert (dump(database), files_in(tmp_path)) == before


def test_only_a_search_by_id_needs_the_key(eqn, database, monkeypatch):
    monkeypatch.setenv("EQN_HASH_KEY", "k" * 32)
    assert run(eqn, "migrate", database).status == 0
    assert run(eqn, WRITING[0], database).status == 0
    assert "someone" in run(eqn, "holds list someone", database).out
    for forget in (lambda name: monkeypatch.setenv(name, "x" * 32), monkeypatch.delenv):
        forget("EQN_HASH_KEY")
        read = outputs(eqn, [*ON_THE_RECORD, *ON_THE_REST], database)
        assert "1 entries verify" in read["record verify"]
        assert_refused(run(eqn, "holds list someone", database), "EQN_HASH_KEY")


@pytest.mark.parametrize("copied", [("", "-wal"), ("", "-wal", "-shm")], ids=["log", "index too"])
def test_reading_a_copy_includes_its_log_and_leaves_it(eqn, path, tmp_path, copied):
    async def copy_while_serving():
        async with World(live := tmp_path / "live.db", lease_seconds=600) as world:
            await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="someone")
            for suffix in copied:
                shutil.copy(f"{live}{suffix}", f"{path}{suffix}")

    asyncio.run(copy_while_serving())
    before = files_in(path.parent)
    assert "1 entries verify" in run(eqn, "record verify", path).out
    assert files_in(path.parent) == before


def test_a_reader_sees_what_is_written_after_it_began(eqn, path):
    assert run(eqn, "migrate", path).status == 0
    with client_for_record({"db": str(path)}, Use.READ_RECORD) as client:
        assert list(client.watch_events(follow=False)) == []
        assert run(eqn, WRITING[0], path).status == 0
        assert len(list(client.watch_events(follow=False))) == 1


def overwrite_table(path, table):
    ((page,),) = run_on_file(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    ((size,),) = run_on_file(path, "PRAGMA page_size")
    with Path(path).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(random.Random(0).randbytes(size))


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[: len(content) // 8192 * 4096],
        lambda content: content[:-100],
        lambda content: content[:100] + random.Random(0).randbytes(len(content) - 100),
        lambda content: content.replace(b"CREATE TABLE holds", b"CREATE \xd6ABLE holds"),
        lambda content: b"somebody's notes " * 512,
        lambda content: b"\n",
    ],
    ids=["half", "last page cut", "garbage", "schema", "text", "one byte"],
)
def test_a_damaged_file_is_named_at_the_start(eqn, path, damage):
    restore_first_release(path)
    path.write_bytes(damage(path.read_bytes()))
    before = files_in(path.parent)
    for command in ["record verify", "holds list", WRITING[0], "migrate"]:
        assert_refused(run(eqn, command, path), f"{path} is damaged")
    assert files_in(path.parent) == before


@pytest.mark.parametrize(
    ("table", "command"),
    [("entries", "record export"), ("turns", "record verify"), ("holds", "holds list")],
)
def test_a_garbage_page_is_named_when_it_is_met(eqn, path, table, command):
    restore_first_release(path)
    overwrite_table(path, table)
    assert_refused(run(eqn, command, path), "is damaged")


@pytest.mark.parametrize(
    ("garbling", "command"),
    [
        ("UPDATE entries SET content = CAST(x'7a65627261ff' AS TEXT)", "record export"),
        ("UPDATE entries SET content = 'zebra' || char(0, 0)", "events"),
        ("UPDATE entries SET content = 'zebra'", "record export --format csv"),
        ("UPDATE entries SET kind = 'zebra'", "record verify"),
        ("UPDATE holds SET created = 'zebra'", "holds list"),
        ("DROP TABLE holds", "holds list"),
    ],
)
def test_a_garbled_value_is_named_and_not_quoted(eqn, path, garbling, command):
    restore_first_release(path)
    assert run(eqn, "migrate", path).status == 0
    run_on_file(path, garbling)
    assert_refused(result := run(eqn, command, path), "is damaged")
    assert "zebra" not in result.err


async def test_a_caller_is_told_of_damage_and_not_to_retry(world):
    await world.open()
    statement = "UPDATE entries SET kind = 'zebra'"
    connect = psycopg.connect if "://" in world.database else sqlite3.connect
    with closing(connect(world.database)) as link:
        link.execute(statement)
        link.commit()
    with refused("DATA_LOSS", "the database is damaged"):
        await world.events()


async def test_erasure_does_not_fall_back_on_the_built_in_policy(eqn, tmp_path):
    policy, database = policy_file(tmp_path, profile="uk-conc7"), tmp_path / "eqn.db"
    async with World(database, policy=policy) as world:
        await world.open()
    erase = ["record", "erase", "debtor-1", "--yes", "--db", database]
    assert "give it as --policy" in eqn(*erase).err
    assert "restricted" in eqn(*erase, "--policy", policy).out


@pytest.mark.parametrize(("served", "given"), [("uk-conc7", None), ("us-consumer", "commercial")])
async def test_erasure_does_not_go_by_another_profile(eqn, tmp_path, served, given):
    async with World(database := tmp_path / "eqn.db", profile=served) as world:
        await world.open()
    erase = ["record", "erase", "debtor-1", "--yes", "--db", database]
    assert f"give it as --profile {served}" in eqn(*erase, *["--profile", given] * bool(given)).err
    assert "restricted" in eqn(*erase, "--profile", served).out
