"""Reads records from JSON, JSON lines or CSV, and names the place of any that does not fit."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.jsonl import read_jsonl
from eq_negotiator.sheets.files import read_whole_table

_Record = TypeVar("_Record", bound=BaseModel)
_REASONS = dict.fromkeys(("model_type", "model_attributes_type"), "expected a JSON object")


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def files_at(path: Path) -> list[Path]:
    """The file itself, or a folder's JSON files. Hidden ones are an operating system's litter."""
    if not path.is_dir():
        return [path]
    return sorted(filter(is_json, path.glob("[!.]*")))


def read_json(path: Path) -> Any:
    try:
        document = json.loads(path.read_bytes())
        # Half of a surrogate pair is legal JSON, but no tokenizer takes it.
        json.dumps(document, ensure_ascii=False).encode()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg})") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not JSON (too large)") from error
    return document


def raw_records(path: Path) -> Iterator[tuple[str, Any]]:
    """Each with its place. A JSON file holds one record, or a list of them."""
    if path.suffix.lower() == ".csv":
        sheet = read_whole_table(path, _names_in)
        keys = [_key(cell) for cell in sheet.header.cells]
        for row in sheet:
            yield f"{path}, line {row.line}", dict(zip(keys, row.cells, strict=False))
    elif not is_json(path):
        yield from ((f"{path}, line {number}", row) for number, row in read_jsonl(path))
    elif isinstance(content := read_json(path), list):
        yield from ((f"{path}, item {number}", each) for number, each in enumerate(content, 1))
    else:
        yield str(path), content


def _key(heading: str) -> str:
    return heading.lower().replace(" ", "_").replace("-", "_")


def _names_in(cells: Sequence[str]) -> int:
    """A header has more of them than a title or a row of data."""
    return sum(_key(cell).isidentifier() for cell in cells)


def read_records(path: Path, kind: type[_Record]) -> tuple[list[tuple[str, _Record]], list[str]]:
    """Each with its place, and what is wrong with each that was left out."""
    records, faults = [], []
    for place, raw in raw_records(path):
        try:
            # As JSON again, which also refuses half of a surrogate pair.
            records.append((place, kind.model_validate_json(json.dumps(raw, default=float))))
        except ValidationError as error:
            faults.append(f"{place}: {fault_in(error)}")
    return records, faults


def fault_in(error: ValidationError) -> str:
    field, reason = first_fault(error, _REASONS)
    # The path to a number ends with the first of its types that was tried.
    return f"{field.removesuffix('.int') or 'the content'}: {reason}"
