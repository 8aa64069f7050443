"""The note that `eqn train` leaves beside a negotiating policy's adapter."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.files import replacing

NOTE_FILE = "policy.json"
# The arena's name for the product's own negotiation.
CREDIT = "credit"


class Note(BaseModel):
    """Written last, so that a folder with one holds a finished policy."""

    format: int = Field(default=1, ge=1, le=1)
    model: str
    layers: int = Field(ge=1)
    quantization: Literal["none", "nf4"] = "none"
    # What it has played, and how it was made, oldest first.
    games: list[str]
    stages: list[str]
    # Fingerprints of the scenario files that it has learnt from.
    data: list[str] = []

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            text = (folder.expanduser() / NOTE_FILE).read_text("utf-8-sig", "replace")
            return cls.model_validate_json(text)
        except OSError as error:
            cause = f"{NOTE_FILE}: {error.strerror}"
        except ValidationError as error:
            cause = f"{NOTE_FILE}: {first_fault(error)}"
        raise InputError(f"{folder} does not hold a finished policy ({cause})")

    def write(self, folder: Path) -> None:
        with replacing(folder / NOTE_FILE) as partial:
            partial.write_text(self.model_dump_json(indent=1) + "\n", "utf-8")


def check_negotiates_debts(folder: Path) -> None:
    """Any adapter would score the moves, so the wrong one would go unnoticed."""
    if CREDIT not in (games := Note.read(folder).games):
        learnt = ", ".join(games) or "no game"
        raise InputError(f"{folder} was trained on {learnt}; a strategy must learn {CREDIT}")
