import asyncio

import pytest
import trustme

from eq_negotiator.client import DeliveryOutcome
from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.channels.email import smtp
from tests.gateway.email.post import OUR_ID, REFERENCE, opened, outbound
from tests.gateway.mail_server import ADDRESS, SECRET, MailServer
from tests.gateway.rig import eventually
from tests.negotiation.lender import EMAIL


async def allowed():
    return True


async def send(channel, still_allowed=allowed, **changes):
    await channel.connect()
    return await channel.send(outbound(**changes), still_allowed)


def outcome(report):
    return DeliveryOutcome.Name(report.outcome).removeprefix("DELIVERY_OUTCOME_")


@pytest.mark.parametrize(
    ("security", "secret"), [("tls", "password"), ("starttls", "password"), ("tls", "token")]
)
async def test_it_logs_in_to_both_servers_and_sends(server, tmp_path, caplog, security, secret):
    caplog.set_level("DEBUG")
    text = ".\n..dots\n.\n" + "long " * 400 + "£"
    async with opened(server.section(security, secret), tmp_path) as channel:
        assert [line[:17] for line in await channel.check()] == [
            "Logged in to SMTP",
            "Logged in to IMAP",
        ]
        report = await send(channel, text=text)
    (sent,) = server.sent
    assert (outcome(report), report.provider_id) == ("SENT", OUR_ID)
    assert (sent.sender, sent.recipients, sent.text) == (ADDRESS, [EMAIL], text)
    assert sent.options == ["RET=HDRS", f"ENVID={REFERENCE}"]
    assert not [each for each in caplog.records if each.name.startswith("imapclient")]


@pytest.mark.parametrize("security", ["tls", "starttls"])
@pytest.mark.parametrize("fault", ["name", "authority"])
async def test_a_wrong_certificate_is_given_no_password(tmp_path, security, fault):
    with MailServer(certified_for="other.example" if fault == "name" else "127.0.0.1") as server:
        if fault == "authority":
            trustme.CA().cert_pem.write_to_path(server.ca)
        async with opened(server.section(security), tmp_path) as channel:
            with pytest.raises(ChannelError, match=r"SMTP.*certificate was not accepted"):
                await channel.connect()
            with pytest.raises(ChannelError, match=r"IMAP.*certificate was not accepted"):
                await channel.listen(None)
        assert server.logins == 0


async def test_a_server_without_starttls_is_given_no_password(server, tmp_path):
    heard = []

    async def plain(reader, writer):
        writer.write(b"220 ready\r\n")
        async for line in reader:
            heard.append(line.split()[0])
            writer.write(b"250-hello\r\n250 AUTH PLAIN\r\n")
        writer.close()

    async with await asyncio.start_server(plain, "127.0.0.1", 0) as listener:
        server.smtp_ports["starttls"] = listener.sockets[0].getsockname()[1]
        async with opened(server.section("starttls"), tmp_path) as channel:
            with pytest.raises(ChannelError, match="STARTTLS"):
                await channel.connect()
    assert heard == [b"EHLO"]


async def test_a_wrong_password_is_not_shown_and_a_new_one_needs_no_restart(server, channel):
    server.secret.write_text("wrong-horse")
    for attempt in (channel.connect(), channel.listen(None)):
        with pytest.raises(ChannelError, match="refused the login") as raised:
            await attempt
        assert "horse" not in str(raised.value)
    server.secret.write_text(SECRET)
    assert len(await channel.check()) == 2


