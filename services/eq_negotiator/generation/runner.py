"""The line between the scheduler and the model. No tensor crosses it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

# A reply is sampled from this many of the likeliest tokens.
CANDIDATES = 20

# A copy of the keys and values of some consecutive tokens. Only the runner looks inside.
Segment = Any


@dataclass(frozen=True)
class Draw:
    """Has the runner itself sample, from the whole vocabulary and with no token banned."""

    temperature: float
    # Where the token falls in the cumulative distribution, from 0 to 1.
    point: float


@dataclass(frozen=True)
class Chunk:
    """Tokens to put in a slot from position `start`, replacing whatever was there."""

    slot: int
    start: int
    tokens: Sequence[int]
    # How many of the last tokens need a prediction of the token after them.
    predictions: int = 0
    # Tokens whose log probability those predictions must give.
    scored: Sequence[int] = ()
    # The tokens before `start`, if known, so that a runner can see what the slots have in common.
    history: Sequence[int] = ()
    # With this, a prediction's only candidate is the token drawn, and it is scored.
    draw: Draw | None = None

    @property
    def stop(self) -> int:
        return self.start + len(self.tokens)


@dataclass(frozen=True)
class Prediction:
    # The likeliest tokens that may be sampled, best first.
    candidates: Sequence[int]
    logits: Sequence[float]
    log_probabilities: Mapping[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Capacity:
    # Sequences that can run together.
    slots: int
    # Tokens in one sequence.
    context: int
    # Tokens in one step. More make prefill efficient, and stall the replies in progress.
    step_tokens: int
    # A step this small costs little more than one token, so drafts may fill it.
    cheap_tokens: int
    # Tokens that the prefix cache may hold.
    cache_tokens: int


class Runner(Protocol):
    """Any method may raise MemoryError, and may then be called again."""

    capacity: Capacity

    def run(self, chunks: Sequence[Chunk]) -> list[list[Prediction]]:
        """Runs at most one chunk a slot, and returns each chunk's predictions."""

    def save(self, slot: int, start: int, stop: int) -> Segment: ...

    def restore(self, slot: int, pieces: Sequence[tuple[Segment, int]]) -> None:
        """Starts a slot afresh with the first so many tokens of each segment."""
