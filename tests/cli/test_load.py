import json
import shutil
import subprocess

import psutil
import pytest

from eq_negotiator.bench.load.process import private_server
from eq_negotiator.domain.errors import InputError
from eq_negotiator.inference.hub import model_folder
from tests.cli.conftest import SMALL_MODEL
from tests.load.crosscheck import crosscheck

BRIEF = ("--warm-up", 0, "--duration", 1)


def test_whole_conversations_are_played_and_reported(quick, eqn, tmp_path):
    page = tmp_path / "report.html"
    flags = ("--rate", 4, "--duration", 5, "--warm-up", 0, "--report", page, "--json")
    (result,) = eqn("load", "--server", quick["negotiation"], *flags).lines
    assert (result["calls"], result["errors"]) == (20, {})
    assert list(result["stages"]) == [
        "rules",
        "emotion",
        "strategy",
        "generation",
        "audit",
        "other",
    ]
    assert result["latency"]["p50"] <= result["latency"]["p95"] <= result["latency"]["p99"]
    assert "Where the time went" in page.read_text()


@pytest.mark.skipif(not all(map(shutil.which, ["k6", "prometheus"])), reason="needs k6, prometheus")
def test_prometheus_and_k6_count_the_same_turns(quick):
    found = crosscheck(quick["negotiation"], quick["metrics"], rate=2, seconds=3)
    assert [figures["count"] for figures in found.values()] == [6, 6, 6]
    # The server's clock runs inside the caller's.
    assert 0 < found["Prometheus"]["mean"] < found["eqn load"]["mean"]


@pytest.mark.parametrize("service", ["emotion", "strategy", "generation", "audit"])
def test_a_single_service(served, eqn, service):
    flags = ("--service", service, "--server", served[service], "--rate", 2, "--json")
    (result,) = eqn("load", *flags, *BRIEF).lines
    assert (result["latency"]["count"], result["errors"]) == (2, {})
    assert ("decode" in result["stages"]) == (service == "generation")


def test_it_starts_and_ends_a_server_of_its_own(eqn):
    children = set(psutil.Process().children())
    run = eqn("load", "--service", "strategy", *BRIEF)
    assert (run.status, set(psutil.Process().children())) == (0, children)
    assert "Errors: none" in run.out


def test_a_server_that_cannot_start_says_why():
    with pytest.raises(InputError, match="missing"), private_server(policy="missing.toml"):
        pass


def test_the_key_is_shown_and_a_wrong_one_ends_the_run(locked, eqn, monkeypatch):
    flags = ("load", "--server", locked.address, "--rate", 1, *BRIEF)
    assert "UNAUTHENTICATED" in eqn(*flags).err
    monkeypatch.setenv("EQN_API_KEY", locked.keys["integration"])
    assert json.loads(eqn(*flags, "--json").out)["latency"]["count"] == 1


def test_a_failed_run_leaves_an_earlier_report_alone(eqn, tmp_path, idle_address):
    (page := tmp_path / "report.html").write_text("earlier")
    assert "cannot reach" in eqn("load", "--server", idle_address, "--report", page).err
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(page, "earlier")]


def test_pulled_models_check_out_and_nothing_else_is_fetched(eqn, tmp_path, monkeypatch):
    store = tmp_path / "models"
    assert eqn("models", "pull", store, "--model", SMALL_MODEL).status == 0
    checked = subprocess.run(["sha256sum", "--check", "SHA256SUMS"], cwd=store, capture_output=True)
    assert (checked.returncode, checked.stdout.count(b"model.safetensors: OK")) == (0, 3)
    monkeypatch.setenv("EQN_MODELS", str(store))
    assert model_folder(SMALL_MODEL) == store / SMALL_MODEL
    with pytest.raises(InputError, match="eqn models pull"):
        model_folder("HuggingFaceTB/SmolLM2-360M-Instruct")
