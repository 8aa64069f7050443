"""A server in a process of its own, so that it shares no interpreter with what measures it."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
import psutil
from prometheus_client.parser import text_string_to_metric_families

from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.settings import ServiceName

# A deployment's own settings must not lock a private server, or send test data to its database.
_NOT_INHERITED = re.compile(r"EQN_(?:DB|HASH_KEY|ACCESS|TLS_\w+|MESH_\w+|HEALTH_PORT|DRAIN_\w+)")
_PRIVATE = {"host": "127.0.0.1", "port": 0, "metrics_port": 0, "log_format": "text"}


@dataclass(frozen=True)
class Server:
    address: str
    metrics_url: str
    process: psutil.Process

    def metric(self, name: str) -> float:
        page = httpx2.get(self.metrics_url, trust_env=False).text
        samples = (
            each for family in text_string_to_metric_families(page) for each in family.samples
        )
        return sum(sample.value for sample in samples if sample.name == name)


@contextmanager
def private_server(
    service: ServiceName | None = None, *, ignoring: Collection[str] = (), **settings: object
) -> Iterator[Server]:
    """Runs one service, or all five, on loopback. Without a `db`, nothing is kept.

    It inherits our environment, but for the variables that it is `ignoring`.
    """
    with tempfile.TemporaryDirectory(prefix="eqn-") as folder:
        given = {name: value for name, value in settings.items() if value is not None}
        chosen = {"db": Path(folder, "eqn.db"), "shutdown_seconds": 1} | given | _PRIVATE
        environment = {
            name: value
            for name, value in os.environ.items()
            if not _NOT_INHERITED.fullmatch(name) and name not in ignoring
        } | {f"EQN_{name.upper()}": str(value) for name, value in chosen.items()}
        command = [sys.executable, "-m", "eq_negotiator.cli", "serve", *filter(None, [service])]
        log = Path(folder, "log")
        with (
            log.open("wb") as stderr,
            subprocess.Popen(command, env=environment, stderr=stderr) as process,
        ):
            # SIGTERM would otherwise end this process without ending that one.
            handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            try:
                yield _once_listening(process, log, service or ServiceName.NEGOTIATION)
            finally:
                process.terminate()
                signal.signal(signal.SIGTERM, handler)


def _once_listening(process: subprocess.Popen[bytes], log: Path, front: ServiceName) -> Server:
    ready = re.compile(rf"metrics on (\S+)\n.*{front} listening on (\S+)\n", re.S)
    while True:
        has_ended = process.poll() is not None
        written = log.read_text("utf-8", "replace")
        if found := ready.search(written):
            return Server(found[2], found[1], psutil.Process(process.pid))
        if has_ended:
            cause = written.strip().rpartition("\n")[2].removeprefix("eqn serve: ")
            raise InputError(f"the server did not start: {cause or process.returncode}")
        time.sleep(0.1)
