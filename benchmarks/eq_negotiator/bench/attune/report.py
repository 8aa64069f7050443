"""The card as a page, with plots."""

from collections import defaultdict

from eq_negotiator.bench.attune.card import MODEL, Card
from eq_negotiator.bench.attune.groups import POSITION
from eq_negotiator.measurement.reports import charts
from eq_negotiator.measurement.reports.page import render
from eq_negotiator.measurement.statistics import FEWEST_CASES

# A bin with fewer says little, and would only make the line jump.
_FEWEST_IN_BIN = 10
_FEWEST_BANDS = 3


def card_page(card: Card) -> str:
    abilities = [
        key for key, row in card.rows.items() if card.measures[key].is_ability and row.scores[MODEL]
    ]
    plots = {k: charts.intervals(card.rows[k].scores, card.measures[k].title) for k in abilities}
    return render(
        __package__,
        "report.html",
        card=card,
        model=MODEL,
        abilities=abilities,
        fewest_cases=FEWEST_CASES,
        fewest_in_bin=_FEWEST_IN_BIN,
        position=POSITION,
        plots=plots,
        drift=_drift(card),
        reliability=_reliability(card),
    )


def _drift(card: Card) -> list[charts.Svg]:
    plots: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for band, rows in card.breakdowns.get(POSITION, {}).items():
        for key, row in rows.items():
            for name, found in row.scores.items():
                if found:
                    plots[key][name].append((int(band.split()[0]), found.value))
    return [
        charts.lines(series, "first turn of the band", card.measures[key].title)
        for key, series in plots.items()
        if len(series[MODEL]) >= _FEWEST_BANDS
    ]


def _reliability(card: Card) -> charts.Svg | None:
    if not card.reliability:
        return None
    bins = [each for each in card.reliability.bins if each.predictions >= _FEWEST_IN_BIN]
    series = {
        "observed": [(each.predicted, each.happened) for each in bins],
        "perfect": [(0.0, 0.0), (1.0, 1.0)],
    }
    return charts.lines(series, "confidence in the emotion named", "share right") if bins else None
