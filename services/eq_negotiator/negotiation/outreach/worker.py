"""Finds the accounts that are due, and reviews a few at a time."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from prometheus_client import CollectorRegistry, Gauge
from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.negotiation.outreach.review import review
from eq_negotiator.negotiation.storage.enums import AccountStage
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.turn.intake import Arrival
from eq_negotiator.negotiation.turn.runner import Runner
from eq_negotiator.runtime.logs import log_failure

# Few enough that a debtor's message never waits long for the tenant's lock.
_AT_A_TIME = 8
_DAY, _AFTER_A_FAULT = timedelta(1), timedelta(hours=1)
# A new policy may supply what these lack, or end their trial.
_WAITING_ON_THE_POLICY = AccountStage.WAITING, AccountStage.HOLDOUT, AccountStage.WITH_A_PERSON


@dataclass(frozen=True)
class _Job:
    placement_id: int
    is_a_start: bool = False


class Worker:
    def __init__(
        self, store: Store, turns: Runner, lease: timedelta, registry: CollectorRegistry
    ) -> None:
        self._store, self._turns, self._lease = store, turns, lease
        self._has_seen_the_policy = set[str]()
        self._stepping: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._lag = Gauge(
            "eqn_outreach_lag_seconds",
            "How long the oldest due review has waited.",
            registry=registry,
        )

    async def run(self) -> None:
        """The tenants take turns, so that none waits for another's large file."""
        while True:
            tenants = await self._store.database.read(self._tenants)
            if not self._store.policies.audited:
                return
            if not sum([await self._step(tenant) for tenant in tenants]):
                return

    async def finish(self, tenant: str) -> int:
        if not self._store.policies.audited:
            raise UnavailableError("outreach waits until the audit service has passed the wording")
        total = 0
        while done := await self._step(tenant):
            total += done
        return total

    def _tenants(self, session: Session) -> list[str]:
        now, oldest = self._store.clock(), session.scalar(select(func.min(Placement.due)))
        self._lag.set(max((now - (oldest or now)).total_seconds(), 0))
        # Each step is one probe of an index, where DISTINCT would read every account.
        tenants, following = [""], select(func.min(Placement.tenant))
        while tenant := session.scalar(following.where(Placement.tenant > tenants[-1])):
            tenants.append(tenant)
        return tenants[1:]

    async def _step(self, tenant: str) -> int:
        """One at a time, so that finding nothing to do means that nothing is half done here."""
        async with self._stepping[tenant]:
            return await self._review_a_few(tenant)

    async def _review_a_few(self, tenant: str) -> int:
        agent = agent_for(tenant)
        if tenant not in self._has_seen_the_policy:
            await self._store.write(agent, _wake_for_a_new_policy)
            self._has_seen_the_policy.add(tenant)
        if not self._turns.has_room_to_spare:
            return 0
        jobs = await self._store.read(agent, _jobs)
        running = []
        for job in jobs:
            try:
                if arrival := await self._store.write(agent, _do, self._lease, job):
                    running.append(self._turns.finish(arrival))
            except UnavailableError:
                raise
            except Exception as error:  # Left due, it would bar every account behind it.
                log_failure("reviewing an account", error)
                await self._store.write(agent, _put_off, job)
        if running:
            await asyncio.wait(running)
        return len(jobs)


def _wake_for_a_new_policy(tx: Transaction) -> None:
    stale = update(Placement).filter_by(tenant=tx.caller.tenant)
    stale = stale.where(
        Placement.stage.in_(_WAITING_ON_THE_POLICY), Placement.reviewed_under != tx.policy.version
    )
    tx.session.execute(stale.values(due=tx.now))


def _jobs(tx: Transaction) -> list[_Job]:
    ids = tx.select(Placement).with_only_columns(Placement.id)
    due = ids.where(Placement.due <= tx.now).order_by(Placement.due).limit(_AT_A_TIME)
    if jobs := [_Job(each) for each in tx.session.scalars(due)]:
        return jobs
    for stage in (AccountStage.READY, AccountStage.WITH_A_PERSON):
        waiting = (Placement.stage == stage) & Placement.awaits_start
        if (room := min(_room(tx, stage), _AT_A_TIME)) <= 0:
            continue
        if stage is AccountStage.READY:
            waiting &= Placement.time_zones.in_(_zones_now_open(tx, waiting))
        first = tx.session.scalars(ids.where(waiting).order_by(Placement.sequence).limit(room))
        jobs += [_Job(each, is_a_start=True) for each in first]
    return jobs


def _zones_now_open(tx: Transaction, waiting: ColumnElement[bool]) -> list[str]:
    hours, is_holiday = tx.policy.conduct, tx.policy.outreach.is_holiday
    query = tx.select(Placement).with_only_columns(Placement.time_zones).where(waiting).distinct()
    zones = tx.session.scalars(query)
    return [each for each in zones if hours.next_open(tx.now, each.split(), is_holiday) == tx.now]


def _room(tx: Transaction, stage: AccountStage) -> int:
    """Under the daily limit. First messages that are still unsent count too, so that a gateway
    which comes back after a week finds no flood. The queue for people is filled in the same way."""

    def count(*conditions: ColumnElement[bool]) -> int:
        query = select(func.count()).where(Placement.tenant == tx.caller.tenant, *conditions)
        return tx.session.scalar(query.where(Placement.opened.is_not(None))) or 0

    unreached = Placement.reached.is_(None) & ~Placement.awaits_start
    if stage is AccountStage.WITH_A_PERSON:
        used = count(Placement.stage == stage, unreached)
    else:
        used = count(Placement.stage == AccountStage.CONTACTING, unreached)
        used += count(Placement.reached > tx.now - _DAY)
    return tx.policy.outreach.daily_limit - used


def _do(tx: Transaction, lease: timedelta, job: _Job) -> Arrival | None:
    """Another replica may have got here first."""
    placement = tx.session.get_one(Placement, job.placement_id)
    may_start = job.is_a_start and placement.awaits_start and _room(tx, placement.stage) > 0
    is_due = placement.due is not None and placement.due <= tx.now
    return review(tx, lease, placement, may_start=may_start) if may_start or is_due else None


def _put_off(tx: Transaction, job: _Job) -> None:
    placement = tx.session.get_one(Placement, job.placement_id)
    placement.due, placement.awaits_start = tx.now + _AFTER_A_FAULT, False
