"""A measure is a function of sums over cases, so one resampling gives every kind an interval."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from eq_negotiator.measurement.statistics import Array

_BINS = 10
# Variances below this are rounding errors.
_NO_SPREAD = 1e-9


class Mark(NamedTuple):
    """What one answer adds to a measure's sums."""

    measure: str
    numbers: Sequence[float]
    # The group that it falls in, under each way of breaking the results down.
    groups: Mapping[str, str]


def _ratio(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.where(bottom > _NO_SPREAD, bottom, np.nan))


def value(score: float) -> tuple[float, float]:
    return score, 1


def mean(sums: Array) -> Array:
    """Of `value`s."""
    return _ratio(sums[:, 0], sums[:, 1])


def point(x: float, y: float) -> tuple[float, ...]:
    return 1, x, y, x * x, y * y, x * y


def _moments(sums: Array) -> tuple[Array, Array, Array]:
    _, x, y, xx, yy, xy = (sums / np.maximum(sums[:, :1], _NO_SPREAD)).T
    return np.maximum(xx - x * x, 0), np.maximum(yy - y * y, 0), xy - x * y


def slope(sums: Array) -> Array:
    """Of the least-squares line through `point`s."""
    spread, _, together = _moments(sums)
    return _ratio(together, spread)


def correlation(sums: Array) -> Array:
    """Pearson's, of `point`s. A constant y tells nothing of x, and scores zero."""
    across, up, together = _moments(sums)
    together = np.where(up > _NO_SPREAD, together, 0) / np.sqrt(np.maximum(up, _NO_SPREAD))
    return _ratio(together, np.sqrt(np.where(across > _NO_SPREAD, across, 0)))


def standard_error(sums: Array) -> Array:
    """Of the mean x of `point`s."""
    return np.sqrt(_ratio(_moments(sums)[0], sums[:, 0] - 1))


def cell(true: int, predicted: int | None, classes: int) -> list[float]:
    """One count in a confusion matrix, whose last column is for no answer."""
    counts = [0.0] * (classes * (classes + 1))
    counts[true * (classes + 1) + (classes if predicted is None else predicted)] = 1
    return counts


def _by_class(sums: Array) -> tuple[Array, Array, Array]:
    """Each class's hits, true count and predicted count, from `cell`s."""
    classes = int(np.sqrt(sums.shape[1]))
    matrix = sums.reshape(-1, classes, classes + 1)
    return matrix.diagonal(axis1=1, axis2=2), matrix.sum(2), matrix.sum(1)[:, :classes]


def _f1s(sums: Array) -> Array:
    hits, true, predicted = _by_class(sums)
    return np.asarray(2 * hits / np.maximum(true + predicted, _NO_SPREAD))


def weighted_f1(sums: Array) -> Array:
    _, true, _ = _by_class(sums)
    return _ratio((_f1s(sums) * true).sum(1), true.sum(1))


def macro_f1(sums: Array) -> Array:
    """Over the classes that occur or are predicted."""
    _, true, predicted = _by_class(sums)
    return _ratio(_f1s(sums).sum(1), (true + predicted > 0).sum(1))


# These four take `cell`s of two classes, the second of which is yes.
def precision(sums: Array) -> Array:
    hits, _, predicted = _by_class(sums)
    return _ratio(hits[:, 1], predicted[:, 1])


def recall(sums: Array) -> Array:
    hits, true, _ = _by_class(sums)
    return _ratio(hits[:, 1], true[:, 1])


def f1(sums: Array) -> Array:
    hits, true, predicted = _by_class(sums)
    return _ratio(2 * hits[:, 1], true[:, 1] + predicted[:, 1])


def matthews(sums: Array) -> Array:
    """Zero where either side never varies."""
    hits, true, predicted = _by_class(sums)
    agreement = hits.prod(1) - (true - hits).prod(1)
    return np.asarray(agreement / np.sqrt(np.maximum(true.prod(1) * predicted.prod(1), _NO_SPREAD)))


def forecast(chance: float, came_true: bool) -> list[float]:
    """A count, and its error in the bin of its chance."""
    numbers = [1.0] + [0.0] * _BINS
    numbers[1 + min(int(chance * _BINS), _BINS - 1)] = chance - came_true
    return numbers


def calibration_error(sums: Array) -> Array:
    """Of `forecast`s."""
    return _ratio(np.abs(sums[:, 1:]).sum(1), sums[:, 0])


@dataclass(frozen=True)
class Measure:
    title: str
    section: str
    of_sums: Callable[[Array], Array] = mean
    # Averages within each case first, so that a long one counts no more than a short one.
    by_case: bool = False
    # An ability in its own right: plotted, broken down, and listed even when not measured.
    is_ability: bool = False
    places: int = 2

    def style(self, signed: bool = False) -> str:
        """For `format`. Only a difference keeps its minus sign when it rounds to zero."""
        return f"{'' if signed else 'z'}.{self.places}f"
