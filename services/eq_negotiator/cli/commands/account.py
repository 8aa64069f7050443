"""`eqn account`."""

from typing import Annotated, Literal, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.commands.desk import NegotiationName, negotiation_fields
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import show_all
from eq_negotiator.cli.parameters import positional, subcommands
from eq_negotiator.client import Money

command = subcommands("account")


@command.command
def balance(
    account_id: Annotated[str, positional("ACCOUNT_ID", "your id for the account")],
    amount: Annotated[str, positional("AMOUNT", "such as 1250.00")],
    /,
    *,
    currency: flags.Currency = "USD",
    **given: Unpack[flags.Listing],
) -> None:
    """Set what is overdue; 0 if it is paid."""
    with client_for_record(given) as client:
        changed = client.update_balance(account_id, Money(currency_code=currency, amount=amount))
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
