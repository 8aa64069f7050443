"""What the model is told about a turn, and the chat messages that carry it."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.dialogue import Account, Utterance
from eq_negotiator.domain.labels import Move, Tone

# A letter names each slot, since the local engine never writes a digit.
MARK = re.compile(r"(\[[A-Z]\])")


@dataclass(frozen=True)
class Guide:
    """The approved reply with a mark for each slot, and each mark with its slot's text."""

    text: str
    slots: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Brief:
    account: Account
    dialogue: tuple[Utterance, ...]
    move: Move
    tone: Tone
    # With one, the model writes the whole message.
    guide: Guide | None = None


class Role(StrEnum):
    SYSTEM = auto()
    USER = auto()
    ASSISTANT = auto()


@dataclass(frozen=True)
class ChatMessage:
    role: Role
    text: str
