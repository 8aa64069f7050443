"""`eqn chat`."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rich.console import Console

from eq_negotiator.cli.display import label
from eq_negotiator.cli.options import client_for
from eq_negotiator.cli.transcript import show_turn
from eq_negotiator.client import Negotiation, Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.simulation.play import fresh_negotiation, offered_days


def run(options: Namespace) -> None:
    negotiation = _negotiation(options)
    console, messages = Console(), _messages(prompt=sys.stdin.isatty())
    with client_for(options) as client:
        created = client.create_negotiation(negotiation)
        turn = created.turn
        while True:
            if options.json:
                print(json.dumps(_line(turn)), flush=True)
            else:
                show_turn(console, turn, explain=options.explain)
            if turn.status != Status.STATUS_OPEN or (message := next(messages, None)) is None:
                break
            turn = client.send_message(created.negotiation.name, message)
    if not options.json:
        console.print(f"Status: {label(Status, turn.status)}")


def _negotiation(options: Namespace) -> Negotiation:
    if not re.fullmatch(r"(\d+|\d{1,3}(,\d{3})+)(\.\d+)?", options.balance):
        raise InvalidFieldError("--balance", f"{options.balance!r} is not an amount like 15700.00")
    with wire.checking("--balance and --currency"):
        balance = Money(Decimal(options.balance.replace(",", "")), options.currency)
    if not balance.amount:
        raise InvalidFieldError("--balance", "must be above zero")
    with wire.checking("--target-days and --max-days"):
        mandate = Mandate(options.target_days, options.max_days)
    with wire.checking("--max-plan-days"):
        mandate = replace(
            mandate,
            max_plan_days=options.max_plan_days,
            min_settlement_percent=options.min_settlement_percent,
        )
    account = Account(
        options.creditor_name,
        options.debtor_name,
        balance,
        options.description,
        options.payment_instructions,
    )
    try:
        return fresh_negotiation(account, mandate)
    except UnicodeError:
        raise InputError("a name or description is not UTF-8; check the terminal") from None


def _messages(*, prompt: bool) -> Iterator[str]:
    while True:
        if prompt:
            print("You      ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        # Even a blank line is a message: a script that waits for each answer must get one.
        yield line.rstrip("\r\n")


def _line(turn: Turn) -> dict[str, object]:
    return {
        "text": turn.reply.text,
        "status": label(Status, turn.status),
        "days": offered_days(turn),
    }
