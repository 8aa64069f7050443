"""Figures with their uncertainty: shares, ratios over resampled cases, and calibration."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# With fewer, resampling gives intervals that are too narrow to call anything clear.
FEWEST_CASES = 10
_DRAWS = 2000
_BINS = 10
_Z_95 = 1.959964

_Item = TypeVar("_Item")


def grouped(items: Iterable[_Item], key: Callable[[_Item], str]) -> dict[str, list[_Item]]:
    groups: dict[str, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def rate(outcomes: Iterable[object]) -> dict[str, Any]:
    """The share that are true, with a 95% Wilson interval."""
    results = [bool(outcome) for outcome in outcomes]
    hits, total = sum(results), len(results)
    if not total:
        return {"count": 0, "of": 0, "rate": None, "interval": None}
    centre = (hits + _Z_95**2 / 2) / (total + _Z_95**2)
    margin = _Z_95 * math.sqrt(hits * (total - hits) / total + _Z_95**2 / 4) / (total + _Z_95**2)
    interval = [round(max(centre - margin, 0), 3), round(min(centre + margin, 1), 3)]
    return {"count": hits, "of": total, "rate": round(hits / total, 3), "interval": interval}


def median(cases: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Of all the cases' values, with a 95% interval from resampling whole cases."""
    cases = [case for case in cases if case]
    values, sizes = [value for case in cases for value in case], list(map(len, cases))
    interval = None
    if len(cases) >= FEWEST_CASES:
        draws = Resampler(range(len(cases))).weights[1:].astype(int)
        medians = [np.median(np.repeat(values, np.repeat(draw, sizes))) for draw in draws]
        interval = np.percentile(medians, [2.5, 97.5]).round(1).tolist()
    middle = float(np.median(values)) if values else None
    return {"median": middle, "of": len(values), "interval": interval}


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float
    # That were resampled.
    cases: int

    @property
    def is_clear_of_zero(self) -> bool:
        return self.cases >= FEWEST_CASES and (self.low > 0 or self.high < 0)


class Resampler:
    """Draws whole cases. The same cases always get the same draws, so differences are paired."""

    def __init__(self, cases: Iterable[Hashable]) -> None:
        # An order that any kind of case has, and that keeps numbered cases in theirs.
        ordered = sorted(set(cases), key=lambda case: (len(repr(case)), repr(case)))
        # Each case's column in `weights`.
        self.places = {case: place for place, case in enumerate(ordered)}
        count = len(ordered)
        # How often each draw holds each case. The first row is the cases as they are.
        self.weights: Array = np.ones((1 + _DRAWS, count))
        if count:
            chances = np.full(count, 1 / count)
            self.weights[1:] = np.random.default_rng(0).multinomial(count, chances, _DRAWS)

    def totals(self, parts: Iterable[tuple[Hashable, Sequence[float]]], width: int) -> Array:
        """A row for each draw: the sums of the `width` numbers that each part adds to its case."""
        sums = np.zeros((len(self.places), width))
        for case, numbers in parts:
            sums[self.places[case]] += numbers
        return self.weights @ sums

    def samples(self, parts: Iterable[tuple[Hashable, float, float]]) -> Array:
        """The tops' sum over the bottoms': as it is, then on each draw. NaN where it has none."""
        top, bottom = self.totals(((case, numbers) for case, *numbers in parts), 2).T
        return np.asarray(top / np.where(bottom > 0, bottom, np.nan))

    def estimate(self, samples: Array) -> Estimate | None:
        if np.isnan(samples[0]):
            return None
        figures = samples[0], *np.nanpercentile(samples[1:], [2.5, 97.5])
        value, low, high = (round(float(each), 4) + 0.0 for each in figures)
        return Estimate(value, low, high, len(self.places))


class Bin(NamedTuple):
    """The predictions in one tenth of the range of chances."""

    predicted: float
    happened: float
    predictions: int


@dataclass(frozen=True)
class Reliability:
    """How well stated chances match what happened."""

    predictions: int
    brier: float
    # What always stating the overall share would score.
    brier_of_base_rate: float
    # The mean gap, over predictions, between their bin's chance and its outcome.
    calibration_error: float
    bins: list[Bin]

    @classmethod
    def of(cls, predictions: Iterable[tuple[float, bool]]) -> Self | None:
        """From pairs of a chance and whether it came true."""
        if not (pairs := list(predictions)):
            return None
        chances, outcomes = np.array(pairs, float).T
        places = np.minimum((chances * _BINS).astype(int), _BINS - 1)
        bins = [
            Bin(float(chances[inside].mean()), float(outcomes[inside].mean()), int(inside.sum()))
            for inside in (places == place for place in np.unique(places))
        ]
        gaps = sum(abs(predicted - happened) * count for predicted, happened, count in bins)
        return cls(
            len(pairs),
            brier=round(float(np.mean((chances - outcomes) ** 2)), 4),
            brier_of_base_rate=round(float(outcomes.var()), 4),
            calibration_error=round(gaps / len(pairs), 4),
            bins=[Bin(round(said, 3), round(seen, 3), count) for said, seen, count in bins],
        )
