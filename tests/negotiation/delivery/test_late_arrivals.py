"""A lost webhook or a dead mailbox can hold a message back until the night."""

from datetime import timedelta

import pytest

from eq_negotiator.domain.labels import Signal
from tests.negotiation.lender import BORN
from tests.negotiation.world import certain


@pytest.fixture(autouse=True)
async def _at_three_in_the_morning(carrier, world):
    await carrier.report(await carrier.first(), "sent")
    world.now += timedelta(hours=17)


@pytest.mark.parametrize("text", [BORN, "who is this?", "please stop texting me"])
async def test_what_was_written_by_day_is_not_answered_at_night(carrier, world, text):
    await carrier.bring(text, age_duration=timedelta(hours=9))
    assert await carrier.take() is None
    world.now += timedelta(hours=5)
    assert await carrier.take()


async def test_what_was_written_minutes_ago_is_answered_at_night(carrier):
    await carrier.bring(BORN, age_duration=timedelta(minutes=10))
    assert await carrier.take()


async def test_someone_at_risk_is_answered_however_late_we_hear(carrier, world):
    world.emotion.readings["I cannot go on"] = certain(Signal.SELF_HARM)
    await carrier.bring("I cannot go on", age_duration=timedelta(hours=9))
    assert await carrier.take()
