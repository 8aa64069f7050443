"""Checks the lines of a JSONL file, so that a bad one is named before any model loads."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.jsonl import read_jsonl
from eq_negotiator.domain.money import Money

Row = dict[str, Any]
_Parsed = TypeVar("_Parsed")

_MAX_DAYS = 36_500


def parse_lines(path: Path, parse: Callable[[Row], _Parsed]) -> list[tuple[Row, _Parsed]]:
    parsed = []
    for number, row in read_jsonl(Path("/dev/stdin") if str(path) == "-" else path):
        try:
            parsed.append((row, parse(row)))
        except InvalidFieldError as error:
            raise InputError(f"{path}, line {number}, {error}") from None
    if not parsed:
        raise InputError(f"{path} has no lines")
    return parsed


def with_id(row: Row, result: Row) -> Row:
    """Carries a line's `id` over to its result."""
    return {"id": row["id"], **result} if isinstance(row.get("id"), str | int) else result


def text_of(row: Row, field: str = "text") -> str:
    text = row.get("text")
    if not isinstance(text, str):
        raise InvalidFieldError(field, "must be a string" if "text" in row else "is missing")
    # JSON can hold half of an emoji, which protobuf cannot.
    return wire.read_text(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), field)


def date_of(value: Any, field: str) -> date | None:
    return None if value is None else wire.read_date(str(value), field)


def days_of(value: Any, field: str) -> int | None:
    if value is None:
        return None
    if not re.fullmatch(r"[0-9]{1,5}(\.0*)?", str(value)) or Decimal(value) > _MAX_DAYS:
        raise InvalidFieldError(field, f"must be a whole number from 0 to {_MAX_DAYS}")
    return int(Decimal(value))


def money_of(amount: Any, currency: Any, field: str) -> Money | None:
    if amount is None:
        return None
    if not re.fullmatch(r"[0-9]{1,20}(\.[0-9]+)?", str(amount)) or not Decimal(amount):
        raise InvalidFieldError(field, "must be a plain decimal above zero, such as 15700.00")
    with wire.checking(field):
        return Money(Decimal(amount), str(currency or "USD").upper())


def object_of(value: Any, field: str) -> Row:
    if value is not None and not isinstance(value, dict):
        raise InvalidFieldError(field, 'must be an object, such as {"days": 30}, or null')
    return value or {}
