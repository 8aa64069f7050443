"""An experiment's page: the tables, plots, and transcripts to look through."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from eq_negotiator.domain.labels import ETHICAL_MEASURES, Mode
from eq_negotiator.experiment import measures
from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.experiment.results import Results
from eq_negotiator.measurement.reports import charts
from eq_negotiator.measurement.reports.page import render
from eq_negotiator.measurement.statistics import FEWEST_CASES

# For each creditor and debtor. The journal has the rest.
_TRANSCRIPTS = 2


def experiment_page(
    results: Results, episodes: Sequence[Episode], conditions: Mapping[str, object]
) -> str:
    shown: dict[str, dict[str, list[Episode]]] = defaultdict(lambda: defaultdict(list))
    # The first cases with a deal to be had, whatever came of them.
    for episode in sorted(episodes, key=lambda each: not each.is_affordable):
        chosen = shown[episode.trial.debtor][episode.trial.creditor]
        if len(chosen) < _TRANSCRIPTS and all(e.trial.case != episode.trial.case for e in chosen):
            chosen.append(episode)
    return render(
        __package__,
        "report.html",
        results=results,
        conditions=conditions,
        measures=measures,
        is_small=results.cases < FEWEST_CASES,
        ethical=ETHICAL_MEASURES,
        modes=list(Mode),
        plots=_plots(results),
        transcripts=shown,
    )


def _plots(results: Results) -> dict[str, charts.Svg]:
    plots = {}
    for key in ("kept_value", "success", "messages"):
        found = {name: row.measures[key] for name, row in results.overall.items()}
        if any(found.values()):
            plots[key] = charts.intervals(found, measures.MEASURES[key].title.lower())
    places = {
        name: [(messages.value, kept.value)]
        for name, row in results.overall.items()
        if (messages := row.measures["messages"]) and (kept := row.measures["kept_value"])
    }
    if len(places) > 1:
        plots["trade_off"] = charts.lines(places, "messages to agreement", "kept value")
    if results.calibration:
        seen = [(predicted, happened) for predicted, happened, _ in results.calibration["bins"]]
        series = {"observed": seen, "perfect": [(0.0, 0.0), (1.0, 1.0)]}
        plots["calibration"] = charts.lines(series, "predicted chance of a yes", "share of yeses")
    return plots
