"""The sandbox, and the channel that the manual shows how to add."""

import re
import sys
from datetime import timedelta
from pathlib import Path

from eq_negotiator.gateway import channels
from tests.gateway.rig import eventually, gateway
from tests.negotiation.lender import MOBILE, dana, stranger
from tests.negotiation.world import one_database

MANUAL = Path(__file__).parents[2] / "docs" / "gateway.md"
WEB = "[web]\nport = 0\n"


async def make_due(lender, *placements):
    await lender.place(*placements)
    lender.world.now += timedelta(hours=4)
    await lender.client.run_outreach()


async def settles(running, *states):
    async def has_settled():
        return await running.states() == list(states)

    await eventually(has_settled)


@one_database
async def test_the_sandbox_delivers_both_kinds_and_logs_no_words(lender, world, tmp_path, capsys):
    await world.restart(tenant="harbor-sandbox")
    await make_due(lender, dana(), stranger(1, mobile=None))
    async with gateway(world, tmp_path, f"{WEB}[sandbox]") as running:
        await settles(running, "delivered", "delivered")
    logged = capsys.readouterr().err
    assert (logged.count("The sandbox took"), "Dana" in logged) == (2, False)


@one_database
async def test_the_sandbox_cannot_use_up_a_real_tenants_message(lender, world, tmp_path, caplog):
    await make_due(lender)
    async with gateway(world, tmp_path, f"{WEB}[sandbox]") as running:
        await eventually(lambda: "only a tenant named" in caplog.text)
        assert await running.states() == ["waiting"]


@one_database
async def test_the_manuals_channel_sends(lender, world, tmp_path, monkeypatch):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    for name in ("modules", "out"):
        (tmp_path / name).mkdir()
    (tmp_path / "modules" / "folder.py").write_text(source)
    monkeypatch.setattr(channels, "__path__", [*channels.__path__, str(tmp_path / "modules")])
    await make_due(lender)
    async with gateway(world, tmp_path, f'{WEB}[folder]\npath = "{tmp_path / "out"}"') as running:
        await settles(running, "sent")
    del sys.modules[f"{channels.__name__}.folder"]
    (written,) = (tmp_path / "out").iterdir()
    assert written.read_text().startswith(f"{MOBILE}\nHello Dana Reyes.")
