"""Reads a publisher's file of scenarios, and names the line that does not fit."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import parse_jsonl

Record = TypeVar("Record", bound=BaseModel)
Result = TypeVar("Result")

Share = Annotated[float, Field(ge=0, le=1)]
Price = Annotated[float, Field(ge=0.01, le=1e12)]


def read_records(
    path: Path, kind: type[Record], convert: Callable[[Record], Result]
) -> list[Result]:
    """`convert` may raise ValueError."""
    results = parse_jsonl(path, lambda row: convert(kind.model_validate(row)))
    if not results:
        raise InputError(f"{path} holds no scenarios")
    return results
