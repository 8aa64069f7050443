import asyncio
from urllib.parse import urlsplit

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.datastructures import MultiDict
from twilio.request_validator import RequestValidator

from eq_negotiator.gateway.channels.twilio.inbound import as_message
from eq_negotiator.gateway.channels.twilio.options import Options
from eq_negotiator.gateway.channels.twilio.signature import is_signed
from tests.gateway.rig import eventually
from tests.gateway.sms_provider import ACCOUNT, PUBLIC_URL, TOKEN
from tests.negotiation.lender import MOBILE
from tests.negotiation.world import one_database

INBOUND = f"{PUBLIC_URL}/sms/inbound"
urls = st.builds(
    "{}://gateway.example.com{}{}".format,
    st.sampled_from(["https", "http"]),
    st.sampled_from(["", ":443", ":80", ":8443"]),
    st.sampled_from(["/sms/inbound", "/a%20b/sms/inbound?x=1&y=%2B"]),
)
fields = st.lists(st.tuples(st.sampled_from(["a", "A", "ab", "é"]) | st.text(), st.text()))


def form(sid="SM1", **changes):
    return {"AccountSid": ACCOUNT, "MessageSid": sid, "From": MOBILE, "Body": "hello"} | changes


@given(urls, urls, fields, st.just([]) | fields)
def test_a_signature_is_judged_as_the_official_library_does(signed_url, url, signed, added):
    official, sent = RequestValidator(TOKEN), [*reversed(signed), *added]
    signature = official.compute_signature(signed_url, MultiDict(signed))
    expected = official.validate(url, MultiDict(sent), signature)
    assert is_signed(TOKEN, url, sent, signature) == expected
    assert is_signed(TOKEN, signed_url, signed, signature)
    assert not is_signed(TOKEN, signed_url, signed, f"é{signature}")


@one_database
async def test_only_what_was_signed_for_the_public_url_is_believed(line):
    line.provider.callbacks = ()
    first, post = await line.reach(), line.provider.post
    other = {"Host": "other.example", "X-Forwarded-Host": "other.example"}
    delivered = form(MessageStatus="delivered")
    refused = [
        await post(INBOUND, form(), token="a guess"),
        await post(INBOUND, form(), headers={"X-Twilio-Signature": ""}),
        await post(INBOUND, form(AccountSid="AC" + "f" * 32)),
        await post(INBOUND, form(), signed_url=f"{line.gateway.url}/sms/inbound"),
        await post(INBOUND, form(), signed_url="https://other.example/sms/inbound", headers=other),
        await post(f"{INBOUND}?added=1", form(), signed_url=INBOUND),
        await post(
            first.form["StatusCallback"], delivered, signed_url=f"{PUBLIC_URL}/sms/status/0"
        ),
    ]
    assert [each.status_code for each in refused] == [403] * 7
    assert (line.count("forged"), await line.heard()) == (7, [])
    assert await line.gateway.states() == ["sent"]
    taken = [
        await post(INBOUND, form("SM1", Body=" a+b & é=😀 "), headers=other),
        await post(INBOUND, form("SM2"), signed_url=INBOUND.replace(".com", ".com:443")),
        await post(f"{INBOUND}?a=b%20c", form("SM3")),
    ]
    assert {(each.status_code, each.text.partition("?>")[2]) for each in taken} == {
        (200, "<Response/>")
    }
    assert [each.strip() for each in await line.heard()] == ["a+b & é=😀", "hello", "hello"]


@one_database
async def test_what_is_too_large_or_is_no_text_is_refused(line):
    await line.reach()
    url, signed = f"{line.gateway.url}/sms/inbound", {"X-Twilio-Signature": "x"}
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    head = "Host: x\r\nX-Twilio-Signature: x\r\nContent-Length: 70000"
    writer.write(f"POST /sms/inbound HTTP/1.1\r\n{head}\r\n\r\n".encode())
    assert b" 413 " in await reader.readline()
    writer.close()

    async def of_no_stated_length():
        yield b"a" * 70_000

    async with httpx2.AsyncClient(trust_env=False) as client:
        chunked = await client.post(url, content=of_no_stated_length(), headers=signed)
    assert (chunked.status_code, line.count("forged")) == (413, 2)
    for odd in (form(sid=""), form(MessageStatus="delivered")):
        assert (await line.provider.post(INBOUND, odd)).status_code == 400
    assert (line.count("unreadable"), await line.heard()) == (2, [])


@one_database
async def test_a_text_is_acknowledged_only_once_stored_and_is_stored_once(line, world):
    await line.reach()
    await world.stop("negotiation")
    assert (await line.provider.text(MOBILE, "who is this?")).status_code == 503
    await world.start("negotiation", int(world.address.rpartition(":")[2]))

    async def is_taken():
        response = await line.provider.announce(line.provider.texts[1])
        return response and response.status_code == 200

    await eventually(is_taken)
    assert await is_taken()
    assert (await line.heard(), line.count("duplicate")) == (["who is this?"], 1)


@one_database
async def test_callbacks_may_repeat_and_come_in_any_order(line):
    line.provider.callbacks = ()
    first = await line.reach()
    for status in ("delivered", "sent", "queued", "delivered", "undelivered"):
        assert (await line.provider.report(first, status)).status_code == 200
        assert await line.gateway.states() == ["delivered"]
    erased = f"{PUBLIC_URL}/sms/status/{'0' * 32}"
    assert (await line.provider.post(erased, form(MessageStatus="sent"))).status_code == 200


@one_database
async def test_a_picture_is_noted_for_a_person_and_never_fetched(line, world):
    await line.reach()
    before = len(line.provider.requests)
    await line.say("", media=("image/jpeg", "application/pdf"))
    reason = (await world.current()).handoff.reason
    assert all(kind in reason for kind in ("image/jpeg", "application/pdf"))
    assert "http" not in reason
    assert "fetch" not in line.provider.requests[before:]


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ("yes", 4),
        ("(1/2) I can pay", 16),
        ("I can pay (1 of 3)", 16),
        ("(2/2) next week", 4),
        ("1/2/1985", 4),
        ("1/15 works", 4),
        ("a" * 153, 16),
        ("ł" * 67, 16),
        ("a" * 200, 4),
    ],
)
def test_a_text_that_looks_like_one_part_waits_longer(body, seconds):
    message = as_message(Options.model_construct(), "SM1", MOBILE, body, [])
    assert message.wait_duration.seconds == seconds
