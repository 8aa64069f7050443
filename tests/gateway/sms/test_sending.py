"""The channel against the provider, with no server."""

import asyncio
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import chain

import httpx2
import pytest
import trustme
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.channels.twilio import api
from eq_negotiator.gateway.channels.twilio.sizes import count_segments, split
from eq_negotiator.gateway.config import read_config
from tests.gateway.sms.direct import LONG, open_channel, outbound, outcome_of, send
from tests.gateway.sms_provider import (
    API_KEY,
    API_SECRET,
    NUMBER,
    PUBLIC_URL,
    SERVICE,
    SmsProvider,
    Text,
)
from tests.negotiation.lender import MOBILE

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


async def test_a_text_carries_its_callback_and_expires_before_the_hours_end(provider, connect):
    message = outbound("Café & 100% + more", validity=90)
    report = await send(connect(), message)
    (text,) = provider.accepted
    assert (outcome_of(report), report.provider_id) == ("sent", text.sid)
    assert text.form == {
        "To": MOBILE,
        "From": NUMBER,
        "Body": "Café & 100% + more",
        "ValidityPeriod": 50,
        "StatusCallback": f"{PUBLIC_URL}/sms/status/{message.reference}",
    }


async def test_a_service_and_an_api_key_can_take_the_place_of_a_number_and_the_token(
    provider, connect, tmp_path
):
    (tmp_path / "key").write_text(API_SECRET)
    key = {"api_key_sid": API_KEY, "api_key_secret": tmp_path / "key"}
    channel = connect(from_number=None, messaging_service_sid=SERVICE, **key)
    assert len(await channel.check()) == 3
    provider.token = "another"
    await send(channel)
    assert [(each.service, "From" in each.form) for each in provider.accepted] == [(SERVICE, False)]
    with pytest.raises(ChannelError, match="with the auth token"):
        await channel.check()


@pytest.mark.parametrize(
    ("text", "segments"),
    [("a" * 160, 1), ("a" * 161, 2), ("€" * 81, 2), ("ł" * 70, 1), ("ł" * 135, 3), ("😀" * 36, 2)],
)
def test_segments_are_counted_by_the_alphabet(text, segments):
    assert count_segments(text) == segments


async def test_the_rate_is_in_segments(connect):
    assert (await send(connect(per_second=2), outbound("a" * 400))).pause_seconds == 1.5


async def test_each_error_code_has_its_outcome_and_only_those_about_us_pause(provider, connect):
    about_the_text = {
        "opted_out": [21610],
        "try_again": [30003, 30036, 30008, 12345, None],
        "bad_address": [30006, 21211, 21614, 21635],
        "failed": [30007, 30004, 30005, 21408, 21612, 21617],
    }
    too_fast, our_account = (20429, 21611, 30001, 30022), (20003, 20005, 30002, 21609)
    our_sender = 21212, 21606, 21659, 21660, 21661, 21663, 21701, 21704, 21705, 30032, 30033, 30034
    forbidden, channel = (30460, 30863, 30943), connect()
    for outcome, codes in about_the_text.items():
        for code in codes:
            provider.refuse(code)
            report = await send(channel)
            assert (code, outcome_of(report)) == (code, outcome)
            assert str(code or "without a code") in report.detail
            await channel.connect()
    for code in chain(too_fast, our_account, our_sender, forbidden):
        provider.refuse(code)
        channel = connect()
        assert (code, outcome_of(await send(channel))) == (code, "not_tried")
        with pytest.raises(ChannelError, match=f"paused. Provider error {code}"):
            await channel.connect()


async def test_a_number_that_a_short_code_cannot_reach_holds_up_no_other(provider, connect):
    channel = connect(from_number="54321")
    provider.refuse(21606)
    assert outcome_of(await send(channel)) == "try_again"
    await channel.connect()


async def test_a_refusal_without_a_code_is_not_held_against_the_debtor(provider, connect):
    channel = connect()
    for status in (301, 401, 403, 404, 429):
        provider.refuse(status=status)
        assert (status, outcome_of(await send(channel))) == (status, "not_tried")


async def test_it_slows_down_as_asked_or_else_by_ever_more(provider, connect):
    provider.clock, channel, pauses = lambda: NOON, connect(), []
    later = format_datetime(NOON + timedelta(seconds=45), usegmt=True)
    for asked in ("", "", "soon", "30", later, "9" * 400):
        provider.refuse(20429, 429, retry_after=asked)
        pauses.append((await send(channel)).pause_seconds)
    await send(channel)
    provider.refuse(20429, 429)
    assert [*pauses, (await send(channel)).pause_seconds] == [1, 2, 4, 30, 45, 3600, 1]


async def test_a_provider_that_is_down_has_surely_sent_nothing(provider, connect):
    channel = connect()
    await provider.stop()
    with pytest.raises(ChannelError, match="out of reach"):
        await channel.connect()
    assert outcome_of(await send(channel)) == "not_tried"


async def test_a_certificate_is_trusted_only_with_its_authority(tmp_path):
    authority, pem, ca = trustme.CA(), tmp_path / "server.pem", tmp_path / "ca.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.cert_pem.write_to_path(ca)
    async with SmsProvider(ssl_certfile=pem) as provider:
        for trusted, outcome in ((None, "not_tried"), (str(ca), "sent")):
            channel = open_channel(provider, tmp_path, ca=trusted)
            assert outcome_of(await send(channel)) == outcome
            await channel.aclose()


