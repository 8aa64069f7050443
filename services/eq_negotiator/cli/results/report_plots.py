"""A report's plots, in the style of every other page's."""

import math
import warnings
from collections.abc import Sequence
from datetime import date

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from eq_negotiator.cli.results.report import FUNNEL
from eq_negotiator.cli.results.report_tables import row_name
from eq_negotiator.cli.results.trial_words import MONEY, other_group
from eq_negotiator.measurement.reports.charts import Svg, as_svg, new_axes
from eq_negotiator.v1 import portfolio_service_pb2 as pb

MOST_BARS = 12
_MOST_DATES, _LONGEST_NAME = 4, 20
_PALE, _STRONG, _GREY = "#a9cfe8", "#0072b2", "#55606e"
_SUMS = {"promised": _PALE, "collected": _STRONG}
_DAYS = {"day": 1, "week": 7}


def funnel(total: pb.Results) -> Svg:
    counts = [getattr(total, step) for step in FUNNEL]
    with new_axes(2.3) as axes:
        bars = axes.barh([step.title() for step in FUNNEL], counts, 0.7, color=_STRONG)
        axes.bar_label(bars, [f"{count:,}" for count in counts], padding=4)
        axes.set(xticks=[], xlim=(0, max(*counts, 1) * 1.15))
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(length=0)
        axes.invert_yaxis()
        return _drawn(axes, "Accounts at each step of the funnel")


def money_over_time(period: str, rows: Sequence[pb.Results], currency: str) -> Svg:
    """A period in which nothing happened keeps its place on the axis."""
    places = np.array([_place_of(period, each.label) for each in rows])
    with new_axes(2.9) as axes:
        for shift, (name, colour) in zip((-0.2, 0.2), _SUMS.items(), strict=True):
            axes.bar(places + shift, _sums(rows, name), 0.4, color=colour, label=name.title())
        first, last = int(places[0]), int(places[-1])
        ticks = range(first, last + 1, math.ceil((last - first + 1) / _MOST_DATES))
        axes.set_xticks(ticks, [_label_at(period, each) for each in ticks])
        axes.set(xlim=(first - 0.8, last + 0.8), ylabel=currency)
        _in_round_figures(axes.yaxis)
        return _drawn(axes, f"Money promised and collected, by {period}")


def money_by(cut: str, rows: Sequence[pb.Results], currency: str) -> Svg:
    shown = sorted(rows, key=lambda each: -float(each.collected.amount))[:MOST_BARS]
    places = np.arange(len(shown))
    with new_axes(1.1 + 0.42 * len(shown)) as axes:
        for shift, (name, colour) in zip((-0.19, 0.19), _SUMS.items(), strict=True):
            axes.barh(places + shift, _sums(shown, name), 0.38, color=colour, label=name.title())
        axes.set_yticks(places, [_shortened(row_name(cut, each)) for each in shown])
        axes.invert_yaxis()
        axes.set_xlabel(currency)
        _in_round_figures(axes.xaxis)
        return _drawn(axes, f"Money promised and collected, by {cut}")


def differences(trial: pb.TrialResults, currency: str) -> list[Svg]:
    """Money and shares have different units, so each has its own plot."""
    measured = [each for each in trial.comparisons if each.HasField("low")]
    across = f"{other_group(trial)} minus usual"
    plots = (
        ([c for c in measured if c.measure == MONEY], 1, f"{across}, in {currency} a debtor"),
        ([c for c in measured if c.measure != MONEY], 100, f"{across}, in percentage points"),
    )
    return [_intervals(*each) for each in plots if each[0]]


def _intervals(found: Sequence[pb.Comparison], scale: int, across: str) -> Svg:
    places = range(len(found))
    lows, highs = [each.low * scale for each in found], [each.high * scale for each in found]
    with new_axes(0.9 + 0.3 * len(found)) as axes:
        axes.axvline(0, color=_GREY, linestyle="--", linewidth=1)
        axes.hlines(places, lows, highs, _STRONG, linewidth=2)
        axes.plot([(each.other - each.usual) * scale for each in found], places, "o")
        axes.set_yticks(places, [each.measure.title() for each in found])
        reach = 1.1 * max(map(abs, (*lows, *highs)))
        axes.set(xlabel=across, xlim=(-reach, reach), ylim=(len(found) - 0.5, -0.5))
        _in_round_figures(axes.xaxis)
        return _drawn(axes, f"{across}, with 95% intervals")


def _sums(rows: Sequence[pb.Results], name: str) -> list[float]:
    return [float(getattr(each, name).amount) for each in rows]


def _place_of(period: str, label: str) -> int:
    if period in _DAYS:  # Day 1 of the calendar was a Monday, as a week's label is.
        return (date.fromisoformat(label).toordinal() - 1) // _DAYS[period]
    year, month = map(int, label.split("-"))
    return year * 12 + month - 1


def _label_at(period: str, place: int) -> str:
    if period in _DAYS:
        return str(date.fromordinal(place * _DAYS[period] + 1))
    return f"{date(place // 12, place % 12 + 1, 1):%b %Y}"


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _in_round_figures(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    axis.set_major_formatter("{x:z,.0f}")
    axis.grid(True)


def _drawn(axes: Axes, description: str) -> Svg:
    with warnings.catch_warnings():
        # The browser draws the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        return as_svg(axes, description)
