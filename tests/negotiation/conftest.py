import pytest

from tests.negotiation.lender import Lender
from tests.negotiation.world import World
from tests.postgres import Postgres, programs


@pytest.fixture(scope="session")
def postgres():
    if programs() is None:
        pytest.skip("needs PostgreSQL's initdb and pg_ctl")
    with Postgres(in_memory=True) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return str(tmp_path / "eqn.db")


@pytest.fixture
async def world(database, request):
    async with World(database) as running:
        if getattr(request, "param", None) == "haggles":
            await running.haggle()
        yield running


@pytest.fixture
async def lender(world, tmp_path):
    """A creditor that collects in its own name."""
    harbor = Lender(world, tmp_path)
    await harbor.adopt()
    return harbor