async def test_the_token_is_read_at_each_use(provider, connect, tmp_path):
    channel = connect()
    (tmp_path / "token").write_text("")
    assert outcome_of(await send(channel)) == "not_tried"
    provider.token = "rotated"
    (tmp_path / "token").write_text("rotated")
    assert outcome_of(await send(channel)) == "sent"


async def test_whatever_goes_wrong_after_the_request_has_gone_is_unknown(
    provider, connect, monkeypatch
):
    monkeypatch.setattr(api, "_TIMEOUT", httpx2.Timeout(5, read=0.3))
    provider.refuse(20500, 500, after_accepting=True)
    provider.refuse(status=200)
    provider.drop(after_accepting=True)
    provider.stall(after_accepting=False)
    channel = connect()
    assert [outcome_of(await send(channel)) for _ in range(4)] == ["unknown"] * 4
    assert provider.requests == ["create"] * 4


async def test_a_long_message_is_cut_between_paragraphs(provider, connect):
    report = await send(connect(), outbound(LONG))
    first, second = provider.accepted
    assert f"{first.body}\n\n{second.body}" == LONG
    assert (outcome_of(report), report.provider_id) == ("sent", f"{first.sid},{second.sid}")


@given(st.lists(st.tuples(st.sampled_from(["a", "😀", " ", "\n", "b. "]), st.integers(1, 1700))))
def test_any_text_is_cut_to_fit_and_loses_only_white_space(runs):
    text = "x" + "".join(piece * count for piece, count in runs[:6])
    parts = split(text)
    assert all(0 < len(each.encode("utf-16-le")) <= 3200 for each in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


async def test_only_a_failure_of_the_first_part_is_sure(provider, connect):
    channel, message = connect(), outbound(LONG, age=700)
    provider.refuse(30003)
    assert (outcome_of(await send(channel, message)), provider.accepted) == ("try_again", [])
    provider.accept()
    provider.refuse(20429, 429)
    report = await send(channel, message)
    assert (outcome_of(report), report.detail[:22]) == ("unknown", "1 of its 2 parts went.")
    await provider.report(provider.accepted[0], "delivered")
    assert await channel.find(message) is None


async def test_a_long_message_is_found_by_all_its_parts(provider, connect):
    channel, message = connect(), outbound(LONG)
    provider.accept()
    provider.drop(after_accepting=True)
    await send(channel, message)
    found = []
    for part in provider.accepted:
        await provider.report(part, "delivered")
        found.append(outcome_of(await channel.find(message)))
    assert found == ["sent", "delivered"]


@pytest.mark.parametrize(
    ("age", "others", "outcome"),
    [
        (599, [], None),
        (600, [], "not_tried"),
        (600, [(600, "It's due")], "sent"),
        (600, [(599, "It’s  due"), (10, "Something else")], "sent"),
        (600, [(590, "Something else")], "not_tried"),
        (600, [(86_400, "It's due")], "not_tried"),
        (600, [(630, "It's due")], None),
        (600, [(600, "")], None),
        (600, [(600, "Sent from your Twilio trial account - It's due")], None),
        (86_400, [(60, "It's due")], None),
    ],
)
async def test_an_attempt_is_known_by_its_words_and_its_age(
    provider, connect, age, others, outcome
):
    provider.clock, provider.page_size = lambda: NOON, 1
    provider.texts += [
        Text(NUMBER, MOBILE, body, NOON - timedelta(seconds=ago)) for ago, body in others
    ]
    assert outcome_of(await connect().find(outbound("It's due", age=age))) == outcome


async def test_the_same_words_a_moment_before_are_not_taken_for_it(provider, connect):
    channel, second = connect(), outbound()
    await send(channel)
    stall = provider.stall(after_accepting=False)
    sending = asyncio.create_task(send(channel, second))
    await stall.reached.wait()
    stall.released.set()
    assert (outcome_of(await sending), await channel.find(second)) == ("unknown", None)


async def test_a_check_reads_and_names_the_webhook_and_can_send_a_test(provider, connect):
    channel = connect()
    assert (await channel.check())[-1].endswith(f"POST {PUBLIC_URL}/sms/inbound")
    assert provider.requests == ["list"]
    await channel.notify(MOBILE, "A test", "Only a test.")
    assert [each.body for each in provider.accepted] == ["Only a test."]
    provider.refuse(30943)
    with pytest.raises(ChannelError, match="third-party debt collection"):
        await channel.notify(MOBILE, "A test", "Only a test.")
    provider.token = "another"
    with pytest.raises(ChannelError, match="20003; check the credentials"):
        await channel.check()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (("public_url", "# public_url"), "needs public_url"),
        (("gateway.example", "my_gateway.example"), "underscore"),
        (("from_number", "# from_number"), "from_number, messaging_service_sid or both"),
        ((NUMBER, "Harbor"), "from_number"),
        (("wait_seconds = 0", f'api_key_sid = "{API_KEY}"'), "go together"),
        (("per_second = 1000", "per_second = 0"), "per_second"),
    ],
)
def test_a_file_that_cannot_work_is_refused(tmp_path, change, complaint):
    path = tmp_path / "gateway.toml"
    path.write_text(SmsProvider().config(tmp_path, url="http://127.0.0.1").replace(*change))
    with pytest.raises(InputError, match=complaint):
        read_config(path)
