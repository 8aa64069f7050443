"""Threads for the rules, shared out so that one conversation cannot hold up another."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

_Result = TypeVar("_Result")

_SHORT_CHARS = 500
# More threads would only take the interpreter from the event loop more often.
_THREADS = {is_long: ThreadPoolExecutor(1, "rules") for is_long in (False, True)}
_places: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def place_in_line(conversation: Hashable, chars: int) -> asyncio.Lock:
    """A conversation has one place among the short texts, and one among the long."""
    key = (asyncio.get_running_loop(), conversation, chars > _SHORT_CHARS)
    return _places.setdefault(key, asyncio.Lock())


async def in_lane(chars: int, work: Callable[[], _Result]) -> _Result:
    """Work that has not begun is dropped if its caller goes."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS[chars > _SHORT_CHARS], work)
