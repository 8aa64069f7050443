"""A turn's life: stored as pending under a lease, worked on, then committed."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Concatenate, ParamSpec

from prometheus_client import CollectorRegistry
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.negotiation.catching_up import catch_up
from eq_negotiator.negotiation.committing import finish_turn
from eq_negotiator.negotiation.database import Database
from eq_negotiator.negotiation.intake import Claim, Lease, renew_leases, set_leases
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.queries import recent_turns
from eq_negotiator.negotiation.responding import last_resort, respond
from eq_negotiator.negotiation.tables import Turn
from eq_negotiator.runtime.interceptor import log_failure
from eq_negotiator.runtime.metrics import latency_histogram
from eq_negotiator.runtime.settings import Settings

Clock = Callable[[], datetime]
_Arguments = ParamSpec("_Arguments")


class Turns:
    def __init__(
        self,
        database: Database,
        peers: Peers,
        settings: Settings,
        registry: CollectorRegistry,
        clock: Clock,
    ) -> None:
        self._database = database
        self._peers = peers
        self._settings = settings
        self._clock = clock
        self._running: dict[int, asyncio.Task[Turn]] = {}
        self._turn_seconds = latency_histogram(
            registry, "eqn_turn_duration_seconds", "From a turn being stored to its commit."
        )
        self._stage_seconds = latency_histogram(
            registry, "eqn_stage_duration_seconds", "A turn's time in one stage.", ["stage"]
        )

    async def take(
        self,
        intake: Callable[Concatenate[Session, Lease, _Arguments], Claim],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Turn:
        """Stores a turn and sees it through. It is left pending only if another process has it."""

        async def store_and_finish() -> Turn:
            claim = await self._database.run(intake, self._lease(), *args, **kwargs)
            task = self._start(claim)
            return await task if task else claim.turn

        # A caller who hangs up must not leave a stored message unanswered.
        return await asyncio.shield(store_and_finish())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keeps leases alive and resumes abandoned turns. On exit, hands back unfinished ones."""
        chores = [asyncio.create_task(self._repeat(c)) for c in (self._keep_leases, self._catch_up)]
        try:
            yield
        finally:
            unfinished = dict(self._running)
            for task in (*chores, *unfinished.values()):
                task.cancel()
            await asyncio.gather(*chores, *unfinished.values(), return_exceptions=True)
            # Ending the leases lets the next process resume these turns at once.
            with suppress(UnavailableError):
                await self._database.run(set_leases, list(unfinished), self._clock())

    def _lease(self) -> Lease:
        now = self._clock()
        return Lease(now, now + timedelta(seconds=self._settings.lease_seconds))

    def _start(self, claim: Claim) -> asyncio.Task[Turn] | None:
        turn_id = claim.turn.id
        if claim.leased and turn_id not in self._running:
            task = self._running[turn_id] = asyncio.create_task(self._work(claim.turn))
            task.add_done_callback(lambda done: self._forget(turn_id, done))
        return self._running.get(turn_id)

    def _forget(self, turn_id: int, task: asyncio.Task[Turn]) -> None:
        del self._running[turn_id]
        if not task.cancelled() and (error := task.exception()):
            log_failure("committing a turn", error)

    async def _work(self, turn: Turn) -> Turn:
        started = time.perf_counter()
        earlier = await self._database.run(recent_turns, turn.negotiation, before=turn.number)
        try:
            response = await respond(self._peers, turn, earlier, self._clock())
        except Exception as error:
            # Left pending, a message that breaks the code would be retried for ever.
            log_failure("answering a turn", error)
            response = last_resort(turn)
        turn = await self._database.run(finish_turn, turn.id, response, self._clock())
        self._turn_seconds.observe(time.perf_counter() - started)
        for stage, seconds in response.trace.seconds.items():
            self._stage_seconds.labels(stage).observe(seconds)
        return turn

    async def _keep_leases(self) -> None:
        for claim in await self._database.run(renew_leases, self._lease(), list(self._running)):
            self._start(claim)

    async def _catch_up(self) -> None:
        with suppress(UnavailableError):  # Still down; the next round tries again.
            await catch_up(self._database, self._peers, self._clock)

    async def _repeat(self, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await chore()
            except Exception as error:
                log_failure(chore.__name__, error)
            await asyncio.sleep(self._settings.lease_seconds / 3)
