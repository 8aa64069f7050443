"""CaSiNo's campers, as examples of real haggling in which nobody needs protecting."""

from pathlib import Path

from pydantic import BaseModel

from eq_negotiator.domain.labels import EASING_SIGNALS, Signal
from eq_negotiator.training.models.examples import Example, read_rows

# Campers plead illness and want for their share, so hardship is not judged.
_ABSENT = frozenset([*map(str, set(Signal) - EASING_SIGNALS), "act.automatic", "act.paid"])
_MOVES = {"Submit-Deal", "Accept-Deal", "Reject-Deal", "Walk-Away"}


class _Line(BaseModel):
    text: str


class _Dialogue(BaseModel):
    chat_logs: list[_Line]


def read_haggling(path: Path) -> list[Example]:
    texts = (
        line.text for row in read_rows([path], _Dialogue.model_validate) for line in row.chat_logs
    )
    return [
        Example(text, frozenset(), _ABSENT) for text in texts if text.strip() and text not in _MOVES
    ]
