"""Which process is working on a turn. If it dies, another resumes the turn."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime, timedelta
from typing import cast

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.negotiation.storage.enums import TurnState
from eq_negotiator.negotiation.storage.store import Store
from eq_negotiator.negotiation.storage.tables import Turn
from eq_negotiator.negotiation.turn.intake import Arrival, resume
from eq_negotiator.runtime.logs import log_failure


class Leases:
    def __init__(self, store: Store, seconds: float) -> None:
        self._store, self.length = store, timedelta(seconds=seconds)
        # By the turn's id.
        self._held: dict[int, asyncio.Task[Turn]] = {}
        # By negotiation, and then by the turn's number.
        self._bursts: dict[int, dict[int, asyncio.Timeout]] = {}

    def __len__(self) -> int:
        return len(self._held)

    def may_begin(self, arrival: Arrival) -> bool:
        return arrival.leased and arrival.turn.id not in self._held

    async def result_of(self, turn: Turn) -> Turn:
        """It is left pending only if another process has it."""
        task = self._held.get(turn.id)
        return await asyncio.shield(task) if task else turn

    @contextmanager
    def holding(self, turn: Turn) -> Iterator[None]:
        """The current task must end by returning the turn."""
        self._held[turn.id] = cast("asyncio.Task[Turn]", asyncio.current_task())
        try:
            yield
        except Exception as error:
            log_failure("committing a turn", error)
            raise
        finally:
            del self._held[turn.id]

    @asynccontextmanager
    async def unless_flooded(self, turn: Turn) -> AsyncIterator[None]:
        """Of a burst, all but the oldest turn and the newest get a TimeoutError. The newest reads
        every message, and the oldest is left to finish so that a flood cannot starve them all."""
        burst = self._bursts.setdefault(turn.negotiation_id, {})
        try:
            async with asyncio.timeout(None) as burst[turn.number]:
                for number in sorted(burst)[1:-1]:
                    if not burst[number].expired():
                        burst[number].reschedule(0)
                yield
        finally:
            del burst[turn.number]
            if not burst:
                del self._bursts[turn.negotiation_id]

    async def renew(self) -> list[Arrival]:
        """Extends this process's leases, and takes over the turns whose process has died."""
        held = list(self._held)

        def renew(session: Session) -> list[Arrival]:
            now = self._store.clock()
            if held:
                _set_leases(session, held, now + self.length)
            abandoned = select(Turn).where(Turn.lease_expires <= now)
            abandoned = abandoned.with_for_update(skip_locked=True, of=Turn)
            return [resume(turn, now, self.length) for turn in session.scalars(abandoned)]

        return await self._store.database.write(renew)

    async def aclose(self) -> None:
        """Ends the leases of unfinished turns, so that the next process resumes them at once."""
        unfinished = dict(self._held)
        for task in unfinished.values():
            task.cancel()
        await asyncio.gather(*unfinished.values(), return_exceptions=True)
        with suppress(UnavailableError):
            await self._store.database.write(
                lambda session: _set_leases(session, list(unfinished), self._store.clock())
            )


def _set_leases(session: Session, turn_ids: list[int], until: datetime) -> None:
    # A locked turn is being finished. Waiting for it could deadlock with its tenant's writer.
    pending = select(Turn.id).where(Turn.id.in_(turn_ids), Turn.state == TurnState.PENDING)
    free = session.scalars(pending.with_for_update(skip_locked=True)).all()
    session.execute(update(Turn).where(Turn.id.in_(free)).values(lease_expires=until))
