"""Translates a report, and the counts of an import."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from typing import Any

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.money import is_currency
from eq_negotiator.negotiation.ledger.report import Question, Report, ReportPeriod, Tally
from eq_negotiator.negotiation.ledger.trials import compare
from eq_negotiator.negotiation.record.descriptions import write_signed
from eq_negotiator.negotiation.storage.enums import AccountStage, Arm, Missing
from eq_negotiator.v1 import portfolio_service_pb2 as pb

_SUMS = ("placed_amount", "promised", "collected", "forgiven", "adjusted")


def read_question(request: pb.GetReportRequest) -> Question:
    first = wire.read_date(request.from_date, "from_date") if request.from_date else date.min
    last = wire.read_date(request.to_date, "to_date") if request.to_date else date.max
    if last < first:
        raise InvalidFieldError("to_date", "is before from_date")
    if request.currency_code and not is_currency(request.currency_code):
        raise InvalidFieldError("currency_code", "must be an ISO 4217 code, such as USD")
    period = wire.read_label(ReportPeriod, request.period or pb.REPORT_PERIOD_MONTH, "period")
    segment = wire.read_line(request.segment, "segment")
    return Question(first, last, period, segment, request.currency_code)


def write_report(report: Report, now: datetime) -> pb.GetReportResponse:
    def cut(tallies: Mapping[str, Tally]) -> Iterator[pb.Results]:
        return (_write_results(name, tallies[name], report.currency) for name in sorted(tallies))

    return pb.GetReportResponse(
        currency_code=report.currency,
        other_currency_codes=report.other_currencies,
        total=_write_results("", report.total, report.currency),
        periods=cut(report.periods),
        segments=cut(report.segments),
        channels=cut(report.channels),
        stages=write_stages(report.stages),
        missing=write_missing(report.missing),
        time_barred=report.time_barred,
        balance=write_signed(report.balance, report.currency),
        trials=[_write_trial(report, name) for name in sorted({name for name, _ in report.trials})],
        create_time=wire.write_time(now),
    )


def _write_results(label: str, tally: Tally, currency: str) -> pb.Results:
    wait = tally.median_wait
    figures: dict[str, Any] = {**tally.counts, **tally.reasons}
    figures |= {name: write_signed(tally.sums[name], currency) for name in _SUMS}
    figures["agreement_duration"] = None if wait is None else wire.write_duration(wait)
    return pb.Results(label=label, **figures)


def _write_trial(report: Report, name: str) -> pb.TrialResults:
    arm = Arm.HOLDOUT if (name, Arm.HOLDOUT) in report.trials else Arm.CHANGED
    usual, other = (report.trials.get((name, each), {}).values() for each in (Arm.USUAL, arm))
    return pb.TrialResults(
        name=name,
        other_arm=wire.number(arm),
        usual_debtors=len(usual),
        other_debtors=len(other),
        comparisons=[pb.Comparison(**each._asdict()) for each in compare(usual, other)],
    )


def write_stages(counts: Counter[AccountStage]) -> list[pb.StageCount]:
    found = (each for each in AccountStage if counts[each])
    return [pb.StageCount(stage=wire.number(each), accounts=counts[each]) for each in found]


def write_missing(counts: Counter[Missing]) -> list[pb.MissingCount]:
    found = (each for each in Missing if counts[each])
    return [pb.MissingCount(missing=wire.number(each), accounts=counts[each]) for each in found]


def write_rejections(faults: Mapping[int, InvalidFieldError]) -> list[pb.Rejection]:
    return [pb.Rejection(index=at, field=f.field, reason=f.reason) for at, f in faults.items()]
