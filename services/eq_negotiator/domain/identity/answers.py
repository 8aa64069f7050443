"""Settles which fact each part of a message gives."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from eq_negotiator.domain.identity.birth_dates import birth_dates
from eq_negotiator.domain.identity.postcodes import clear_postcodes, dutch_postcodes
from eq_negotiator.domain.identity.tokens import Message


class IdentityFact(StrEnum):
    DATE_OF_BIRTH = auto()
    POSTCODE = auto()


@dataclass(frozen=True)
class Answer:
    fact: IdentityFact
    start: int
    end: int
    readings: frozenset[str]
    """Such as "1985-04-12" or "SW1A1AA". Empty for a date that is partial or impossible."""


def find_answers(text: str, today: date) -> list[Answer]:
    """In order, and never overlapping."""
    message = Message(text)
    answers: list[Answer] = []
    taken: set[int] = set()
    for fact, claims in (
        (IdentityFact.POSTCODE, clear_postcodes(message)),
        (IdentityFact.DATE_OF_BIRTH, birth_dates(message, today)),
        # Last, since "12 April 1985 TX" ends like one.
        (IdentityFact.POSTCODE, dutch_postcodes(message)),
    ):
        for start, end, readings in claims:
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                if readings is not None:
                    answers.append(Answer(fact, start, end, frozenset(readings)))
    return sorted(answers, key=lambda answer: answer.start)
