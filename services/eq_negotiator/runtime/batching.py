"""Gathers concurrent requests into batches for a model that runs on its own thread."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.runtime.metrics import QueueMeter

In = TypeVar("In")
Out = TypeVar("Out")

# A longer text takes the model seconds, and would hold up a batch of ordinary ones.
_LONG_CHARS = 1500


@asynccontextmanager
async def batched_by_length(
    run: Callable[[Sequence[In]], Sequence[Out]],
    chars: Callable[[In], int],
    meter: QueueMeter,
    *,
    queue_size: int,
) -> AsyncIterator[Callable[[In], Awaitable[Out]]]:
    """Like `batched`, but long items go one at a time, on a second thread."""
    async with (
        batched(run, meter, queue_size=queue_size) as short,
        batched(run, meter, queue_size=queue_size, batch_size=1) as long,
    ):
        yield lambda item: long(item) if chars(item) > _LONG_CHARS else short(item)


@asynccontextmanager
async def batched(
    run: Callable[[Sequence[In]], Sequence[Out]],
    meter: QueueMeter,
    *,
    queue_size: int,
    batch_size: int = 32,
) -> AsyncIterator[Callable[[In], Awaitable[Out]]]:
    """Yields `run` for one item. A batch is whatever arrived while the last one ran."""
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[tuple[In, asyncio.Future[Out], float]] = asyncio.Queue(queue_size)

    async def submit(item: In) -> Out:
        if queue.full():
            raise OverloadedError("the queue is full; retry with backoff")
        result: asyncio.Future[Out] = loop.create_future()
        queue.put_nowait((item, result, time.perf_counter()))
        meter.depth.inc()
        return await result

    async def settle(batch: list[tuple[In, asyncio.Future[Out]]]) -> None:
        if not (batch := [(item, result) for item, result in batch if not result.done()]):
            return
        try:
            outputs = await loop.run_in_executor(thread, run, [item for item, _ in batch])
        except Exception as error:
            if len(batch) > 1:  # One bad item must not fail its neighbours.
                for entry in batch:
                    await settle([entry])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (_, result), output in zip(batch, outputs, strict=True):
            if not result.done():
                result.set_result(output)

    async def work() -> None:
        while True:
            batch = [await queue.get()]
            while len(batch) < batch_size and not queue.empty():
                batch.append(queue.get_nowait())
            for _, _, arrived in batch:
                meter.wait.observe(time.perf_counter() - arrived)
            meter.depth.dec(len(batch))
            meter.batch.inc(len(batch))
            await settle([(item, result) for item, result, _ in batch])
            meter.batch.dec(len(batch))

    with ThreadPoolExecutor(1) as thread:
        worker = asyncio.create_task(work())
        try:
            yield submit
        finally:
            worker.cancel()
