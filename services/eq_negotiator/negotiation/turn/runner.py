"""The ways to begin a turn. Each is admitted or refused, and then run to its end."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Concatenate, ParamSpec

from eq_negotiator.domain.errors import OverloadedError
from eq_negotiator.negotiation.metrics import STORAGE
from eq_negotiator.negotiation.reading import in_lane, place_in_line, screen
from eq_negotiator.negotiation.reply.validation_notice import quotable
from eq_negotiator.negotiation.storage.history import sent_in
from eq_negotiator.negotiation.storage.store import Caller, Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.turn import intake
from eq_negotiator.negotiation.turn.identity_answers import Answered, examiner_for
from eq_negotiator.negotiation.turn.inbound import Inbound
from eq_negotiator.negotiation.turn.intake import Arrival
from eq_negotiator.negotiation.turn.pipeline import Pipeline
from eq_negotiator.runtime.tracing import span

_Arguments = ParamSpec("_Arguments")

# The rest of the room is kept for debtors who have written and are waiting.
_UNPROMPTED_SHARE = 0.75


class Runner:
    def __init__(self, pipeline: Pipeline, limit: int) -> None:
        self._pipeline, self._limit = pipeline, limit
        self._store, self._leases = pipeline.store, pipeline.leases
        self._arriving = 0
        self._tasks: set[asyncio.Task[Turn]] = set()
        pipeline.metrics.limit.set(limit)
        pipeline.metrics.in_progress.set_function(lambda: self._arriving + len(self._leases))

    async def receive(
        self,
        caller: Caller,
        name: str,
        key: str,
        text: str,
        offer_id: str,
        charge: Callable[[], None],
    ) -> Turn:
        """A debtor's message. `charge` may refuse one that cannot be a stop."""
        _, turn = await self._begin_answering(caller, name, key, text, offer_id, charge, None)
        return await asyncio.shield(turn)

    async def take_in(
        self,
        caller: Caller,
        name: str,
        key: str,
        text: str,
        offer_id: str,
        charge: Callable[[], None],
        inbound: Inbound,
    ) -> Arrival:
        """As `receive`, but it returns once the message is stored."""
        arrival, _ = await self._begin_answering(caller, name, key, text, offer_id, charge, inbound)
        return arrival.result()

    async def _begin_answering(
        self,
        caller: Caller,
        name: str,
        key: str,
        text: str,
        offer_id: str,
        charge: Callable[[], None],
        inbound: Inbound | None,
    ) -> tuple[asyncio.Task[Arrival], asyncio.Task[Turn]]:
        async with place_in_line((caller.tenant, name), len(text)):
            sent = await self._store.read(caller, sent_in, name)
            ours = quotable(sent.replies, text, self._store.policies.of(caller.tenant))
            answered = Answered(text)
            if (sent.is_placed or inbound) and (
                examiner := await self._store.read(caller, examiner_for, name, key)
            ):
                answered = await in_lane(len(text), lambda: examiner.take_answers(text, ours))
            message = await in_lane(
                len(text), lambda: screen(answered.text, ours, offer_id or None)
            )
            if not (
                message.may_be_a_stop
                or sent.awaits_an_answer
                or (inbound and inbound.has_opted_out)
            ):
                charge()
                self._check_room()
            arrival = self._take_in(
                caller, intake.receive_message, name, key, message, answered, inbound
            )
            turn = self._run(arrival)
            await asyncio.wait([arrival])
        return arrival, turn

    async def open(self, caller: Caller, negotiation: Negotiation) -> Turn:
        self._check_room(_UNPROMPTED_SHARE)
        arrival = self._take_in(caller, intake.open_negotiation, negotiation)
        return await asyncio.shield(self._run(arrival))

    async def confirm_identity(self, caller: Caller, name: str) -> Turn:
        self._check_room()
        return await asyncio.shield(self._run(self._take_in(caller, intake.confirm_identity, name)))

    async def follow_up(self, caller: Caller, name: str, key: str) -> Turn:
        self._check_room(_UNPROMPTED_SHARE)
        return await asyncio.shield(self._run(self._take_in(caller, intake.follow_up, name, key)))

    async def resume_abandoned(self) -> None:
        for arrival in await self._leases.renew():
            self.finish(arrival)

    def finish(self, arrival: Arrival) -> asyncio.Task[Turn]:
        """Runs a turn that is already stored."""
        arrived = asyncio.get_running_loop().create_future()
        arrived.set_result(arrival)
        return self._run(arrived)

    @property
    def has_room_to_spare(self) -> bool:
        return self._arriving + len(self._leases) < self._limit * _UNPROMPTED_SHARE

    def _check_room(self, share: float = 1) -> None:
        """Refusing at the door keeps the admitted turns quick."""
        if self._arriving + len(self._leases) >= self._limit * share:
            raise OverloadedError("too many turns are in progress; retry with backoff")

    def _take_in(
        self,
        caller: Caller,
        begin: Callable[Concatenate[Transaction, timedelta, _Arguments], Arrival],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> asyncio.Task[Arrival]:
        async def store() -> Arrival:
            try:
                with span(STORAGE):
                    lease = self._leases.length
                    return await self._store.write(caller, begin, lease, *args, **kwargs)
            finally:
                self._arriving -= 1

        self._arriving += 1
        return asyncio.create_task(store())

    def _run(self, arrival: Awaitable[Arrival]) -> asyncio.Task[Turn]:
        """A task of its own, since a caller who hangs up must not leave a message unanswered."""
        task = asyncio.create_task(self._pipeline.run_turn(arrival))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # Nor will they collect its failure.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task
