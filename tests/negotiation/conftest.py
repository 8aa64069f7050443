import pytest

from tests.negotiation.world import World


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path / "eqn.db") as running:
        yield running
