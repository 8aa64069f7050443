"""A real PostgreSQL server on loopback, for as long as the tests need it."""

import contextlib
import os
import random
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def programs():
    """The folder of the server's programs, which Debian keeps off the path."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


def _has_room(folder):
    return Path(folder).is_dir() and shutil.disk_usage(folder).free > 2**29


# Below the range that the system hands out, where any connection could take a port before
# its server starts. Shuffled, so that test runs side by side do not try the same ones.
_unused_ports = iter(random.SystemRandom().sample(range(20_000, 32_000), 12_000))


def free_port():
    for port in _unused_ports:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No loopback port is free.")


class Postgres:
    def __init__(self, *, in_memory=False):
        """`in_memory` is much quicker, and still survives a crash of the server alone."""
        self._parent = "/dev/shm" if in_memory and _has_room("/dev/shm") else None
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="eqn-postgres-", dir=self._parent))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=eqn", "--encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *exception):
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        settings = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "max_wal_size=64MB")
        options = " ".join(f"-c {each}" for each in (f"port={self.port}", *settings))
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder}/log", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """Empties the one database, which is far quicker than making another."""
        url = f"postgresql://eqn@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url

    def _run(self, program, *arguments, check=True):
        command = [programs() / program, *arguments, f"--pgdata={self.folder}/data"]
        options = {"user": self._user, "cwd": self.folder, "capture_output": True, "text": True}
        done = subprocess.run(command, check=False, **options)
        assert done.returncode == 0 or not check, done.stderr
