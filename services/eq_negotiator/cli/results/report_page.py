"""A report as one HTML page."""

from dataclasses import dataclass
from decimal import Decimal

from eq_negotiator.cli.results import report_plots as plots
from eq_negotiator.cli.results import report_tables as tables
from eq_negotiator.cli.results import trial_words
from eq_negotiator.cli.results.report import Report
from eq_negotiator.cli.results.tables import Table
from eq_negotiator.cli.results.words import sum_of
from eq_negotiator.measurement.reports.charts import Svg
from eq_negotiator.measurement.reports.page import render


@dataclass(frozen=True)
class _Section:
    title: str
    lead: str
    plots: list[Svg]
    tables: list[Table]
    note: str


def report_page(report: Report) -> str:
    if report.is_empty:
        return render(__package__, "report.html", why_empty=tables.why_empty(report))
    total = report.answer.total
    return render(
        __package__,
        "report.html",
        why_empty="",
        scope=tables.scope(report),
        headline={
            "Collected": sum_of(total.collected),
            "Promised": sum_of(total.promised),
            "Owed now": sum_of(report.answer.balance),
            "Median time to agreement": tables.wait(total),
        },
        funnel_plot=plots.funnel(total),
        funnel=tables.funnel(report),
        money=tables.money(report),
        plans=tables.plans(report),
        stages=tables.stages(report),
        time_barred=tables.time_barred(report),
        missing=tables.missing(report),
        handoffs=tables.handoffs(report),
        stops=tables.stops(report),
        sections=[*_trials(report), *_cuts(report)],
    )


def _trials(report: Report) -> list[_Section]:
    currency = report.answer.currency_code
    return [
        _Section(
            trial_words.title(trial),
            trial_words.verdict(trial, currency),
            plots.differences(trial, currency),
            [trial_words.comparisons(trial, currency)],
            f"An interval that spans zero shows no difference yet. {trial_words.CAUTION}",
        )
        for trial in report.answer.trials
    ]


def _cuts(report: Report) -> list[_Section]:
    sections = []
    for cut, rows in report.cuts.items():
        if not (rows if cut == report.question.by else tables.tells_something(cut, rows)):
            continue
        is_time = cut == report.question.period
        plot = plots.money_over_time if is_time else plots.money_by
        has_money = any(Decimal(r.promised.amount) or Decimal(r.collected.amount) for r in rows)
        drawn = [plot(cut, rows, report.answer.currency_code)] if has_money else []
        is_cut_short = drawn and not is_time and len(rows) > plots.MOST_BARS
        lead = f"The plot shows the {plots.MOST_BARS} that collected most." if is_cut_short else ""
        figures = [tables.accounts_by(cut, rows), tables.money_by(cut, rows)]
        sections.append(_Section(f"By {cut}", lead, drawn, figures, ""))
    return sections
