"""The gateway's figures. Every label comes from a closed set in the code."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import DeliveryOutcome

ARRIVALS = "stored", "duplicate", "automatic", "unreadable", "forged", "unsubscribe"


def _label(enum_name: str, prefix: str) -> str:
    return enum_name.removeprefix(prefix).lower()


class Meter:
    """For one channel."""

    def __init__(self, metrics: "Metrics", medium: Medium) -> None:
        self._metrics, self.name = metrics, _label(Medium.Name(medium), "CHANNEL_")
        self._caught_up = time.monotonic()
        metrics.lag.labels(self.name).set_function(lambda: time.monotonic() - self._caught_up)
        # Every series starts at zero, since `increase` cannot see one's first appearance.
        for outcome in DeliveryOutcome.keys()[1:]:
            metrics.outcomes.labels(self.name, _label(outcome, "DELIVERY_OUTCOME_"))
        for kind in ARRIVALS:
            metrics.arrivals.labels(self.name, kind)

    def count_outcome(self, outcome: DeliveryOutcome) -> None:
        label = _label(DeliveryOutcome.Name(outcome), "DELIVERY_OUTCOME_")
        self._metrics.outcomes.labels(self.name, label).inc()

    def count_arrival(self, kind: str) -> None:
        self._metrics.arrivals.labels(self.name, kind).inc()

    def note_caught_up(self) -> None:
        self._caught_up = time.monotonic()


class Metrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.outcomes = Counter(
            "eqn_gateway_outcomes", "Reports on sending.", ["channel", "outcome"], registry=registry
        )
        self.arrivals = Counter(
            "eqn_gateway_arrivals", "What came in.", ["channel", "kind"], registry=registry
        )
        self.lag = Gauge(
            "eqn_gateway_inbound_lag_seconds",
            "Since all that the provider held was last known to be stored.",
            ["channel"],
            registry=registry,
        )
        self.failed_alerts = Counter(
            "eqn_gateway_failed_alerts", "Alerts that did not reach the staff.", registry=registry
        )
