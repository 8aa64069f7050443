"""Where a run starts from."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

from eq_negotiator.generation.policies import Note
from eq_negotiator.inference.revisions import LEARNING_MODEL


@dataclass(frozen=True)
class Origin:
    model: str = LEARNING_MODEL
    # How many of the top layers are adapted.
    layers: int = 8
    adapter: Path | None = None
    device: str = "auto"
    # By default that of the adapter, and for a new one 4 bits on a GPU and none on a CPU.
    quantization: Literal["none", "nf4"] | None = None

    @property
    def note(self) -> Note:
        if self.adapter:
            return Note.read(self.adapter)
        return Note(model=self.model, layers=self.layers, games=[], stages=[])

    def after(self, folder: Path) -> Self:
        """On the same device, from the policy in `folder`."""
        note = Note.read(folder)
        quantization = self.quantization or note.quantization
        return replace(
            self, model=note.model, layers=note.layers, adapter=folder, quantization=quantization
        )
