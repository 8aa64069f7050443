import shutil
from dataclasses import dataclass
from typing import Any

import pytest
from anyio.from_thread import start_blocking_portal

from tests.cli.results.history import play, two_months
from tests.negotiation.lender import Lender
from tests.negotiation.world import World


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    return play(two_months, tmp_path_factory.mktemp("history"))


@pytest.fixture
def history(played, tmp_path):
    """A copy of the database, beside its policy and its key."""
    return shutil.copytree(played.parent, tmp_path / "history") / played.name


@pytest.fixture
def staff(eqn, history):
    return lambda *words: eqn(*words, "--db", history, "--policy", history.with_name("policy.toml"))


@dataclass
class Live:
    world: World
    lender: Lender
    # Runs a coroutine function on the servers' thread.
    call: Any
    eqn: Any


@pytest.fixture
def live(eqn, tmp_path):
    """A running server with no accounts, and a clock that the test sets."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(World(tmp_path / "eqn.db")) as world,
    ):
        portal.call((lender := Lender(world, tmp_path)).adopt)
        yield Live(world, lender, portal.call, lambda *w: eqn(*w, "--server", world.address))
