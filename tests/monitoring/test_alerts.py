"""The alert rules, by promtool. tests/cli/test_prometheus.py runs them against real metrics."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.prometheus import RULES, panels, rules

CASES = Path(__file__).with_name("alerts.yaml")
ALERTS = {rule["alert"]: rule for rule in rules() if "alert" in rule}


def cases(kind):
    return [case for test in yaml.safe_load(CASES.read_text())["tests"] for case in test[kind]]


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not installed")
@pytest.mark.parametrize(
    ("verb", "file"), [("check", RULES), ("test", CASES)], ids=["check", "test"]
)
def test_promtool_accepts_the_rules(verb, file):
    run = subprocess.run(["promtool", verb, "rules", file], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_every_alert_has_a_case_in_which_it_is_quiet():
    quiet = {case["alertname"] for case in cases("alert_rule_test") if "exp_alerts" not in case}
    assert quiet == set(ALERTS)


@pytest.mark.parametrize("name", ALERTS)
def test_every_alert_fires_with_the_labels_that_its_text_names(name):
    firing = f'ALERTS{{alertname="{name}", alertstate="firing"}}'
    (case,) = (case for case in cases("promql_expr_test") if firing in case["expr"])
    labels = re.findall(r"(\w+)=", case["exp_samples"][0]["labels"])
    text = " ".join(ALERTS[name]["annotations"].values())
    assert set(re.findall(r"\$labels\.(\w+)", text)) <= set(labels)


@pytest.mark.parametrize("name", ALERTS)
def test_every_alert_says_who_should_do_what(name):
    labels, annotations = ALERTS[name]["labels"], ALERTS[name]["annotations"]
    assert labels["severity"] in ("warning", "critical")
    assert labels["team"] in ("operations", "compliance")
    assert annotations.keys() == {"summary", "description"}
    quoted = re.findall(r'"(.+?)"', annotations["description"])
    assert set(quoted) <= {panel["title"] for panel in panels()}
