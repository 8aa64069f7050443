"""`eqn account`."""

import sys
from datetime import date
from typing import Annotated, Literal, Unpack

import grpc

from eq_negotiator.cli import flags
from eq_negotiator.cli.commands.desk import NegotiationName, negotiation_fields
from eq_negotiator.cli.commands.report import Day
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import label, show_all
from eq_negotiator.cli.parameters import flag, positional, subcommands
from eq_negotiator.cli.results import account_view
from eq_negotiator.cli.results.tables import Table, lay_out
from eq_negotiator.cli.results.words import one_line, sum_of
from eq_negotiator.client import (
    AccountStage,
    Channel,
    Money,
    Negotiation,
    NegotiatorError,
    Placement,
    ReceivedPayment,
    Status,
)
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use

_AccountId = Annotated[str, positional("ACCOUNT_ID", "your id for the account")]
_Amount = Annotated[str, positional("AMOUNT", "such as 1250.00")]
_Id = Annotated[str, flag("your id for it; a repeat is recorded once", "ID")]
_Date = Annotated[Day, flag("when it happened (default: today)")]

command = subcommands("account")


@command.command
def show(account_id: _AccountId, /, **given: Unpack[flags.Listing]) -> None:
    """Show where an account stands, with its instalments, ledger and negotiations."""
    if not account_id.strip():
        raise InputError("the account's id is empty")
    with client_for_record(given, Use.READ) as client:
        negotiations = list(client.list_negotiations(account_id=account_id))[::-1]
        try:
            found = client.get_account(account_id)
        except NegotiatorError as error:
            if error.code is not grpc.StatusCode.NOT_FOUND or not negotiations:
                raise
            print("This account has no ledger, but only these negotiations.", file=sys.stderr)
            show_all(negotiations, negotiation_fields, given)
            return
    show_all([found], lambda each: account_view.account_fields(each.account), given)
    if not given.get("json"):
        talks = Table(["Negotiations", "Status"], [_negotiation_row(n) for n in negotiations])
        for table in (account_view.instalments(found.account), account_view.ledger(found), talks):
            if table.rows:
                print(f"\n{lay_out(table)}")


@command.command
def pay(
    account_id: _AccountId,
    amount: _Amount,
    /,
    *,
    id: _Id,
    date: _Date = None,
    **given: Unpack[flags.Listing],
) -> None:
    """Record a payment, in the account's currency."""
    _record(ReceivedPayment(account_id=account_id, payment_id=id), amount, date, given)


@command.command
def reverse(
    account_id: _AccountId,
    amount: _Amount,
    /,
    *,
    id: _Id,
    of: Annotated[
        str, flag("default: the payment with this --id, or the latest of this amount", "PAYMENT_ID")
    ] = "",
    date: _Date = None,
    **given: Unpack[flags.Listing],
) -> None:
    """Take back a payment that was returned or refunded, in whole or in part."""
    reversal = ReceivedPayment(account_id=account_id, payment_id=id, reversal=True, reverses=of)
    _record(reversal, amount, date, given)


@command.command
def recall(account_id: _AccountId, /, **given: Unpack[flags.Listing]) -> None:
    """End the agent's work on an imported account."""
    with client_for_record(given, bound_by_policy=True) as client:
        account = client.get_account(account_id).account
        if account.stage == AccountStage.ACCOUNT_STAGE_TRACKED:
            raise InputError("this account was not imported; to pause it, use `eqn holds place`")
        # Without its stops, the next file's would be taken for new ones.
        row = Placement(account_id=account_id, recalled=True, stops=account.placement.stops)
        if rejections := client.import_accounts([row]).rejections:
            raise InputError(f"not recalled: {rejections[0].field} {rejections[0].reason}")
        account = client.get_account(account_id).account
    show_all([account], account_view.account_fields, given)


@command.command
def balance(
    account_id: _AccountId,
    amount: _Amount,
    /,
    *,
    currency: flags.Currency = "USD",
    **given: Unpack[flags.Listing],
) -> None:
    """Set what is overdue; 0 if it is paid."""
    with client_for_record(given) as client:
        changed = client.update_balance(account_id, Money(currency_code=currency, amount=amount))
        if not changed:
            owed = sum_of(client.get_account(account_id).account.balance)
            print(f"The balance is {owed}. The account has no negotiation yet.", file=sys.stderr)
            return
    show_all(changed, negotiation_fields, given)


@command.command
def promise(
    name: NegotiationName,
    outcome: Annotated[Literal["kept", "broken"], positional("OUTCOME", "what happened")],
    /,
    **given: Unpack[flags.Listing],
) -> None:
    """Record whether an agreement was kept."""
    with client_for_record(given) as client:
        changed = client.record_promise(name, kept=outcome == "kept")
    show_all([changed], negotiation_fields, given)


def _record(payment: ReceivedPayment, amount: str, day: date | None, given: flags.Listing) -> None:
    payment.amount.amount, payment.date = amount, str(day or "")
    with client_for_record(given) as client:
        account = client.record_payment(payment)
    show_all([account], account_view.money_fields, given)


def _negotiation_row(negotiation: Negotiation) -> list[str]:
    channel = label(Channel, negotiation.channel) if negotiation.channel else ""
    where = one_line(f"{channel} {negotiation.address}")
    return [f"{negotiation.name}  {where}", label(Status, negotiation.status).replace("_", " ")]
