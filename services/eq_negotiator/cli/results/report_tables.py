"""A report's figures in words, which the terminal and the page share."""

from collections.abc import Mapping, Sequence

from eq_negotiator.cli.account_words import MISSING_WORDS, STAGE_WORDS
from eq_negotiator.cli.display import moment
from eq_negotiator.cli.results.report import FUNNEL, Report, days_to_agree
from eq_negotiator.cli.results.tables import Table
from eq_negotiator.cli.results.words import (
    CHANNEL_WORDS,
    HANDOFF_WORDS,
    STOP_WORDS,
    counted,
    in_words,
    one_line,
    sentence_case,
    sum_of,
)
from eq_negotiator.v1 import portfolio_service_pb2 as pb

_NOTHING = "-"


def scope(report: Report) -> str:
    question, answer = report.question, report.answer
    ends = {"from": question.first, "to": question.last}
    dates = " ".join(f"{word} {day}" for word, day in ends.items() if day) or "over all time"
    segment = f" in the segment “{one_line(question.segment)}”" if question.segment else ""
    made = f"as of {moment(answer.create_time)}"
    return f"{answer.currency_code} accounts{segment}, {dates}, {made}.{_left_out(answer)}"


def why_empty(report: Report) -> str:
    question, answer = report.question, report.answer
    if question.segment:
        none = f"No {answer.currency_code} account is in the segment “{one_line(question.segment)}”"
        return f"{none}. `eqn report --by segment` lists the segments.{_left_out(answer)}"
    if answer.other_currency_codes:
        return f"No account is in {answer.currency_code}.{_left_out(answer)}"
    return "There are no accounts yet. Place some with `eqn import FILE`."


def _left_out(answer: pb.GetReportResponse) -> str:
    others = ", ".join(answer.other_currency_codes)
    return others and f" Accounts in {others} are left out; choose a currency with --currency."


def funnel(report: Report) -> Table:
    total = report.answer.total
    counts = {step.title(): getattr(total, step) for step in (*FUNNEL, "cleared")}
    # From a date on, those who reply need not be among those who were placed.
    if report.question.first or not total.placed:
        return Table(["Funnel", "Accounts"], [[s, f"{n:,}"] for s, n in counts.items()])
    rows = [[step, f"{n:,}", f"{n / total.placed:.1%}"] for step, n in counts.items()]
    return Table(["Funnel", "Accounts", "Of placed"], rows)


def money(report: Report) -> Table:
    total = report.answer.total
    sums = {
        "Placed": total.placed_amount,
        "Promised": total.promised,
        "Collected": total.collected,
        "Forgiven in settlements": total.forgiven,
        "Adjusted by you": total.adjusted,
        "Owed now": report.answer.balance,
    }
    rows = [[name, sum_of(amount)] for name, amount in sums.items()]
    return Table(["Money", report.answer.currency_code], rows)


def plans(report: Report) -> str:
    total = report.answer.total
    made = f"{counted(total.plans_made, 'plan')} made"
    outcomes = f"{made}, {total.plans_kept:,} kept and {total.plans_broken:,} broken."
    if days_to_agree(total) is None:
        return outcomes
    return f"{outcomes} The median time from first message to agreement is {wait(total)}."


def wait(results: pb.Results) -> str:
    if (days := days_to_agree(results)) is None:
        return _NOTHING
    if days >= 2:
        return f"{days:,.1f} days"
    return f"{days * 24:.1f} hours" if days * 24 >= 2 else f"{days * 24 * 60:.0f} min"


def stages(report: Report) -> Table:
    counts = {STAGE_WORDS[each.stage]: each.accounts for each in report.answer.stages}
    return _most_first("Where the accounts stand now", "Accounts", counts)


def time_barred(report: Report) -> str:
    if not (number := report.answer.time_barred):
        return ""
    flagged = f"{counted(number, 'account')} {'is' if number == 1 else 'are'} time-barred"
    return f"{flagged}, or may be. The export flags each one."


def missing(report: Report) -> Table:
    counts = {MISSING_WORDS[each.missing]: each.accounts for each in report.answer.missing}
    return _most_first("What is missing, and how to supply it", "Accounts", counts)


def handoffs(report: Report) -> Table:
    counts = {in_words(r, HANDOFF_WORDS): n for r, n in report.answer.total.handoffs.items()}
    return _most_first("Why a person was needed", "Handoffs", counts)


def stops(report: Report) -> Table:
    counts = {in_words(r, STOP_WORDS): n for r, n in report.answer.total.stops.items()}
    return _most_first("Why contact stopped", "Accounts", counts)


def _most_first(heading: str, unit: str, counts: Mapping[str, int]) -> Table:
    ordered = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    return Table([heading, unit], [[sentence_case(words), f"{n:,}"] for words, n in ordered])


def row_name(cut: str, results: pb.Results) -> str:
    if cut == "channel":
        return in_words(results.label, CHANNEL_WORDS) or "(not reached)"
    return one_line(results.label) or "(no segment)"


def tells_something(cut: str, rows: Sequence[pb.Results]) -> bool:
    return any(each.label for each in rows) and (len(rows) > 1 or cut != "segment")


def accounts_by(cut: str, rows: Sequence[pb.Results]) -> Table:
    def figures(each: pb.Results) -> list[str]:
        steps = [getattr(each, step) for step in FUNNEL]
        counts = [*steps, sum(each.handoffs.values()), sum(each.stops.values())]
        return [*(f"{count:,}" for count in counts), wait(each)]

    headings = [f"Accounts by {cut}", *map(str.title, FUNNEL), "Handoffs", "Stops", "To agree"]
    return Table(headings, [[row_name(cut, each), *figures(each)] for each in rows])


def money_by(cut: str, rows: Sequence[pb.Results]) -> Table:
    def figures(each: pb.Results) -> list[str]:
        sums = map(sum_of, (each.placed_amount, each.promised, each.collected))
        return [*sums, *(f"{n:,}" for n in (each.plans_made, each.plans_kept, each.plans_broken))]

    headings = [f"Money by {cut}", "Placed", "Promised", "Collected", "Plans", "Kept", "Broken"]
    return Table(headings, [[row_name(cut, each), *figures(each)] for each in rows])
