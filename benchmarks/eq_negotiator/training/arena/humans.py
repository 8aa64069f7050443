"""Scores the deals that people really made, beside the scores that their publishers recorded."""

from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from eq_negotiator.training.arena.games.division import Campsite
from eq_negotiator.training.arena.games.job_interview import Interview
from eq_negotiator.training.arena.games.prices import Listing
from eq_negotiator.training.arena.games.records import read_records

# The publishers round to six places.
_TOLERANCE = 1e-5


class _Scored(NamedTuple):
    is_deal: bool
    reward: float
    # Each side's score by our rules, and as recorded.
    ours: list[float]
    recorded: list[float]


def _campsite(record: Campsite) -> _Scored:
    division, deal = record.division(), record.deal()
    recorded = [e.outcomes.points_scored for e in record.participant_info.values() if e.outcomes]
    points = [division.points(side, deal) for side in (0, 1)]
    return _Scored(deal is not None, division.reward(deal), points, recorded)


def _interview(record: Interview) -> _Scored:
    deal, scores = record.outcome(), record.scores
    ours = [0 if deal is None else record.tastes(side).utilities[deal] for side in (True, False)]
    recorded = [scores.worker, scores.recruiter] if scores else []
    return _Scored(deal is not None, record.table().reward(deal), ours, recorded)


def _listing(record: Listing) -> _Scored:
    """The file records the price, and no score."""
    price = record.price if record.agreed else None
    reward = record.table().reward(price)
    return _Scored(price is not None, reward, [reward], [])


def check_humans(game: str, path: Path) -> dict[str, Any]:
    if game == "casino":
        rows = read_records(path, Campsite, _campsite)
    elif game == "job-interview":
        rows = read_records(path, Interview, _interview)
    else:
        rows = read_records(path, Listing, _listing)
    pairs = [pair for row in rows for pair in zip(row.ours, row.recorded, strict=False)]
    return {
        "dialogues": len(rows),
        "deals": sum(row.is_deal for row in rows),
        "mean_score": round(fmean(score for row in rows for score in row.ours), 3),
        "mean_reward": round(fmean(row.reward for row in rows), 3),
        "scores_recorded": len(pairs),
        "scores_that_differ": sum(bool(abs(ours - theirs) > _TOLERANCE) for ours, theirs in pairs),
    }
