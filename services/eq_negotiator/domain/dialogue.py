"""The account under discussion and what has been said about it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.money import Money

MAX_MESSAGE_CHARS = 20_000


@dataclass(frozen=True)
class Account:
    """Facts that a debtor may be told. The mandate is never among them."""

    creditor_name: str
    debtor_name: str
    balance: Money
    description: str = ""
    payment_instructions: str = ""


class Speaker(StrEnum):
    AGENT = auto()
    DEBTOR = auto()


@dataclass(frozen=True)
class Utterance:
    speaker: Speaker
    text: str
