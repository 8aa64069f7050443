"""`eqn report`."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated, Literal, TextIO, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.parameters import flag, one_of, parsed_by
from eq_negotiator.cli.results.destination import destination
from eq_negotiator.cli.results.report import Cut, Question, Report, fetch_report
from eq_negotiator.cli.results.report_data import write_report_csv, write_report_json
from eq_negotiator.cli.results.report_tables import why_empty
from eq_negotiator.cli.results.report_text import write_report_text
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.money import is_currency
from eq_negotiator.negotiation.storage.use import Use


def _day(text: str) -> date:
    try:
        return wire.read_date(text, "")
    except InvalidFieldError as error:
        raise ValueError(error.reason) from None


Day = Annotated[date | None, parsed_by(_day, "YYYY-MM-DD")]
Output = Annotated[Path | None, flag("where to write it (default: standard output)", "FILE")]
_Format = Literal["table", "json", "csv", "html"]
_FORMAT = one_of()
_BY_ENDING = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


def command(
    *,
    by: Annotated[Cut | None, flag("how to cut it (default: month, segment and channel)")] = None,
    from_: Annotated[Day, flag("only what happened on or after this day")] = None,
    to: Annotated[Day, flag("only what happened on or before this day")] = None,
    segment: Annotated[str, flag("only the accounts of this segment", "NAME")] = "",
    currency: Annotated[flags.Currency, flag("default: that of most accounts")] = "",
    format: Annotated[
        _Format | None, flag("default: by the ending of --output, or else a table"), _FORMAT
    ] = None,
    json: Annotated[flags.Json, _FORMAT] = False,
    output: Output = None,
    **given: Unpack[flags.Staff],
) -> None:
    if from_ and to and to < from_:
        raise InvalidFieldError("--to", "is before --from")
    if currency and not is_currency(currency):
        raise InvalidFieldError("--currency", "must be an ISO 4217 code, such as USD")
    implied = _BY_ENDING.get(output.suffix.lower() if output else "", "table")
    chosen = "json" if json else format or implied
    with destination(output) as file, client_for_record(given, Use.READ) as client:
        report = fetch_report(client, Question(by, from_, to, segment, currency))
        _WRITERS[chosen](report, file)
    if report.is_empty and (output or chosen != "table"):
        print(why_empty(report), file=sys.stderr)
    if output:
        print(f"The report is {output}", file=sys.stderr)


def _write_page(report: Report, file: TextIO) -> None:
    from eq_negotiator.cli.results.report_page import report_page  # matplotlib is slow to import.

    file.write(report_page(report))


_WRITERS = {
    "table": write_report_text,
    "json": write_report_json,
    "csv": write_report_csv,
    "html": _write_page,
}
