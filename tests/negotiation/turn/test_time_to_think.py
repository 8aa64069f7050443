"""A debtor who asks for time gets it."""

from datetime import UTC, datetime

import pytest

from eq_negotiator.client import Channel
from eq_negotiator.domain.labels import Move
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from tests.negotiation.household import (
    agreed,
    meet_dana,
    move_of,
    reason_for_a_person,
    says,
    wait,
    words,
)
from tests.negotiation.world import one_database

pytestmark = one_database


async def asks_for_friday(world):
    return await says(world, "Let me ask my wife, text me Friday", "think", until="friday")


async def quiet_until(world):
    return (await world.current()).follow_up_time.ToDatetime(UTC).date().isoformat()


@pytest.mark.parametrize(
    ("channel", "address", "hour"),
    [
        (Channel.CHANNEL_CHAT, "", 0),
        (Channel.CHANNEL_SMS, "+12125550100", 8),
        (Channel.CHANNEL_EMAIL, "dana@example.com", 8),
    ],
)
async def test_a_follow_up_is_held_until_the_named_day(world, channel, address, hour):
    await meet_dana(world, channel=channel, address=address)
    assert "before Fri, Mar 6" in words(await asks_for_friday(world))
    wait(world, 1)
    held = await world.client.follow_up(world.name)
    friday = datetime(2026, 3, 6, hour, tzinfo=UTC)
    assert held.reply.earliest_send_time.ToDatetime(UTC) == friday
    assert (await world.client.claim_reply(held.name)).delivery == pb.DELIVERY_HELD

    world.now = friday
    claimed = await world.client.claim_reply(held.name)
    assert claimed.delivery == pb.DELIVERY_RELEASED
    assert "$" not in claimed.text
    assert move_of(await world.say("yes")) is Move.READ_BACK
    await world.say("yes")
    assert await agreed(world) == [(1240, "2026-03-16")]


async def test_the_opening_on_another_channel_waits_too(world):
    await meet_dana(world)
    await asks_for_friday(world)
    opening = await meet_dana(world, channel=Channel.CHANNEL_EMAIL, address="dana@example.com")
    assert opening.reply.earliest_send_time.ToDatetime(UTC) == datetime(2026, 3, 6, 8, tzinfo=UTC)


async def test_the_debtor_may_come_back_sooner_and_the_follow_up_is_dropped(world):
    await meet_dana(world)
    await asks_for_friday(world)
    held = await world.client.follow_up(world.name)
    assert (await world.say("$200 a month")).reply.delivery == pb.DELIVERY_RELEASED
    wait(world, 5)
    assert (await world.client.claim_reply(held.name)).delivery == pb.DELIVERY_CANCELLED


@pytest.mark.parametrize(
    ("label", "roles", "until"),
    [
        ("think", {}, "2026-03-04"),
        ("think", {"until": "august 1"}, "2026-04-01"),
        ("pause", {}, "2026-04-01"),
        ("pause", {"until": "march 20"}, "2026-03-20"),
        ("pause", {"until": "august 1"}, "2026-04-01"),
    ],
)
async def test_how_long_we_keep_quiet(world, label, roles, until):
    await meet_dana(world)
    await says(world, "I need some time", label, **roles)
    assert await quiet_until(world) == until


async def test_thinking_does_not_shorten_a_pause_and_a_second_pause_is_for_a_person(world):
    await meet_dana(world)
    assert "paused things until Wed, Apr 1" in words(await says(world, "Pause it", "pause"))
    await asks_for_friday(world)
    assert await quiet_until(world) == "2026-04-01"
    await world.say("Pause it")
    assert await reason_for_a_person(world) == "The debtor asked for a pause."


async def test_time_that_was_asked_for_long_ago_is_not_brought_up(world):
    await meet_dana(world)
    await asks_for_friday(world)
    wait(world, 7)
    await world.say("no")
    await world.say("no")
    assert move_of(await world.client.follow_up(world.name)) is Move.INVITE


async def test_a_yes_after_time_to_think_is_told_why_it_is_asked_for_again(world):
    await meet_dana(world)
    await says(world, "200 on the 15th", "propose", "month", instalment="200", payday="the 15th")
    await asks_for_friday(world)
    back = await says(world, "she says 200 is fine, so yes", "accept", instalment="200")
    assert move_of(back) is Move.READ_BACK
    assert "once more, so that you can check it" in words(back)
