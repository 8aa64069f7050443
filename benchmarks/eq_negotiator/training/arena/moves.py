"""What can be done at the table, and what each side hears of it."""

from collections.abc import Hashable
from enum import StrEnum, auto
from typing import NamedTuple

# What is on offer: a price, a number of days, or the index of an outcome. Only seats look inside.
Terms = Hashable


class IllegalMoveError(ValueError):
    """Its text tells the agent what was wrong."""


class Act(StrEnum):
    OFFER = auto()
    ACCEPT = auto()
    # Says no, and offers nothing new.
    REJECT = auto()
    LEAVE = auto()


class Move(NamedTuple):
    act: Act
    terms: Terms | None = None
    # Free text for the other side.
    words: str = ""


class Source(StrEnum):
    US = auto()
    THEM = auto()
    REFEREE = auto()


class Event(NamedTuple):
    """The referee's events carry only words."""

    source: Source
    move: Move
