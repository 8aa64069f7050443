"""The serving benchmarks. Each compares two things measured in one run; see docs/sizing.md."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing
from statistics import fmean, median
from typing import Any

from eq_negotiator.bench.load.copies import fill
from eq_negotiator.bench.load.figures import Figures
from eq_negotiator.bench.load.progress import measure
from eq_negotiator.bench.load.rig import Rig, conversations_with
from eq_negotiator.bench.load.traffic import Plan
from eq_negotiator.client import AsyncClient, Status
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.runtime.settings import ServiceName

Result = dict[str, Any]

_ROUNDS = 3
# Enough to fill the encoder's batches, and too few to be refused.
_SATURATING = 40
_ENCODER_BATCH = 32
_MEMORY_READINGS = 20


async def overhead(rig: Rig, seconds: float) -> Result:
    """The share of a lone debtor's wait that is spent outside generation."""
    async with conversations_with(rig.negotiation()) as traffic:
        figures = await measure(Plan(seconds, seconds / 10, conversations=1), traffic)
    return {
        "outside_generation": round(1 - figures.share_of("generation"), 3),
        **_brief(figures),
    }


async def throughput(rig: Rig, seconds: float) -> Result:
    """Turns a second, against what the encoder alone allows for the same messages.

    The audit's encoder does not read approved templates, so a turn's only pass is the emotion one.
    """
    from eq_negotiator.emotion.encoder import EncoderReader

    encoder, server, rounds = EncoderReader(), rig.negotiation(), []
    async with conversations_with(server) as traffic, AsyncClient(server.address) as client:
        plan = Plan(seconds / _ROUNDS, seconds / _ROUNDS / 5, conversations=_SATURATING)
        await measure(plan, traffic)
        turns = [
            turn
            async for negotiation in client.list_negotiations()
            async for turn in client.list_turns(negotiation.name)
        ]
        messages = [turn.debtor_text for turn in turns if turn.debtor_text]
        encoder.read(messages[:_ENCODER_BATCH])
        for _ in range(_ROUNDS):
            rate = (await measure(plan, traffic)).useful_per_second
            started = time.perf_counter()
            for first in range(0, len(messages), _ENCODER_BATCH):
                encoder.read(messages[first : first + _ENCODER_BATCH])
            rounds.append((rate, len(turns) / (time.perf_counter() - started)))
    return {
        "turns_per_second": round(median(ours for ours, _ in rounds), 1),
        "encoder_allows": round(median(allowed for _, allowed in rounds), 1),
        "ratios": [round(ours / allowed, 2) for ours, allowed in rounds],
    }


async def costs(rig: Rig, seconds: float) -> Result:
    """What a turn takes of each process's CPU and of its tenant's write lock, idle and busy."""
    front, result = rig.negotiation(), {}
    servers = rig.inner | {ServiceName.NEGOTIATION: front}

    def spent() -> dict[str, float]:
        cpu = {f"{name}_cpu": sum(each.process.cpu_times()[:2]) for name, each in servers.items()}
        return cpu | {"lock": front.metric("eqn_write_lock_seconds_total")}

    async with conversations_with(front) as traffic:
        await measure(Plan(seconds / 10, conversations=8), traffic)
        for at_once in (1, 8):
            before, turns = spent(), traffic.turns
            figures = await measure(Plan(seconds / 2, conversations=at_once), traffic)
            turns = traffic.turns - turns
            each = {name: round((now - before[name]) / turns, 4) for name, now in spent().items()}
            result[f"{at_once}_at_a_time"] = {"seconds_a_turn": each, **_brief(figures)}
    return result


