"""How a channel passes on whatever its provider tells it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import grpc

from eq_negotiator.client import GatewayClient, InboundMessage, NegotiatorError
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.gateway.channel import Channel, Report
from eq_negotiator.gateway.metrics import Meter

_LINE_CHARS, _ID_CHARS, _MOST_REFERENCES, _MOST_ATTACHMENTS = 200, 500, 50, 20
# Several of these can still be read together.
_PART_CHARS = MAX_MESSAGE_CHARS // 2
_MOST_PARTS = 5
# Long enough for the next part to overtake the one before.
_BETWEEN_PARTS_SECONDS = 5


def _line(text: str, limit: int) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split())[:limit]


@dataclass(frozen=True)
class Inbox:
    """Each method returns once the server has stored the news, and otherwise raises
    NegotiatorError. Acknowledge nothing to the provider before then. A repeat does no harm."""

    client: GatewayClient
    channel: Channel
    meter: Meter

    async def receive(self, message: InboundMessage) -> None:
        """It is first made to fit the API, so that nothing a stranger sends can be refused."""
        fitted = InboundMessage()
        fitted.CopyFrom(message)
        fitted.channel = self.channel.medium
        fitted.address = _line(message.address, _LINE_CHARS) or "(no address)"
        fitted.references[:] = message.references[:_MOST_REFERENCES]
        lines = (_line(each, _LINE_CHARS) for each in message.attachments[:_MOST_ATTACHMENTS])
        fitted.attachments[:] = list(lines)
        text, provider_id = message.text, _line(message.provider_id, _ID_CHARS - _MOST_PARTS)
        size = MAX_MESSAGE_CHARS if len(text) <= MAX_MESSAGE_CHARS else _PART_CHARS
        starts = range(0, max(len(text), 1), size)[:_MOST_PARTS]
        if len(starts) > 1:  # Any part may hold a stop.
            fitted.wait_duration.FromSeconds(_BETWEEN_PARTS_SECONDS)
        for number, start in enumerate(starts):
            fitted.text, fitted.provider_id = text[start : start + size], provider_id + "+" * number
            stored = await self.client.receive_message(fitted, sandbox=self.channel.is_sandbox)
        self.meter.count_arrival("duplicate" if stored.duplicate else "stored")

    async def report(self, reference: str, report: Report) -> None:
        """News of an attempt that the server does not know, or has erased, is dropped."""
        with _unless_gone():
            await self.client.report_delivery(
                reference,
                report.outcome,
                provider_id=_line(report.provider_id, _ID_CHARS),
                detail=_line(report.detail, _LINE_CHARS),
            )
            self.meter.count_outcome(report.outcome)

    async def unsubscribe(self, reference: str) -> bool:
        """False if the server knows of no such message."""
        with _unless_gone():
            await self.client.unsubscribe(reference)
            self.meter.count_arrival("unsubscribe")
            return True
        return False


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except NegotiatorError as error:
        if error.code is not grpc.StatusCode.NOT_FOUND:
            raise
