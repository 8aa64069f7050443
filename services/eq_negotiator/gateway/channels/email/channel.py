"""Joins the parts into a channel."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import aclosing

from email_validator import EmailNotValidError
from starlette.routing import Route

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import DeliveryOutcome, NegotiatorError, OutboundMessage
from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channel import Channel, ChannelError, Report, StillAllowed, is_an_outage
from eq_negotiator.gateway.channels.email import arrivals, unsubscribing
from eq_negotiator.gateway.channels.email.composing import Composer
from eq_negotiator.gateway.channels.email.imap import Mailbox, RefusedError
from eq_negotiator.gateway.channels.email.options import Options
from eq_negotiator.gateway.channels.email.smtp import Submission
from eq_negotiator.gateway.inbox import Inbox
from eq_negotiator.gateway.options import verified_tls

# One failure may be the connection's, and is no reason to take mail out of order.
_FAILURES_BEFORE_IT_GOES_LAST = 3


class Email(Channel):
    medium = Medium.CHANNEL_EMAIL

    def __init__(self, options: Options, public_url: str | None) -> None:
        self.per_second = options.per_second
        self._options, self._tls = options, verified_tls(options.ca)
        self._composer = Composer(options, public_url)
        self._submission = Submission(options, self._tls)
        self._mailbox = Mailbox(options.imap, self._tls)
        # How many rounds each mail has ended, by its UID.
        self._failures = Counter[int]()

    async def connect(self) -> None:
        await self._submission.connect()

    async def send(self, message: OutboundMessage, still_allowed: StillAllowed) -> Report:
        try:
            letter = self._composer.to_a_debtor(message)
        except EmailNotValidError:
            detail = "It is not an e-mail address."
            return Report(DeliveryOutcome.DELIVERY_OUTCOME_BAD_ADDRESS, detail=detail)
        return await self._submission.send(letter, still_allowed)

    async def notify(self, address: str, subject: str, text: str) -> None:
        try:
            letter = self._composer.to_the_staff(address, subject, text)
        except EmailNotValidError:
            raise ChannelError("the recipient is not an e-mail address") from None
        # A connection of its own, so that an alert never waits behind a debtor's message.
        async with aclosing(Submission(self._options, self._tls)) as submission:
            await submission.connect()
            report = await submission.send(letter, _always)
        if report.outcome != DeliveryOutcome.DELIVERY_OUTCOME_SENT:
            raise ChannelError(report.detail)

    async def listen(self, inbox: Inbox) -> None:
        """A mail that either server refuses stays for the next round, and holds up no other."""
        waiting, fault = await self._mailbox.waiting(), None
        self._failures = Counter({uid: self._failures[uid] for uid in waiting})
        waiting.sort(key=lambda uid: self._failures[uid] >= _FAILURES_BEFORE_IT_GOES_LAST)
        for uid in waiting:
            try:
                if fetched := await self._mailbox.fetch(uid):
                    await arrivals.pass_on(fetched, inbox)
                    await self._mailbox.put_away(uid)
            except (NegotiatorError, RefusedError) as error:
                if is_an_outage(error):
                    raise
                fault = fault or error
            except Exception:  # As when the IMAP server hangs up on a mail that it cannot read.
                self._failures[uid] += 1
                raise
        if fault:
            raise fault

    def routes(self, inbox: Inbox) -> Sequence[Route]:
        return [unsubscribing.route(inbox)]

    async def check(self) -> list[str]:
        await self.connect()
        waiting = len(await self._mailbox.waiting())
        return [
            f"Logged in to SMTP at {self._options.smtp.where}.",
            f"Logged in to IMAP at {self._options.imap.where}. Mails waiting there: {waiting}.",
        ]

    async def aclose(self) -> None:
        self._mailbox.close()
        await self._submission.aclose()


async def _always() -> bool:
    return True


def channels(options: Options, public_url: str | None) -> list[Channel]:
    if public_url and not re.fullmatch(r"[!-;=?-~]{1,500}", public_url):
        raise InputError("public_url goes in a header, so it must be ASCII with no spaces")
    return [Email(options, public_url)]
