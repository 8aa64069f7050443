"""Everyday conversations and kinds of channel fault, played against the real encoders.

The scripts are model-written and model-labelled. docs/conversations.md has their format.
"""

from pathlib import Path

import pytest

from eq_negotiator.bench.conversations.cases import read_cases
from eq_negotiator.bench.conversations.judge import judge
from eq_negotiator.bench.conversations.report import transcript
from eq_negotiator.bench.conversations.scripts import play_script
from eq_negotiator.bench.conversations.talk import Talk
from eq_negotiator.client import Client

SCRIPTS = read_cases(Path(__file__).parent / "scripts.jsonl")


@pytest.fixture(scope="module")
def client(quick):
    with Client(quick["negotiation"]) as connected:
        yield connected


@pytest.mark.parametrize(
    "number", range(len(SCRIPTS)), ids=[f"{each.kind}-{at}" for at, each in enumerate(SCRIPTS)]
)
def test_a_script_is_understood(client, number):
    script = SCRIPTS[number]
    talk = Talk.open(client, script)
    play_script(client, script, talk)
    verdict = judge(script, Talk.stored(client, talk.name))
    assert verdict.is_right, transcript(number, verdict)
