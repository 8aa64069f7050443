"""Takes each message that is due on one channel, sends it, and reports what became of it."""

import asyncio
import logging
import time
import uuid
from contextlib import aclosing
from dataclasses import dataclass

from eq_negotiator.client import DeliveryOutcome, MessageState, NegotiatorError, OutboundMessage
from eq_negotiator.gateway.channel import ChannelError, Report
from eq_negotiator.gateway.inbox import Inbox
from eq_negotiator.runtime.logs import log_failure

log = logging.getLogger(__name__)

# Well within the minute that the server leaves before the contact hours end.
SEND_SECONDS = 40
# A message that was this slow to reach us, as after a pause of the process, is checked again.
_FRESH_SECONDS = 2
_REPORT_TRIES, _BETWEEN_REPORTS_SECONDS = 60, 1
_WITHHELD = Report(DeliveryOutcome.DELIVERY_OUTCOME_NOT_TRIED, detail="It was withheld in time.")


@dataclass
class Sender:
    inbox: Inbox
    # No message is taken before this moment on the monotonic clock.
    _next_turn: float = 0

    async def send_what_is_due(self, stopping: asyncio.Event | None = None) -> int:
        """Returns how many were taken."""
        count = 0
        while not (stopping and stopping.is_set()) and await self._is_any_due():
            if (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(min(wait, 1))
            elif await self._send_one():
                count += 1
            else:  # Those that were due have been put off or cancelled. More may be behind them.
                await asyncio.sleep(0.05)
        return count

    async def _is_any_due(self) -> bool:
        """Only a read, so that an idle gateway never takes the tenant's lock."""
        inbox = self.inbox
        due = inbox.client.list_messages(channel=inbox.channel.medium, due=True, page_size=1)
        async with aclosing(due):
            return await anext(due, None) is not None

    async def _send_one(self) -> bool:
        client, channel, key = self.inbox.client, self.inbox.channel, uuid.uuid4().hex

        async def still_allowed() -> bool:
            try:
                again = await client.take_message(channel.medium, key, sandbox=channel.is_sandbox)
            except NegotiatorError:
                return False
            return not again.withheld

        await channel.connect()
        asked = time.monotonic()
        taken = await client.take_message(channel.medium, key, sandbox=channel.is_sandbox)
        if not taken.HasField("message"):
            return False
        self._next_turn = time.monotonic() + 1 / channel.per_second
        is_stale = time.monotonic() - asked > _FRESH_SECONDS
        report = _WITHHELD
        if not (taken.withheld or (is_stale and not await still_allowed())):
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    report = await channel.send(taken.message, still_allowed)
            except Exception as error:
                if not isinstance(error, TimeoutError | ChannelError):
                    log_failure("sending a message", error)
                detail = f"Sending ended in {type(error).__name__}."
                report = Report(DeliveryOutcome.DELIVERY_OUTCOME_UNKNOWN, detail=detail)
        self._next_turn = max(self._next_turn, time.monotonic() + report.pause_seconds)
        await self._report(taken.message, report)
        return True

    async def _report(self, message: OutboundMessage, report: Report) -> None:
        """Only this process knows the outcome, so it outlasts a restart of the server."""
        for tries_left in reversed(range(_REPORT_TRIES)):
            try:
                await self.inbox.report(message.reference, report)
                return
            except NegotiatorError:
                if not tries_left:
                    raise
            await asyncio.sleep(_BETWEEN_REPORTS_SECONDS)

    async def ask_about_the_unknown(self) -> None:
        inbox, unknown = self.inbox, MessageState.MESSAGE_STATE_UNKNOWN
        async for message in inbox.client.list_messages(
            state=unknown, channel=inbox.channel.medium
        ):
            if report := await inbox.channel.find(message):
                await inbox.report(message.reference, report)
