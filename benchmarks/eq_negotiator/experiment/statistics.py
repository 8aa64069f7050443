"""Intervals by resampling whole cases. Every creditor gets the same draws, so they are paired."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.experiment.measures import Measure
from eq_negotiator.strategy.hmm import Array

# With fewer, resampling gives intervals that are too narrow to call anything clear.
FEWEST_CASES = 10
_DRAWS = 2000
_BINS = 10


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float
    # In the experiment.
    cases: int

    @property
    def is_clear_of_zero(self) -> bool:
        return self.cases >= FEWEST_CASES and (self.low > 0 or self.high < 0)


class Resampler:
    def __init__(self, cases: Iterable[int]) -> None:
        self._places = {case: place for place, case in enumerate(sorted(set(cases)))}
        count = len(self._places)
        draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _DRAWS)
        self._weights = np.vstack([np.ones(count), draws])

    def samples(self, measure: Measure, episodes: Iterable[Episode]) -> Array:
        """The measure on the cases as they are, and then on each draw. NaN where it has none."""
        sums = np.zeros((len(self._places), 2))
        for episode in episodes:
            sums[self._places[episode.trial.case]] += measure.of(episode)
        top, bottom = (self._weights @ sums).T
        return np.asarray(top / np.where(bottom > 0, bottom, np.nan))

    def estimate(self, samples: Array) -> Estimate | None:
        if np.isnan(samples[0]):
            return None
        figures = samples[0], *np.nanpercentile(samples[1:], [2.5, 97.5])
        value, low, high = (round(float(each), 4) + 0.0 for each in figures)
        return Estimate(value, low, high, len(self._places))


def calibration(episodes: Sequence[Episode]) -> dict[str, Any] | None:
    """Each chance of a yes against what came next, and each interval against the truth."""
    predicted, happened, covered = [], [], []
    for episode in episodes:
        for number, each in enumerate(episode.exchanges, 2):
            if each.accepts is not None and each.affordable:
                predicted.append(each.accepts)
                happened.append(bool(episode.deal) and number == len(episode.exchanges))
                covered.append(each.affordable[0] <= episode.limit_days <= each.affordable[1])
    if not predicted:
        return None
    chances, yeses = np.array(predicted), np.array(happened, float)
    places = np.minimum((chances * _BINS).astype(int), _BINS - 1)
    bins = [
        (chances[places == place].mean(), yeses[places == place].mean(), (places == place).sum())
        for place in np.unique(places)
    ]
    return {
        "predictions": len(predicted),
        "brier": round(float(np.mean((chances - yeses) ** 2)), 4),
        "brier_of_base_rate": round(float(yeses.var()), 4),
        "calibration_error": round(float(sum(abs(a - b) * n for a, b, n in bins) / len(yeses)), 4),
        "interval_coverage": round(float(np.mean(covered)), 4),
        "bins": [[round(float(a), 3), round(float(b), 3), int(n)] for a, b, n in bins],
    }
