"""A trial's outcome in words."""

from decimal import Decimal

from eq_negotiator.cli.results.report import is_clear
from eq_negotiator.cli.results.tables import Table
from eq_negotiator.cli.results.words import counted, in_words, one_line, signed_sum
from eq_negotiator.domain.money import smallest_unit
from eq_negotiator.v1 import portfolio_service_pb2 as pb

MONEY = "collected"
MEASURE_WORDS = {
    MONEY: "Collected for each debtor",
    "paid": "Share who paid",
    "agreed": "Share who agreed",
    "stopped": "Share with a stop",
}
CAUTION = (
    "The intervals hold for one look at a date chosen beforehand, and not for stopping a trial"
    " when its figures look good."
)


def title(trial: pb.TrialResults) -> str:
    return f"Trial “{one_line(trial.name)}”"


def other_group(trial: pb.TrialResults) -> str:
    return "Holdout" if trial.other_arm == pb.ARM_HOLDOUT else "Changed"


def verdict(trial: pb.TrialResults, currency: str) -> str:
    """Money decides, since one of four measures is often clear by chance."""
    others = "left alone" if trial.other_arm == pb.ARM_HOLDOUT else "under the changed policy"
    groups = (
        f"It compares {counted(trial.usual_debtors, 'debtor')} under the usual policy"
        f" with {trial.other_debtors:,} {others}."
    )
    found = next(each for each in trial.comparisons if each.measure == MONEY)
    if not found.HasField("low"):
        return f"{groups} There are too few debtors or payments to tell them apart yet."
    if is_clear(found):
        difference = found.other - found.usual
        near, far = (_sum(end, currency) for end in sorted(map(abs, (found.low, found.high))))
        return (
            f"{groups} The difference in money is clear: those {others} paid"
            f" {_sum(abs(difference), currency)} {'more' if difference > 0 else 'less'} each"
            f" (95% interval: {near} to {far})."
        )
    return (
        f"{groups} The difference in money is not clear: those {others} may pay anything from"
        f" {_sum(-found.low, currency)} less to {_sum(found.high, currency)} more each."
    )


def comparisons(trial: pb.TrialResults, currency: str) -> Table:
    headings = ["Measure", "Usual", other_group(trial), "Difference", "95% interval", "Clear"]
    return Table(headings, [_row(each, currency) for each in trial.comparisons])


def _row(found: pb.Comparison, currency: str) -> list[str]:
    is_money = found.measure == MONEY

    def change(value: float) -> str:
        return "+" * (value > 0) + (_sum(value, currency) if is_money else f"{value * 100:z.1f}")

    levels = (_sum(v, currency) if is_money else f"{v:.1%}" for v in (found.usual, found.other))
    unit = "" if is_money else " pts"
    interval = f"{change(found.low)} to {change(found.high)}{unit}"
    return [
        in_words(found.measure, MEASURE_WORDS),
        *levels,
        change(found.other - found.usual) + unit,
        interval if found.HasField("low") else "too little to tell",
        "yes" if is_clear(found) else "no",
    ]


def _sum(value: float, currency: str) -> str:
    return signed_sum(Decimal(value).quantize(smallest_unit(currency)), currency)
