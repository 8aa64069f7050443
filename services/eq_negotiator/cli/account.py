"""`eqn account`."""

from argparse import Namespace

from eq_negotiator.cli.desk import negotiation_fields
from eq_negotiator.cli.display import show_all
from eq_negotiator.cli.options import client_for_record
from eq_negotiator.client import Money


def run(options: Namespace) -> None:
    with client_for_record(options) as client:
        if options.action == "balance":
            balance = Money(currency_code=options.currency, amount=options.amount)
            changed = client.update_balance(options.account_id, balance)
        else:
            changed = [client.record_promise(options.name, kept=options.outcome == "kept")]
    show_all(changed, negotiation_fields, as_json=options.json)
