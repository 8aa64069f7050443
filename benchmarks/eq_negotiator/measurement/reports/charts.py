"""Plots, as SVG to put straight into a page."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from markupsafe import Markup as Svg
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from eq_negotiator.measurement.statistics import Estimate

__all__ = ["Svg", "bars", "intervals", "lines"]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999933", "#555555"]
_STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6eaef",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "text.parse_math": False,
}


def lines(
    series: Mapping[str, Sequence[tuple[float, float]]],
    across: str,
    up: str,
    levels: Mapping[str, float] | None = None,
    *,
    log: bool = False,
) -> Svg:
    with new_axes(3.2) as axes:
        for name, points in series.items():
            axes.plot(
                [x for x, _ in points],
                [y for _, y in points],
                ".-" if len(points) > 1 else "o",
                label=name,
            )
        for name, level in (levels or {}).items():
            axes.axhline(level, color=_COLOURS[-1], linestyle="--", linewidth=1, label=name)
        if log:
            axes.set_yscale("log")
            axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.yaxis.set_major_formatter("{x:g}")
            axes.yaxis.set_minor_formatter("")
        else:
            lowest = min((y for points in series.values() for _, y in points), default=0)
            axes.set_ylim(min(lowest * 1.1, 0), max(axes.get_ylim()[1] * 1.05, 1e-9))
        axes.set(xlabel=across, ylabel=up)
        axes.grid(axis="y")
        return as_svg(axes, f"{up}, by {across}")


def bars(rows: Sequence[str], series: Mapping[str, Sequence[float]], across: str) -> Svg:
    with new_axes(1.2 + 0.12 * len(rows) * len(series)) as axes:
        height = 0.8 / len(series)
        for index, (name, values) in enumerate(series.items()):
            axes.barh(
                np.arange(len(rows)) + height * (index + 0.5) - 0.4, values, height, label=name
            )
        axes.set_yticks(range(len(rows)), rows)
        axes.invert_yaxis()
        axes.set_xlabel(across)
        axes.grid(axis="x")
        return as_svg(axes, f"{across}, for {', '.join(rows)}")


def intervals(estimates: Mapping[str, Estimate | None], across: str) -> Svg:
    """A row for each that was measured."""
    rows = {name: (each.low, each.value, each.high) for name, each in estimates.items() if each}
    with new_axes(0.9 + 0.3 * len(rows)) as axes:
        lows, values, highs = zip(*rows.values(), strict=True)
        axes.hlines(range(len(rows)), lows, highs, _COLOURS[0])
        axes.plot(values, range(len(rows)), "o")
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set(xlabel=across, ylim=(len(rows) - 0.5, -0.5))
        axes.grid(axis="x")
        return as_svg(axes, f"{across}, for {', '.join(rows)}")


@contextmanager
def new_axes(height: float) -> Iterator[Axes]:
    with rc_context(_STYLE):
        yield Figure((5.6, height), layout="constrained").subplots()


def as_svg(axes: Axes, description: str) -> Svg:
    if len(axes.get_legend_handles_labels()[1]) > 1:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4)
    drawn, no_metadata = io.StringIO(), dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(drawn, format="svg", metadata=no_metadata)  # type: ignore[union-attr]
    # matplotlib has escaped the labels.
    body = Svg(drawn.getvalue().partition("<svg")[2])
    return Svg('<svg role="img" aria-label="{}"').format(description) + body
