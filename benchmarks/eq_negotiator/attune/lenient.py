"""Reading other people's JSON: types that forgive its spellings, and errors that name a place."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from eq_negotiator.attune import vocabulary as words
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl

_Row = TypeVar("_Row", bound=BaseModel)


class Lenient(BaseModel):
    """Unknown keys are ignored, and a null or an empty text is as good as a missing key."""

    model_config = ConfigDict(
        frozen=True, populate_by_name=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        return without_blanks(data)


def without_blanks(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if value is not None and value != ""}


def spelt(*keys: str, **options: Any) -> Any:
    """A field that is read from any of `keys`, and written as the first."""
    return Field(validation_alias=AliasChoices(*keys), serialization_alias=keys[0], **options)


def _one_of(spellings: Mapping[str, tuple[str, ...]]) -> Callable[[object], str]:
    meanings = {
        words.plain(spelling): meaning
        for meaning, others in spellings.items()
        for spelling in (meaning, *others)
    }

    def read(value: object) -> str:
        if meaning := meanings.get(words.plain(str(value))):
            return meaning
        raise ValueError(f"expected {' or '.join(spellings)}")

    return read


def _intensity(value: object) -> object:
    return {"mild": 2, "moderate": 4, "intense": 6}.get(words.plain(str(value)), value)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_ANSWERS = {
    words.YES: ("y", "true", "1"),
    words.NO: ("n", "false", "0"),
    words.NOT_APPLICABLE: ("n/a",),
}
_REPLIES = {
    words.ORIGINAL: (),
    words.ALTERNATE: ("alternate1", "llmImproved"),
    words.HUMAN: ("alternate2", "humanEdited"),
}

Answer = Annotated[str, BeforeValidator(_one_of(_ANSWERS))]
Side = Annotated[str, BeforeValidator(_one_of({"A": ("response_1",), "B": ("response_2",)}))]
ReplyLabel = Annotated[str, BeforeValidator(_one_of(_REPLIES))]
Rating = Annotated[int | float, Field(ge=words.LOWEST, le=words.HIGHEST)]
Intensity = Annotated[Rating, BeforeValidator(_intensity)]
Name = Annotated[str, StringConstraints(strip_whitespace=True)]
Word = Annotated[str, AfterValidator(words.plain)]
Options = Annotated[list[str], BeforeValidator(_listed)]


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


def json_files(path: Path) -> list[Path]:
    """The file itself, or those in the folder. Hidden ones are an operating system's litter."""
    if not path.is_dir():
        return [path]
    return sorted(path.glob("[!.]*.[jJ][sS][oO][nN]"))


def read_rows(path: Path, kind: type[_Row]) -> tuple[list[tuple[str, _Row]], list[str]]:
    """Each row with its place in the file, and what is wrong with each line that was left out."""
    rows, faults = [], []
    for number, row in read_jsonl(path):
        place = f"{path}, line {number}"
        try:
            # As JSON again, which also refuses half of a surrogate pair.
            rows.append((place, kind.model_validate_json(json.dumps(row, default=float))))
        except ValidationError as error:
            faults.append(f"{place}: {fault_in(error)}")
    return rows, faults


def fault_in(error: ValidationError) -> str:
    """The first fault, without the value, which may be someone's words."""
    first = error.errors()[0]
    place = ".".join(str(key) for key in first["loc"] if key not in ("int", "float"))
    if first["type"] in ("model_type", "model_attributes_type"):
        return f"{place or 'the content'}: expected a JSON object"
    return f"{place or 'the content'}: {first['msg'].removeprefix('Value error, ')}"
