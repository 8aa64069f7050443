"""The difference between a trial's two groups, with its 95% interval."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

_LEVEL = 0.975
_Z = NormalDist().inv_cdf(_LEVEL)


@dataclass(slots=True)
class Outcome:
    """For one debtor, over all their accounts."""

    collected: Decimal = Decimal(0)
    paid: bool = False
    agreed: bool = False
    stopped: bool = False


class Comparison(NamedTuple):
    measure: str
    usual: float
    other: float
    low: float | None = None
    high: float | None = None


def compare(usual: Collection[Outcome], other: Collection[Outcome]) -> Iterator[Comparison]:
    for measure in ("collected", "paid", "agreed", "stopped"):
        groups = [[float(getattr(each, measure)) for each in group] for group in (usual, other)]
        before, after = (fmean(group) if group else 0 for group in groups)
        interval = _welch if measure == "collected" else _newcombe
        ends = interval(*groups) if min(map(len, groups)) > 1 else None
        yield Comparison(measure, before, after, *ends or ())


def _welch(usual: Sequence[float], other: Sequence[float]) -> tuple[float, float] | None:
    """None while nobody differs from anybody, which shows nothing about what they will do."""
    # Slow to import, and seldom needed.
    from scipy.special import stdtrit  # type: ignore[import-untyped]

    spreads = [(variance(group) / len(group), len(group) - 1) for group in (usual, other)]
    if not (total := sum(spread for spread, _ in spreads)):
        return None
    freedom = total**2 / sum(spread**2 / degrees for spread, degrees in spreads)
    margin, difference = stdtrit(freedom, _LEVEL) * math.sqrt(total), fmean(other) - fmean(usual)
    return difference - margin, difference + margin


def _newcombe(usual: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """From each share's Wilson interval, so that it holds for small groups and rare events."""
    (below_usual, above_usual), (below_other, above_other) = map(_wilson_margins, (usual, other))
    difference = fmean(other) - fmean(usual)
    return (
        difference - math.hypot(below_other, above_usual),
        difference + math.hypot(above_other, below_usual),
    )


def _wilson_margins(group: Sequence[float]) -> tuple[float, float]:
    share, weight = fmean(group), _Z**2 / len(group)
    centre = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return share - (centre - half), centre + half - share
