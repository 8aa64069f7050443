"""Reads a TOML file into a checked model, with errors that name the file and the key."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.files import read_small_file

_Model = TypeVar("_Model", bound=BaseModel)
_REASONS = dict.fromkeys(("extra_forbidden", "unexpected_keyword_argument"), "is not a known key")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_small_file(path).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: is not UTF-8 text") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not TOML: {error}") from error


def checked(model: type[_Model], values: object, source: object) -> _Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise InputError(f"{source}: {first_fault(error, _REASONS)}") from None
