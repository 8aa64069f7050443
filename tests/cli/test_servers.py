"""What every server offers, and the documented ways of calling one."""

import re
import shutil
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from prometheus_client import CollectorRegistry, generate_latest

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.emotion.queues import Reading
from eq_negotiator.emotion.servicer import EmotionServicer
from eq_negotiator.gateway.metrics import Metrics as GatewayMetrics
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import types_pb2 as types

ROOT = Path(__file__).parents[2]


def example(page, language, holding, address):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)
    (block,) = (block for block in blocks if holding in block)
    return block.replace("127.0.0.1:50051", address)


@pytest.mark.parametrize("name", ServiceName)
def test_health_and_reflection(served, name):
    service = f"eq_negotiator.v1.{name.title()}Service"
    with grpc.insecure_channel(served[name]) as channel:
        for asked in ("", service):
            answer = health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service=asked)
            )
            assert answer.status == health_pb2.HealthCheckResponse.SERVING
        assert service in ProtoReflectionDescriptorDatabase(channel).get_services()


@pytest.mark.skipif(not shutil.which("grpcurl"), reason="grpcurl is not installed")
def test_the_readmes_grpcurl_session(served):
    script = example("README.md", "sh", "CreateNegotiation", served["negotiation"])
    run = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=True)
    assert '"status": "STATUS_AGREED"' in run.stdout


def assert_a_plan_was_agreed(printed):
    assert "That is agreed: you will pay $900 as 4 monthly payments of $200," in printed
    status, *payments = printed.splitlines()[-6:]
    assert status == "STATUS_AGREED"
    assert [line.split()[1] for line in payments] == ["200.00"] * 4 + ["100.00"]


def test_the_python_example(locked, capsys, monkeypatch):
    monkeypatch.setenv("EQN_API_KEY", locked.keys["integration"])
    exec(example("docs/integrating.md", "python", "create_negotiation", locked.address), {})
    assert_a_plan_was_agreed(capsys.readouterr().out)


@pytest.mark.skipif(not shutil.which("npm"), reason="Node is not installed")
def test_the_node_example(locked, tmp_path, monkeypatch):
    for folder in ("clients/node", "protos"):
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True)
    monkeypatch.setenv("EQN_API_KEY", locked.keys["integration"])
    script = example("docs/integrating.md", "sh", "npm install", locked.address)
    run = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert_a_plan_was_agreed(run.stdout)


def test_every_service_reports_its_metrics(served, eqn):
    assert eqn("chat", "--json", "--server", served["negotiation"], stdin="yes\n").lines
    metrics = build_opener(ProxyHandler({})).open(served["metrics"]).read().decode()
    for name in ServiceName:
        assert re.search(rf'eqn_rpc_duration_seconds_count{{code="OK".*service="{name}"', metrics)
    GatewayMetrics(gateways := CollectorRegistry())
    metrics += generate_latest(gateways).decode()
    for name in re.findall(r"`(eqn_\w+)`", (ROOT / "docs/monitoring.md").read_text()):
        assert f"# TYPE {name} " in metrics


class NoDeadline:
    def time_remaining(self):
        return None


async def recognize_in_context(address):
    async def read(text, dialogue, setting):
        return Reading(text, Perception(signals=Signals(certain=frozenset({Signal.HARDSHIP}))))

    async with aclosing(Link(address, None, 1)) as link:
        servicer = EmotionServicer(read, "v", link)
        request = emotion.RecognizeRequest(text="I am so scared, I'm terrified")
        return await servicer.Recognize(request, NoDeadline())


async def test_the_in_context_method_scores_labels_with_the_chat_model(served):
    response = await recognize_in_context(served["generation"])
    scores = {each.emotion: each.score for each in response.perception.scores}
    assert response.method == emotion.RECOGNITION_METHOD_IN_CONTEXT
    assert (len(scores), sum(scores.values())) == (7, pytest.approx(1))
    assert scores[types.EMOTION_FEAR] > scores[types.EMOTION_JOY]
    assert response.perception.signals == [types.SIGNAL_HARDSHIP]


async def test_the_encoder_answers_when_the_chat_model_cannot(served):
    response = await recognize_in_context(served["strategy"])
    assert response.method == emotion.RECOGNITION_METHOD_ENCODER


def test_the_services_without_a_model_do_not_load_torch():
    modules = [
        "cli.commands.serve",
        "negotiation.servicer",
        "strategy.servicer",
        "generation.servicer",
    ]
    imports = "; ".join(f"import eq_negotiator.{module}" for module in modules)
    check = f"import sys; {imports}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
