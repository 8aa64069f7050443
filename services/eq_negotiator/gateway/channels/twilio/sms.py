"""The channel itself."""

import logging
import math
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from starlette.routing import Route

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import OutboundMessage
from eq_negotiator.gateway.channel import Channel, ChannelError, Report, StillAllowed
from eq_negotiator.gateway.channels.twilio import outcomes
from eq_negotiator.gateway.channels.twilio.api import (
    Api,
    RefusedError,
    Text,
    UnreachedError,
)
from eq_negotiator.gateway.channels.twilio.finding import judge
from eq_negotiator.gateway.channels.twilio.options import Options
from eq_negotiator.gateway.channels.twilio.sizes import count_segments, split
from eq_negotiator.gateway.channels.twilio.sweeps import Arrivals, Receipts
from eq_negotiator.gateway.channels.twilio.webhooks import INBOUND_PATH, Webhooks, status_url
from eq_negotiator.gateway.inbox import Inbox
from eq_negotiator.gateway.sender import SEND_SECONDS

log = logging.getLogger(__name__)

_LONGEST_VALIDITY_SECONDS, _NOTIFY_VALIDITY_SECONDS = 36_000, 600
_LONGEST_BACKOFF_SECONDS = 60
_MOST_REMEMBERED = 10_000


class Sms(Channel):
    medium = Medium.CHANNEL_SMS
    listen_seconds = 60

    def __init__(self, options: Options, public_url: str) -> None:
        self.per_second = options.per_second
        self._options, self._public_url, self._api = options, public_url, Api(options)
        self._arrivals = Arrivals(self._api, options)
        self._receipts = Receipts(self._api, self._heed)
        self._paused_until, self._why_paused = -math.inf, ""
        self._backoff_seconds = 0
        # The id and the attempt of each recent text, so that `find` takes none for another.
        self._accepted = deque[tuple[str, str]](maxlen=_MOST_REMEMBERED)

    async def connect(self) -> None:
        if time.monotonic() < self._paused_until:
            raise ChannelError(f"it is paused. {self._why_paused}")
        if not self._api.worked_lately:
            await self._api.read_clock()

    async def send(self, message: OutboundMessage, still_allowed: StillAllowed) -> Report:
        bodies = split(message.text)
        report = await self._send_parts(message, bodies)
        if report.outcome in (outcomes.NOT_TRIED, outcomes.UNKNOWN):
            self._backoff_seconds = min(2 * self._backoff_seconds or 1, _LONGEST_BACKOFF_SECONDS)
            report = replace(report, pause_seconds=max(report.pause_seconds, self._backoff_seconds))
        else:
            self._backoff_seconds = 0
        self._heed(report)
        if report.outcome == outcomes.NOT_TRIED:
            return report
        in_the_queue = sum(map(count_segments, bodies)) / self.per_second
        return replace(report, pause_seconds=max(report.pause_seconds, in_the_queue))

    async def _send_parts(self, message: OutboundMessage, bodies: Sequence[str]) -> Report:
        # The provider counts from when it accepts a text, which may be this much later.
        validity = message.validity_duration.seconds - SEND_SECONDS
        parts: list[Text] = []
        for number, body in enumerate(bodies, 1):
            part = number if len(bodies) > 1 else None
            callback = status_url(self._public_url, message.reference, part)
            form = self._form(message.address, body, validity) | {"StatusCallback": callback}
            try:
                parts.append(await self._api.create(form))
            except ChannelError as error:
                report = self._of_error(error)
                if not parts:
                    return report
                detail = f"{len(parts)} of its {len(bodies)} parts went. {report.detail}"
                return replace(report, outcome=outcomes.UNKNOWN, detail=detail)
            self._accepted.append((parts[-1].sid, message.reference))
            if outcomes.is_failure(outcomes.of_parts(parts)):
                break
        return outcomes.of_parts(parts)

    def _form(self, address: str, body: str, validity_seconds: int) -> dict[str, str]:
        form = {
            "To": address,
            "From": self._options.from_number,
            "MessagingServiceSid": self._options.messaging_service_sid,
            "Body": body,
            "ValidityPeriod": str(min(max(validity_seconds, 1), _LONGEST_VALIDITY_SECONDS)),
        }
        return {name: value for name, value in form.items() if value is not None}

    def _of_error(self, error: ChannelError) -> Report:
        if isinstance(error, RefusedError):
            return outcomes.of_refusal(error, from_short_code=self._options.is_short_code)
        outcome = outcomes.NOT_TRIED if isinstance(error, UnreachedError) else outcomes.UNKNOWN
        return Report(outcome, detail=outcomes.as_sentence(error))

    def _heed(self, report: Report) -> None:
        """A report that asks for a pause is about us, and not about one debtor."""
        until = time.monotonic() + report.pause_seconds
        if report.pause_seconds and until > self._paused_until:
            self._paused_until, self._why_paused = until, report.detail
            is_brief = report.pause_seconds <= _LONGEST_BACKOFF_SECONDS
            level = logging.WARNING if is_brief else logging.ERROR
            log.log(level, "sending sms pauses for %.0f s. %s", report.pause_seconds, report.detail)

    async def notify(self, address: str, subject: str, text: str) -> None:
        for body in split(text):
            try:
                sent = await self._api.create(self._form(address, body, _NOTIFY_VALIDITY_SECONDS))
            except RefusedError as error:
                raise ChannelError(self._of_error(error).detail) from None
            if outcomes.is_failure(report := outcomes.of_parts([sent])):
                raise ChannelError(report.detail)

    async def find(self, message: OutboundMessage) -> Report | None:
        age = message.age_duration.ToTimedelta()
        began = await self._api.read_clock() - age
        # Not by date, since a text that is still queued has no DateSent.
        texts = await self._api.search({"To": message.address})
        others = {sid for sid, reference in self._accepted if reference != message.reference}
        texts = [t for t in texts if t.direction == "outbound-api" and t.sid not in others]
        if report := judge(split(message.text), texts, began, age):
            self._heed(report)
        return report

    async def listen(self, inbox: Inbox) -> None:
        await self._arrivals.sweep(inbox)
        await self._receipts.sweep(inbox)

    def routes(self, inbox: Inbox) -> Sequence[Route]:
        note_stored = self._arrivals.note_stored
        return Webhooks(self._options, self._public_url, inbox, self._heed, note_stored).routes()

    async def check(self) -> list[str]:
        options, lines = self._options, []
        await self._api.read_clock()
        lines.append(f"the {'API key' if options.api_key_sid else 'auth token'} can read messages")
        if options.api_key_sid:  # A wrong token would otherwise show only as refused webhooks.
            by_token = Api(options.model_copy(update={"api_key_sid": None, "api_key_secret": None}))
            try:
                await by_token.read_clock()
            except ChannelError as error:
                raise ChannelError(f"with the auth token, {error}") from None
            finally:
                await by_token.aclose()
            lines.append("the auth token can read messages")
        webhook = self._public_url + INBOUND_PATH
        return [*lines, f"set the number's webhook for incoming messages to POST {webhook}"]

    async def aclose(self) -> None:
        await self._api.aclose()
