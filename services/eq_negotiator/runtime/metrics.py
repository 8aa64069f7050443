"""Prometheus plumbing that every service shares."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    start_http_server,
)

from eq_negotiator.domain.errors import InputError

DEFAULT_METRICS_PORT = 9464

# About 1.5 times apart, from a rule's millisecond to a CPU's minute, so quantiles stay close.
_LATENCY_BUCKETS = [
    *(round(step * 10.0**power, 4) for power in range(-3, 2) for step in (1, 1.5, 2, 3, 5, 7)),
    100,
    300,
]
# Services in one process share a registry, which takes each name once. Its gauges refer to the
# whole service, so a strong key would keep a stopped one in memory.
_QUEUES: WeakKeyDictionary[CollectorRegistry, tuple[Histogram, Gauge, Gauge]] = WeakKeyDictionary()


def latency_histogram(
    registry: CollectorRegistry, name: str, meaning: str, labels: Sequence[str] = ()
) -> Histogram:
    return Histogram(name, meaning, labels, buckets=_LATENCY_BUCKETS, registry=registry)


def counter(
    registry: CollectorRegistry, name: str, meaning: str, label: str, values: Iterable[str]
) -> Counter:
    """Every series starts at zero, since `increase` cannot see one's first appearance."""
    family = Counter(name, meaning, [label], registry=registry)
    for value in values:
        family.labels(value)
    return family


class QueueMeter:
    """The figures of one queue for a model or for the database."""

    def __init__(self, registry: CollectorRegistry, queue: str) -> None:
        if registry not in _QUEUES:
            _QUEUES[registry] = _queue_families(registry)
        wait, depth, batch = _QUEUES[registry]
        self.wait = wait.labels(queue)
        self.depth, self.batch = depth.labels(queue), batch.labels(queue)


def _queue_families(registry: CollectorRegistry) -> tuple[Histogram, Gauge, Gauge]:
    return (
        latency_histogram(
            registry, "eqn_queue_wait_seconds", "From arrival to the work starting.", ["queue"]
        ),
        Gauge("eqn_queue_depth", "Requests that are waiting.", ["queue"], registry=registry),
        Gauge("eqn_batch_size", "Requests being worked on.", ["queue"], registry=registry),
    )


@contextmanager
def exporting(registry: CollectorRegistry, host: str, port: int | None) -> Iterator[int]:
    """Serves /metrics. With no port given: the default one, or a free one if that is taken."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    ProcessCollector(registry=registry)
    try:
        server, _ = start_http_server(
            DEFAULT_METRICS_PORT if port is None else port, host, registry
        )
    except OSError as error:
        if port is not None:
            raise InputError(f"cannot serve metrics on {host}:{port}: {error.strerror}") from error
        server, _ = start_http_server(0, host, registry)
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
