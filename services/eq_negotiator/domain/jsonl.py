"""Reads files of one JSON object a line, gzipped or not, a line at a time."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.files import trying_to

_GZIP = b"\x1f\x8b"
_LONGEST_LINE = 2**26

_Parsed = TypeVar("_Parsed")


def read_jsonl(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. Blank lines are skipped, and fractions are exact."""
    for number, line in _lines(path):
        if not line.strip():
            continue
        try:
            row = json.loads(line, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large")
            raise InputError(f"{path}, line {number}: not JSON ({cause})") from error
        if not isinstance(row, dict):
            raise InputError(f"{path}, line {number}: expected one JSON object on each line")
        yield number, row


def parse_jsonl(path: Path, parse: Callable[[dict[str, Any]], _Parsed]) -> list[_Parsed]:
    """`parse` refuses a row with ValueError, and the error that results names the line."""
    parsed = []
    for number, row in read_jsonl(path):
        try:
            parsed.append(parse(row))
        except ValidationError as error:
            raise InputError(f"{path}, line {number}, field {first_fault(error)}") from None
        except InvalidFieldError as error:
            raise InputError(f"{path}, line {number}, field {error}") from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return parsed


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    number = 1
    with trying_to("read", path), path.open("rb") as file:
        try:
            # With a second buffer, `peek` waits for a slow pipe's first bytes.
            content: io.BufferedReader[Any] = io.BufferedReader(file)
            if content.peek().startswith(_GZIP):
                content = io.BufferedReader(gzip.GzipFile(fileobj=content))
            with io.TextIOWrapper(content, json.detect_encoding(content.peek())) as text:
                while line := text.readline(_LONGEST_LINE):
                    if len(line) == _LONGEST_LINE:
                        raise InputError(f"{path}, line {number}: not JSON (too large)")
                    yield number, line.removesuffix("\n")
                    number += 1
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path}: the compressed file is damaged") from error
        except UnicodeDecodeError as error:
            number += error.object.count(b"\n", 0, error.start)
            raise InputError(f"{path}, line {number}: not UTF-8; save the file as UTF-8") from error
