"""`eqn record`."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, Unpack

from cyclopts import CycloptsError

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import moment
from eq_negotiator.cli.parameters import flag, positional, subcommands
from eq_negotiator.cli.results.debtor_file.gathering import debtor_of, gather
from eq_negotiator.cli.results.debtor_file.page import debtor_page, verify_chains
from eq_negotiator.cli.results.destination import destination
from eq_negotiator.cli.results.spreadsheet import write_csv
from eq_negotiator.client import StaffClient
from eq_negotiator.domain.chain import Checkpoint, Entry, verify
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl
from eq_negotiator.negotiation.storage.use import Use

_Row = TypeVar("_Row", Entry, Checkpoint)

_HEADER = ("sequence", "time", "chain", "kind")
_DETAILS = ("by", "turn", "status", "text", "reason", "policy")
_Chain = Annotated[str, flag("only its chain", "NAME")]

command = subcommands("record")


@command.command
def export(
    *,
    format: Annotated[Literal["jsonl", "csv"], flag("of the lines")] = "jsonl",
    negotiation: _Chain = "",
    **given: Unpack[flags.Staff],
) -> None:
    """Print the record's entries."""
    with client_for_record(given, Use.READ_RECORD) as client:
        if format == "csv":
            rows = map(_cells, _entries(client, negotiation))
            write_csv(sys.stdout, [*_HEADER, *_DETAILS, "content"], rows)
        else:
            for entry in _entries(client, negotiation):
                print(json.dumps(asdict(entry)))


@command.command(name="verify")
def verify_record(
    file: Annotated[Path | None, positional("FILE", "an export (default: the record)")] = None,
    /,
    *,
    checkpoints: Annotated[Path | None, flag("kept elsewhere", "FILE.jsonl")] = None,
    negotiation: _Chain = "",
    **given: Unpack[flags.Staff],
) -> None:
    """Find edited, removed or reordered entries."""
    if file:
        _verify(_read(Entry, file), checkpoints, negotiation)
        return
    with client_for_record(given, Use.VERIFY) as client:
        _verify(_entries(client, negotiation), checkpoints, negotiation)


@command.command(name="file")
def debtor_file(
    debtor_id: Annotated[str | None, positional("DEBTOR_ID", "your id for the debtor")] = None,
    /,
    *,
    account: Annotated[str | None, flag("find the debtor by an account", "ACCOUNT_ID")] = None,
    output: Annotated[
        Path | None, flag("only you can read it (default: standard output)", "FILE.html")
    ] = None,
    **given: Unpack[flags.Staff],
) -> None:
    """Write one debtor's whole file for a regulator, as a page that any browser opens."""
    if (debtor_id is None) == (account is None):
        raise CycloptsError("give either DEBTOR_ID or --account")
    with destination(output, is_private=True) as page, client_for_record(given, Use.READ) as client:
        file = gather(client, debtor_of(client, account or "") if debtor_id is None else debtor_id)
        page.write(debtor_page(file))
    if output:
        print(f"The file is {output}", file=sys.stderr)
    if faults := sum(each.fault_count for each in verify_chains(file).values()):
        raise InputError(f"the record does not verify (faults: {faults:,}), and the file says so")


@command.command
def checkpoint(**given: Unpack[flags.Staff]) -> None:
    """Print a digest of the record, to keep."""
    with client_for_record(given, Use.READ_RECORD) as client:
        print(json.dumps(asdict(_from_message(Checkpoint, client.get_checkpoint()))))


@command.command
def erase(
    debtor_id: Annotated[str, positional("DEBTOR_ID", "your id for the debtor")],
    /,
    *,
    yes: Annotated[bool, flag("it cannot be undone")],
    **given: Unpack[flags.Staff],
) -> None:
    """Erase a debtor, or restrict what must be kept."""
    if not yes:
        raise CycloptsError("--yes takes no value")
    with client_for_record(given, bound_by_policy=True) as client:
        outcome = client.erase_debtor(debtor_id)
    erased = [*outcome.erased_negotiations, *outcome.erased_accounts]
    restricted = [*outcome.restricted_negotiations, *outcome.restricted_accounts]
    for name in erased:
        print(f"{name} erased")
    for name in restricted:
        print(f"{name} restricted")
    if restricted:
        print(f"What is restricted is erased by {moment(outcome.erase_time)}.", file=sys.stderr)
    elif not erased:
        print("This debtor has no negotiations or accounts.", file=sys.stderr)


def _entries(client: StaffClient, negotiation: str) -> Iterator[Entry]:
    for message in client.list_entries(negotiation=negotiation):
        yield _from_message(Entry, message)


def _from_message(kind: type[_Row], message: Any) -> _Row:
    return kind(**{field.name: getattr(message, field.name) for field in fields(kind)})


def _read(kind: type[_Row], path: Path) -> Iterator[_Row]:
    number = 0
    for number, row in read_jsonl(path):
        for field in fields(kind):
            if type(row.get(field.name)) is not field.type:
                raise InputError(f"{path}, line {number}: {field.name} is missing or malformed")
        yield kind(**{field.name: row[field.name] for field in fields(kind)})
    if not number:
        raise InputError(f"{path} has no lines")


def _verify(entries: Iterable[Entry], kept: Path | None, name: str) -> None:
    checkpoints = list(_read(Checkpoint, kept)) if kept else []
    if name:
        if checkpoints:
            raise InputError("a checkpoint covers the whole record, so leave out --negotiation")
        entries = (entry for entry in entries if entry.chain == name)
    result = verify(entries, checkpoints, one_chain=bool(name))
    if name and not result.entries:
        raise InputError(f"no entry belongs to {name}")
    for fault in result.faults:
        print(json.dumps(fault)[1:-1])  # A chain's name may have been tampered with, too.
    if result.faults:
        raise InputError(f"the record does not verify (faults: {result.fault_count:,})")
    print(f"{result.entries:,} entries verify, of which {result.erased:,} are erased.")
    if checkpoints:
        print(f"They match the checkpoints, up to entry {max(c.sequence for c in checkpoints):,}.")
    else:
        print("Without a checkpoint, a cut end or a full rewrite would not show.")


def _cells(entry: Entry) -> list[str]:
    content = _details(entry)
    cells = [getattr(entry, name) for name in _HEADER] + [content.get(n, "") for n in _DETAILS]
    return [*map(str, cells), entry.content]


def _details(entry: Entry) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(content := json.loads(entry.content or "{}"), dict):
            return content
    raise InputError(f"entry {entry.sequence} is damaged or was edited; run `eqn record verify`")
