"""Following the record as it grows."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.negotiation.storage.queries import Window, list_events
from eq_negotiator.negotiation.storage.store import Caller, Store
from eq_negotiator.negotiation.storage.tables import Entry

_POLL_SECONDS, _AT_A_TIME = 0.25, 100


@dataclass(frozen=True)
class EventStreams:
    store: Store
    # A stream ends by itself after this long.
    seconds: float
    draining: asyncio.Event

    async def watch(
        self, identify: Callable[[], Caller], after: int, *, until_current: bool
    ) -> AsyncIterator[Entry]:
        """The caller is identified every round, so that revoking a key ends its streams."""
        deadline = time.monotonic() + self.seconds
        while time.monotonic() < deadline:
            if self.draining.is_set():
                raise UnavailableError("the server is stopping")
            entries = await self.store.read(identify(), list_events, Window(after, _AT_A_TIME))
            for entry in entries:
                after = entry.sequence
                yield entry
            if len(entries) < _AT_A_TIME:
                if until_current:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.draining.wait(), _POLL_SECONDS)
        if until_current:
            raise TimeoutError
