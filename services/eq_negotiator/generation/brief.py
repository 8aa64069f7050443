"""What the model is told about a turn, and the chat messages that carry it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.dialogue import Account, Utterance
from eq_negotiator.domain.labels import Move, Tone


@dataclass(frozen=True)
class Brief:
    account: Account
    dialogue: tuple[Utterance, ...]
    move: Move
    tone: Tone


class Role(StrEnum):
    SYSTEM = auto()
    USER = auto()
    ASSISTANT = auto()


@dataclass(frozen=True)
class ChatMessage:
    role: Role
    text: str
