"""The hash key is kept apart from the database, and no stop is lost on the way."""

import asyncio
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import SecretStr

from eq_negotiator.client import Signal
from eq_negotiator.domain.errors import InputError
from tests.negotiation.stored import (
    assert_first_releases_stop_holds,
    files_holding,
    files_in,
    reading,
    restore_first_release,
    run_on_file,
)
from tests.negotiation.world import World, refused
from tests.stored.dumps import dump

# Starts in several processes at once, each of which dies after so many steps on the disk.
STARTER = """
import os, sys
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.store import Store

def start(path, steps):
    def counted(call):
        def step(*arguments):
            call(*arguments)
            if next(steps, None) is None:
                os._exit(9)
        return step
    os.fsync, os.replace = counted(os.fsync), counted(os.replace)
    Store(Database(path), Policies(None), None, None)
    os._exit(0)

starts = list(zip(sys.argv[1::2], map(int, sys.argv[2::2])))
gate, opening = os.pipe()
for path, steps in starts:
    if not os.fork():
        os.read(gate, 1)
        start(path, iter(range(steps)))
os.write(opening, bytes(len(starts)))
print(*(os.waitstatus_to_exitcode(os.wait()[1]) for _ in starts))
"""


def start_at_once(starts):
    """Takes pairs of a database and a number of steps, and returns the exit statuses."""
    command = [sys.executable, "-c", STARTER, *(str(each) for pair in starts for each in pair)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Traceback" not in run.stderr, run.stderr
    return list(map(int, run.stdout.split()))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "eqn.db"


def key_file(path):
    return Path(f"{path}.hash-key")


async def stop_a_debtor(path, **settings):
    async with World(path, **settings) as world:
        await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="debtor-1")


async def assert_stopped(path, **settings):
    async with World(path, **settings) as world:
        with refused("FAILED_PRECONDITION", "a stop"):
            await world.open()


def refusal(eqn, database):
    """The folder is no model, which would be named instead if models were loaded first."""
    run = eqn("chat", "--db", database, "--engine", "local", "--model", Path(__file__).parent)
    assert (run.status, run.err.count("\n")) == (1, 1), run.err
    return run.err


async def test_each_new_database_gets_a_private_key_file(path):
    other = path.with_suffix(".sqlite")
    for each in (path, other):
        await stop_a_debtor(each)
    key = key_file(path).read_text()
    assert len(key) >= 32
    assert files_holding(key, path) == ["eqn.db.hash-key"]
    assert stat.S_IMODE(key_file(path).stat().st_mode) == 0o600
    await assert_stopped(path)


async def test_an_old_key_moves_out_and_leaves_no_trace(path):
    key = restore_first_release(path)
    async with World(path) as world:
        assert files_holding(key, path) == ["eqn.db.hash-key"]
        await world.restart()
        await assert_first_releases_stop_holds(world)


async def test_an_old_key_leaves_the_files_once_a_reader_does(path):
    key = restore_first_release(path)
    with reading(path) as leave:
        async with World(path, lease_seconds=0.15) as world, asyncio.timeout(30):
            await assert_first_releases_stop_holds(world)
            assert key_file(path).read_text() == key
            leave()
            while files_holding(key, path) != ["eqn.db.hash-key"]:  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def test_a_crash_at_any_step_of_the_move_loses_no_stop(tmp_path):
    paths = [tmp_path / str(steps) / "eqn.db" for steps in range(5)]
    for path in paths:
        path.parent.mkdir()
        key = restore_first_release(path)
        key_file(path).write_text("the key of a database that was deleted")
    assert start_at_once((path, steps) for steps, path in enumerate(paths)) == [9] * 5
    for path in paths:
        # Each step of making the file durable comes before the database forgets the key.
        assert run_on_file(path, "SELECT value FROM secrets WHERE name = 'hash_key'") == [(key,)]
        async with World(path) as world:
            await assert_first_releases_stop_holds(world)
        assert files_holding(key, path) == ["eqn.db.hash-key"]
        assert len(files_holding("was deleted", path)) == 1


