"""`eqn demo`."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Unpack

from rich.console import Console

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for
from eq_negotiator.cli.display import label
from eq_negotiator.cli.transcript import show_row, show_turn
from eq_negotiator.client import Channel, Client, Status, Turn
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.simulation.play import fresh_negotiation, zone_at_noon

ACCOUNT = Account(
    "Harbor Bank",
    "Dana",
    Money(Decimal("1240.00"), "USD"),
    "Visa card ending 4417",
    "You can pay in the Harbor app.",
)
MANDATE = Mandate(target_days=14, max_days=90, max_plan_days=flags.A_YEAR)
MESSAGES = (
    "Sorry I've fallen behind. My hours got cut at work and I'm struggling to cover the bills",
    "will you keep adding interest while I pay it off?",
    "weekly would be easier for me. I could do $35 a week",
    "actually better make that 30, just to be safe",
    "I get paid on Fridays",
    "Yes, that works. Thank you so much",
)


def command(**given: Unpack[flags.Conversation]) -> None:
    console = Console()
    if not given.get("server"):
        print("Starting the five services…", file=sys.stderr)
    with client_for(given) as client:
        console.print(
            f"{ACCOUNT.debtor_name} owes {ACCOUNT.balance} on a credit card, and answers by text"
            f" from a fixed script. {ACCOUNT.creditor_name} would like payment in"
            f" {MANDATE.target_days} days, and secretly allows a plan of up to a year.\n",
            highlight=False,
        )
        for turn in _turns(client):
            if turn.HasField("debtor_text"):
                show_row(console, "Debtor", turn.debtor_text)
            show_turn(console, turn, explain=True)
    console.print(f"Status: {label(Status, turn.status)}")


def _turns(client: Client) -> Iterator[Turn]:
    negotiation = fresh_negotiation(ACCOUNT, MANDATE)
    negotiation.channel, negotiation.time_zone = Channel.CHANNEL_SMS, zone_at_noon()
    created = client.create_negotiation(negotiation)
    yield (turn := created.turn)
    for message in MESSAGES:
        if turn.status != Status.STATUS_OPEN:
            return
        yield (turn := client.send_message(created.negotiation.name, message))
