"""What the chart accepts, and how it refuses the rest."""

import json

import pytest

from eq_negotiator.runtime.settings import Settings
from tests.deployment.chart import CHART, VARIANTS, needs, output, template, values

pytestmark = needs("helm")


def database_at(peer):
    return values(network={"database": {"to": [peer]}})


def test_helm_lint_finds_nothing(variant):
    report = output("helm", "lint", "--strict", CHART, *VARIANTS[variant])
    # Lint reports a template's own refusal as mere information.
    assert "fail" not in report.replace("0 chart(s) failed", "")


def test_every_missing_value_is_named_at_once():
    refusal = template("--values", CHART / "values-gpu.yaml").stderr
    for name in ("images.cpu", "images.cuda", "network.callers", "network.database.to"):
        assert name in refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (values(imgaes={}), "imgaes"),
        (values(services={"audit": {"replica": 2}}), "'replica'"),
        (values(services={"audit": None}), "'audit'"),
        (values(services={"audit": {"replicas": {"min": 9}}}), "max is below min"),
        (values(services={"audit": {"resources": {"limits": {"memory": "2GB"}}}}), "2GB"),
        (values(generation={"engine": "vllm"}), "'template', 'local', 'openai'"),
        (values(generation={"engine": "openai"}), "network.modelServer.to"),
        (values(generation={"gpu": {"enabled": True}}), "generation.engine=local"),
        (values(emotionMethod="in-context"), "generation.engine=local"),
        (values(traces={"endpoint": "http://collector:4317"}), "network.traces.to"),
        (values(monitoring={"serviceMonitor": True}), "network.prometheus"),
        (values(policy={"harbor": "format = 1"}), "policy.default"),
        (values(settings={"EQN_ALLOW_INSECURE": "true"}), "EQN_ALLOW_INSECURE"),
        (values(strategyAdapter="../credit"), "strategyAdapter"),
        (
            values(policy={"default": "format = 1"}, settings={"EQN_PROFILE": "commercial"}),
            "own profile",
        ),
        (values(strategyAdapter="a", settings={"EQN_STRATEGY": "paper"}), "leave out settings"),
        (values(pods={"user": 0}), "/pods/user"),
        (
            values(certManager={"tlsIssuer": {"name": "ca"}, "meshIssuer": {"name": "ca"}}),
            "sign nothing else",
        ),
        (database_at({"ipBlock": {"cidr": "0.0.0.0/0"}}), "too wide"),
        (database_at({"ipBlock": {"cidr": "128.0.0.0/1"}}), "too wide"),
        (database_at({"ipBlock": {"cidr": "::/0"}}), "too wide"),
        (database_at({"namespaceSelector": {}}), "matchLabels"),
        (database_at({}), "/network/database/to/0"),
        # To Kubernetes, no destination means every destination.
        (values(network={"dns": {"to": []}}), "network.dns.to"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(arguments, cause):
    done = template(*VARIANTS["template"], *arguments)
    assert done.returncode != 0
    assert cause in done.stderr


def test_a_release_name_that_no_service_could_have_is_refused():
    assert "release's name" in template(*VARIANTS["template"], release="1.eqn").stderr


def test_the_tunable_settings_exist():
    schema = json.loads((CHART / "values.schema.json").read_text())
    tunable = schema["properties"]["settings"]["properties"]
    assert set(tunable) <= {f"EQN_{name.upper()}" for name in Settings.model_fields}
