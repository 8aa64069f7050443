"""Follows a request across the services: by its id, and by OpenTelemetry spans if they are on.

A span holds names, codes and times. It never holds a message, an id of a debtor or an exception.
"""

import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import Span, SpanKind
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.channels import NO_PROXY
from eq_negotiator.runtime.logs import request_id
from eq_negotiator.runtime.settings import Settings

REQUEST_ID = "x-request-id"

_TIDY_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_tracer: trace.Tracer = trace.NoOpTracer()
# Not the global propagator, which would pass on a caller's baggage too.
_propagator = TraceContextTextMapPropagator()


def span(
    name: str, kind: SpanKind = SpanKind.INTERNAL, parent: Context | None = None
) -> AbstractContextManager[Span]:
    return _tracer.start_as_current_span(
        name, parent, kind, record_exception=False, set_status_on_exception=False
    )


@contextmanager
def incoming(method: str, metadata: Iterable[tuple[str, str | bytes]]) -> Iterator[Span]:
    """Takes up the caller's request id and trace, or starts new ones."""
    headers = {name: str(value) for name, value in metadata if name in (REQUEST_ID, "traceparent")}
    given = headers.get(REQUEST_ID, "")
    token = request_id.set(given if _TIDY_ID.fullmatch(given) else uuid.uuid4().hex)
    try:
        with span(method, SpanKind.SERVER, _propagator.extract(headers)) as current:
            current.set_attribute("request_id", request_id.get())
            yield current
    finally:
        request_id.reset(token)


def outgoing() -> tuple[tuple[str, str], ...]:
    """The metadata for a call to another service."""
    headers = {REQUEST_ID: request_id.get()}
    _propagator.inject(headers)
    return tuple(headers.items())


@contextmanager
def exporting_traces(settings: Settings, service: str) -> Iterator[None]:
    global _tracer
    if not settings.otlp_endpoint:
        yield
        return
    try:
        from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
        from opentelemetry.sdk.trace.sampling import ParentBasedTraceIdRatio
    except ImportError:
        raise InputError("EQN_OTLP_ENDPOINT needs the package's `tracing` extra") from None
    provider = TracerProvider(
        ParentBasedTraceIdRatio(settings.trace_share), Resource.create({"service.name": service})
    )
    exporter = OTLPSpanExporter(settings.otlp_endpoint, timeout=3, channel_options=(NO_PROXY,))
    provider.add_span_processor(BatchSpanProcessor(exporter))
    # Not the global provider, to which any library could add spans of its own.
    _tracer = provider.get_tracer("eq_negotiator")
    try:
        yield
    finally:
        _tracer = trace.NoOpTracer()
        provider.shutdown()
