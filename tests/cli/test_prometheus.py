"""The shipped dashboards and alerts, on a real Prometheus that watches the services under load."""

import io
import math
import os
import re
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

import grpc
import pytest

from eq_negotiator.cli.main import main
from eq_negotiator.client import Client, NegotiatorError
from eq_negotiator.domain.labels import Emotion, Signal, Violation
from eq_negotiator.gateway.metrics import ARRIVALS
from eq_negotiator.runtime.settings import ServiceName
from tests.cli.conftest import EQN
from tests.prometheus import NAMESPACE, Prometheus, panels, rules

pytestmark = pytest.mark.skipif(
    not shutil.which("prometheus"), reason="Prometheus is not installed"
)

ROOT = Path(__file__).parents[2]
# Every window covers the whole run.
VARIABLES = {"namespace": NAMESPACE, "__rate_interval": "10m", "__interval": "10m", "__range": "1h"}


def declared(pattern, files):
    return {name for path in ROOT.glob(files) for name in re.findall(pattern, path.read_text())}


LABEL_VALUES = {
    "job": {"eq-negotiator"},
    "component": {*ServiceName, "gateway"},
    "channel": {"sms", "email"},
    "service": set(ServiceName),
    "method": declared(r"rpc (\w+)\(", "protos/**/*.proto"),
    "code": {code.name for code in grpc.StatusCode},
    "stage": {"rules", "emotion", "strategy", "generation", "audit", "storage"},
    "queue": {"emotion", "audit", "generation", "database", "tokenizer"},
    "kind": {"prompt", "cached", "generated", "allocated", "reserved", "total", *ARRIVALS},
    "outcome": {"agreed", "no_deal", "stopped", "handed_off"}
    | {name.lower() for name in declared(r"DELIVERY_OUTCOME_(\w+) = [1-9]", "protos/**/*.proto")},
    "source": {"model", "template", "fallback"},
    "cause": {"emotion", "strategy", "generation", "audit", "drafts_blocked"},
    "urgent": {"true", "false"},
    "emotion": set(Emotion),
    "signal": set(Signal),
    "rule": declared(r'"([a-z_]+\.[a-z_]+)"', "services/**/*.py")
    | {f"model.{violation}" for violation in Violation},
}


@pytest.fixture(scope="module")
def gateway(served, tmp_path_factory):
    """The metrics URL of a gateway that sends nothing outside."""
    file = tmp_path_factory.mktemp("gateway") / "gateway.toml"
    file.write_text("[sandbox]\n[web]\nport = 0\n")
    command = [*EQN, "serve", "gateway", "--server", served["negotiation"], "--metrics-port", "0"]
    env = os.environ | {"EQN_GATEWAY": str(file)}
    with subprocess.Popen(command, env=env, text=True, stderr=subprocess.PIPE) as process:
        try:
            yield next(line.split()[-1] for line in process.stderr if line.startswith("metrics on"))
        finally:
            process.kill()


@pytest.fixture(scope="module")
def prometheus(served, gateway):
    def eqn(*arguments, stdin=""):
        with patch("sys.stdin", io.StringIO(stdin)):
            assert main([*arguments, "--server", served["negotiation"]]) == 0

    with Prometheus(negotiation=served["metrics"], gateway=gateway) as prometheus:
        eqn("load", "--conversations", "2", "--duration", "4", "--warm-up", "0")
        # However little a slow machine got through, a model this small fails one of these drafts.
        eqn("chat", stdin="You people are thieves.\nI need 200 days.\n")
        eqn("chat", stdin="Stop contacting me.\n")
        eqn("chat", stdin="I am going to kill myself.\n")
        with Client(served["negotiation"]) as client, pytest.raises(NegotiatorError):
            client.get_negotiation("negotiations/missing")
        prometheus.catch_up()
        prometheus.wait_for("rule:eqn_audit_blocks:increase1h")
        yield prometheus


def shown(prometheus, title):
    """Each series that Grafana would draw in a panel, by its legend."""
    (panel,) = (panel for panel in panels() if panel["title"] == title)
    drawn = {}
    for target in panel["targets"]:
        query = re.sub(r"\$(\w+)", lambda name: VARIABLES[name[1]], target["expr"])
        series = prometheus.query(query)
        assert series, f"no data for {query}"
        legend = target["legendFormat"].replace("{{", "{").replace("}}", "}")
        named = {legend.format_map(labels): value for labels, value in series}
        assert len(named) == len(series), f"{legend} does not tell the series apart"
        drawn |= named
    return drawn


@pytest.mark.parametrize("title", [panel["title"] for panel in panels()])
def test_every_panel_has_data(prometheus, title):
    drawn = shown(prometheus, title)
    assert all(map(math.isfinite, drawn.values())), drawn


@pytest.mark.parametrize(
    ("title", "legend"),
    [
        ("Turns a second", "turns"),
        ("Tokens a second", "generated"),
        ("Refusals and errors", "negotiation NOT_FOUND"),
        ("Outcomes", "stopped"),
        ("Stops", "cease_contact"),
        ("Handoffs", "urgent: true"),
    ],
)
def test_what_happened_is_shown(prometheus, title, legend):
    assert shown(prometheus, title)[legend] > 0


def test_an_urgent_handoff_is_shown_waiting(prometheus):
    prometheus.wait_for('eqn_handoff_wait_seconds{urgent="true"} > 0')
    assert shown(prometheus, "Oldest waiting handoff")["urgent: true"] > 0


@pytest.mark.parametrize("title", ["Where a turn's time goes", "Stage latency, p95"])
def test_every_stage_is_shown(prometheus, title):
    assert shown(prometheus, title).keys() == LABEL_VALUES["stage"]


def test_every_rule_evaluates(prometheus):
    loaded = [rule for group in prometheus.get("rules")["groups"] for rule in group["rules"]]
    assert [rule["health"] for rule in loaded] == ["ok" for _ in rules()]


@pytest.mark.parametrize(
    "rule", list(rules()), ids=lambda rule: rule.get("alert") or rule["record"]
)
def test_rules_name_only_metrics_and_labels_that_exist(prometheus, rule):
    exported = set()
    for metric, matchers in re.findall(r"([\w:]+){(.*?)}", rule["expr"]):
        labels = {name for labels, _ in prometheus.query(metric) for name in labels}
        assert labels, f"there is no {metric}"
        for label, values in re.findall(r'(\w+)[=!~]+"(.*?)"', matchers):
            assert label in labels
            assert set(values.split("|")) <= LABEL_VALUES[label]
        exported |= labels
    groupings = re.findall(r"\b(?:by|on) \((.*?)\)", rule["expr"])
    assert exported >= set(re.findall(r"\w+", " ".join(groupings))) | {"job"}


def test_labels_take_values_from_closed_sets(prometheus):
    for labels, _ in prometheus.query('{__name__=~"eqn_.+"}'):
        for name in labels.keys() - {"__name__", "le", "instance", "namespace", "pod"}:
            assert labels[name] in LABEL_VALUES[name], labels