REFUSALS = [
    ("MAIL", "451 4.7.0 Slow down", "NOT_TRIED"),
    ("MAIL", "550 5.1.1 No such user", "NOT_TRIED"),
    ("RCPT", "450 4.2.0 <{}>: Greylisted", "TRY_AGAIN"),
    ("RCPT", "550 5.1.1 <{}>: User unknown in relay recipient table", "BAD_ADDRESS"),
    ("RCPT", "550 No such user <full.spam@example.com>", "BAD_ADDRESS"),
    ("RCPT", "552 Too many recipients", "TRY_AGAIN"),
    ("RCPT", "556 Null MX", "BAD_ADDRESS"),
    ("RCPT", "554 5.7.1 <{}>: Relay access denied", "NOT_TRIED"),
    ("RCPT", "550 5.1.0 Sender address rejected: User unknown", "NOT_TRIED"),
    ("RCPT", "530 Log in first", "NOT_TRIED"),
    ("RCPT", "550 5.7.1 <{}>: Recipient address rejected", "FAILED"),
    ("RCPT", "552 5.2.2 <{}> is over quota", "FAILED"),
    ("RCPT", "550 Mailbox unavailable: blocked by policy", "FAILED"),
    ("DATA", "451 4.3.0 Later", "TRY_AGAIN"),
    ("DATA", "550 5.4.5 Daily sending limit", "NOT_TRIED"),
    ("END", "452 4.3.1 No room", "TRY_AGAIN"),
    ("END", "554 5.7.1 It looks like spam", "FAILED"),
    ("END", "550 5.1.1 <{}> is unknown", "BAD_ADDRESS"),
]


async def test_each_refusal_is_sure_and_quotes_nothing(server, channel):
    for step, reply, wanted in REFUSALS:
        server.refuse(step, reply.format(EMAIL))
        report = await send(channel)
        assert outcome(report) == wanted, reply
        assert bool(report.pause_seconds) == (wanted == "NOT_TRIED")
        assert reply[:3] in report.detail
        assert "@" not in report.detail
    assert (server.sent, server.goodbyes) == ([], len(REFUSALS))
    assert outcome(await send(channel)) == "SENT"


@pytest.mark.parametrize("fault", ["drop", "stall"])
async def test_silence_is_unknown_only_after_the_final_dot(server, channel, monkeypatch, fault):
    outcomes = []
    for step in ("MAIL", "RCPT", "DATA", "END"):
        await channel.connect()
        getattr(server, fault)(step)
        with monkeypatch.context() as patch:
            patch.setattr(smtp, "STEPS_SECONDS", 0.5)
            patch.setattr(smtp, "VERDICT_SECONDS", 0.5)
            outcomes.append(outcome(await channel.send(outbound(), allowed)))
    assert outcomes == ["NOT_TRIED", "TRY_AGAIN", "TRY_AGAIN", "UNKNOWN"]
    assert len(server.sent) == 1


async def test_a_stop_while_the_server_is_slow_withholds_the_message(server, channel):
    stall = server.stall("RCPT")

    async def still_allowed():
        return not stall.released.is_set()

    sending = asyncio.create_task(send(channel, still_allowed))
    await eventually(stall.reached.is_set)
    stall.release()
    assert (outcome(await sending), server.sent) == ("NOT_TRIED", [])


async def test_an_alert_overtakes_a_stalled_send_which_is_then_cancelled(server, channel):
    stall = server.stall("DATA")
    sending = asyncio.create_task(send(channel))
    await eventually(stall.reached.is_set)
    await channel.notify("desk@harbor.example", "Urgent", "Come now.")
    sending.cancel()
    await asyncio.wait([sending])
    stall.release()
    assert outcome(await send(channel, address="sam@example.com")) == "SENT"
    assert [each.recipients for each in server.sent] == [
        ["desk@harbor.example"],
        ["sam@example.com"],
    ]
    assert "List-Unsubscribe" not in server.sent[0].mail


async def test_a_refused_alert_is_an_error(server, channel):
    server.refuse("RCPT", "550 5.1.1 <desk@harbor.example> is unknown")
    with pytest.raises(ChannelError, match=r"550 5\.1\.1\.$"):
        await channel.notify("desk@harbor.example", "Urgent", "Come now.")


async def test_connections_are_kept_and_then_revived_after_a_restart(server, channel):
    await channel.check()
    await send(channel)
    assert server.logins == 1
    server.stop()
    server.start()
    await channel.check()
    assert (outcome(await send(channel)), server.logins) == ("SENT", 2)


async def test_addresses_beyond_ascii(server, channel):
    for address in ("dana@bücher.example", "dána@example.com"):
        await send(channel, address=address)
    assert [each.recipients for each in server.sent] == [
        ["dana@xn--bcher-kva.example"],
        ["dána@example.com"],
    ]
    assert "SMTPUTF8" in server.sent[1].options
    assert outcome(await send(channel, address="dana")) == "BAD_ADDRESS"
