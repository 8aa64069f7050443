import asyncio
import threading

from prometheus_client import CollectorRegistry

from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.runtime.batching import batched_by_cost
from eq_negotiator.runtime.metrics import QueueMeter

METER = QueueMeter(CollectorRegistry(), "test")


def queues(run, batch_cost=10, queue_size=50):
    """Each item is its own cost."""
    return batched_by_cost(run, int, METER, batch_cost=batch_cost, queue_size=queue_size)


async def outcomes(items, **limits):
    batches = []

    def invert(batch):
        batches.append(list(batch))
        return [1 / item for item in batch]

    async with queues(invert, **limits) as submit:
        return await asyncio.gather(*map(submit, items), return_exceptions=True), batches


async def test_concurrent_items_share_batches_up_to_their_cost():
    results, batches = await outcomes([1, 2, 4, 5, 10])
    assert (results, batches) == ([1, 0.5, 0.25, 0.2, 0.1], [[1, 2, 4], [5], [10]])


async def test_a_bad_item_fails_alone():
    (first, bad, last), _ = await outcomes([1, 0, 2])
    assert (first, type(bad), last) == (1, ZeroDivisionError, 0.5)


async def test_a_full_queue_refuses():
    results, _ = await outcomes([1, 1, 1], queue_size=2)
    assert [type(result) for result in results] == [float, float, OverloadedError]


async def test_a_costly_item_does_not_hold_up_cheap_ones():
    cheap_is_done = threading.Event()

    def echo(batch):
        if batch[0] > 10:
            assert cheap_is_done.wait(10)
        return batch

    async with queues(echo) as submit:
        costly = asyncio.ensure_future(submit(5000))
        await asyncio.sleep(0)
        assert await submit(5) == 5
        cheap_is_done.set()
        assert await costly == 5000


async def test_a_small_item_overtakes_a_burst():
    _, batches = await outcomes([900] * 20 + [20])
    assert batches[0] == [20]


async def test_a_stream_of_small_items_does_not_starve_a_large_one():
    order = []

    async def keep_busy():
        for _ in range(50):
            await submit(20)

    async with queues(lambda batch: order.extend(batch) or batch) as submit:
        await asyncio.gather(keep_busy(), keep_busy(), submit(100))
    assert 0 < order.index(100) < 20


async def test_a_caller_who_has_gone_frees_their_place():
    seen, go_on = [], threading.Event()

    def echo(batch):
        seen.extend(batch)
        assert go_on.wait(10)
        return batch

    async with queues(echo, queue_size=1) as submit:
        first = asyncio.ensure_future(submit(1))
        while not seen:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        gone = asyncio.ensure_future(submit(2))
        await asyncio.sleep(0)
        gone.cancel()
        last = asyncio.ensure_future(submit(3))
        await asyncio.sleep(0)
        go_on.set()
        assert await asyncio.gather(first, last) == seen == [1, 3]
