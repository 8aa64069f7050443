"""Fetches what lost webhooks would have told us. The provider does not send one twice."""

import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from eq_negotiator.client import MessageState, NegotiatorError
from eq_negotiator.gateway.channel import Report, is_an_outage
from eq_negotiator.gateway.channels.twilio import outcomes
from eq_negotiator.gateway.channels.twilio.api import Api, Text
from eq_negotiator.gateway.channels.twilio.inbound import as_message, describe_media, keyword_in
from eq_negotiator.gateway.channels.twilio.options import ID_PATTERN, Options
from eq_negotiator.gateway.inbox import Inbox

_LOOK_BACK = timedelta(days=1)
# A text can be listed late.
_OVERLAP = timedelta(hours=1)
# The webhook has 15 seconds and goes first, since only it carries `OptOutType`.
_LEFT_TO_THE_WEBHOOK = timedelta(seconds=20)
_ROUNDS_BETWEEN_LISTS, _ASKED_IN_A_ROUND = 10, 100
_MOST_REMEMBERED = 100_000


@dataclass
class Arrivals:
    api: Api
    options: Options
    _swept: datetime | None = None
    # Each sweep forgets those that it no longer lists.
    _passed_on: set[str] = field(default_factory=set)

    def note_stored(self, sid: str) -> None:
        """One that is not remembered only costs the server a duplicate."""
        if len(self._passed_on) < _MOST_REMEMBERED:
            self._passed_on.add(sid)

    async def sweep(self, inbox: Inbox) -> None:
        """A text that the server refuses is left for the next round, and holds up no other."""
        now, began, fault = await self.api.read_clock(), time.monotonic(), None
        texts = await self._list(since=self._swept - _OVERLAP if self._swept else now - _LOOK_BACK)
        self._passed_on &= {each.sid for each in texts}
        for text in _without_overruled_starts(texts):
            age = now - text.date_created
            if text.sid in self._passed_on or age < _LEFT_TO_THE_WEBHOOK:
                continue
            media = describe_media(text.num_media or 0)
            message = as_message(self.options, text.sid, text.sender or "", text.body or "", media)
            message.age_duration.FromTimedelta(age + timedelta(seconds=time.monotonic() - began))
            try:
                await inbox.receive(message)
                self.note_stored(text.sid)
            except NegotiatorError as error:
                if is_an_outage(error):
                    raise
                fault = fault or error
        if fault:
            raise fault
        self._swept = now

    async def _list(self, since: datetime) -> list[Text]:
        """The account may have other numbers, whose texts are not for us."""
        number, service = self.options.from_number, self.options.messaging_service_sid
        filters = {"DateSent>": since.isoformat(timespec="seconds").replace("+00:00", "Z")}
        if number and not service:
            filters["To"] = number
        return [
            text
            for text in await self.api.search(filters)
            if text.direction == "inbound" and text.status != "receiving"
            if (number and text.to == number) or (service and text.messaging_service_sid == service)
        ]


def _without_overruled_starts(texts: list[Text]) -> list[Text]:
    """A START that is passed on late must not lift a STOP that was written after it."""
    keywords = [keyword_in(each.body or "") for each in texts]
    last_stop = {each.sender: at for at, each in enumerate(texts) if keywords[at] == "STOP"}
    return [
        each
        for at, each in enumerate(texts)
        if keywords[at] != "START" or at > last_stop.get(each.sender, -1)
    ]


@dataclass
class Receipts:
    """Without this, a notice whose failure we missed would count as given."""

    api: Api
    heed: Callable[[Report], None]
    _rounds_to_wait: int = 0
    # Each attempt's reference, with the ids of its parts.
    _to_ask: deque[tuple[str, list[str]]] = field(default_factory=deque)

    async def sweep(self, inbox: Inbox) -> None:
        self._rounds_to_wait -= 1
        if not self._to_ask and self._rounds_to_wait <= 0:
            await self._list(inbox)
            self._rounds_to_wait = _ROUNDS_BETWEEN_LISTS
        for _ in range(min(len(self._to_ask), _ASKED_IN_A_ROUND)):
            reference, sids = self._to_ask.popleft()
            parts = [text for sid in sids if (text := await self.api.fetch(sid))]
            if len(parts) < len(sids):
                continue
            if (report := outcomes.of_parts(parts)).outcome != outcomes.SENT:
                self.heed(report)
                await inbox.report(reference, report)

    async def _list(self, inbox: Inbox) -> None:
        sent, medium = MessageState.MESSAGE_STATE_SENT, inbox.channel.medium
        async for message in inbox.client.list_messages(
            state=sent, channel=medium, max_age=_LOOK_BACK, page_size=100
        ):
            sids = message.provider_id.split(outcomes.ID_SEPARATOR)
            if all(re.match(ID_PATTERN, each) for each in sids):
                self._to_ask.append((message.reference, sids))
