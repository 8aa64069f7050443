"""`eqn record`."""

import csv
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
            _write_csv(_entries(client, negotiation))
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
    for name in outcome.erased_negotiations:
        print(f"{name} erased")
    for name in outcome.restricted_negotiations:
        print(f"{name} restricted")
    if outcome.restricted_negotiations:
        print(f"What is restricted is erased by {moment(outcome.erase_time)}.", file=sys.stderr)
    elif not outcome.erased_negotiations:
        print("This debtor has no negotiations.", file=sys.stderr)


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


def _write_csv(entries: Iterable[Entry]) -> None:
    # The mark tells Excel that the file is UTF-8.
    print(end="\ufeff")
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_ALL)
    writer.writerow([*_HEADER, *_DETAILS, "content"])
    for entry in entries:
        content = _details(entry)
        cells = [getattr(entry, name) for name in _HEADER] + [content.get(n, "") for n in _DETAILS]
        writer.writerow(map(_as_text, [*cells, entry.content]))


def _details(entry: Entry) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(content := json.loads(entry.content or "{}"), dict):
            return content
    raise InputError(f"entry {entry.sequence} is damaged or was edited; run `eqn record verify`")


def _as_text(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, even after blanks."""
    text = str(value)
    first = next((each for each in text if each.isprintable() and not each.isspace()), "")
    is_risky = (first and first in "=+-@＝＋－＠") or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if is_risky else text
