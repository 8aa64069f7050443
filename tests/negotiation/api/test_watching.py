"""Metrics, logs and traces: that they tell what happened, and hold nothing of a debtor."""

import asyncio
import json
import logging
from contextlib import asynccontextmanager

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as otlp
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2_grpc as otlp_rpc

from eq_negotiator.client import Signal
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.domain.perception import Perception
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.logs import configure_logging
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tracing import exporting_traces
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1.negotiation_service_pb2_grpc import NegotiationServiceStub
from tests.negotiation.world import one_database

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


def counts(world, name):
    return {
        next(iter(sample.labels.values())): sample.value
        for family in world.registry.collect()
        for sample in family.samples
        if sample.name == name and sample.value
    }


@one_database
async def test_the_counters_follow_a_negotiation(world):
    await world.open()
    world.emotion.readings["I need 90 days"] = Perception(Emotion.ANGER, (Emotion.ANGER,))
    world.generation.drafts = ["We will have you arrested.", "You have 5 days."]
    await world.say("I need 90 days")
    world.generation.drafts = ["Thank you for writing back."]
    await world.say("I need 80 days")
    await world.stop("generation")
    await world.say("I need 70 days")
    await world.say("yes")
    await world.client.record_stop(Signal.SIGNAL_SELF_HARM, debtor_id="debtor-1")

    assert counts(world, "eqn_replies_total") == {"template": 2, "fallback": 2, "model": 1}
    assert counts(world, "eqn_fallbacks_total") == {"drafts_blocked": 1, "generation": 1}
    assert counts(world, "eqn_emotions_total") == {"anger": 1, "neutral": 3}
    assert counts(world, "eqn_outcomes_total") == {"agreed": 1}
    assert counts(world, "eqn_stops_total") == {"self_harm": 1}
    assert counts(world, "eqn_handoffs_total") == {"true": 1}
    blocked = (await world.turns())[1].insight.blocked_drafts
    rules = {finding.rule for draft in blocked for finding in draft.findings}
    assert counts(world, "eqn_audit_blocks_total").keys() == rules

    stages = counts(world, "eqn_stage_duration_seconds_sum")
    assert stages.keys() == {"rules", "emotion", "strategy", "generation", "audit", "storage"}
    assert sum(stages.values()) <= world.registry.get_sample_value("eqn_turn_duration_seconds_sum")


@pytest.fixture
def json_log(capsys):
    root, ours = logging.getLogger(), logging.getLogger("eq_negotiator")
    handlers = root.handlers[:]

    def start():
        configure_logging(Settings(log_format="json", log_level="debug"))
        return lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]

    yield start
    root.handlers[:] = handlers
    ours.setLevel(logging.NOTSET)
    logging.captureWarnings(False)


async def send(world, text, **metadata):
    """Returns the request id in the answer's trailer."""
    request = pb.SendMessageRequest(name=world.name, text=text, idempotency_key=text)
    headers = [(name.replace("_", "-"), value) for name, value in metadata.items()]
    async with open_channel(world.address) as channel:
        call = NegotiationServiceStub(channel).SendMessage(request, metadata=headers)
        return (await call.trailing_metadata())["x-request-id"]


@one_database
async def test_one_request_id_runs_through_all_five_logs(world, json_log):
    await world.open()
    lines = json_log()
    assert await send(world, "marzipan in 60 days", x_request_id="crm-7") == "crm-7"
    written = lines()
    assert {line["service"] for line in written} == set(ServiceName)
    assert {(line["request_id"], line["code"]) for line in written} == {("crm-7", "OK")}
    assert "marzipan" not in str(written)


@one_database
async def test_an_untidy_request_id_is_replaced_and_an_error_carries_it_too(world, json_log):
    world.name, lines = "negotiations/none", json_log()
    given = await send(world, "hello", x_request_id='a" level=error')
    assert given.isalnum()
    # A refusal can reach its caller before it is logged.
    async with asyncio.timeout(60):
        while not (written := lines()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert [(line["request_id"], line["code"]) for line in written] == [(given, "NOT_FOUND")]


def test_a_librarys_exception_is_logged_without_its_message(json_log):
    lines, secret = json_log(), "marzipan"
    logging.getLogger("sqlalchemy").debug(secret)
    logging.getLogger("asyncio").error("task failed", exc_info=KeyError(secret))
    (line,) = lines()
    assert line["error"].startswith("KeyError")
    assert secret not in str(line)


class Collector(otlp_rpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []

    async def Export(self, request, context):
        for resource in request.resource_spans:
            self.spans += [span for scope in resource.scope_spans for span in scope.spans]
        return otlp.ExportTraceServiceResponse()


@asynccontextmanager
async def collecting():
    server, collector = grpc.aio.server(), Collector()
    otlp_rpc.add_TraceServiceServicer_to_server(collector, server)
    endpoint = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    exporting = exporting_traces(Settings(otlp_endpoint=endpoint), "eq-negotiator")
    exporting.__enter__()
    try:
        yield collector.spans
    finally:
        await asyncio.to_thread(exporting.__exit__, None, None, None)
        await server.stop(None)


@one_database
async def test_a_callers_trace_goes_on_through_all_five_services(world):
    await world.open()

    def crash(decision):
        raise ValueError("marzipan")

    async with collecting() as spans:
        await send(world, "marzipan in 60 days", traceparent=f"00-{TRACE}-00f067aa0ba902b7-01")
        world.strategy.tamper = crash
        await send(world, "marzipan in 50 days")
    theirs = {span.span_id: span for span in spans if span.trace_id.hex() == TRACE}
    parents = {
        span.name.rpartition("/")[2]: theirs[span.parent_span_id].name.rpartition("/")[2]
        for span in theirs.values()
        if span.parent_span_id in theirs
    }
    assert parents == {
        **dict.fromkeys(["storage", "rules", "emotion", "strategy"], "SendMessage"),
        **dict.fromkeys(["generation", "audit"], "SendMessage"),
        **{"Recognize": "emotion", "Decide": "strategy", "Generate": "generation"},
        "Review": "audit",
    }
    assert "INTERNAL" in {span.status.message for span in spans}
    assert "marzipan" not in str(spans)
