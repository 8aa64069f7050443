"""A pilot of 200 accounts over 90 days, judged by a checker that knows only the docs."""

import asyncio
import sys
from pathlib import Path

import pytest

from tests.negotiation.world import World, policy_file
from tests.pilot import planted
from tests.pilot.checker import RULES, check
from tests.pilot.occurrences import never_happened
from tests.pilot.policy import AGENCY_WITH_A_CHANGED_POLICY, CREDITOR_WITH_A_HOLDOUT
from tests.pilot.replicas import SecondReplica
from tests.pilot.run import MID_TURN_RESTARTS, Pilot


async def verify_the_record(address):
    eqn = Path(sys.executable).with_name("eqn")
    command = await asyncio.create_subprocess_exec(eqn, "record", "verify", "--server", address)
    return await command.wait() == 0


@pytest.mark.parametrize(
    ("database", "policy"),
    [("sqlite", CREDITOR_WITH_A_HOLDOUT), ("postgres", AGENCY_WITH_A_CHANGED_POLICY)],
    ids=["creditor-sqlite", "third-party-postgres"],
    indirect=["database"],
)
async def test_a_pilot_keeps_every_rule(database, policy, tmp_path, subtests):
    # The key decides the trial's draw.
    world = World(database, policy=policy_file(tmp_path, policy.toml()), hash_key="pilot" * 8)
    async with world, SecondReplica(world) as second:
        pilot = Pilot(policy, [world, second])
        await pilot.run()
        with subtests.test("the record verifies"):
            assert await verify_the_record(second.address)

    with subtests.test("everything was tried"):
        assert not never_happened(pilot)
        assert pilot.mid_turn_restarts == MID_TURN_RESTARTS
        assert all(gateway.races_lost for gateway in pilot.gateways)

    violations = check(pilot.history)
    with subtests.test("the checker finds nothing"):
        assert not violations, "\n".join(violations)

    with subtests.test("the checker finds what is planted"):
        assert not overlooked(pilot.history, set(violations))


def overlooked(history, known):
    plantings = planted.FOR_ANYONE + planted.FOR_A_THIRD_PARTY * history.policy.third_party
    missed = []
    for rule, words, plant in plantings:
        forgery = planted.Forgery(history)
        plant(forgery)
        if not any(words in found for found in set(check(forgery.history, [rule])) - known):
            missed.append((rule, words))
    return missed


def test_every_rule_has_a_violation_to_plant():
    assert {rule for rule, *_ in planted.FOR_ANYONE + planted.FOR_A_THIRD_PARTY} == set(RULES)
