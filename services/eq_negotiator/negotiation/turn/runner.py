"""A turn's life: stored as pending under a lease, worked on, then committed."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Concatenate, ParamSpec

from eq_negotiator.domain.errors import OverloadedError, UnavailableError
from eq_negotiator.negotiation.api.access import Caller
from eq_negotiator.negotiation.metrics import STORAGE, Metrics
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.reading.lanes import in_lane, place_in_line
from eq_negotiator.negotiation.storage.history import sent_in
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Turn
from eq_negotiator.negotiation.turn.commit import finish_turn
from eq_negotiator.negotiation.turn.decision import (
    Response,
    Situation,
    last_resort,
    look_around,
    respond,
)
from eq_negotiator.negotiation.turn.intake import (
    Claim,
    Message,
    receive_message,
    renew_leases,
    set_leases,
)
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
        # By negotiation, and then by the turn's number.
        self._answering: dict[int, dict[int, asyncio.Task[Response]]] = {}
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
        return await self._finished(*await self._begin(caller, intake, *args, **kwargs))

    async def receive(
        self,
        caller: Caller,
        name: str,
        key: str,
        text: str,
        offer_id: str,
        charge: Callable[[], None],
    ) -> Turn:
        """`take`, for a debtor's message. `charge` may refuse one that cannot be a stop."""
        async with place_in_line((caller.tenant, name), len(text)):
            sent = await self._store.read(caller, sent_in, name)
            message = await in_lane(len(text), lambda: Message.read(text, sent.replies))
            if not (message.may_be_a_stop or sent.awaits_an_answer):
                charge()
                self.check_room(prompted=True)
            begun = await self._begin(caller, receive_message, name, key, message, offer_id)
        return await self._finished(*begun)

    async def _begin(
        self,
        caller: Caller,
        intake: Callable[Concatenate[Transaction, timedelta, _Arguments], Claim],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> tuple[Turn, asyncio.Task[Turn] | None]:
        admitted = time.perf_counter()
        self._storing += 1

        async def store_and_start() -> tuple[Turn, asyncio.Task[Turn] | None]:
            try:
                with span(STORAGE):
                    claim = await self._store.write(caller, intake, self._lease, *args, **kwargs)
            finally:
                self._storing -= 1
            return claim.turn, self._start(claim, admitted)

        # A caller who hangs up must not leave a stored message unanswered.
        starting = asyncio.create_task(store_and_start())
        # Nor will they collect a failure.
        starting.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(starting)

    async def _finished(self, turn: Turn, task: asyncio.Task[Turn] | None) -> Turn:
        return await asyncio.shield(task) if task else turn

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
        response = await self._respond(claim, situation)
        answering = time.perf_counter() - began
        with span(STORAGE):
            turn = await self._store.write(agent, finish_turn, turn.name, response)
        seconds = time.perf_counter() - admitted
        stages = {STORAGE: seconds - answering} | response.trace.seconds
        self._metrics.observe_turn(turn, seconds, stages)
        return turn

    async def _respond(self, claim: Claim, situation: Situation) -> Response:
        """Of a burst, only the oldest turn and the newest do any work. The newest reads every
        message, and the oldest is left to finish so that a flood cannot starve them all."""
        turn = claim.turn
        burst = self._answering.setdefault(turn.negotiation_id, {})
        task = asyncio.create_task(respond(self._peers, turn, situation, claim.found))
        burst[turn.number] = task
        for number in sorted(burst)[1:-1]:
            burst[number].cancel()
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
            del burst[turn.number]
            if not burst:
                del self._answering[turn.negotiation_id]
        if not task.cancelled():
            if (error := task.exception()) is None:
                return task.result()
            # Left pending, a message that breaks the code would be retried for ever.
            log_failure("answering a turn", error)
        return last_resort(turn, claim.found)
