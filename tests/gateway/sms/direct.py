"""For tests that call the channel themselves."""

import uuid
from datetime import timedelta

from eq_negotiator.client import DeliveryOutcome, OutboundMessage
from eq_negotiator.gateway.config import read_config
from tests.negotiation.lender import MOBILE

LONG = "\n\n".join(f"Paragraph {number}. {'word ' * 110}end." for number in range(3))


def open_channel(provider, folder, **options):
    path = folder / "gateway.toml"
    path.write_text(provider.config(folder, **options))
    (channel,) = read_config(path).every_channel
    return channel


def outbound(text="Hello", validity=3600, age=0):
    return OutboundMessage(
        address=MOBILE,
        text=text,
        reference=uuid.uuid4().hex,
        validity_duration=timedelta(seconds=validity),
        age_duration=timedelta(seconds=age),
    )


async def send(channel, message=None):
    async def allowed():
        return True

    return await channel.send(message or outbound(), allowed)


def outcome_of(report):
    return report and DeliveryOutcome.Name(report.outcome).removeprefix("DELIVERY_OUTCOME_").lower()


class Collector:
    """An inbox that only keeps what it is given."""

    def __init__(self):
        self.messages = []

    async def receive(self, message):
        self.messages.append(message)
