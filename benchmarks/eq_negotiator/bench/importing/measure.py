"""Times `eqn import` against a server that is answering turns. docs/importing.md has the method."""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import grpc
import psutil

from eq_negotiator.bench.importing.placement_file import POLICY, write_placement_file
from eq_negotiator.bench.load.process import Server, private_server
from eq_negotiator.bench.load.rig import conversations_with
from eq_negotiator.bench.load.traffic import Traffic
from eq_negotiator.client import AccountStage, Client
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.settings import ServiceName

_Result = TypeVar("_Result")

_SAMPLE_SECONDS = 0.05
# Between a reply and the next message, so that turns do not take a whole core.
_PAUSE_SECONDS = 0.2


@dataclass
class _Turns:
    seconds: list[float] = field(default_factory=list)
    failed: int = 0
    degraded: int = 0

    def percentile(self, percent: int) -> float:
        if len(self.seconds) < 2:
            return sum(self.seconds)
        return statistics.quantiles(self.seconds, n=100, method="inclusive")[percent - 1]


@dataclass(frozen=True)
class _Import:
    created: int
    seconds: float
    command_bytes: int
    server_bytes: int


def measure_imports(
    peers: dict[str, str], small: int, large: int, idle_seconds: float
) -> dict[str, Any]:
    """`peers` are the settings that name the other four services."""
    runs = [_one_size(peers, rows, idle_seconds) for rows in (small, large)]
    whole = [run["seconds"] for run in runs]
    net = [run["seconds"] - run["start_seconds"] for run in runs]
    return {
        "time_ratio": round(whole[1] / whole[0], 2),
        "time_ratio_without_start": round(net[1] / net[0], 2) if min(net) > 0 else None,
        "runs": runs,
    }


def _one_size(peers: dict[str, str], rows: int, idle_seconds: float) -> dict[str, Any]:
    print(f"Importing {rows:,} accounts...", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="eqn-") as name:
        file, tiny, policy = (Path(name, each) for each in ("all.csv", "few.csv", "policy.toml"))
        write_placement_file(file, rows)
        write_placement_file(tiny, 10)
        policy.write_text(POLICY, "utf-8")
        settings: dict[str, Any] = {"policy": policy, **peers}
        with private_server(ServiceName.NEGOTIATION, **settings) as server:
            start = _import(server, tiny, "--dry-run").seconds
            done, idle, busy = asyncio.run(_import_among_turns(server, file, idle_seconds))
            contacting = _accounts_being_contacted(server)
    return {
        "rows": rows,
        "created": done.created,
        "seconds": round(done.seconds, 2),
        "start_seconds": round(start, 2),
        "command_peak_mb": round(done.command_bytes / 1e6),
        "server_peak_mb": round(done.server_bytes / 1e6),
        "accounts_being_contacted": contacting,
        "turns": _compared(busy, idle),
    }


async def _import_among_turns(
    server: Server, file: Path, idle_seconds: float
) -> tuple[_Import, _Turns, _Turns]:
    async with conversations_with(server) as turn:
        await _turns_during(asyncio.sleep(idle_seconds / 4), turn)  # The models warm up.
        _, idle = await _turns_during(asyncio.sleep(idle_seconds), turn)
        done, busy = await _turns_during(asyncio.to_thread(_import, server, file), turn)
    return done, idle, busy


async def _turns_during(work: Awaitable[_Result], turn: Traffic) -> tuple[_Result, _Turns]:
    task, turns = asyncio.ensure_future(work), _Turns()
    while not task.done():
        began = time.monotonic()
        try:
            turns.degraded += (await turn()).degraded
            turns.seconds.append(time.monotonic() - began)
        except grpc.aio.AioRpcError:
            turns.failed += 1
        await asyncio.wait([task], timeout=_PAUSE_SECONDS)
    return task.result(), turns


def _import(server: Server, file: Path, *flags: str) -> _Import:
    words = ["import", str(file), "--server", server.address, "--json", *flags]
    # A deployment's keys and certificates are not this server's.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("EQN_")}
    command_bytes = server_bytes = 0
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        began = time.monotonic()
        command = [sys.executable, "-m", "eq_negotiator.cli", *words]
        with subprocess.Popen(command, stdout=out, stderr=err, env=environment) as process:
            watched = psutil.Process(process.pid)
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    command_bytes = max(command_bytes, watched.memory_info().rss)
                    server_bytes = max(server_bytes, server.process.memory_info().rss)
                time.sleep(_SAMPLE_SECONDS)
        seconds = time.monotonic() - began
        out.seek(0)
        err.seek(0)
        if process.returncode:
            cause = err.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"the import failed: {cause or process.returncode}")
        return _Import(json.load(out)["created"], seconds, command_bytes, server_bytes)


def _accounts_being_contacted(server: Server) -> int:
    """Shows that outreach ran meanwhile."""
    with Client(server.address) as client:
        return sum(1 for _ in client.list_accounts(stage=AccountStage.ACCOUNT_STAGE_CONTACTING))


def _compared(busy: _Turns, idle: _Turns) -> dict[str, float | None]:
    figures: dict[str, float | None] = {
        "answered": len(busy.seconds),
        "failed": busy.failed,
        "degraded": busy.degraded,
        "slowest_ms": round(1000 * max(busy.seconds, default=0)),
    }
    for percent in (50, 95):
        during, usual = busy.percentile(percent), idle.percentile(percent)
        figures[f"p{percent}_ms"] = round(1000 * during)
        figures[f"p{percent}_to_idle"] = round(during / usual, 2) if during and usual else None
    return figures
