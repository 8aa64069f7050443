"""Prometheus plumbing that every service shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server

from eq_negotiator.domain.errors import InputError

DEFAULT_METRICS_PORT = 9464

# About 1.5 times apart, from a rule's millisecond to a CPU's minute, so quantiles stay close.
_LATENCY_BUCKETS = [
    *(round(step * 10.0**power, 4) for power in range(-3, 2) for step in (1, 1.5, 2, 3, 5, 7)),
    100,
    300,
]


def latency_histogram(
    registry: CollectorRegistry, name: str, meaning: str, labels: Sequence[str] = ()
) -> Histogram:
    return Histogram(name, meaning, labels, buckets=_LATENCY_BUCKETS, registry=registry)


@contextmanager
def exporting(registry: CollectorRegistry, host: str, port: int | None) -> Iterator[int]:
    """Serves /metrics. With no port given: the default one, or a free one if that is taken."""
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
