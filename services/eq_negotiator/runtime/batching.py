"""Gathers concurrent requests into batches for a model that runs on its own thread."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from eq_negotiator.domain.abandonment import only_while
from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.runtime.metrics import QueueMeter

In = TypeVar("In")
Out = TypeVar("Out")

_BATCH_SIZE = 32


@asynccontextmanager
async def batched_by_cost(
    run: Callable[[Sequence[In]], Sequence[Out]],
    cost: Callable[[In], int],
    meter: QueueMeter,
    *,
    batch_cost: int,
    queue_size: int,
) -> AsyncIterator[Callable[[In], Awaitable[Out]]]:
    """Yields `run` for one item. A batch is what arrived while the last one ran, up to
    `batch_cost`. Items that cost more than that go one at a time, on a second thread.

    `run` may call `stop_if_abandoned`, which raises once every caller of its batch has gone.
    """
    async with (
        _Lane(run, meter, batch_cost, queue_size).open() as cheap,
        _Lane(run, meter, batch_cost, queue_size).open() as costly,
    ):

        def submit(item: In) -> Awaitable[Out]:
            price = cost(item)
            return (cheap if price <= batch_cost else costly)(item, price)

        yield submit


@dataclass(eq=False)
class _Job(Generic[In, Out]):
    item: In
    cost: int
    # When it would end, on the lane's clock, if all that wait were worked on at an equal rate.
    due: float
    result: asyncio.Future[Out]
    arrived: float = field(default_factory=time.perf_counter)


class _Lane(Generic[In, Out]):
    """A fair queue: a small job overtakes a burst of larger ones, yet none waits for ever."""

    def __init__(
        self,
        run: Callable[[Sequence[In]], Sequence[Out]],
        meter: QueueMeter,
        batch_cost: int,
        queue_size: int,
    ) -> None:
        self._run, self._meter = run, meter
        self._batch_cost, self._queue_size = batch_cost, queue_size
        self._waiting: list[_Job[In, Out]] = []
        self._arrival = asyncio.Event()
        self._clock = 0.0
        self._thread = ThreadPoolExecutor(1)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Callable[[In, int], Awaitable[Out]]]:
        with self._thread:
            worker = asyncio.create_task(self._work())
            try:
                yield self._submit
            finally:
                worker.cancel()

    async def _submit(self, item: In, cost: int) -> Out:
        if len(self._waiting) >= self._queue_size:
            raise OverloadedError("the queue is full; retry with backoff")
        result: asyncio.Future[Out] = asyncio.get_running_loop().create_future()
        job = _Job(item, cost, self._clock + cost, result)
        self._waiting.append(job)
        self._meter.depth.inc()
        self._arrival.set()
        try:
            return await result
        finally:
            if job in self._waiting:  # Its caller has gone, and frees the place.
                self._waiting.remove(job)
                self._meter.depth.dec()

    async def _work(self) -> None:
        while True:
            while not self._waiting:
                self._arrival.clear()
                await self._arrival.wait()
            batch = self._take_batch()
            for job in batch:
                self._meter.wait.observe(time.perf_counter() - job.arrived)
            self._meter.depth.dec(len(batch))
            self._meter.batch.inc(len(batch))
            await self._settle(batch)
            self._meter.batch.dec(len(batch))

    def _take_batch(self) -> list[_Job[In, Out]]:
        self._waiting.sort(key=lambda job: job.due)
        batch, cost = self._waiting[:1], self._waiting[0].cost
        for job in self._waiting[1:_BATCH_SIZE]:
            if cost + job.cost > self._batch_cost:
                break
            batch.append(job)
            cost += job.cost
        self._clock += cost / len(self._waiting)
        del self._waiting[: len(batch)]
        return batch

    async def _settle(self, batch: list[_Job[In, Out]]) -> None:
        if not (batch := [job for job in batch if not job.result.done()]):
            return
        try:
            loop = asyncio.get_running_loop()
            outputs = await loop.run_in_executor(self._thread, self._run_while_wanted, batch)
        except Exception as error:
            if len(batch) > 1:  # One bad item must not fail its neighbours.
                for job in batch:
                    await self._settle([job])
            elif not batch[0].result.done():
                batch[0].result.set_exception(error)
            return
        for job, output in zip(batch, outputs, strict=True):
            if not job.result.done():
                job.result.set_result(output)

    def _run_while_wanted(self, batch: list[_Job[In, Out]]) -> Sequence[Out]:
        with only_while(lambda: not all(job.result.done() for job in batch)):
            return self._run([job.item for job in batch])
