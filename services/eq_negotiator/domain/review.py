"""Outgoing text as the audit sees it, and what the audit finds."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.domain.dialogue import Account, Utterance
from eq_negotiator.domain.labels import Move, Violation
from eq_negotiator.domain.terms import Terms


class Author(StrEnum):
    MODEL = auto()
    TEMPLATE = auto()
    PERSON = auto()
    POLICY = auto()


@dataclass(frozen=True)
class Passage:
    author: Author
    text: str


@dataclass(frozen=True)
class Draft:
    """One outgoing message, with the facts that it is allowed to state."""

    passages: tuple[Passage, ...]
    account: Account | None = None
    terms: Terms | None = None
    dialogue: tuple[Utterance, ...] = ()
    # Other terms that the message offers, or outlines.
    options: tuple[Terms, ...] = ()
    # If it is known, a model's words must fit it.
    move: Move | None = None

    @property
    def text(self) -> str:
        """A passage that ends a line needs no space after it."""
        *others, last = [passage.text for passage in self.passages] or [""]
        return "".join(each if each.endswith("\n") else f"{each} " for each in others) + last


@dataclass(frozen=True)
class Finding:
    violation: Violation
    # The check that fired, such as "figure.not_decided" or "model.pressure".
    rule: str
    sentence: str
