"""`eqn import`."""

from datetime import date
from typing import Annotated, Unpack

from eq_negotiator.cli import importing
from eq_negotiator.cli.parameters import flag, parsed_by
from eq_negotiator.sheets.accounts import read_accounts
from eq_negotiator.sheets.sending import send_accounts


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a date such as 2026-03-31") from None


def command(
    file: importing.File,
    /,
    *,
    recall: Annotated[bool, flag("recall every account in the file")] = False,
    as_of: Annotated[
        date | None, parsed_by(_day, "DATE"), flag("the day of balances that give none")
    ] = None,
    segment: Annotated[str, flag("the segment of rows that give none", "TEXT")] = "",
    **given: Unpack[importing.Flags],
) -> None:
    """Place, update or recall accounts from a CSV or Excel file.

    A new account needs a number, a name, a balance, and a mobile number or an e-mail address.
    Importing again doubles nothing. If any row is bad, nothing is imported.
    """
    options = importing.options_of(given)
    reading = read_accounts(
        importing.source_at(file), options, recall=recall, as_of=as_of, segment=segment
    )
    dry_run, skips = given.get("dry_run", False), given.get("skip_bad_rows", False)
    with importing.client_to_send(reading, given) as client:
        outcome = send_accounts(client, reading, dry_run=dry_run, skip_bad_rows=skips)
    importing.show(reading, outcome, ("created", "updated", "unchanged"), given)