async def overload(rig: Rig, seconds: float) -> Result:
    """Half of capacity, three times capacity, then half again, with no restart between."""
    async with conversations_with(rig.negotiation()) as traffic:
        plans = [Plan(seconds, seconds / 5, conversations=at_once) for at_once in (8, _SATURATING)]
        tries = [await measure(plan, traffic) for plan in plans]
        peak = max(tries, key=lambda figures: figures.useful_per_second)
        capacity = peak.useful_per_second
        phases = {
            name: await measure(Plan(seconds, warm_up, rate=capacity * multiple), traffic)
            for name, multiple, warm_up in (("before", 0.5, 0), ("over", 3, 2), ("after", 0.5, 0))
        }
    kept = phases["over"].useful_per_second / capacity if capacity else 0
    briefs = {name: _brief(figures) for name, figures in ({"peak": peak} | phases).items()}
    return {"useful_share_of_peak": round(kept, 2), **briefs}


async def growth(rig: Rig, seconds: float, sizes: tuple[int, int] = (1000, 100_000)) -> Result:
    """Latency with a large store against a small one. Calls alternate between the two."""
    servers, rows = [], []
    for size in sizes:
        url = rig.database()
        servers.append(rig.negotiation(url))
        async with conversations_with(servers[-1]) as traffic:
            while sum(traffic.outcomes.values()) < min(30, size):
                await traffic()
        with closing(Database(url)) as database:
            rows.append(await asyncio.to_thread(fill, database, size))
    small, large = servers
    async with (
        conversations_with(small) as few,
        conversations_with(large) as many,
        AsyncClient(small.address) as small_client,
        AsyncClient(large.address) as large_client,
    ):
        clients = small_client, large_client
        races: dict[str, list[Callable[[], Awaitable[object]]]] = {
            "turn": [few, many],
            "list": [_first_page(client, None) for client in clients],
            "list_by_status": [_first_page(client, Status.STATUS_AGREED) for client in clients],
        }
        return {"rows": rows} | {
            name: await _race(pair, seconds / 3) for name, pair in races.items()
        }


async def soak(rig: Rig, seconds: float) -> Result:
    """Each process's memory in the last tenth, against the tenth after a quarter's warm-up."""
    servers = rig.inner | {ServiceName.NEGOTIATION: rig.negotiation()}
    readings: dict[str, list[int]] = {name: [] for name in servers}
    async with conversations_with(servers[ServiceName.NEGOTIATION]) as traffic:
        running = asyncio.create_task(measure(Plan(seconds, conversations=8, think=1), traffic))
        for _ in range(_MEMORY_READINGS):
            await asyncio.wait([running], timeout=seconds / _MEMORY_READINGS)
            for name, server in servers.items():
                readings[name].append(round(server.process.memory_info().rss / 1e6))
        figures = await running
    warm, tenth = _MEMORY_READINGS // 4, _MEMORY_READINGS // 10
    change = {
        name: round(fmean(megabytes[-tenth:]) / fmean(megabytes[warm : warm + tenth]) - 1, 3)
        for name, megabytes in readings.items()
    }
    return {"memory_change": change, "megabytes": readings, **_brief(figures)}


def _first_page(client: AsyncClient, status: Status | None) -> Callable[[], Awaitable[object]]:
    return lambda: anext(client.list_negotiations(status=status), None)


async def _race(pair: list[Callable[[], Awaitable[object]]], seconds: float) -> Result:
    times: list[list[float]] = [[], []]
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        for side in (0, 1) if len(times[0]) % 2 else (1, 0):
            started = time.perf_counter()
            await pair[side]()
            times[side].append(time.perf_counter() - started)
    small, large = map(median, times)
    medians = {"small": round(small, 5), "large": round(large, 5)}
    return {"ratio": round(large / small, 2), "calls": len(times[0]), **medians}


def _brief(figures: Figures) -> Result:
    latency, refusals = figures.latency, figures.refusal_latency
    return {
        "calls": figures.calls,
        "useful_per_second": figures.useful_per_second,
        "errors": figures.errors,
        "p50": latency and latency.p50,
        "p95": latency and latency.p95,
        "refusal_p95": refusals and refusals.p95,
        "shares": {stage: round(figures.share_of(stage), 3) for stage in figures.stages},
    }


BENCHMARKS: dict[str, Callable[[Rig, float], Coroutine[None, None, Result]]] = {
    each.__name__: each for each in (overhead, throughput, costs, overload, growth, soak)
}
