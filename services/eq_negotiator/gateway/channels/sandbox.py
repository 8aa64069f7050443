"""A channel that sends nothing outside. It shows what would go out, for a rehearsal."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import DeliveryOutcome, OutboundMessage
from eq_negotiator.gateway.channel import Channel, Report, StillAllowed
from eq_negotiator.gateway.options import Section


class Options(Section, frozen=True):
    pass


def _log_without_its_text(message: OutboundMessage) -> None:
    print(f"The sandbox took {message.turn}; `eqn outbox list --all` shows it.", file=sys.stderr)


@dataclass
class Sandbox(Channel):
    medium: Medium
    show: Callable[[OutboundMessage], None] = _log_without_its_text
    per_second = 1000
    is_sandbox = True

    async def send(self, message: OutboundMessage, still_allowed: StillAllowed) -> Report:
        self.show(message)
        return Report(DeliveryOutcome.DELIVERY_OUTCOME_DELIVERED, detail="Only in the sandbox.")

    async def notify(self, address: str, subject: str, text: str) -> None:
        print(f"The sandbox would have sent: {subject}", file=sys.stderr)


def channels(options: Options, public_url: str | None) -> list[Channel]:
    return [Sandbox(Medium.CHANNEL_SMS), Sandbox(Medium.CHANNEL_EMAIL)]
