"""A report for a terminal."""

from collections.abc import Iterator
from typing import TextIO

from eq_negotiator.cli.results import report_tables as tables
from eq_negotiator.cli.results import trial_words
from eq_negotiator.cli.results.report import Report
from eq_negotiator.cli.results.tables import Table, lay_out, paragraph


def write_report_text(report: Report, file: TextIO) -> None:
    parts = [tables.why_empty(report)] if report.is_empty else _parts(report)
    blocks = (paragraph(each) if isinstance(each, str) else lay_out(each) for each in parts)
    print("\n\n".join(filter(None, blocks)), file=file)


def _parts(report: Report) -> Iterator[Table | str]:
    yield tables.scope(report)
    yield tables.funnel(report)
    yield tables.money(report)
    yield tables.plans(report)
    yield tables.stages(report)
    yield tables.time_barred(report)
    yield _unless_empty(tables.missing(report), "")
    yield _unless_empty(tables.handoffs(report), "Nothing was handed to a person.")
    yield _unless_empty(tables.stops(report), "No account was stopped.")
    currency, by = report.answer.currency_code, report.question.by
    for trial in report.answer.trials:
        yield f"{trial_words.title(trial)}. {trial_words.verdict(trial, currency)}"
        yield trial_words.comparisons(trial, currency)
    for cut, rows in report.cuts.items():
        if cut == by if by else tables.tells_something(cut, rows):
            yield _unless_empty(tables.accounts_by(cut, rows), "Nothing happened in these dates.")
            yield _unless_empty(tables.money_by(cut, rows), "")


def _unless_empty(table: Table, otherwise: str) -> Table | str:
    return table if table.rows else otherwise
