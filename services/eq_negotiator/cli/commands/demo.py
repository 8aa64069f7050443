"""`eqn demo`."""

import sys
from typing import Unpack

from rich.console import Console

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for
from eq_negotiator.cli.display import label
from eq_negotiator.cli.transcript import show_row, show_turn
from eq_negotiator.client import Status
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.simulation.debtors import make_debtor
from eq_negotiator.simulation.play import Match
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio


def command(**given: Unpack[flags.Conversation]) -> None:
    case = read_portfolio(EXAMPLE_PORTFOLIO)[0]
    mandate = Mandate(case.target_days, case.max_days or case.target_days)
    match = Match(case.account, mandate, make_debtor("fearful", case, seed=0))
    console = Console()
    if not given.get("server"):
        print("Starting the five services…", file=sys.stderr)
    with client_for(given) as client:
        console.print(
            f"A simulated debtor owes {case.account.balance} and secretly needs"
            f" {match.debtor.limit_days} days. The creditor wants payment in"
            f" {mandate.target_days} days and secretly allows {mandate.max_days}.\n",
            highlight=False,
        )
        for turn in match.play(client):
            if turn.HasField("debtor_text"):
                show_row(console, "Debtor", turn.debtor_text)
            show_turn(console, turn, explain=True)
    console.print(f"Status: {label(Status, turn.status)}")
