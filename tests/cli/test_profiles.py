"""Which built-in policy a command serves under."""

import json

import pytest

from eq_negotiator.cli import connection
from eq_negotiator.domain.errors import InputError
from tests.cli.conftest import POLICY

CRAD = "Debtor Name,Credit Type,Outstanding Balance (USD),Creditor Target Days,Debtor Target Days"
OWN = "Name,Description,Balance,Target Days,Debtor Days"


def test_the_flag_wins_over_the_variable_and_that_over_the_default(eqn, monkeypatch):
    def shown(*flags):
        return json.loads(eqn("policy", "show", *flags).out)["profile"]

    assert shown() == "us-consumer"
    monkeypatch.setenv("EQN_PROFILE", "uk-conc7")
    assert shown() == "uk-conc7"
    assert shown("--profile", "commercial") == "commercial"
    monkeypatch.setenv("EQN_PROFILE", "retail")
    assert "EQN_PROFILE: " in eqn("policy", "show").err


def test_a_profile_goes_with_neither_a_policy_file_nor_a_server(eqn, idle_address):
    assert "not both" in eqn("policy", "show", POLICY, "--profile", "commercial").err
    run = eqn("simulate", "--server", idle_address, "--profile", "commercial")
    assert "--profile cannot be used with --server" in run.err


@pytest.mark.parametrize(
    ("header", "flags", "variables", "profile"),
    [
        (CRAD, [], {}, "commercial"),
        (CRAD, ["--profile", "us-consumer"], {}, "us-consumer"),
        (CRAD, [], {"EQN_PROFILE": "uk-conc7"}, "uk-conc7"),
        (CRAD, ["--policy", POLICY], {}, None),
        (OWN, [], {}, None),
    ],
)
def test_simulate_takes_crad_for_commercial_unless_told(
    eqn, tmp_path, monkeypatch, header, flags, variables, profile
):
    def decline_to_start(settings, *_):
        raise InputError(f"would serve {settings.profile}")

    monkeypatch.setattr(connection, "private_services", decline_to_start)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    (cases := tmp_path / "cases.csv").write_text(f"{header}\nElm Inc,Trade Finance,900,12,60\n")
    said = eqn("simulate", cases, *flags).err
    assert f"would serve {profile}" in said
    assert ("CRAD's format" in said) == (profile == "commercial")
