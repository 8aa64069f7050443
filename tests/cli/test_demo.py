"""What `eqn demo` and `eqn chat` print, with scripted models. test_wheel.py has the real ones."""

import asyncio
import io
import re

import pytest

from eq_negotiator.cli.commands.demo import MESSAGES
from eq_negotiator.cli.main import main
from eq_negotiator.domain.labels import Signal
from tests.negotiation.world import World, certain


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path / "eqn.db") as running:
        yield running


@pytest.fixture
def printed(world, capsys, monkeypatch):
    async def run(command, stdin=""):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        assert await asyncio.to_thread(main, [command, "--server", world.address]) == 0
        return capsys.readouterr().out

    return run


async def test_the_demo_ends_with_their_revised_figure_on_their_payday(world, printed):
    hardship, question, _, revision, payday, _ = MESSAGES
    world.emotion.readings[hardship] = certain(Signal.HARDSHIP)
    world.hears(question, "interest")
    world.hears(revision, "propose", instalment="30")
    world.hears(payday, "propose", payday="Fridays")
    shown = " ".join((await printed("demo")).split())
    assert shown.count("Debtor") == len(MESSAGES)
    for words in ("Nothing is needed today", "asks about interest", "offer, $30.00 a week"):
        assert words in shown
    assert "All set: $1,240 as 41 payments of $30 on Fridays" in shown
    assert shown.endswith("Status: agreed")


async def test_chat_allows_a_years_plan_and_prints_each_option_on_a_line(printed):
    shown = await printed("chat", "PLAN\n")
    options = re.findall(r"(?m)^ {9}(\d)\) \$[\d,]+ a month \((\d+) payments\) *$", shown)
    assert [number for number, _ in options] == ["1", "2", "3"]
    assert int(options[-1][1]) > 9
    assert re.search(r"(?m)^ {9}Which", shown)
