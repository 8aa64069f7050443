"""Infer: what this debtor can afford and how long they will stay, from their asks and refusals.

A debtor is taken to have a floor, the fewest days that they can afford, which is some share of
their first ask. Each round they close some share of the way to it, their pace, and they accept an
offer that is as good as the ask that they would have made. Near the end of their patience they may
drop straight to the floor. The belief is a weight for each pair of share and pace.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from eq_negotiator.strategy.bargaining import Round
from eq_negotiator.strategy.hmm import Array

SHARES = np.linspace(0.25, 1, 26)
PACES = np.array([0, 0.08, 0.15, 0.22, 0.3, 0.38, 0.46, 0.55, 0.7])

# How far an ask strays from the model's, and how vague a threshold is, as shares of either.
_ASK_NOISE = 0.06
_THRESHOLD_NOISE = 0.035
# The chance of an ask that follows no pattern, such as one that goes back up.
_STRAY = 0.08
_LEAST_YIELDING = 0.02
# Stand-ins for a first ask that has not been made yet.
_UNASKED = np.array([NormalDist().inv_cdf((n + 0.5) / 9) for n in range(9)])


@dataclass(frozen=True, eq=False)
class Priors:
    """What debtors are like before they say anything. `eqn train strategy` fits these."""

    kinds: Array  # [share, pace]
    # The median first ask, and the standard deviation of its logarithm.
    first_ask_days: float
    first_ask_spread: float
    # The chance of never answering, after each number of messages. The last holds from then on.
    leaving: Array

    def leaves(self, messages: int | NDArray[np.int_]) -> Array:
        return np.asarray(self.leaving[np.minimum(messages, len(self.leaving) - 1)])

    def yields(self, messages: int | NDArray[np.int_]) -> Array:
        """The chance that the next message drops to the floor, as one about to leave does."""
        return np.minimum(_LEAST_YIELDING + self.leaves(messages + 1), 1)


@dataclass(frozen=True, eq=False)
class Belief:
    """Each array has one entry for each kind of debtor."""

    weight: Array
    floor: Array
    pace: Array
    # The offer that they would accept next.
    threshold: Array
    messages: int
    priors: Priors

    def willing(self, days: float) -> Array:
        """Each kind's chance of saying yes, if they answer."""
        return willing(days, self.threshold, self.floor, self.priors.yields(self.messages))

    def accepts(self, days: float) -> float:
        return float(self.weight @ self.willing(days)) * (1 - self.leaves)

    @property
    def leaves(self) -> float:
        return float(self.priors.leaves(self.messages))

    def affords(self, days: float) -> float:
        return float(self.weight[self.floor <= days].sum())

    @cached_property
    def affordable(self) -> tuple[int, int]:
        """The 10th and 90th percentiles of the floor."""
        low, high = self.quantiles(self.floor, (0.1, 0.9))
        return low, high

    def quantiles(self, values: Array, shares: Sequence[float]) -> list[int]:
        order = np.argsort(values)
        places = np.searchsorted(np.cumsum(self.weight[order]), shares)
        return [round(value) for value in values[order][np.minimum(places, len(order) - 1)]]

    def thinned(self, count: int) -> "Belief":
        """Equally likely kinds, picked without chance, so that planning stays quick."""
        marks = (np.arange(count) + 0.5) / count
        kept = np.minimum(np.searchsorted(np.cumsum(self.weight), marks), len(self.weight) - 1)
        arrays = self.floor[kept], self.pace[kept], self.threshold[kept]
        return Belief(np.full(count, 1 / count), *arrays, self.messages, self.priors)


def willing(days: float | Array, threshold: Array, floor: Array, yielding: Array) -> Array:
    return (1 - yielding) * _clears(days, threshold) + yielding * _clears(days, floor)


def _clears(days: float | Array, bar: Array) -> Array:
    return np.asarray(np.clip(0.5 + (days / bar - 1) / (4 * _THRESHOLD_NOISE), 0, 1))


@lru_cache(64)  # A decision asks more than once.
def infer(priors: Priors, history: tuple[Round, ...]) -> Belief:
    likelihood, floor, threshold = weigh(priors, history)
    weight = (likelihood * priors.kinds).ravel()
    floor, pace, threshold = (each.ravel() for each in np.broadcast_arrays(floor, PACES, threshold))
    return Belief(weight / weight.sum(), floor, pace, threshold, len(history), priors)


def weigh(priors: Priors, history: Sequence[Round]) -> tuple[Array, Array, Array]:
    """Each kind's likelihood, floor and next threshold, as [first ask, share, pace]."""
    asked = [index for index, each in enumerate(history) if each.ask_days is not None]
    if asked:
        start, firsts = asked[0] + 1, np.array([max(history[asked[0]].ask_days or 1, 1)], float)
    else:
        start, firsts = 0, priors.first_ask_days * np.exp(priors.first_ask_spread * _UNASKED)
    first = firsts[:, None, None]
    floor = first * SHARES[:, None]
    threshold = first - (first - floor) * (PACES if asked else 0 * PACES)
    likelihood = np.ones_like(threshold)
    for messages, (offer, ask) in enumerate(history[start:], start):
        yielding = priors.yields(messages)
        if ask is None:
            likelihood *= 1 - (1 - _STRAY) * willing(offer, threshold, floor, yielding)
        else:
            ask = max(ask, 1)
            expected = (1 - yielding) * _near(ask, threshold) + yielding * _near(ask, floor)
            likelihood *= (1 - _STRAY) * expected + _STRAY
            floor = np.minimum(floor, ask)
            threshold = ask - (ask - floor) * PACES
    return likelihood, floor, threshold


def _near(ask: float, expected: Array) -> Array:
    """A Laplace density, in the logarithm of the days."""
    return np.exp(-np.abs(np.log(ask / expected)) / _ASK_NOISE) / (2 * _ASK_NOISE)
