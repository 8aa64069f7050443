"""What every kind of labelled data provides, so that one run and one card serve them all."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Generic, TypeVar

from eq_negotiator.bench.attune.conditions import Sitting
from eq_negotiator.bench.attune.measures import Mark, Measure
from eq_negotiator.domain.perception import Perception
from eq_negotiator.measurement.statistics import Reliability

Case = TypeVar("Case")
Answer = TypeVar("Answer")

# The emotion service's reading of each text.
Encoder = Callable[[Sequence[str]], Sequence[Perception]]

# Enough tries that luck moves the chance baseline far less than the choice of cases does.
CHANCE_TRIES = 10


@dataclass(frozen=True)
class Baseline(Generic[Case, Answer]):
    does: str
    answer: Callable[[Case, Random], Answer]
    tries: int = 1
    # The measures that it speaks to, if not all.
    only: Collection[str] | None = None


class Suite(ABC, Generic[Case, Answer]):
    title: ClassVar[str]
    # What the cases are called, and what a reader must know about the labels.
    unit: ClassVar[str]
    note: ClassVar[str]
    measures: ClassVar[Mapping[str, Measure]]
    answer_type: type[Answer]

    def __init__(self, cases: Mapping[str, Case], skipped: Iterable[str] = ()) -> None:
        self.cases = dict(cases)
        # What is wrong with each file that was left out.
        self.skipped = list(skipped)

    def draw(self, limit: int | None, seed: int) -> None:
        """Keeps a random `limit` of the cases. A higher limit keeps the same ones, and more."""
        order = sorted(self.cases, key=lambda id: hashlib.sha256(f"{seed} {id}".encode()).digest())
        self.keep(order[:limit])

    def keep(self, ids: list[str]) -> None:
        self.cases = {id: self.cases[id] for id in ids}

    def cluster(self, id: str) -> str:
        """Cases that are not independent share one, and are resampled together."""
        return id

    @abstractmethod
    def ask(self, case: Case, sitting: Sitting) -> Answer: ...

    @abstractmethod
    def baselines(self) -> dict[str, Baseline[Case, Answer]]: ...

    @abstractmethod
    def marks(self, case: Case, answer: Answer) -> Iterable[Mark]:
        """There are none for a measure that the case has no labels for."""

    def reliability(self, answers: Mapping[str, Answer]) -> Reliability | None:
        return None


class EmotionSuite(Suite[Case, Answer]):
    """One that the encoder can sit too."""

    # The measures that the encoder speaks to, if not all.
    encoder_measures: ClassVar[Collection[str] | None] = None

    @abstractmethod
    def read(self, case: Case, encoder: Encoder) -> Answer: ...
