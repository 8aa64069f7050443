"""Health says so while no stop can be stored, with no call to prompt it, and then recovers."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psycopg
import pytest

from eq_negotiator.client import AsyncClient, Signal
from tests.health import health_becomes, is_serving
from tests.negotiation.world import PEERS, World, refused

APIS = [f"eq_negotiator.v1.{name}Service" for name in ("Negotiation", "Supervision", "Record")]
# On a signal, this server can write to no file, or can again.
SERVER = """
import resource, signal, sys
from eq_negotiator.cli.main import main
_, most = usual = resource.getrlimit(resource.RLIMIT_FSIZE)
signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (0, most)))
signal.signal(signal.SIGUSR2, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, usual))
main(["serve", "negotiation", "--port", "0", "--metrics-port", "0", "--db", sys.argv[1]])
"""


@contextmanager
def server_in(folder, wrapper=()):
    unused = socket.socket()
    unused.bind(("127.0.0.1", 0))  # Ours, with nothing listening. Stops need no other service.
    settings = {f"EQN_{n.upper()}_ADDRESS": f"127.0.0.1:{unused.getsockname()[1]}" for n in PEERS}
    settings["EQN_LEASE_SECONDS"] = "0.15"
    command = [*wrapper, sys.executable, "-c", SERVER, folder / "eqn.db"]
    options = {"env": os.environ | settings, "stderr": subprocess.PIPE, "text": True}
    with unused, subprocess.Popen(command, **options) as server:
        try:
            yield (
                server,
                next(line for line in server.stderr if " listening on " in line).split()[-1],
            )
        finally:
            server.kill()


@pytest.fixture(params=["small file system", "file size limit"])
def disk(request, tmp_path):
    """Yields a server's address, and ways to fill its disk and to make room."""
    if request.param == "file size limit":
        with server_in(tmp_path) as (server, address):
            yield (
                address,
                *(partial(server.send_signal, s) for s in (signal.SIGUSR1, signal.SIGUSR2)),
            )
        return
    # The mount is the server's own, and goes when it does.
    mounting = 'mount -t tmpfs -o size=4m small "$0" && exec "$@"'
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounting, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("cannot mount a file system")
    with server_in(tmp_path, wrapper) as (server, address):
        filler = Path(f"/proc/{server.pid}/root{tmp_path}/filler")

        def fill():
            with suppress(OSError), filler.open("ab") as file:
                file.write(bytes(2**23))

        yield address, fill, filler.unlink


async def stop(client, debtor="debtor-1"):
    return await client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id=debtor)


async def assert_unfit_but_alive(address):
    await health_becomes(address, "NOT_SERVING")
    assert [api for api in APIS if await is_serving(address, api)] == []
    assert await is_serving(address, "live")


async def test_a_full_disk(disk):
    address, fill, make_room = disk
    async with AsyncClient(address) as client:
        await stop(client)
        assert await is_serving(address)
        fill()
        await assert_unfit_but_alive(address)
        assert len([event async for event in client.watch_events(follow=False)]) == 1
        make_room()
        await health_becomes(address, "SERVING")
        await stop(client, "debtor-2")
        assert len([event async for event in client.watch_events(follow=False)]) == 2


async def test_a_read_only_postgres(postgres):
    database = postgres.new_database()

    def set_read_only(value):
        """For new connections only, as when a name moves between a primary and its standby."""
        admin.execute(f"ALTER DATABASE postgres SET default_transaction_read_only = {value}")

    with psycopg.connect(database, autocommit=True) as admin:
        async with World(database, lease_seconds=0.15) as world:
            await stop(world.client)
            try:
                set_read_only("on")
                admin.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                    " WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
                )
                await assert_unfit_but_alive(world.address)
                with refused("UNAVAILABLE", "read-only"):
                    await stop(world.client, "debtor-2")
                assert len(await world.events()) == 1
                assert world.registry.get_sample_value("eqn_database_writable") == 0
            finally:
                set_read_only("off")
            await health_becomes(world.address, "SERVING")
            await stop(world.client, "debtor-2")
            assert world.registry.get_sample_value("eqn_database_writable") == 1


async def test_a_postgres_that_is_down(postgres):
    async with World(postgres.new_database(), lease_seconds=0.15) as world:
        postgres.crash()
        try:
            await assert_unfit_but_alive(world.address)
        finally:
            postgres.start()
        await health_becomes(world.address, "SERVING")


async def test_a_limit_on_temporary_files_is_not_a_full_disk(postgres):
    async with World(f"{postgres.new_database()}?options=-ctemp_file_limit%3D0") as world:
        assert await is_serving(world.address)


async def test_a_deleted_file(tmp_path):
    async with World(path := tmp_path / "eqn.db", lease_seconds=0.15) as world:
        path.unlink()
        await assert_unfit_but_alive(world.address)
