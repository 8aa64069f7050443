"""Notices attempts that nobody has reported on, and people at risk whom nobody has come to."""

from datetime import timedelta

from prometheus_client import CollectorRegistry, Gauge
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from eq_negotiator.negotiation.delivery.outcomes import (
    MAY_NOT_HAVE_GONE,
    DeliveryOutcome,
    report_delivery,
)
from eq_negotiator.negotiation.state.queue import enqueue
from eq_negotiator.negotiation.storage.enums import Cause, Delivery, MessageState
from eq_negotiator.negotiation.storage.store import Store, Transaction, agent_for
from eq_negotiator.negotiation.storage.tables import Attempt, Negotiation, Turn

_TO_REPORT = timedelta(minutes=2)
# Long enough for a gateway to have asked the provider.
_TO_FIND_OUT = timedelta(minutes=15)
_BETWEEN_ALERTS = timedelta(minutes=5)
_AT_A_TIME = 20


class Oversight:
    def __init__(self, store: Store, registry: CollectorRegistry) -> None:
        self._store = store
        self._age = Gauge(
            "eqn_outbox_age_seconds",
            "How long the oldest due message has waited.",
            registry=registry,
        )
        self._unknown = Gauge(
            "eqn_outbox_unknown", "Messages that may or may not have gone.", registry=registry
        )

    async def run(self) -> None:
        while overdue := await self._store.database.read(self._overdue):
            for tenant, attempt_id in overdue:
                await self._store.write(agent_for(tenant), _look_into, attempt_id)
        await self._store.database.read(self._measure)

    def _overdue(self, session: Session) -> list[tuple[str, int]]:
        now = self._store.clock()
        is_silent = (Attempt.state == MessageState.SENDING) & (Attempt.created <= now - _TO_REPORT)
        is_lost = (Attempt.state == MessageState.UNKNOWN) & (Attempt.created <= now - _TO_FIND_OUT)
        query = select(Attempt.tenant, Attempt.id).where(is_silent | (is_lost & ~Attempt.is_shown))
        return [(tenant, number) for tenant, number in session.execute(query.limit(_AT_A_TIME))]

    def _measure(self, session: Session) -> None:
        now, is_ours = self._store.clock(), Turn.negotiation.has(Negotiation.carrier.is_not(None))
        held = select(Turn.earliest).where(Turn.delivery == Delivery.HELD, is_ours)
        oldest = session.scalar(held.order_by(Turn.earliest).limit(1))
        self._age.set(max((now - (oldest or now)).total_seconds(), 0))
        unknown = select(func.count()).where(Attempt.state == MessageState.UNKNOWN)
        self._unknown.set(session.scalar(unknown) or 0)


def _look_into(tx: Transaction, attempt_id: int) -> None:
    attempt = tx.session.get(Attempt, attempt_id)
    if attempt and attempt.state is MessageState.SENDING:
        detail = "The gateway that took it never reported."
        report_delivery(tx, attempt.reference, DeliveryOutcome.UNKNOWN, detail=detail)
    elif (
        attempt
        and attempt.state is MessageState.UNKNOWN
        and attempt.created <= tx.now - _TO_FIND_OUT
    ):
        attempt.is_shown = True
        enqueue(tx, attempt.turn.negotiation, MAY_NOT_HAVE_GONE, Cause.DELIVERY)


def _unheeded(tx: Transaction) -> Select[Negotiation]:
    is_due = Negotiation.alerted.is_(None) | (Negotiation.alerted <= tx.now - _BETWEEN_ALERTS)
    untaken = tx.select(Negotiation).filter_by(urgent=True, person="")
    return untaken.where(Negotiation.queued.is_not(None), is_due).limit(_AT_A_TIME)


def has_alerts(tx: Transaction) -> bool:
    return tx.session.scalar(_unheeded(tx)) is not None


def take_alerts(tx: Transaction) -> list[Negotiation]:
    negotiations = list(tx.session.scalars(_unheeded(tx)))
    for each in negotiations:
        each.alerted = tx.now
    return negotiations
