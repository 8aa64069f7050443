"""Sends what was read to a server, and gives both sides' bad rows in the file's own terms."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from eq_negotiator.client import Client
from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets.account_columns import Field
from eq_negotiator.sheets.accounts import AccountsReading
from eq_negotiator.sheets.layout import how_to_map
from eq_negotiator.sheets.payments import PaymentsReading
from eq_negotiator.sheets.reading import BadRow, Reading, bad_row, name_lines
from eq_negotiator.sheets.returns import settle_returns
from eq_negotiator.v1 import portfolio_service_pb2 as pb

# What a new account needs, by its field in Placement.
_NEEDED = {
    "debtor_name": ("name", Field.NAME),
    "balance": ("balance", Field.BALANCE),
    "mobile": ("mobile or e-mail", Field.MOBILE),
}
_IS_REQUIRED = "is required for a new account"
# The server's reasons that do not read on from a cell's value.
_REWORDED = {
    "no such account": "is not an account that has been placed",
    f"or an e-mail address {_IS_REQUIRED}": (
        "leaves no way to reach them; a new account needs a mobile number or an e-mail address"
    ),
}


@dataclass
class Outcome:
    """In a dry run, the counts are of what would be stored."""

    bad_rows: list[BadRow]
    # The bad rows kept everything from being stored, so the counts are zero.
    is_refused: bool
    notes: list[str]
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    # Rows of a payments file that are not money received.
    skipped: int = 0
    # Numbers of accounts, by AccountStage and by Missing.
    stages: dict[int, int] = field(default_factory=dict)
    missing: dict[int, int] = field(default_factory=dict)
    time_barred: int = 0


def send_accounts(
    client: Client, reading: AccountsReading, *, dry_run: bool, skip_bad_rows: bool
) -> Outcome:
    """Raises InputError if the file lacks a column that all of its rows need."""
    response, outcome = _send(client.import_accounts, reading, dry_run, skip_bad_rows)
    unmet = [each for each in response.rejections if _lacks_column(reading, each)]
    if unmet:
        absent = [needed for name, needed in _NEEDED.items() if not reading.column_of(name)]
        lack = (
            f"there is no {' column and no '.join(words for words, _ in absent)} column,"
            f" which a new account needs; {how_to_map(absent[0][1])}"
        )
        if len(response.rejections) == len(reading.packed):
            raise InputError(f"{reading.table.name}, line {reading.table.header.line}: {lack}")
        outcome.notes.append(f"{len(unmet):,} of the accounts cannot be placed: {lack}.")
    # If such an account is there already, the agent goes on writing about it.
    if lines := reading.lines_with_stops.intersection(each.line for each in outcome.bad_rows):
        outcome.notes.append(f"A bad row's stop or recall is not recorded: {name_lines(lines)}.")
    if not outcome.is_refused:
        outcome.updated, outcome.time_barred = response.updated, response.time_barred
        outcome.stages = dict(sorted((each.stage, each.accounts) for each in response.stages))
        outcome.missing = dict(sorted((each.missing, each.accounts) for each in response.missing))
    return outcome


def send_payments(
    client: Client, reading: PaymentsReading, *, dry_run: bool, skip_bad_rows: bool
) -> Outcome:
    reading = settle_returns(client, reading)
    _, outcome = _send(client.import_payments, reading, dry_run, skip_bad_rows)
    outcome.skipped = len(reading.skipped)
    if reading.skipped:
        outcome.notes.append(f"Skipped as not money received: {name_lines(reading.skipped)}.")
    return outcome


def _send(
    send: Callable[..., Any], reading: Reading[Any], dry_run: bool, skips: bool
) -> tuple[Any, Outcome]:
    # The server still judges the rest, so that one run names every bad row.
    only_judges = dry_run or (bool(reading.bad_rows) and not skips)
    response = send((row for _, row in reading.rows()), dry_run=only_judges, skip_rejected=skips)
    lines = list(reading.packed)
    rejected = [_in_the_file(reading, lines[each.index], each) for each in response.rejections]
    bad_rows = sorted([*reading.bad_rows, *rejected], key=lambda each: each.line)
    outcome = Outcome(bad_rows, bool(bad_rows) and not skips, list(reading.notes))
    if not outcome.is_refused:
        outcome.created, outcome.unchanged = response.created, response.unchanged
    return response, outcome


def _lacks_column(reading: Reading[Any], rejection: pb.Rejection) -> bool:
    return rejection.reason.endswith(_IS_REQUIRED) and not reading.column_of(rejection.field)


def _in_the_file(reading: Reading[Any], line: int, rejection: pb.Rejection) -> BadRow:
    row, cause = reading.table.at_line(line), _REWORDED.get(rejection.reason, rejection.reason)
    if column := reading.column_of(rejection.field):
        return bad_row(
            row, column, cause.replace("no payment of", "is a reversal, and no payment of")
        )
    if _lacks_column(reading, rejection):
        cause = f"is a new account, and there is no {_NEEDED[rejection.field][0]} column"
    else:
        cause = f"has a {rejection.field.replace('_', ' ')} that {cause}"
    return bad_row(row, reading.column_of("account_id"), cause)
