"""Where a run starts from, and the note that it leaves for the next one."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from eq_negotiator.domain.errors import InputError

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEFAULT_LAYERS = 8
_NOTE_FILE = "policy.json"


class Note(BaseModel):
    """Written last, so that a folder with one holds a finished policy."""

    format: int = Field(1, ge=1, le=1)
    model: str
    layers: int = Field(ge=1)
    # What it has played, and how it was made, oldest first.
    games: list[str]
    stages: list[str]

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls.model_validate_json((folder / _NOTE_FILE).read_bytes())
        except OSError as error:
            cause = f"{_NOTE_FILE}: {error.strerror}"
        except ValidationError as error:
            fault = error.errors()[0]
            cause = " ".join([f"{_NOTE_FILE}:", *map(str, fault["loc"]), fault["msg"]])
        raise InputError(f"{folder} does not hold a finished policy ({cause})")

    def write(self, folder: Path) -> None:
        partial = folder / f"{_NOTE_FILE}.partial"
        partial.write_text(self.model_dump_json(indent=1) + "\n", "utf-8")
        partial.replace(folder / _NOTE_FILE)


@dataclass(frozen=True)
class Origin:
    model: str = DEFAULT_MODEL
    # How many of the top layers are adapted.
    layers: int = DEFAULT_LAYERS
    adapter: Path | None = None
    device: str = "auto"
    # By default, 4 bits on a GPU and none on a CPU.
    quantization: str | None = None

    @property
    def note(self) -> Note:
        if self.adapter:
            return Note.read(self.adapter)
        return Note(model=self.model, layers=self.layers, games=[], stages=[])

    def after(self, folder: Path) -> Self:
        """On the same device, from the policy in `folder`."""
        note = Note.read(folder)
        return replace(self, model=note.model, layers=note.layers, adapter=folder)
