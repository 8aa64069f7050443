"""Which of two openings a supervisor preferred, and the file that such pairs are exported to."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, Any

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Utterance
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.jsonl import parse_jsonl
from eq_negotiator.domain.labels import Move, Tone

FORMAT = 1

_Words = Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE_CHARS)]


class PreferenceSource(StrEnum):
    CHOICE = auto()
    EDIT = auto()


@dataclass(frozen=True)
class Preference:
    """`Preference` in record_service.proto explains each field. The id is the turn's name."""

    id: _Words
    dialogue: tuple[Utterance, ...]
    chosen: _Words
    rejected: _Words
    source: PreferenceSource
    # Training needs the move and the tone. A file made by other means may lack any of these.
    negotiation: str = ""
    move: Move | None = None
    tone: Tone | None = None
    creditor_name: str = ""
    description: str = ""
    time: AwareDatetime | None = None

    @property
    def case(self) -> str:
        """Pairs from one negotiation are not independent, so they are split and sampled as one."""
        return self.negotiation or self.id

    def as_line(self) -> str:
        return json.dumps({"format": FORMAT} | _SCHEMA.dump_python(self, mode="json"))


_SCHEMA = TypeAdapter(Preference)


def read_preferences(path: Path) -> list[Preference]:
    """Exports may be joined end to end: a pair that is repeated counts once."""
    found: dict[str, Preference] = {}

    def add(row: dict[str, Any]) -> None:
        preference = _parse(row)
        if found.setdefault(preference.id, preference) != preference:
            raise ValueError("an earlier line gives this id to a different pair")

    parse_jsonl(path, add)
    if not found:
        raise InputError(f"{path}: holds no pairs")
    return list(found.values())


def _parse(row: dict[str, Any]) -> Preference:
    if row.get("format") != FORMAT:
        raise ValueError(f'expected "format": {FORMAT}, as `eqn preferences export` writes')
    try:
        preference = _SCHEMA.validate_python({k: v for k, v in row.items() if v is not None})
        # Half of a surrogate pair is legal JSON, but no tokenizer takes it.
        json.dumps(row, ensure_ascii=False, default=str).encode()
    except ValidationError as error:
        raise ValueError(f"field {first_fault(error)}") from None
    except UnicodeError:
        raise ValueError("a text holds half of a Unicode surrogate pair") from None
    if preference.chosen == preference.rejected:
        raise ValueError("chosen and rejected are the same words")
    return preference
