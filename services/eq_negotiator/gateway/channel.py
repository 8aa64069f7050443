"""What a channel is. It knows its provider, and nothing of debts."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import grpc
from starlette.routing import Route

from eq_negotiator.client import Channel as Medium
from eq_negotiator.client import DeliveryOutcome, NegotiatorError, OutboundMessage

if TYPE_CHECKING:
    from eq_negotiator.gateway.inbox import Inbox

# Asks the server whether a message that has been taken may still go.
StillAllowed = Callable[[], Awaitable[bool]]


class ChannelError(Exception):
    """The provider cannot be used just now. The message is logged, so it must hold no secret,
    address or debtor's word."""


def is_an_outage(error: Exception) -> bool:
    """Otherwise only one message was refused, and a stop behind it may still be taken."""
    away = grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED
    return isinstance(error, NegotiatorError) and error.code in away


@dataclass(frozen=True)
class Report:
    outcome: DeliveryOutcome
    provider_id: str = ""
    # For staff. Codes and our own words only.
    detail: str = ""
    # How long the provider wants to be left alone.
    pause_seconds: float = 0


class Channel(ABC):
    medium: Medium
    # The most that one replica sends.
    per_second: float = 1
    listen_seconds: float = 10
    is_sandbox = False

    async def connect(self) -> None:  # noqa: B027
        """Called before each message is taken, so that a provider which is down costs no attempt.
        Raises ChannelError."""

    @abstractmethod
    async def send(self, message: OutboundMessage, still_allowed: StillAllowed) -> Report:
        """Any exception leaves the outcome unknown, so report every failure that is sure. If there
        is a wait before the point of no return, ask `still_allowed` after it."""

    @abstractmethod
    async def notify(self, address: str, subject: str, text: str) -> None:
        """Sends a message that is not for a debtor: a test, or an alert. Raises ChannelError."""

    async def find(self, message: OutboundMessage) -> Report | None:
        """Asks the provider about an attempt whose outcome is unknown. None if it cannot say."""
        return None

    async def listen(self, inbox: "Inbox") -> None:  # noqa: B027
        """Fetches what has arrived, every `listen_seconds`. Raises ChannelError."""

    def routes(self, inbox: "Inbox") -> Sequence[Route]:
        """Its webhooks and pages, whose paths follow the gateway's `public_url`."""
        return ()

    async def check(self) -> list[str]:
        """Tries every credential, and says what worked. Raises ChannelError."""
        await self.connect()
        return []

    async def aclose(self) -> None:  # noqa: B027
        """Ends its connections."""
