import asyncio

from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.runtime.batching import batched


async def outcomes(items, **limits):
    batches = []

    def invert(batch):
        batches.append(list(batch))
        return [1 / item for item in batch]

    async with batched(invert, **limits) as submit:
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
