"""The negotiation service's figures. Every label comes from a closed set in the code."""

import json
import time
from datetime import datetime

from prometheus_client import CollectorRegistry, Gauge
from sqlalchemy import select
from sqlalchemy.orm import Session

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import STOP_SIGNALS, Emotion, Move
from eq_negotiator.negotiation.peers import Stage, Trace
from eq_negotiator.negotiation.storage.enums import EventKind, Status
from eq_negotiator.negotiation.storage.store import Store
from eq_negotiator.negotiation.storage.tables import Entry, Negotiation, Turn
from eq_negotiator.runtime.metrics import counter, latency_histogram
from eq_negotiator.v1 import negotiation_service_pb2 as pb

STORAGE = "storage"

_OUTCOMES = {
    Move.AGREE: Status.AGREED,
    Move.CLOSE: Status.NO_DEAL,
    Move.STOP: Status.STOPPED,
    Move.HAND_OFF: Status.HANDED_OFF,
}
_SOURCES = {
    pb.WORDING_SOURCE_MODEL: "model",
    pb.WORDING_SOURCE_TEMPLATE: "template",
    pb.WORDING_SOURCE_FALLBACK: "fallback",
}
_DRAFTS_BLOCKED = "drafts_blocked"
_URGENT = {True: "true", False: "false"}


class Metrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self._turn = latency_histogram(
            registry, "eqn_turn_duration_seconds", "From a turn being admitted to its commit."
        )
        self._stage = latency_histogram(
            registry, "eqn_stage_duration_seconds", "A turn's time in one stage.", ["stage"]
        )
        for stage in (*Stage, STORAGE):
            self._stage.labels(stage)
        self.in_progress = Gauge("eqn_turns_in_progress", "On this replica.", registry=registry)
        self.limit = Gauge("eqn_turns_limit", "Beyond it, turns are refused.", registry=registry)
        self._handoff_wait = Gauge(
            "eqn_handoff_wait_seconds",
            "The age of the oldest handoff that no person has taken.",
            ["urgent"],
            registry=registry,
        )
        self._outcomes = counter(
            registry, "eqn_outcomes", "Turns that end a negotiation.", "outcome", _OUTCOMES.values()
        )
        self._emotions = counter(
            registry, "eqn_emotions", "Turns, by the debtor's main emotion.", "emotion", Emotion
        )
        self._replies = counter(
            registry, "eqn_replies", "Replies, by their words' source.", "source", _SOURCES.values()
        )
        self._blocks = counter(registry, "eqn_audit_blocks", "Drafts blocked.", "rule", ())
        causes = (*(stage for stage in Stage if stage is not Stage.RULES), _DRAFTS_BLOCKED)
        self._fallbacks = counter(
            registry, "eqn_fallbacks", "Turns that did without a service or draft.", "cause", causes
        )
        self._handoffs = counter(
            registry, "eqn_handoffs", "Places taken in the queue.", "urgent", _URGENT.values()
        )
        self._stops = counter(
            registry, "eqn_stops", "Negotiations that a stop ended.", "signal", STOP_SIGNALS
        )

    def observe_turn(self, turn: Turn, trace: Trace) -> None:
        seconds = time.perf_counter() - trace.began
        self._turn.observe(seconds)
        self._stage.labels(STORAGE).observe(seconds - sum(trace.seconds.values()))
        for stage, spent in trace.seconds.items():
            self._stage.labels(stage).observe(spent)
        if turn.move in _OUTCOMES:
            self._outcomes.labels(_OUTCOMES[turn.move]).inc()
        insight = turn.insight or pb.Insight()
        if emotion := insight.reading.perception.emotion:
            self._emotions.labels(wire.read_label(Emotion, emotion)).inc()
        if insight.wording_source in _SOURCES:
            self._replies.labels(_SOURCES[insight.wording_source]).inc()
        for draft in insight.blocked_drafts:
            for rule in {finding.rule for finding in draft.findings}:
                self._blocks.labels(rule).inc()
        for failed in insight.failed_stages:
            self._fallbacks.labels(wire.read_label(Stage, failed)).inc()
        if insight.wording_source == pb.WORDING_SOURCE_FALLBACK and not insight.failed_stages:
            self._fallbacks.labels(_DRAFTS_BLOCKED).inc()

    def observe_entry(self, entry: Entry) -> None:
        """Counted from the record, since stops and handoffs also come outside turns."""
        if entry.kind is EventKind.STOPPED:
            self._stops.labels(json.loads(entry.content)["signal"]).inc()
        elif entry.kind is EventKind.HANDED_OFF:
            self._handoffs.labels(_URGENT[json.loads(entry.content)["urgent"]]).inc()

    async def watch_handoffs(self, store: Store) -> None:
        for urgent, since in (await store.database.read(_oldest_handoffs)).items():
            waited = (store.clock() - since).total_seconds() if since else 0
            self._handoff_wait.labels(_URGENT[urgent]).set(waited)


def _oldest_handoffs(session: Session) -> dict[bool, datetime | None]:
    untaken = select(Negotiation.queued).where(Negotiation.queued.is_not(None)).filter_by(person="")
    oldest = untaken.order_by(Negotiation.queued).limit(1)
    return {urgent: session.scalar(oldest.filter_by(urgent=urgent)) for urgent in _URGENT}
