"""`eqn payments`."""

from typing import Annotated, Unpack

from eq_negotiator.cli import importing
from eq_negotiator.cli.parameters import flag
from eq_negotiator.sheets.options import Negative
from eq_negotiator.sheets.payments import read_payments
from eq_negotiator.sheets.sending import send_payments


def command(
    file: importing.File,
    /,
    *,
    negative: Annotated[
        Negative | None, flag("what negative amounts are (default: reversals, unless all are)")
    ] = None,
    **given: Unpack[importing.Flags],
) -> None:
    """Record payments and reversals from a CSV or Excel file.

    A row needs an account number, an amount, and a date or an id. Importing again doubles nothing.
    If any row is bad, nothing is recorded.
    """
    options = importing.options_of(given, negative=negative)
    reading = read_payments(importing.source_at(file), options)
    dry_run, skips = given.get("dry_run", False), given.get("skip_bad_rows", False)
    with importing.client_to_send(reading, given) as client:
        outcome = send_payments(client, reading, dry_run=dry_run, skip_bad_rows=skips)
    importing.show(reading, outcome, ("created", "unchanged", "skipped"), given)
