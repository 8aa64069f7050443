"""`eqn export`."""

import sys
from itertools import chain, islice
from typing import Annotated, Any, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.commands.report import Output
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import label
from eq_negotiator.cli.parameters import flag, parsed_by
from eq_negotiator.cli.results.destination import destination
from eq_negotiator.cli.results.export import Format, write_export
from eq_negotiator.cli.results.words import counted
from eq_negotiator.client import AccountStage
from eq_negotiator.negotiation.storage.use import Use

_STAGES: dict[str, Any] = {
    label(AccountStage, number): number
    for number in AccountStage.values()
    if number and number != AccountStage.ACCOUNT_STAGE_ERASED
}


def _stage(text: str) -> str:
    if (name := text.lower().replace("-", "_")) not in _STAGES:
        raise ValueError(f"invalid choice: {text!r} (choose from {', '.join(_STAGES)})")
    return name


def command(
    *,
    format: Annotated[Format | None, flag("default: csv, unless --output ends in .jsonl")] = None,
    output: Output = None,
    stage: Annotated[
        str, parsed_by(_stage, "STAGE"), flag(f"only those at one of: {', '.join(_STAGES)}")
    ] = "",
    instalments: Annotated[bool, flag("a row for each instalment, not for each account")] = False,
    **given: Unpack[flags.Staff],
) -> None:
    implied: Format = "jsonl" if output and output.suffix.lower() == ".jsonl" else "csv"
    with destination(output) as file, client_for_record(given, Use.READ) as client:
        accounts = client.list_accounts(stage=_STAGES.get(stage))
        # A refusal must come before the heading, which alone would pass for an empty export.
        accounts = chain(list(islice(accounts, 1)), accounts)
        written = write_export(accounts, file, format or implied, by_instalment=instalments)
    rows = counted(written, "instalment" if instalments else "account")
    if output or not written:
        print(f"Exported {rows}{f' to {output}' if output else '.'}", file=sys.stderr)
