"""A turn's life: stored as pending under a lease, worked on, then committed."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Concatenate, ParamSpec

from eq_negotiator.domain.errors import OverloadedError, UnavailableError
from eq_negotiator.negotiation.access import Caller
from eq_negotiator.negotiation.committing import finish_turn
from eq_negotiator.negotiation.intake import Claim, renew_leases, set_leases
from eq_negotiator.negotiation.metrics import STORAGE, Metrics
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.responding import last_resort, look_around, respond
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Turn
from eq_negotiator.runtime.logs import log_failure
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.runtime.tracing import span

_Arguments = ParamSpec("_Arguments")

# The rest of the room is kept for debtors who have written and are waiting.
_UNPROMPTED_SHARE = 0.75


class Turns:
    def __init__(self, store: Store, peers: Peers, settings: Settings, metrics: Metrics) -> None:
        self._store = store
        self._peers = peers
        self._lease = timedelta(seconds=settings.lease_seconds)
        self._running: dict[int, asyncio.Task[Turn]] = {}
        self._storing = 0
        self._limit, self._metrics = settings.max_concurrent_turns, metrics
        metrics.limit.set(self._limit)
        metrics.in_progress.set_function(lambda: self._in_progress)

    @property
    def _in_progress(self) -> int:
        return self._storing + len(self._running)

    def check_room(self, *, prompted: bool) -> None:
        """Refusing at the door keeps the admitted turns quick. Nothing may be awaited between
        this and `take`."""
        if self._in_progress >= self._limit * (1 if prompted else _UNPROMPTED_SHARE):
            raise OverloadedError("too many turns are in progress; retry with backoff")

    async def take(
        self,
        caller: Caller,
        intake: Callable[Concatenate[Transaction, timedelta, _Arguments], Claim],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Turn:
        """Stores a turn and sees it through. It is left pending only if another process has it."""
        admitted = time.perf_counter()
        self._storing += 1

        async def store_and_finish() -> Turn:
            try:
                with span(STORAGE):
                    claim = await self._store.write(caller, intake, self._lease, *args, **kwargs)
            finally:
                self._storing -= 1
            task = self._start(claim, admitted)
            return await task if task else claim.turn

        # A caller who hangs up must not leave a stored message unanswered.
        finishing = asyncio.create_task(store_and_finish())
        # Nor will they collect a failure, which `_forget` logs if it matters.
        finishing.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(finishing)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On exit, hands back unfinished turns."""
        try:
            yield
        finally:
            unfinished = dict(self._running)
            for task in unfinished.values():
                task.cancel()
            await asyncio.gather(*unfinished.values(), return_exceptions=True)
            # Ending the leases lets the next process resume these turns at once.
            with suppress(UnavailableError):
                await self._store.database.write(
                    lambda session: set_leases(session, list(unfinished), self._store.clock())
                )

    async def keep_leases(self) -> None:
        """Keeps this process's leases alive, and resumes abandoned turns."""
        held = list(self._running)
        for claim in await self._store.database.write(
            lambda session: renew_leases(session, self._store.clock(), self._lease, held)
        ):
            self._start(claim, time.perf_counter())

    def _start(self, claim: Claim, admitted: float) -> asyncio.Task[Turn] | None:
        turn_id = claim.turn.id
        if claim.leased and turn_id not in self._running:
            task = self._running[turn_id] = asyncio.create_task(self._work(claim, admitted))
            task.add_done_callback(lambda done: self._forget(turn_id, done))
        return self._running.get(turn_id)

    def _forget(self, turn_id: int, task: asyncio.Task[Turn]) -> None:
        del self._running[turn_id]
        if not task.cancelled() and (error := task.exception()):
            log_failure("committing a turn", error)

    async def _work(self, claim: Claim, admitted: float) -> Turn:
        turn, agent = claim.turn, agent_for(claim.turn.negotiation.tenant)
        with span(STORAGE):
            situation = await self._store.read(agent, look_around, turn)
        began = time.perf_counter()
        try:
            response = await respond(self._peers, turn, situation, claim.found)
        except Exception as error:
            # Left pending, a message that breaks the code would be retried for ever.
            log_failure("answering a turn", error)
            response = last_resort(turn)
        answering = time.perf_counter() - began
        with span(STORAGE):
            turn = await self._store.write(agent, finish_turn, turn.name, response)
        seconds = time.perf_counter() - admitted
        stages = {STORAGE: seconds - answering} | response.trace.seconds
        self._metrics.observe_turn(turn, seconds, stages)
        return turn
