"""How well a strategy's predictions held."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.measurement.statistics import Reliability


def calibration(episodes: Sequence[Episode]) -> dict[str, Any] | None:
    """Each chance of a yes against what came next, and each interval against the truth."""
    chances, covered = [], []
    for episode in episodes:
        for number, each in enumerate(episode.exchanges, 2):
            if each.accepts is not None and each.affordable:
                is_accepted = bool(episode.deal) and number == len(episode.exchanges)
                chances.append((each.accepts, is_accepted))
                covered.append(each.affordable[0] <= episode.limit_days <= each.affordable[1])
    if not (reliability := Reliability.of(chances)):
        return None
    return asdict(reliability) | {"interval_coverage": round(fmean(covered), 4)}
