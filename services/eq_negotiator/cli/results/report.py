"""A report, with the question that it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from eq_negotiator.client import Client
from eq_negotiator.v1 import portfolio_service_pb2 as pb

Cut = Literal["day", "week", "month", "segment", "channel"]

FUNNEL = ("placed", "reached", "replied", "agreed", "paid")
_PERIODS = {
    "day": pb.REPORT_PERIOD_DAY,
    "week": pb.REPORT_PERIOD_WEEK,
    "month": pb.REPORT_PERIOD_MONTH,
}


@dataclass(frozen=True)
class Question:
    by: Cut | None = None
    first: date | None = None
    last: date | None = None
    segment: str = ""
    currency: str = ""

    @property
    def period(self) -> str:
        return self.by if self.by and self.by in _PERIODS else "month"


@dataclass(frozen=True)
class Report:
    question: Question
    answer: pb.GetReportResponse

    @property
    def cuts(self) -> dict[str, Sequence[pb.Results]]:
        return {
            self.question.period: self.answer.periods,
            "segment": self.answer.segments,
            "channel": self.answer.channels,
        }

    @property
    def is_empty(self) -> bool:
        return not self.answer.stages


def fetch_report(client: Client, question: Question) -> Report:
    answer = client.get_report(
        from_date=question.first,
        to_date=question.last,
        period=_PERIODS[question.period],
        segment=question.segment,
        currency_code=question.currency,
    )
    return Report(question, answer)


def is_clear(comparison: pb.Comparison) -> bool:
    return comparison.HasField("low") and (comparison.low > 0 or comparison.high < 0)


def days_to_agree(results: pb.Results) -> float | None:
    if not results.HasField("agreement_duration"):
        return None
    return results.agreement_duration.ToTimedelta().total_seconds() / 86_400
