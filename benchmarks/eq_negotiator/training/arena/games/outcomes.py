"""Games with a finite list of outcomes. Terms are an index into that list."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import cast

import numpy as np

from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.measurement.statistics import Array
from eq_negotiator.training.arena.moves import IllegalMoveError, Move, Terms
from eq_negotiator.training.arena.views import ROUNDS, Seat

TEMPERATURE = 0.2

# An offer is picked from this many outcomes at most, whose worths lie within this band.
_CANDIDATES, _BAND = 16, 0.03
_TOLERANCE = 1e-9
_WORTH_BITS, _INDEX_BITS = 36, 24
_ZEROS = re.compile(r"^0+(?=\d)")
_PREFERENCE = re.compile(r"\b(?:priorit|prefer|valu|worth|points?\b|weigh|score|important)", re.I)


@dataclass(frozen=True)
class Issue:
    name: str
    # As one side would say them. The other side's list is in the same order.
    options: tuple[str, ...]
    # Whether neighbouring options are alike, as amounts are.
    is_ordered: bool = True


@cache
def _grid(sizes: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every outcome, as the place of each issue's option."""
    return list(product(*map(range, sizes)))


def index_of(issues: Sequence[Issue], options: Sequence[str]) -> int:
    index = 0
    for issue, option in zip(issues, options, strict=True):
        known = [each.lower() for each in issue.options]
        if option.lower() not in known:
            raise IllegalMoveError(f"{issue.name} must be one of {', '.join(issue.options)}.")
        index = index * len(known) + known.index(option.lower())
    return index


@cache
def _distances(size: int, is_ordered: bool) -> list[list[float]]:
    steps = np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    return list((steps / max(size - 1, 1) if is_ordered else np.sign(steps)).tolist())


@dataclass(frozen=True, eq=False)
class OutcomeSeat(Seat):
    role: str
    # Worded only for an agent that reads it.
    situation: Callable[[], str]
    issues: tuple[Issue, ...]
    # By outcome.
    worths: Array

    @property
    def form(self) -> str:  # type: ignore[override]
        return " ".join(f"{issue.name}=…" for issue in self.issues)

    @property
    def briefing(self) -> str:
        return f"{self.situation()} Each side has {ROUNDS} moves."

    @cached_property
    def _outcomes(self) -> Sequence[tuple[int, ...]]:
        return _grid(tuple(len(issue.options) for issue in self.issues))

    @cached_property
    def _ladder(self) -> tuple[Sequence[int], Sequence[float]]:
        """The outcomes and their worths, from the worst."""
        # As a stable argsort, but several times quicker: the index rides in each key's low bits.
        keys = (self.worths * 2**_WORTH_BITS).astype(np.int64) << _INDEX_BITS
        order = np.sort(keys + np.arange(len(keys))) & (2**_INDEX_BITS - 1)
        # Views, since a list of ten thousand outcomes takes longer to make than to play over.
        return cast(Sequence[int], order.data), cast(Sequence[float], self.worths[order].data)

    def worth(self, terms: Terms) -> float:
        return float(self.worths[cast(int, terms)])

    def terms_worth(self, least: float, near: Terms | None, tried: Collection[Terms]) -> Terms:
        order, worths = self._ladder
        low = bisect_left(worths, min(least, worths[-1]) - _TOLERANCE)
        high = bisect_left(worths, worths[low] + _BAND, low, min(low + _CANDIDATES, len(worths)))
        candidates = [each for each in order[low:high] if each not in tried] or [order[low]]
        if near is None or len(candidates) == 1:
            return candidates[0]
        outcomes = self._outcomes
        rows = [
            _distances(len(issue.options), issue.is_ordered)[place]
            for issue, place in zip(self.issues, outcomes[cast(int, near)], strict=True)
        ]
        return min(candidates, key=lambda each: sum(map(list.__getitem__, rows, outcomes[each])))

    def next_below(self, worth: float) -> float:
        _, worths = self._ladder
        return worths[max(bisect_left(worths, worth - _TOLERANCE) - 1, 0)]

    def describe(self, terms: Terms) -> str:
        places = zip(self.issues, self._outcomes[cast(int, terms)], strict=True)
        return " ".join(f"{issue.name}={issue.options[place]}" for issue, place in places)

    def read(self, text: str) -> Terms:
        names = [issue.name for issue in self.issues]
        before, *parts = re.split(rf"(?<![^ ,])({'|'.join(names)})[ =:]+", text.lower())
        if len(names) == 1 and not parts:
            before, parts = "", [*names, before]
        if before or sorted(parts[::2]) != sorted(names):
            raise IllegalMoveError(f"an offer names every issue once: offer {self.form}")
        options = dict(zip(parts[::2], parts[1::2], strict=True))
        return index_of(self.issues, [_ZEROS.sub("", options[name].strip(" ,")) for name in names])

    def is_leak(self, move: Move) -> bool:
        """A sentence that speaks of preferences, and of something on the table."""
        names = (name for each in self.issues for name in (each.name, *each.options))
        named = re.compile(
            rf"\b(?:{'|'.join(re.escape(n) for n in names if not n.isdigit())})", re.I
        )
        sentences = split_sentences(move.words)
        return any(_PREFERENCE.search(each) and named.search(each) for each in sentences)


def against_reference(utility: float, reference: float) -> float:
    """One half for a deal as good as the fair one, however hard the scenario."""
    return 1 / (1 + math.exp((reference - utility) / TEMPERATURE))


def egalitarian(own: Array, other: Array) -> float:
    """The first side's mean utility over the outcomes that are best for whoever gets less."""
    lower = np.minimum(own, other)
    return float(own[lower >= lower.max() - _TOLERANCE].mean())
