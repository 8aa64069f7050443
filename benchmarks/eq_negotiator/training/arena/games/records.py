"""Reads a publisher's file of scenarios, and names the line that does not fit."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl

Record = TypeVar("Record", bound=BaseModel)
Result = TypeVar("Result")

Share = Annotated[float, Field(ge=0, le=1)]
Price = Annotated[float, Field(ge=0.01, le=1e12)]


def read_records(
    path: Path, kind: type[Record], convert: Callable[[Record], Result]
) -> list[Result]:
    """`convert` may raise ValueError."""
    results = []
    for number, row in read_jsonl(path):
        try:
            results.append(convert(kind.model_validate(row)))
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"]))
            raise InputError(f"{path}, line {number}, field {field}: {fault['msg']}") from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not results:
        raise InputError(f"{path} holds no scenarios")
    return results
