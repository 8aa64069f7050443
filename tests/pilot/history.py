"""All that the checker may know: the lender's own records, and what the API finally said."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from tests.pilot.policy import Policy
from tests.pilot.portfolio import Row

Schedule = tuple[tuple[date, Decimal], ...]


@dataclass(frozen=True)
class Event:
    # The clock stands still within a step of the pilot, so this gives the order.
    order: float
    time: datetime


@dataclass(frozen=True)
class Tick(Event):
    """It is `daytime` if the whole country is awake and on the same date."""

    daytime: bool


@dataclass(frozen=True)
class Drained(Event):
    """Outreach has run, and the gateways have sent all that was due."""


@dataclass(frozen=True)
class Filed(Event):
    row: Row


@dataclass(frozen=True)
class Sent(Event):
    account: str
    address: str
    text: str
    turn: str
    gateway: str
    answers: bool
    notice: str
    # Every schedule that the message puts forward.
    offers: tuple[Schedule, ...]

    @property
    def channel(self):
        return "email" if "@" in self.address else "sms"


@dataclass(frozen=True)
class Received(Event):
    account: str
    address: str
    text: str
    # What the writer meant, whatever the agent made of it.
    meaning: str
    monthly_limit: Decimal | None = None


@dataclass(frozen=True)
class Agreed(Event):
    account: str
    schedule: Schedule
    settles: bool


@dataclass(frozen=True)
class Paid(Event):
    account: str
    payment_id: str
    amount: Decimal
    day: date
    reversal: bool = False


@dataclass(frozen=True)
class Barred(Event):
    """A hold, or a stop by its signal's name, on a debtor, an account or an address."""

    kind: str
    subject: str
    until: datetime | None = None


@dataclass(frozen=True)
class Lifted(Event):
    subject: str


@dataclass(frozen=True)
class TimesRecorded(Event):
    debtor: str
    weekdays: tuple[int, ...]
    opens: int


@dataclass(frozen=True)
class Listed(Event):
    """What ListAccounts said."""

    accounts: dict[str, Any]


@dataclass
class History:
    policy: Policy
    events: list[Event] = field(default_factory=list)
    # Each debtor's group in the trial, which only the product can say.
    arms: dict[str, str] = field(default_factory=dict)
    ledgers: dict[str, Any] = field(default_factory=dict)
    reports: dict[str, Any] = field(default_factory=dict)
    record: list[Any] = field(default_factory=list)

    def add(self, kind, time, *fields, **named):
        self.events.append(kind(len(self.events), time, *fields, **named))
        return self.events[-1]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
