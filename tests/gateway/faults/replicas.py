"""A gateway in a process of its own, which reaches the server through a relay that can stall."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.gateway.rig import eventually
from tests.postgres import free_port

REAL, PACED = "real", "paced"


@dataclass
class Trap:
    """Catches the first call that holds `marker`. That caller hears no more from the server."""

    marker: bytes
    lets_it_through: bool
    holder: str = ""


class Replica:
    def __init__(self, name, folder, server):
        self.name, self.port, self.file = name, free_port(), folder / f"{name}.toml"
        self.url, self.trap = f"http://127.0.0.1:{self.port}", None
        self._log, self._server, self._process = folder / f"{name}.log", server, None

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *exception):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._listener.close()

    async def start(self):
        self._launch()
        await eventually(self._is_listening, 120)

    def kill(self):
        assert self._process.poll() is None, self._log.read_text()
        self._process.kill()
        self._process.wait()

    def _launch(self):
        server = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        command = ["tests.gateway.faults.paced", self.file, server]
        if self.name == REAL:
            command = ["eq_negotiator.cli", "serve", "gateway", "--gateway", self.file]
            command += ["--server", server, "--metrics-port", "0"]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("EQN_")}
        options = {"env": environment, "cwd": Path(__file__).parents[3]}
        with self._log.open("a") as log:
            command = [sys.executable, "-m", *command]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **options)

    async def _is_listening(self):
        assert self._process.poll() is None, self._log.read_text()
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.close()
            return True
        return False

    async def _relay(self, from_gateway, to_gateway):
        sprung = None

        async def carry_calls():
            nonlocal sprung
            while chunk := await from_gateway.read(2**16):
                if (trap := self.trap) and not trap.holder and trap.marker in chunk:
                    sprung, trap.holder = trap, self.name
                if not sprung or sprung.lets_it_through:
                    to_server.write(chunk)

        async def carry_answers():
            while chunk := await from_server.read(2**16):
                if not (sprung or to_gateway.is_closing()):
                    to_gateway.write(chunk)

        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(*self._server.split(":"))
            answers = asyncio.create_task(carry_answers())
            try:
                await carry_calls()
            finally:
                answers.cancel()
                to_server.close()
                to_gateway.close()
