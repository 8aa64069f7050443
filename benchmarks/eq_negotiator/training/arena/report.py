"""A tournament's page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from eq_negotiator.measurement.reports import charts
from eq_negotiator.measurement.reports.page import render
from eq_negotiator.training.arena.episodes import MEASURES, Episode
from eq_negotiator.training.arena.results import Row

# For each game and agent. The journal has more.
_TRANSCRIPTS = 2


def arena_page(results: Mapping[str, Mapping[str, Row]], episodes: Sequence[Episode]) -> str:
    shown: dict[tuple[str, str], list[Episode]] = defaultdict(list)
    for episode in episodes:
        chosen = shown[episode.trial.game, episode.trial.agent]
        if episode.transcript and len(chosen) < _TRANSCRIPTS:
            chosen.append(episode)
    plots = {game: _plot(rows) for game, rows in results.items()}
    values = {"results": results, "measures": MEASURES, "plots": plots, "transcripts": shown}
    return render(__package__, "report.html", **values)


def _plot(rows: Mapping[str, Row]) -> charts.Svg:
    return charts.intervals({name: row.measures["reward"] for name, row in rows.items()}, "reward")
