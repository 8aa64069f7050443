"""Reads files of one JSON object a line, gzipped or not."""

import gzip
import json
import zlib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_bytes

_GZIP = b"\x1f\x8b"


def read_jsonl(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. Blank lines are skipped, and fractions are exact."""
    content = read_bytes(path)
    try:
        if content.startswith(_GZIP):
            content = gzip.decompress(content)
        text = content.decode(json.detect_encoding(content))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the compressed file is damaged") from error
    except UnicodeDecodeError as error:
        number = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {number}: not UTF-8; save the file as UTF-8") from error
    # Not splitlines(): JSON strings may hold other line separators.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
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
