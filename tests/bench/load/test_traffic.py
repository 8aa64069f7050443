import asyncio
import time
from itertools import pairwise

import grpc
import pytest

from eq_negotiator.bench.load.traffic import Answer, Plan, Run
from eq_negotiator.domain.errors import InputError


async def driven(plan, traffic):
    run = Run(plan, traffic)
    await run.drive()
    return sorted(run.samples, key=lambda sample: sample.scheduled)


def failing(code):
    async def traffic():
        raise grpc.aio.AioRpcError(code, grpc.aio.Metadata(), grpc.aio.Metadata(), "why")

    return traffic


async def instant():
    return Answer()


async def test_a_stall_counts_against_the_calls_that_it_put_off():
    stalls = [0.3]

    async def traffic():
        if stalls:
            time.sleep(stalls.pop())  # noqa: ASYNC251
        return Answer()

    samples = await driven(Plan(0.2, warm_up=0.05, rate=40), traffic)
    assert [each.scheduled for each in samples] == pytest.approx([n / 40 for n in range(-2, 8)])
    assert all(each.latency >= 0.25 - each.scheduled for each in samples)


async def test_poisson_arrivals_are_seeded_and_keep_the_rate():
    plan = Plan(0.2, rate=2000, poisson_seed=1)
    first, second = [[each.scheduled for each in await driven(plan, instant)] for _ in range(2)]
    assert first == second
    assert len(first) == 400
    assert 0.09 < first[200] < 0.11
    assert max(b - a for a, b in pairwise(first)) > 3 / 2000


async def test_debtors_wait_for_their_replies():
    busy = []

    async def traffic():
        busy.append(run.in_flight)
        await asyncio.sleep(0.01)
        return Answer(degraded=True)

    run = Run(Plan(0.5, conversations=3), traffic)
    await run.drive()
    assert max(busy) == 3
    assert {sample.code for sample in run.samples} == {"DEGRADED"}


async def test_the_calls_in_flight_are_bounded(monkeypatch):
    monkeypatch.setattr("eq_negotiator.bench.load.traffic.MAX_IN_FLIGHT", 2)

    async def traffic():
        while len(run.samples) < 8:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return Answer()

    run = Run(Plan(0.1, rate=100), traffic)
    await run.drive()
    assert [sample.code for sample in run.samples] == ["NOT_SENT"] * 8 + ["OK"] * 2


async def test_a_refusal_is_counted_but_a_bad_key_ends_the_run():
    refused = await driven(Plan(0.05, rate=100), failing(grpc.StatusCode.RESOURCE_EXHAUSTED))
    assert [sample.code for sample in refused] == ["RESOURCE_EXHAUSTED"] * 5
    with pytest.raises(InputError, match="UNAUTHENTICATED: why"):
        await driven(Plan(3600, conversations=2), failing(grpc.StatusCode.UNAUTHENTICATED))
