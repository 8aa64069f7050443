"""Finds the highest rate that stays within a latency objective."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from eq_negotiator.bench.load.figures import Figures

MOST_FAILED = 0.01
# Beyond this a backlog is growing, and a longer run would miss any objective.
_MOST_TREND = 0.1
_PRECISION = 1.1
_MOST_STEPS = 16


@dataclass(frozen=True)
class Sweep:
    # For the 95th percentile, in seconds.
    objective: float
    steps: list[Figures]

    def is_met_by(self, step: Figures) -> bool:
        if step.latency is None or step.failed_share > MOST_FAILED:
            return False
        return step.latency_trend <= _MOST_TREND and step.latency.p95 <= self.objective

    @property
    def best(self) -> Figures | None:
        return max(filter(self.is_met_by, self.steps), key=_rate, default=None)

    @property
    def lowest_missed(self) -> float:
        missed = (_rate(step) for step in self.steps if not self.is_met_by(step))
        return min(missed, default=math.inf)


async def sweep(
    run_at: Callable[[float], Awaitable[Figures]], first_rate: float, objective: float
) -> Sweep:
    """Doubles or halves until the answer is bracketed, then bisects to within a tenth."""
    found, rate = Sweep(objective, []), first_rate
    for _ in range(_MOST_STEPS):
        found.steps.append(step := await run_at(rate))
        met, missed = _rate(found.best) if found.best else 0, found.lowest_missed
        if missed <= met * _PRECISION or (not met and step.calls <= 2):
            break
        if missed == math.inf:
            rate = met * 2
        else:
            rate = round(math.sqrt(met * missed) if met else missed / 2, 3)
    return found


def _rate(step: Figures) -> float:
    return step.plan.rate or 0
