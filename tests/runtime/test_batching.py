import asyncio
import threading

from prometheus_client import CollectorRegistry

from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.runtime.batching import batched, batched_by_length
from eq_negotiator.runtime.metrics import QueueMeter

REGISTRY = CollectorRegistry()
METER = QueueMeter(REGISTRY, "test")


async def outcomes(items, **limits):
    batches = []

    def invert(batch):
        batches.append(list(batch))
        return [1 / item for item in batch]

    async with batched(invert, METER, **limits) as submit:
        return await asyncio.gather(*map(submit, items), return_exceptions=True), batches


async def test_concurrent_items_share_batches():
    results, batches = await outcomes([1, 2, 4, 5, 10], queue_size=10, batch_size=3)
    assert (results, batches) == ([1, 0.5, 0.25, 0.2, 0.1], [[1, 2, 4], [5, 10]])


async def test_a_bad_item_fails_alone():
    (first, bad, last), _ = await outcomes([1, 0, 2], queue_size=10)
    assert (first, type(bad), last) == (1, ZeroDivisionError, 0.5)


async def test_a_full_queue_refuses():
    results, _ = await outcomes([1, 1, 1], queue_size=2)
    assert [type(result) for result in results] == [float, float, OverloadedError]


async def test_a_long_item_does_not_hold_up_short_ones():
    short_is_done = threading.Event()

    def lengths(batch):
        if len(batch[0]) > 5:
            assert short_is_done.wait(10)
        return [len(text) for text in batch]

    async with batched_by_length(lengths, len, METER, queue_size=4) as submit:
        long = asyncio.ensure_future(submit("x" * 5000))
        await asyncio.sleep(0)
        assert await submit("short") == 5
        short_is_done.set()
        assert await long == 5000
