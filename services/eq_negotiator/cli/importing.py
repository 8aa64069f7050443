"""What `eqn import` and `eqn payments` share: their flags, their connection and their output."""

import json
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, TypedDict

from eq_negotiator.cli import flags
from eq_negotiator.cli.account_words import MISSING_WORDS, STAGE_WORDS
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import CONTROLS, label
from eq_negotiator.cli.parameters import flag, positional
from eq_negotiator.client import AccountStage, Missing, StaffClient
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.sheets import layout, limits
from eq_negotiator.sheets.dates import Order
from eq_negotiator.sheets.files import Source
from eq_negotiator.sheets.options import Mapping, Options, read_mapping
from eq_negotiator.sheets.reading import BadRow, Reading, name_lines
from eq_negotiator.sheets.sending import Outcome
from eq_negotiator.sheets.table import quoted

_LIMITS = f"{limits.MOST_ROWS:,} rows and {limits.MOST_BYTES // 2**20} MB"
File = Annotated[Path, positional("FILE", f"CSV or .xlsx, of at most {_LIMITS}")]

_BAD_ROWS_SHOWN = 20
_ROWS_WORTH_PROGRESS = 2_000
_BYTES_WORTH_PROGRESS = 2**20


class FileFlags(TypedDict, total=False):
    skip_bad_rows: Annotated[bool, flag("take the good rows, even if some are bad")]
    mapping: Annotated[Path, flag("names the columns that are not recognised", "FILE.toml")]
    sheet: Annotated[str, flag("which sheet of a workbook", "NAME")]
    dates: Annotated[Order, flag("how to read 04/12/2026 (default: as the file's dates show)")]
    currency: Annotated[flags.Currency, flag("of amounts that have no sign, or $")]


class Flags(flags.Staff, FileFlags, total=False):
    dry_run: Annotated[bool, flag("say what would happen, and store nothing")]
    json: Annotated[bool, flag("print one JSON object")]


def options_of(given: FileFlags, **overrides: object) -> Options:
    """A flag wins over the mapping file."""
    mapping = read_mapping(given["mapping"]) if "mapping" in given else Mapping()
    flagged = {"dates": given.get("dates"), **overrides}
    mapping = mapping.model_copy(update={name: value for name, value in flagged.items() if value})
    return Options(mapping, given.get("sheet", ""), given.get("currency", ""))


def source_at(path: Path) -> Source:
    source = Source.at(path)
    if len(source.content) >= _BYTES_WORTH_PROGRESS:
        print("Reading the file...", file=sys.stderr)
    return source


@contextmanager
def client_to_send(reading: Reading[Any], given: Flags) -> Iterator[StaffClient]:
    use = Use.READ if given.get("dry_run") else Use.CHANGE
    with ExitStack() as stack:
        try:
            client = stack.enter_context(client_for_record(given, use, bound_by_policy=True))
        except InputError as error:
            if str(error).startswith("there is no database"):
                raise InputError(f"{error}, or make one with eqn migrate or eqn serve") from error
            raise
        if len(reading.packed) >= _ROWS_WORTH_PROGRESS:
            print(f"Sending {len(reading.packed):,} rows...", file=sys.stderr)
        yield client


def show(reading: Reading[Any], outcome: Outcome, counted: Sequence[str], given: Flags) -> None:
    """`counted` names the counts that a person is shown. A refusal then fails the command."""
    if given.get("json"):
        print(json.dumps(_as_json(reading, outcome, given)))
    else:
        blocks = (
            _how_it_was_read(reading, outcome),
            _what_was_done(outcome, counted, given),
            _where_accounts_stand(outcome),
        )
        print(CONTROLS.sub("", "\n\n".join(filter(None, map("\n".join, blocks)))))
    if outcome.is_refused:
        count = len(outcome.bad_rows)
        raise InputError(
            f"nothing {'would be' if given.get('dry_run') else 'was'} imported, since {count:,}"
            f" {'row is' if count == 1 else 'rows are'} bad; --skip-bad-rows takes the rest"
        )


def _notes(reading: Reading[Any], outcome: Outcome) -> list[str]:
    notes = []
    if sheets := reading.table.other_sheets:
        notes.append(f"Sheets that were not read: {', '.join(map(quoted, sheets))}.")
    if reading.passed_over:
        notes.append(f"Passed over as a total or a note: {name_lines(reading.passed_over)}.")
    return notes + outcome.notes


def _as_json(reading: Reading[Any], outcome: Outcome, given: Flags) -> dict[str, object]:
    return {
        "created": outcome.created,
        "updated": outcome.updated,
        "unchanged": outcome.unchanged,
        "rejected": len(outcome.bad_rows),
        "skipped": outcome.skipped,
        "rejected_rows": [asdict(each) for each in outcome.bad_rows],
        "dry_run": given.get("dry_run", False),
        "columns": [{"column": each.heading, "field": each.field} for each in reading.columns],
        "ignored_columns": reading.ignored,
        "stages": {label(AccountStage, each): count for each, count in outcome.stages.items()},
        "missing": {label(Missing, each): count for each, count in outcome.missing.items()},
        "time_barred": outcome.time_barred,
        "notes": _notes(reading, outcome),
    }


def _how_it_was_read(reading: Reading[Any], outcome: Outcome) -> Iterator[str]:
    yield f"Columns, from line {reading.table.header.line}:"
    width = max(len(each.heading) for each in reading.columns)
    for each in reading.columns:
        yield f"  {each.heading:<{width}}  {layout.label(each.field)}"
    if reading.ignored:
        yield textwrap.fill(f"Ignored: {', '.join(map(quoted, reading.ignored))}.", 100)
    yield from _notes(reading, outcome)


def _what_was_done(outcome: Outcome, counted: Sequence[str], given: Flags) -> Iterator[str]:
    counts = [f"{getattr(outcome, name):,} {name}" for name in counted]
    summary = f"{', '.join(counts)}, {len(outcome.bad_rows):,} rejected."
    yield f"Dry run, with nothing stored: {summary}" if given.get("dry_run") else summary
    yield from map(_bad_row, outcome.bad_rows[:_BAD_ROWS_SHOWN])
    if (rest := len(outcome.bad_rows) - _BAD_ROWS_SHOWN) > 0:
        yield f"  and {rest:,} more; --json lists them all"


def _bad_row(row: BadRow) -> str:
    column = f", column {quoted(row.column)}" if row.column else ""
    value = f"{quoted(row.value)} " if row.value else ""
    return f"  line {row.line}{column}: {value}{row.cause}"


def _where_accounts_stand(outcome: Outcome) -> Iterator[str]:
    if outcome.stages:
        yield "Where these accounts stand:"
    for stage, count in outcome.stages.items():
        yield f"{count:>9,}  {STAGE_WORDS.get(stage, 'at a newer stage')}"
    if outcome.time_barred:
        yield f"{outcome.time_barred:>9,}  of them may be time-barred, and so go to a person"
    if outcome.missing:
        yield "What they lack:"
    for missing, count in outcome.missing.items():
        yield f"{count:>9,}  {MISSING_WORDS.get(missing, 'something newer; upgrade eqn')}"
