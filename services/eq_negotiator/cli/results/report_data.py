"""A report for a program or a spreadsheet: every figure, with its zeros."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, TextIO

from eq_negotiator.cli.display import label
from eq_negotiator.cli.results.report import FUNNEL, Report, days_to_agree, is_clear
from eq_negotiator.cli.results.spreadsheet import write_csv
from eq_negotiator.cli.results.words import HANDOFF_WORDS, STOP_WORDS
from eq_negotiator.domain.money import decimal_places
from eq_negotiator.v1 import portfolio_service_pb2 as pb

_COUNTS = (*FUNNEL, "cleared")
_SUMS = ("placed_amount", "promised", "collected", "forgiven", "adjusted")
_PLANS = ("plans_made", "plans_kept", "plans_broken")
_SHARE_PLACES = 4


def write_report_json(report: Report, file: TextIO) -> None:
    question, answer = report.question, report.answer

    def rows(cut: Iterable[pb.Results]) -> list[dict[str, Any]]:
        return [{"label": each.label, **_figures(each, answer.total)} for each in cut]

    whole = {
        "create_time": answer.create_time.ToJsonString(),
        "from": question.first,
        "to": question.last,
        "segment": question.segment or None,
        "period": question.period,
        "currency": answer.currency_code,
        "other_currencies": list(answer.other_currency_codes),
        "total": _figures(answer.total, answer.total),
        "periods": rows(answer.periods),
        "segments": rows(answer.segments),
        "channels": rows(answer.channels),
        "balance": answer.balance.amount,
        "stages": _by_name(pb.AccountStage, {each.stage: each.accounts for each in answer.stages}),
        "missing": _by_name(pb.Missing, {each.missing: each.accounts for each in answer.missing}),
        "time_barred": answer.time_barred,
        "trials": [_trial(each, answer.currency_code) for each in answer.trials],
    }
    print(json.dumps(whole, default=str), file=file)


def write_report_csv(report: Report, file: TextIO) -> None:
    total, currency = report.answer.total, report.answer.currency_code

    def cells(results: pb.Results) -> dict[str, object]:
        figures = _figures(results, total)
        for kind in ("handoffs", "stops"):
            reasons = figures.pop(kind)
            figures[kind] = sum(reasons.values())
            figures |= {f"{kind}_{reason}": count for reason, count in reasons.items()}
        return {"currency": currency, **figures}

    if by := report.question.by:
        rows = [[each.label, *cells(each).values()] for each in report.cuts[by]]
        write_csv(file, [by, *cells(total)], rows)
    else:
        cuts = {"total": [total], **report.cuts}
        rows = [[cut, each.label, *cells(each).values()] for cut in cuts for each in cuts[cut]]
        write_csv(file, ["cut", "label", *cells(total)], rows)


def _figures(results: pb.Results, total: pb.Results) -> dict[str, Any]:
    """Every row has the same reasons, among them any new one that the total has."""
    days = days_to_agree(results)
    return {
        **{name: getattr(results, name) for name in _COUNTS},
        **{name: Decimal(getattr(results, name).amount) for name in _SUMS},
        **{name: getattr(results, name) for name in _PLANS},
        "median_days_to_agreement": None if days is None else round(days, 4),
        "handoffs": {r: results.handoffs.get(r, 0) for r in (*HANDOFF_WORDS, *total.handoffs)},
        "stops": {r: results.stops.get(r, 0) for r in (*STOP_WORDS, *total.stops)},
    }


def _by_name(enum: Any, counts: Mapping[Any, int]) -> dict[str, int]:
    return {label(enum, number): counts.get(number, 0) for number in enum.values() if number}


def _trial(trial: pb.TrialResults, currency: str) -> dict[str, Any]:
    return {
        "name": trial.name,
        "other_arm": label(pb.Arm, trial.other_arm),
        "usual_debtors": trial.usual_debtors,
        "other_debtors": trial.other_debtors,
        "measures": {each.measure: _comparison(each, currency) for each in trial.comparisons},
    }


def _comparison(found: pb.Comparison, currency: str) -> dict[str, Any]:
    def written(value: float) -> str | float:
        if found.measure == "collected":
            return f"{value:z.{decimal_places(currency)}f}"
        return round(value, _SHARE_PLACES)

    has_interval = found.HasField("low")
    return {
        "usual": written(found.usual),
        "other": written(found.other),
        "difference": written(found.other - found.usual),
        "low": written(found.low) if has_interval else None,
        "high": written(found.high) if has_interval else None,
        "is_clear": is_clear(found),
    }
