"""Opens a case's negotiation, and reads back what the server has stored of it."""

import secrets
from dataclasses import dataclass
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from eq_negotiator.bench.conversations.cases import Case
from eq_negotiator.client import Channel, Client, Negotiation, Status, Turn
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.money import Money
from eq_negotiator.simulation.play import fresh_negotiation, zone_at_noon


@dataclass(frozen=True)
class Talk:
    negotiation: Negotiation
    turns: list[Turn]

    @classmethod
    def open(cls, client: Client, case: Case) -> Self:
        created = client.create_negotiation(_negotiation(case))
        return cls(created.negotiation, [created.turn])

    @classmethod
    def stored(cls, client: Client, name: str) -> Self:
        return cls(client.get_negotiation(name), list(client.list_turns(name)))

    @property
    def name(self) -> str:
        return self.negotiation.name

    @property
    def opening(self) -> str:
        return self.turns[0].reply.text

    @property
    def today(self) -> date:
        """The debtor's date when it was opened, from which a case's dates count."""
        return self.negotiation.create_time.ToDatetime(ZoneInfo(self.negotiation.time_zone)).date()

    @property
    def answers(self) -> list[Turn]:
        """The turns that the debtor began."""
        return [turn for turn in self.turns if turn.HasField("debtor_text")]

    @property
    def messages_to_agreement(self) -> int | None:
        statuses = [turn.status for turn in self.answers]
        agreed = Status.STATUS_AGREED
        return statuses.index(agreed) + 1 if agreed in statuses else None


def status_of(holder: Negotiation | Turn) -> str:
    return Status.Name(holder.status).removeprefix("STATUS_").lower()


def _negotiation(case: Case) -> Negotiation:
    account = Account(
        "Harbor Bank",
        "Dana Reyes",
        Money(case.balance, "USD"),
        "Visa card ending 4417",
        "Pay at harbor.example/pay or call 555-0142.",
    )
    negotiation = fresh_negotiation(account, case.mandate.as_mandate())
    # As for a lender who says nothing about it, so the policy's own assumption applies.
    negotiation.no_validation_period = False
    negotiation.channel = getattr(Channel, f"CHANNEL_{case.channel.upper()}")
    # Stops follow an address, so each run needs new ones. No telephone has the area code 555.
    negotiation.address = {
        "sms": f"+1555{secrets.randbelow(10**7):07}",
        "email": f"{negotiation.debtor_id}@example.com",
        "chat": "",
    }[case.channel]
    negotiation.time_zone = zone_at_noon()
    return negotiation
