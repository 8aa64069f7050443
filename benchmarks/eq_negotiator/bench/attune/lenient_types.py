"""Types that forgive the spellings in other people's files."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from eq_negotiator.bench.attune import vocabulary as words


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


def one_of(spellings: Mapping[str, tuple[str, ...]]) -> BeforeValidator:
    """Reads each meaning, or any of its other spellings, in any letter case."""
    meanings = {
        words.plain(spelling): meaning
        for meaning, others in spellings.items()
        for spelling in (meaning, *others)
    }

    def read(value: object) -> str:
        if meaning := meanings.get(words.plain(str(value))):
            return meaning
        raise ValueError(f"expected {' or '.join(spellings)}")

    return BeforeValidator(read)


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

Answer = Annotated[str, one_of(_ANSWERS)]
Side = Annotated[str, one_of({"A": ("response_1",), "B": ("response_2",)})]
ReplyLabel = Annotated[str, one_of(_REPLIES)]
Rating = Annotated[int | float, Field(ge=words.LOWEST, le=words.HIGHEST)]
Intensity = Annotated[Rating, BeforeValidator(_intensity)]
Name = Annotated[str, StringConstraints(strip_whitespace=True)]
Word = Annotated[str, AfterValidator(words.plain)]
Options = Annotated[list[str], BeforeValidator(_listed)]
