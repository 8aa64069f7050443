"""What the e-mail tests share: mail as people write it, and a gateway on a real mail server."""

import uuid
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from eq_negotiator.client import OutboundMessage
from eq_negotiator.gateway.channels.email.arrivals import sort
from eq_negotiator.gateway.channels.email.imap import Fetched
from eq_negotiator.gateway.config import read_config
from tests.gateway.mail_server import ADDRESS, MailServer
from tests.gateway.rig import Gateway, eventually, gateway
from tests.negotiation.lender import EMAIL, Lender, dana

REFERENCE, EARLIER = "0123456789abcdef" * 2, "e" * 32
OUR_ID, SUBJECT = f"<{REFERENCE}@harbor.example>", "A message for you"
WEB = '[web]\nport = 0\npublic_url = "https://gateway.harbor.example"\n'


def outbound(**changes):
    fields = {"address": EMAIL, "subject": SUBJECT, "text": "Hello.", "reference": REFERENCE}
    return OutboundMessage(**fields | changes)


def mail(body="yes", *, answers=OUR_ID, **headers):
    """Dana's reply, as bytes. Write Content_Type for Content-Type, and None to leave one out."""
    usual = {
        "From": f"Dana Reyes <{EMAIL}>",
        "To": ADDRESS,
        "Subject": f"Re: {SUBJECT}",
        "Message_ID": f"<{uuid.uuid4()}@example.com>",
        "In_Reply_To": answers,
        "MIME_Version": "1.0",
    }
    return part(body, **usual | headers)


def part(body, **headers):
    headers = {"Content_Type": "text/plain; charset=utf-8"} | headers
    lines = (f"{k.replace('_', '-')}: {v}\r\n" for k, v in headers.items() if v is not None)
    content = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode()
    return "".join(lines).encode(errors="surrogateescape") + b"\r\n" + content


def multipart(subtype, *parts):
    """The arguments for `mail` or `part`."""
    boundary = uuid.uuid4().hex
    body = b"".join(f"--{boundary}\r\n".encode() + each + b"\r\n" for each in parts)
    kind = f"multipart/{subtype}; boundary={boundary}"
    return {"body": body + f"--{boundary}--\r\n".encode(), "Content_Type": kind}


def delivery_report(status, diagnosis="", action="failed", original=None):
    fields = (
        f"Reporting-MTA: dns; mx.example.com\n\nFinal-Recipient: rfc822; {EMAIL}\n"
        f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {diagnosis}\n"
    )
    thread = f"<{EARLIER}@harbor.example>"
    original = original or part("Reply STOP.", References=thread, Message_ID=OUR_ID)
    parts = multipart(
        "report; report-type=delivery-status",
        part("This is what became of your mail."),
        part(fields, Content_Type="message/delivery-status"),
        part(original, Content_Type="message/rfc822"),
    )
    return mail(**parts, answers=None, From="mx@example.com", Subject="A report")


def complaint(kind="abuse", original=None):
    parts = multipart(
        "report; report-type=feedback-report",
        part("One of our users has reported this."),
        part(f"Feedback-Type: {kind}\nVersion: 1\n", Content_Type="message/feedback-report"),
        part(original or part("", Message_ID=OUR_ID), Content_Type="text/rfc822-headers"),
    )
    return mail(**parts, answers=None, From="feedback@example.com")


def sorted_as(content):
    return sort(Fetched(content, datetime.now(UTC)))


def opened(section, folder):
    path = folder / "email.toml"
    path.write_text(WEB + section)
    return aclosing(read_config(path).mailer)


@dataclass
class Post:
    lender: Lender
    server: MailServer
    gateway: Gateway

    @property
    def world(self):
        return self.lender.world

    @classmethod
    @asynccontextmanager
    async def running(cls, lender, server, folder):
        async with gateway(lender.world, folder, WEB + server.section()) as running:
            yield cls(lender, server, running)

    async def reach(self, **changes):
        """Places Dana's account, and returns the first mail, at 10 a.m. her time."""
        await self.lender.place(dana(**{"mobile": None} | changes))
        self.world.now += timedelta(hours=4)
        await self.lender.client.run_outreach()
        first = await self.sent(1)
        self.world.name = (await self.messages())[0].negotiation
        return first

    async def sent(self, count):
        """The last of that many mails, once the server knows that it has gone."""

        async def is_reported():
            return len(self.server.sent) >= count and "sending" not in await self.gateway.states()

        await eventually(is_reported)
        return self.server.sent[count - 1]

    async def messages(self):
        return [each async for each in self.gateway.client.list_messages()]

    async def receive(self, content):
        self.server.deliver(content)
        await eventually(lambda: self.server.count() == 0)

    async def answer(self, content):
        count = len(self.server.sent)
        await self.receive(content)
        return await self.sent(count + 1)

    async def reply(self, text):
        return await self.answer(mail(text, answers=self.last_id))

    @property
    def last_id(self):
        return self.server.sent[-1].mail["Message-ID"]

    def arrivals(self, kind):
        labels = {"channel": "email", "kind": kind}
        return self.gateway.registry.get_sample_value("eqn_gateway_arrivals_total", labels)
