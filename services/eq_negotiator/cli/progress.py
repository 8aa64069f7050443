"""Works through many lines or cases, with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tqdm import tqdm

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def each_at_once(
    work: Callable[[_Item], _Result], items: Sequence[_Item], unit: str, workers: int = 16
) -> Iterator[_Result]:
    """Results in order, with progress. Working on several lets the services batch."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield from tqdm(pool.map(work, items), total=len(items), unit=unit, delay=1, mininterval=1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
