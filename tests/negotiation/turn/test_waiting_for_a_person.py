"""A question from someone whose figures have gone to a person does not meet silence."""

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain.labels import Signal
from tests.negotiation.household import meet_dana, says, words
from tests.negotiation.world import certain, one_database

pytestmark = one_database


async def offers_too_little(world):
    await meet_dana(world)
    await says(world, "10 a month is all I have", "propose", "limit", "month", instalment="10")
    assert (await world.current()).status == Status.STATUS_HANDED_OFF


async def asks(world, text="what if that is not enough?"):
    return words(await says(world, text, "cannot_pay"))


async def test_two_questions_are_acknowledged_and_no_more(world):
    await offers_too_little(world)
    first, second, third = [await asks(world, f"{each}, what then?") for each in "ABC"]
    assert "person" in first
    assert "person" in second
    assert first != second
    assert third == ""
    assert (await world.current()).status == Status.STATUS_HANDED_OFF


async def test_the_agent_does_not_speak_over_a_person(world):
    await offers_too_little(world)
    await world.staff.take_over(world.name)
    assert await asks(world) == ""


@pytest.mark.parametrize("signal", [Signal.HUMAN_REQUESTED, Signal.THIRD_PARTY, Signal.SELF_HARM])
async def test_a_protected_handoff_stays_silent(world, signal):
    await meet_dana(world)
    world.emotion.readings["a protected circumstance"] = certain(signal)
    await world.say("a protected circumstance")
    assert await asks(world) == ""


async def test_a_new_figure_is_acknowledged_and_not_bargained_over(world):
    await offers_too_little(world)
    turn = await says(world, "fine, 200 a month", "propose", "month", instalment="200")
    assert "added that for the person" in words(turn)
    assert (await world.current()).status == Status.STATUS_HANDED_OFF
