import asyncio
import socket
from contextlib import asynccontextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client import CollectorRegistry

from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.server import Service, check_port_is_free, rpc_histogram, serving
from eq_negotiator.runtime.settings import Settings, load_settings, mistyped_variables
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc


class Servicer(rpc.GenerationServiceServicer):
    def __init__(self):
        self.reached, self.release, self.closed = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def GetModel(self, request, context):
        self.reached.set()
        await self.release.wait()
        return pb.GetModelResponse(model=pb.Model(name="done"))

    async def ScoreChoices(self, request, context):
        raise KeyError(request.choices[0])

    async def Generate(self, request, context):
        try:
            yield pb.GenerateResponse(text="first")
            await self.release.wait()
        finally:
            self.closed.set()


@asynccontextmanager
async def running(servicer, registry=None, **settings):
    service = Service(pb.DESCRIPTOR, rpc.add_GenerationServiceServicer_to_server, servicer)
    latency = rpc_histogram(registry or CollectorRegistry())
    async with serving("generation", service, "127.0.0.1", 0, Settings(**settings), latency) as at:
        yield at


async def test_an_exception_reaches_neither_the_caller_nor_the_log(caplog):
    registry, secret = CollectorRegistry(), "marzipan"
    async with running(Servicer(), registry) as address, open_channel(address) as channel:
        with pytest.raises(grpc.aio.AioRpcError) as raised:
            await rpc.GenerationServiceStub(channel).ScoreChoices(
                pb.ScoreChoicesRequest(choices=[secret])
            )
    assert raised.value.code() is grpc.StatusCode.INTERNAL
    assert "KeyError" in caplog.text
    assert secret not in str(raised.value) + caplog.text
    labels = {"service": "generation", "method": "ScoreChoices", "code": "INTERNAL"}
    assert registry.get_sample_value("eqn_rpc_duration_seconds_count", labels) == 1


async def test_a_call_with_no_deadline_gets_the_servers():
    async with running(Servicer(), rpc_timeout=0.05) as address, open_channel(address) as channel:
        with pytest.raises(grpc.aio.AioRpcError) as raised:
            await rpc.GenerationServiceStub(channel).GetModel(pb.GetModelRequest())
    assert raised.value.code() is grpc.StatusCode.DEADLINE_EXCEEDED


async def test_hanging_up_closes_a_stream():
    servicer = Servicer()
    async with running(servicer) as address, open_channel(address) as channel:
        call = rpc.GenerationServiceStub(channel).Generate(pb.GenerateRequest())
        assert (await call.read()).text == "first"
        call.cancel()
        await asyncio.wait_for(servicer.closed.wait(), 30)


async def test_a_stopping_server_says_so_and_finishes_its_calls():
    servicer = Servicer()
    server = running(servicer)
    async with open_channel(await server.__aenter__()) as channel:
        request = health_pb2.HealthCheckRequest(service="eq_negotiator.v1.GenerationService")
        watch = health_pb2_grpc.HealthStub(channel).Watch(request)
        assert (await watch.read()).status == health_pb2.HealthCheckResponse.SERVING
        call = rpc.GenerationServiceStub(channel).GetModel(pb.GetModelRequest())
        await servicer.reached.wait()
        stopping = asyncio.create_task(server.__aexit__(None, None, None))
        assert (await watch.read()).status == health_pb2.HealthCheckResponse.NOT_SERVING
        watch.cancel()
        servicer.release.set()
        assert (await call).model.name == "done"
        await stopping


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"127.0.0.1:{port}: Address already in use"):
            check_port_is_free("127.0.0.1", port)


def test_flags_beat_the_environment_and_a_bad_one_is_named(monkeypatch):
    monkeypatch.setenv("EQN_ENGINE", "template")
    assert load_settings(engine=None).engine == "template"
    assert load_settings(engine="local").engine == "local"
    with pytest.raises(InputError, match="--metrics-port"):
        load_settings(metrics_port=70_000)
    monkeypatch.setenv("EQN_DEVICE", "tpu")
    with pytest.raises(InputError, match="EQN_DEVICE"):
        load_settings()


def test_a_mistyped_variable_is_named_once_and_the_command_still_runs(eqn, monkeypatch):
    monkeypatch.setenv("EQN_ENGIN", "a secret")
    run = eqn("policy", "show")
    assert (run.status, run.err) == (
        0,
        "eqn policy show: ignoring EQN_ENGIN, which is not a setting; the nearest is EQN_ENGINE\n",
    )


def test_settings_and_the_service_links_of_kubernetes_are_not_mistyped():
    links = ["SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_GRPC", "PORT", "PORT_50055_TCP_ADDR"]
    environment = [f"{service}_{link}" for service in ("EQN", "EQN_AUDIT") for link in links]
    environment += ["PATH", "EQN_MODELS", "eqn_engine", "EQN_METRIC_PORT", "EQN_AUDIT_ADRESS"]
    assert mistyped_variables(environment) == {
        "EQN_AUDIT_ADRESS": "EQN_AUDIT_ADDRESS",
        "EQN_METRIC_PORT": "EQN_METRICS_PORT",
    }
