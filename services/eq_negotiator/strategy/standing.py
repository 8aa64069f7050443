"""What a trained policy is told about a negotiation, and the one-word moves that it picks from.

Every game of the arena is put in these words, so that what is learnt in one can carry to another.
An adapter fits only the words that it was trained on: changing them spoils every stored policy.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple, Self

# In words, each of which is one token.
SCORES = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_TOP_SCORE = len(SCORES) - 1
# A concession of less than this share of the scale is a small one.
_LITTLE = 0.08


class Gesture(StrEnum):
    """Each is a single token for common tokenizers, so that one pass scores them all."""

    HOLD = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    ACCEPT = auto()
    LEAVE = auto()


# The share of the gap between the two sides that each concedes.
SHARES = {
    Gesture.HOLD: 0.0,
    Gesture.SMALL: 0.1,
    Gesture.MEDIUM: 0.25,
    Gesture.LARGE: 0.5,
    Gesture.ACCEPT: 1.0,
}


class Reply(StrEnum):
    """What the other side has just done."""

    WAITED = auto()
    OPENED = auto()
    REFUSED = auto()
    HELD = auto()
    BUDGED = auto()
    CONCEDED = auto()

    @classmethod
    def after(cls, gain: float) -> "Reply":
        """When their offer is better for us by `gain`, as a share of the scale."""
        return cls.HELD if gain <= 0 else cls.BUDGED if gain < _LITTLE else cls.CONCEDED


class Standing(NamedTuple):
    """Coarse on purpose: few enough cases for a small model to learn on a CPU."""

    # Such as "a buyer".
    role: str
    round: int
    reply: Reply
    # What each side's last offer is worth to us. Theirs is None while they have none worth having.
    ours: int
    theirs: int | None

    @classmethod
    def of(cls, role: str, round: int, reply: Reply, ours: float, theirs: float | None) -> Self:
        """From worths between 0 and 1."""
        offered = None if theirs is None or theirs < 0 else score(theirs)
        return cls(role, min(round, _TOP_SCORE), reply, score(ours), offered)

    def __str__(self) -> str:
        theirs = "none" if self.theirs is None else SCORES[self.theirs]
        ours = SCORES[self.ours]
        return f"Round {SCORES[self.round]}: they {self.reply}; ours {ours}, theirs {theirs}"

    def prompt(self, aside: str = "") -> tuple[str, str, str]:
        """The system's message, the user's, and the start of the answer that a move completes.

        With what varies last, a batch of prompts shares nearly all of its tokens. `aside` asks
        for something other than a move.
        """
        return (
            f"You negotiate for {self.role}. Offers score zero to nine; higher is better.",
            "Hold, accept, leave, or concede: small, medium or large.",
            f"{self}; {aside}:" if aside else f"{self}:",
        )


def continuations(words: Sequence[str]) -> list[str]:
    """As they follow a prompt."""
    return [f" {word}" for word in words]


def score(worth: float) -> int:
    return min(max(round(worth * _TOP_SCORE), 0), _TOP_SCORE)