async def test_processes_that_start_at_once_agree_on_one_key(tmp_path):
    new, old = tmp_path / "new.db", tmp_path / "old.db"
    restore_first_release(old)
    assert start_at_once([(new, 99), (old, 99)] * 4) == [0] * 8
    assert sorted(tmp_path.glob("*key*")) == [key_file(new), key_file(old)]
    for path in (new, old):
        await stop_a_debtor(path)
        await assert_stopped(path, hash_key=SecretStr(key_file(path).read_text()))


async def test_a_link_leads_to_the_same_key(path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    await stop_a_debtor(link)
    assert (key_file(path).exists(), key_file(link).exists()) == (True, False)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    await assert_stopped(path)


async def test_a_key_is_never_written_through_a_link(path):
    notes = path.with_name("notes")
    notes.write_text("somebody's notes")
    for link in (key_file(path), path.with_name(".eqn.db.hash-key.partial")):
        link.symlink_to(notes)
    await stop_a_debtor(path)
    assert notes.read_text() == "somebody's notes"
    assert not key_file(path).is_symlink()


async def test_a_deleted_databases_key_is_kept_for_its_backup(path):
    await stop_a_debtor(path)
    key, backup = key_file(path).read_text(), path.rename(path.with_name("backup"))
    async with World(path):
        assert key_file(path).read_text() != key
    shutil.copy(backup, path)
    await assert_stopped(path)
    assert key_file(path).read_text() == key


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "is missing"), ("", "holds another"), ("x" * 64, "holds another")]
)
def test_a_missing_or_wrong_key_file_stops_the_start_before_the_models(eqn, path, content, cause):
    asyncio.run(stop_a_debtor(path))
    key = key_file(path).read_text()
    key_file(path).unlink()
    if content is not None:
        key_file(path).write_text(content)
    before = files_in(path.parent)
    assert f"{key_file(path)} {cause}" in refusal(eqn, path)
    assert files_in(path.parent) == before
    key_file(path).write_text(f"{key}\r\n")
    asyncio.run(assert_stopped(path))


async def test_the_variable_wins_and_is_written_nowhere(path):
    key_file(path).write_text("x" * 64)
    await stop_a_debtor(path, hash_key=SecretStr("k" * 32))
    assert files_holding("k" * 32, path) == []
    with pytest.raises(InputError, match=r"eqn\.db\.hash-key holds another key.*EQN_HASH_KEY"):
        await assert_stopped(path)
    await assert_stopped(path, hash_key=SecretStr("k" * 32))


def test_migrating_leaves_the_choice_of_key_open(eqn, database):
    assert eqn("migrate", "--db", database).status == 0
    asyncio.run(stop_a_debtor(database, hash_key=SecretStr("k" * 32)))
    assert "hash_key" not in dump(database)


def test_postgres_warns_until_the_key_is_moved_out(eqn, postgres, tmp_path, caplog):
    database, saved = postgres.new_database(), tmp_path / "hash-key"
    key = restore_first_release(database)

    async def warns(**settings):
        caplog.clear()
        async with World(database, **settings) as world:
            await assert_first_releases_stop_holds(world)
        assert key not in caplog.text
        return "eqn migrate --save-hash-key" in caplog.text

    def save():
        return eqn("migrate", "--db", database, "--save-hash-key", saved)

    assert asyncio.run(warns())
    assert save().status == 0
    assert (saved.read_text(), stat.S_IMODE(saved.stat().st_mode)) == (key, 0o600)
    assert "File exists" in save().err
    assert not asyncio.run(warns(hash_key=SecretStr(key)))
    assert key not in dump(database)
    assert "there is no hash key inside" in save().err
    assert "EQN_HASH_KEY is not set" in refusal(eqn, database)
