"""From a run's samples to its figures. docs/load.md defines each one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import linear_regression
from typing import Self

import numpy as np

from eq_negotiator.bench.load.traffic import OK, Plan, Sample

# What the caller waited beyond the stages that the server reported.
OTHER = "other"
_REFUSED = "RESOURCE_EXHAUSTED"
_NOTABLE_LAG = 0.02
_MOST_INTERVALS = 60
# For a trend, or for an interval of the timeline.
_FEWEST_CALLS = 10


@dataclass(frozen=True)
class Spread:
    """Seconds."""

    count: int
    mean: float
    p50: float
    p95: float
    p99: float
    max: float

    @classmethod
    def of(cls, values: Iterable[float]) -> Self | None:
        if not (seconds := list(values)):
            return None
        figures = [np.mean(seconds), *np.percentile(seconds, [50, 95, 99, 100])]
        return cls(len(seconds), *(round(float(each), 5) for each in figures))


@dataclass(frozen=True)
class Interval:
    """The calls that ended in a slice of the run."""

    start: float
    useful_per_second: float
    failed_per_second: float
    latency: Spread | None


@dataclass(frozen=True)
class Figures:
    plan: Plan
    calls: int
    offered_per_second: float
    useful_per_second: float
    errors: dict[str, int]
    latency: Spread | None
    # Seconds of latency gained for each second of the run.
    latency_trend: float
    stages: dict[str, Spread]
    refusal_latency: Spread | None
    # How late the calls were sent. If this is long, the generator was the bottleneck.
    generator_lag: Spread | None
    timeline: list[Interval]

    @property
    def failed_share(self) -> float:
        return sum(self.errors.values()) / self.calls if self.calls else 0

    @property
    def is_generator_bound(self) -> bool:
        lag, latency = self.generator_lag, self.latency
        return bool(lag and latency and lag.p95 > max(_NOTABLE_LAG, latency.p95 / 10))

    @classmethod
    def of(cls, plan: Plan, samples: Sequence[Sample]) -> Self:
        """Latency is of the calls due within the duration; throughput, of those ending in it."""
        due = [sample for sample in samples if 0 <= sample.scheduled < plan.duration]
        ended = [sample for sample in samples if 0 <= sample.ended < plan.duration]
        useful = [sample for sample in due if sample.code == OK]
        return cls(
            plan,
            calls=len(due),
            offered_per_second=round(len(due) / plan.duration, 3),
            useful_per_second=round(sum(each.code == OK for each in ended) / plan.duration, 3),
            errors=dict(Counter(each.code for each in due if each.code != OK).most_common()),
            latency=Spread.of(sample.latency for sample in useful),
            latency_trend=_trend(useful),
            stages=_stages(useful),
            refusal_latency=Spread.of(each.latency for each in due if each.code == _REFUSED),
            generator_lag=Spread.of(max(sample.sent - sample.scheduled, 0) for sample in due),
            timeline=_timeline(ended, plan.duration),
        )

    def share_of(self, stage: str) -> float:
        """Of all the time that callers waited."""
        if not (self.latency and (spread := self.stages.get(stage))):
            return 0
        return spread.mean * spread.count / (self.latency.mean * self.latency.count)


def _trend(samples: Sequence[Sample]) -> float:
    if len(samples) < _FEWEST_CALLS:
        return 0
    times, latencies = zip(*((each.scheduled, each.latency) for each in samples), strict=True)
    return round(linear_regression(times, latencies).slope, 4)


def _stages(samples: Sequence[Sample]) -> dict[str, Spread]:
    times = defaultdict(list)
    # Fullest first, so that the stages come out in a turn's order.
    for sample in sorted(samples, key=lambda each: -len(each.stages)):
        for stage, seconds in sample.stages.items():
            times[stage].append(seconds)
    if times:
        times[OTHER] = [max(each.latency - sum(each.stages.values()), 0) for each in samples]
    return {stage: spread for stage, seconds in times.items() if (spread := Spread.of(seconds))}


def _timeline(ended: Sequence[Sample], duration: float) -> list[Interval]:
    count = max(1, int(min(_MOST_INTERVALS, duration, len(ended) / _FEWEST_CALLS)))
    width = duration / count
    slices: list[list[Sample]] = [[] for _ in range(count)]
    for sample in ended:
        slices[min(int(sample.ended / width), count - 1)].append(sample)
    intervals = []
    for index, samples in enumerate(slices):
        useful = [sample.latency for sample in samples if sample.code == OK]
        rates = round(len(useful) / width, 3), round((len(samples) - len(useful)) / width, 3)
        intervals.append(Interval(round(index * width, 3), *rates, Spread.of(useful)))
    return intervals
