"""Lets long work on a thread end early, once nobody is waiting for its result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_wanted: ContextVar[Callable[[], bool]] = ContextVar("is_wanted", default=lambda: True)


class AbandonedError(Exception):
    pass


@contextmanager
def only_while(is_wanted: Callable[[], bool]) -> Iterator[None]:
    token = _is_wanted.set(is_wanted)
    try:
        yield
    finally:
        _is_wanted.reset(token)


def stop_if_abandoned() -> None:
    """Does nothing outside `only_while`."""
    if not _is_wanted.get()():
        raise AbandonedError
