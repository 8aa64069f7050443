"""Starts the negotiation service: its APIs, and its work in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing
from functools import partial

from prometheus_client import CollectorRegistry

from eq_negotiator.domain.clock import Clock, real_time
from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.negotiation.api.access import Access
from eq_negotiator.negotiation.api.delivery import DeliveryServicer
from eq_negotiator.negotiation.api.negotiation import NegotiationServicer
from eq_negotiator.negotiation.api.portfolio import PortfolioServicer
from eq_negotiator.negotiation.api.record import RecordServicer
from eq_negotiator.negotiation.api.supervision import SupervisionServicer
from eq_negotiator.negotiation.delivery.oversight import Oversight
from eq_negotiator.negotiation.ledger.erasure import erase_what_is_due
from eq_negotiator.negotiation.metrics import Metrics
from eq_negotiator.negotiation.outreach.worker import Worker
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.reading import warm_up
from eq_negotiator.negotiation.record.events import EventStreams
from eq_negotiator.negotiation.reply.drafts import audit_templates
from eq_negotiator.negotiation.state.upgrade import finish_upgrade
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.hash_key import settle_key, stored_key
from eq_negotiator.negotiation.storage.store import Store
from eq_negotiator.negotiation.storage.upkeep import Upkeep
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.negotiation.turn.leases import Leases
from eq_negotiator.negotiation.turn.pipeline import Pipeline
from eq_negotiator.negotiation.turn.runner import Runner
from eq_negotiator.negotiation.turn.unread_messages import read_late
from eq_negotiator.runtime.fitness import Fitness
from eq_negotiator.runtime.logs import log_failure
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import (
    delivery_service_pb2,
    delivery_service_pb2_grpc,
    negotiation_service_pb2,
    negotiation_service_pb2_grpc,
    portfolio_service_pb2,
    portfolio_service_pb2_grpc,
    record_service_pb2,
    record_service_pb2_grpc,
    supervision_service_pb2,
    supervision_service_pb2_grpc,
)

log = logging.getLogger(__name__)

# Ample for a busy CPU, yet a stalled audit service cannot hold up stops for long.
_TEMPLATE_AUDIT_SECONDS = 60
# An event stream ends by itself after this share of the deadline for any call.
_STREAM_SHARE = 0.8
_KEY_IN_DATABASE = (
    "the hash key is inside the database, so anyone with a copy can test guesses at who was"
    " erased; run `eqn migrate --save-hash-key FILE`, and give every replica that key"
    " as EQN_HASH_KEY"
)

_Chore = Callable[[], Awaitable[None]]


def check_files(settings: Settings) -> None:
    Access(settings)
    Policies(settings.policy, settings.profile)


def check_database(settings: Settings, use: Use) -> None:
    with closing(Database(settings.db, use=use)) as database:
        if use.writes:
            settle_key(database, _given_key(settings))


def _given_key(settings: Settings) -> str | None:
    return settings.hash_key.get_secret_value() if settings.hash_key else None


@asynccontextmanager
async def open_service(
    settings: Settings,
    registry: CollectorRegistry,
    clock: Clock = real_time,
    use: Use = Use.OWN,
) -> AsyncIterator[Service]:
    access, metrics = Access(settings), Metrics(registry)
    policies = Policies(settings.policy, settings.profile)
    async with AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.db, registry, use)))
        store = Store(database, policies, clock, _given_key(settings), metrics.observe_entry)
        if use.writes:
            await finish_upgrade(store)
        fitness = Fitness()
        peers = await stack.enter_async_context(aclosing(Peers(settings)))
        leases = await stack.enter_async_context(aclosing(Leases(store, settings.lease_seconds)))
        turns = Runner(Pipeline(store, peers, leases, metrics), settings.max_concurrent_turns)
        outreach = Worker(store, turns, leases.length, registry)

        # A command that only looks at the database must not take over a live server's turns.
        if settings.strategy_address:
            warm_up()
            if stored_key(database):
                log.warning(_KEY_IN_DATABASE)
            upkeep = Upkeep(database, fitness, registry)
            await upkeep.run()  # So that the first health check is true.
            chores: list[_Chore] = [
                upkeep.run,
                turns.resume_abandoned,
                outreach.run,
                Oversight(store, registry).run,
                partial(read_late, store, peers),
                partial(erase_what_is_due, store),
                partial(metrics.watch_handoffs, store),
            ]
            try:
                await audit_templates(peers, policies, _TEMPLATE_AUDIT_SECONDS)
            except UnavailableError:
                # Stops must be taken even with every other service down.
                log.warning("using the shipped wording until the audit service answers")
                chores.append(partial(_audit_late, peers, policies, asyncio.Event()))
            await stack.enter_async_context(_repeating(chores, settings.lease_seconds / 3))

        draining = asyncio.Event()
        events = EventStreams(store, settings.rpc_timeout * _STREAM_SHARE, draining)
        yield Service(
            negotiation_service_pb2.DESCRIPTOR,
            negotiation_service_pb2_grpc.add_NegotiationServiceServicer_to_server,
            NegotiationServicer(access, store, peers, turns, events),
            beside=[
                Service(
                    delivery_service_pb2.DESCRIPTOR,
                    delivery_service_pb2_grpc.add_DeliveryServiceServicer_to_server,
                    DeliveryServicer(access, store, turns),
                ),
                Service(
                    portfolio_service_pb2.DESCRIPTOR,
                    portfolio_service_pb2_grpc.add_PortfolioServiceServicer_to_server,
                    PortfolioServicer(access, store, outreach),
                ),
                Service(
                    supervision_service_pb2.DESCRIPTOR,
                    supervision_service_pb2_grpc.add_SupervisionServiceServicer_to_server,
                    SupervisionServicer(access, store, peers),
                ),
                Service(
                    record_service_pb2.DESCRIPTOR,
                    record_service_pb2_grpc.add_RecordServiceServicer_to_server,
                    RecordServicer(access, store),
                ),
            ],
            draining=draining,
            fitness=fitness,
        )


async def _audit_late(peers: Peers, policies: Policies, refused: asyncio.Event) -> None:
    if not (policies.audited or refused.is_set()):
        try:
            await audit_templates(peers, policies, _TEMPLATE_AUDIT_SECONDS)
        except InputError as error:
            refused.set()
            log.error("keeping the shipped wording: %s", error)


@asynccontextmanager
async def _repeating(chores: list[_Chore], seconds: float) -> AsyncIterator[None]:
    async def repeat(chore: _Chore) -> None:
        while True:
            try:
                await chore()
            except UnavailableError as error:
                log.warning("background work will be retried: %s", error)
            except Exception as error:
                log_failure("background work", error)
            await asyncio.sleep(seconds)

    tasks = [asyncio.create_task(repeat(chore)) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
