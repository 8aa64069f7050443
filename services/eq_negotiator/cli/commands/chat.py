"""`eqn chat`."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from json import dumps
from typing import Annotated, Unpack

from cyclopts import Parameter
from rich.console import Console

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for
from eq_negotiator.cli.display import label
from eq_negotiator.cli.parameters import flag
from eq_negotiator.cli.transcript import show_turn
from eq_negotiator.client import Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.simulation.play import fresh_negotiation, offered_days

_HOW_TO_PAY = "You can pay by signing in to your online account."
_LONGEST_PLAN = f"{flags.A_YEAR}, or --max-days if more"


def command(
    *,
    balance: Annotated[str, flag("what is overdue", "AMOUNT")] = "15700",
    currency: flags.Currency = "USD",
    target_days: flags.TargetDays = flags.USUAL_TARGET_DAYS,
    max_days: flags.MaxDays = flags.USUAL_MAX_DAYS,
    max_plan_days: Annotated[
        flags.MaxPlanDays | None, Parameter(show_default=_LONGEST_PLAN)
    ] = None,
    min_settlement_percent: flags.MinSettlement = 100,
    creditor_name: Annotated[str, flag("who is owed", "NAME")] = "Harbor Bank",
    debtor_name: Annotated[str, flag("how to greet you", "NAME")] = "",
    description: Annotated[str, flag("of the debt", "TEXT")] = "Personal loan",
    payment_instructions: Annotated[str, flag("a sentence on how to pay", "TEXT")] = _HOW_TO_PAY,
    explain: Annotated[bool, flag("show the reading and reasons of each turn")] = False,
    json: Annotated[bool, flag("print one JSON line a turn")] = False,
    **given: Unpack[flags.Conversation],
) -> None:
    owed = _balance(balance, currency)
    with wire.checking("--target-days and --max-days"):
        mandate = Mandate(target_days, max_days)
    if max_plan_days is None:
        max_plan_days = max(flags.A_YEAR, max_days)
    with wire.checking("--max-plan-days"):
        mandate = replace(
            mandate, max_plan_days=max_plan_days, min_settlement_percent=min_settlement_percent
        )
    account = Account(creditor_name, debtor_name, owed, description, payment_instructions)
    try:
        negotiation = fresh_negotiation(account, mandate)
    except UnicodeError:
        raise InputError("a name or description is not UTF-8; check the terminal") from None

    console, messages = Console(), _messages(prompt=sys.stdin.isatty())
    with client_for(given) as client:
        created = client.create_negotiation(negotiation)
        turn = created.turn
        while True:
            if json:
                print(dumps(_line(turn)), flush=True)
            else:
                show_turn(console, turn, explain=explain)
            if turn.status != Status.STATUS_OPEN or (message := next(messages, None)) is None:
                break
            turn = client.send_message(created.negotiation.name, message)
    if not json:
        console.print(f"Status: {label(Status, turn.status)}")


def _balance(text: str, currency: str) -> Money:
    if not re.fullmatch(r"(\d+|\d{1,3}(,\d{3})+)(\.\d+)?", text):
        raise InvalidFieldError("--balance", f"{text!r} is not an amount like 15700.00")
    with wire.checking("--balance and --currency"):
        balance = Money(Decimal(text.replace(",", "")), currency)
    if not balance.amount:
        raise InvalidFieldError("--balance", "must be above zero")
    return balance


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
