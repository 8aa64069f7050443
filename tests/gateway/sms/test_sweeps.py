"""Lost webhooks."""

from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import grpc
import pytest

from eq_negotiator.client import NegotiatorError
from eq_negotiator.gateway.channels.twilio import sweeps
from eq_negotiator.gateway.channels.twilio.api import Api
from eq_negotiator.gateway.channels.twilio.options import Options
from tests.gateway.rig import eventually
from tests.gateway.sms.direct import Collector
from tests.gateway.sms_provider import ACCOUNT, NUMBER, SERVICE, TOKEN, SmsProvider, Text
from tests.negotiation.lender import BORN, MOBILE
from tests.negotiation.world import one_database

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
async def sweep(provider, monkeypatch):
    """Each call returns what one more round passes on."""
    monkeypatch.setenv("SMS_TOKEN", TOKEN)
    provider.clock = lambda: NOON
    options = Options(
        url=provider.url,
        account_sid=ACCOUNT,
        auth_token={"env": "SMS_TOKEN"},
        from_number=NUMBER,
        messaging_service_sid=SERVICE,
    )
    arrivals = sweeps.Arrivals(Api(options), options)

    async def once():
        await arrivals.sweep(inbox := Collector())
        return inbox.messages

    yield once
    await arrivals.api.aclose()


def arrived(body, seconds_ago, to=NUMBER, **more):
    created = NOON - timedelta(seconds=seconds_ago)
    return Text(MOBILE, to, body, created, "inbound", "received", **more)


async def test_the_last_days_texts_to_us_are_passed_on_in_order_and_once(provider, sweep):
    provider.page_size = 2
    provider.texts += [
        arrived("too old", 90_000),
        arrived("one", 3000, media=("image/png",)),
        arrived("two", 3000),
        arrived("for another program", 200, to="+13125550199"),
        Text(NUMBER, MOBILE, "ours", NOON - timedelta(seconds=150), status="sent", service=SERVICE),
        arrived("three", 100, to="+13125550101", service=SERVICE),
        arrived("its webhook is on the way", 5),
    ]
    found = [(m.text, m.age_duration.seconds, len(m.attachments)) for m in await sweep()]
    assert found == [("one", 3000, 1), ("two", 3000, 0), ("three", 100, 0)]
    assert await sweep() == []
    provider.clock = lambda: NOON + timedelta(days=3)
    assert [each.text for each in await sweep()] == ["its webhook is on the way"]


async def test_a_text_that_is_refused_comes_again_and_holds_up_no_stop(
    provider, sweep, monkeypatch
):
    provider.texts += [arrived("hello", 7200), arrived("STOP", 100)]
    receive = AsyncMock(side_effect=[NegotiatorError(grpc.StatusCode.RESOURCE_EXHAUSTED, ""), None])
    with monkeypatch.context() as patch:
        patch.setattr(Collector, "receive", receive)
        with pytest.raises(NegotiatorError):
            await sweep()
    assert receive.await_args.args[0].text == "STOP"
    assert [each.text for each in await sweep()] == ["hello"]


async def test_a_next_page_on_another_host_is_asked_of_the_configured_one(provider, sweep):
    async with SmsProvider() as other:
        provider.page_size, provider.next_page_host = 1, other.url
        provider.texts += [arrived("one", 60), arrived("two", 60)]
        assert (len(await sweep()), other.requests) == (2, [])


async def test_a_late_start_does_not_follow_the_stop_that_came_after_it(provider, sweep):
    provider.texts += [arrived("START", 300), arrived("stop", 200), arrived("Start", 100)]
    found = [(each.text, each.opted_out, each.provider_answered) for each in await sweep()]
    assert found == [("stop", True, True), ("Start", False, True)]


@one_database
async def test_a_text_whose_webhook_was_lost_is_answered_and_a_restart_repeats_nothing(line, world):
    await line.reach()
    await line.exchange(BORN)
    await line.provider.text(MOBILE, "$150 a month", lost=True)
    world.now += timedelta(minutes=1)
    await line.settles(*["delivered"] * 3)
    assert line.count("duplicate") == 0
    await line.stop()
    await line.start()
    await eventually(lambda: line.count("duplicate") == 2)
    assert (len(await line.heard()), len(line.provider.accepted)) == (2, 3)


@one_database
async def test_a_failure_whose_callback_was_lost_is_fetched(line):
    line.provider.callbacks = ()
    first = await line.reach()
    await line.stop()
    await line.provider.report(first, "undelivered", 30006)
    await line.start()
    await line.settles("failed")
    assert "30006" in (await line.messages())[0].detail
