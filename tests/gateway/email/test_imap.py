import asyncio
from unittest.mock import AsyncMock, Mock

import grpc
import pytest

from eq_negotiator.client import NegotiatorError
from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.channels.email import imap
from tests.gateway.email.post import mail, multipart, opened, part
from tests.gateway.mail_server import MailServer
from tests.gateway.rig import eventually


@pytest.fixture
def inbox():
    return Mock(receive=AsyncMock())


def received(inbox):
    return [call.args[0] for call in inbox.receive.await_args_list]


@pytest.mark.parametrize(
    "conf",
    [
        "",
        "imap_capability = IMAP4rev1 UIDPLUS",
        "namespace inbox {\ninbox = yes\nprefix = INBOX.\n}",
    ],
    ids=["move", "copy", "prefix"],
)
async def test_mail_is_passed_on_in_order_and_then_put_away(tmp_path, inbox, conf):
    with MailServer(dovecot_conf=conf) as server:
        server.deliver(mail("first"), age_seconds=3600, is_seen=True)
        server.deliver(mail("second"))
        async with opened(server.section(), tmp_path) as channel:
            await channel.listen(inbox)
            await channel.listen(inbox)
        assert (server.count(), server.count("Processed")) == (0, 2)
    first, second = received(inbox)
    assert (first.text, second.text) == ("first", "second")
    assert first.age_duration.seconds == pytest.approx(3600, abs=30)


async def test_mail_that_was_not_stored_stays_and_holds_up_no_other(server, channel, inbox):
    server.deliver(mail("first"))
    server.deliver(mail("STOP"))
    inbox.receive.side_effect = [
        NegotiatorError(grpc.StatusCode.RESOURCE_EXHAUSTED, ""),
        None,
        None,
    ]
    with pytest.raises(NegotiatorError):
        await channel.listen(inbox)
    assert server.count() == 1
    await channel.listen(inbox)
    assert [each.text for each in received(inbox)] == ["first", "STOP", "first"]


async def test_hostile_mail_holds_up_no_other(server, channel, inbox, caplog):
    server.deliver(mail(**multipart("mixed", *[part("secret")] * 2000)))
    server.deliver(b"\xff\0 no headers at all")
    server.deliver(b"")
    server.deliver(mail("STOP"))
    await channel.listen(inbox)
    assert [bool(each.attachments) for each in received(inbox)] == [True, True, True, False]
    assert server.count() == 0
    assert "secret" not in caplog.text


async def test_a_mail_on_which_the_server_keeps_hanging_up_goes_last(
    server, channel, inbox, monkeypatch
):
    def fetch(client, uid, really=imap._fetch):
        if uid == 1:
            raise ConnectionResetError
        return really(client, uid)

    monkeypatch.setattr(imap, "_fetch", fetch)
    server.deliver(mail("damaged"))
    server.deliver(mail("STOP"))
    for _ in range(4):
        assert received(inbox) == []
        with pytest.raises(ChannelError):
            await channel.listen(inbox)
    assert ([each.text for each in received(inbox)], server.count()) == (["STOP"], 1)


async def test_only_the_start_of_a_huge_mail_is_fetched(server, channel, inbox):
    video = part((b"A" * 76 + b"\r\n") * 140_000, Content_Type="video/mp4; name=a.mp4")
    server.deliver(mail(**multipart("mixed", part("STOP"), video)))
    await channel.listen(inbox)
    (message,) = received(inbox)
    assert message.text == "STOP"
    assert "10.9 MB, of which only the start was read" in message.attachments[0]
    assert message.attachments[1].startswith("a.mp4 (video/mp4")


async def test_two_replicas_lose_nothing_and_invent_nothing(server, channel, inbox, tmp_path):
    texts = {f"number {each}" for each in range(30)}
    for text in texts:
        server.deliver(mail(text))
    async with opened(server.section(), tmp_path) as other:
        await asyncio.gather(channel.listen(inbox), other.listen(inbox))
    assert {each.text for each in received(inbox)} == texts
    assert len({each.provider_id for each in received(inbox)}) == 30
    assert server.count() == 0


async def test_a_silent_server_is_given_up_on(server, channel, inbox, monkeypatch):
    server.deliver(mail())
    stall = server.stall_imap()
    with monkeypatch.context() as patch:
        patch.setattr(imap, "TIMEOUT_SECONDS", 0.2)
        with pytest.raises(ChannelError, match="did not answer in time"):
            await channel.listen(inbox)
    stall.release()
    await channel.listen(inbox)
    assert len(received(inbox)) == 1


async def test_closing_does_not_wait_for_a_silent_server(server, channel, inbox):
    await channel.listen(inbox)
    stall = server.stall_imap()
    listening = asyncio.create_task(channel.listen(inbox))
    await eventually(stall.reached.is_set)
    await channel.aclose()
    with pytest.raises(ChannelError):
        await asyncio.wait_for(listening, 5)
