"""The report's total and every cut, worked out afresh by docs/results.md."""

from collections import Counter, defaultdict
from datetime import timedelta
from math import isclose
from statistics import mean, median

from tests.pilot.checker.ledger import amount_of
from tests.pilot.checker.words import told_to_post_the_notice
from tests.pilot.history import Agreed, Event, Filed, Paid, Received, Sent, TimesRecorded

_COUNTS = ("placed", "reached", "replied", "agreed", "paid", "cleared")
_PLANS = ("plans_made", "plans_kept", "plans_broken")
_SUMS = ("placed_amount", "promised", "collected", "forgiven", "adjusted")
_FIGURE_AND_SIGN = {
    "placed": ("placed_amount", 1),
    "adjustment": ("adjusted", 1),
    "payment": ("collected", -1),
    "reversal": ("collected", -1),
    "forgiven": ("forgiven", -1),
}
_PERIODS = {
    "day": str,
    "week": lambda day: str(day - timedelta(day.weekday())),
    "month": lambda day: f"{day:%Y-%m}",
}


def _standing_payments(case):
    returned = {each.payment_id for each in case.events[Paid] if each.reversal}
    return [each for each in case.events[Paid] if each.payment_id not in returned]


def _stops(facts, case):
    """The first of each kind that reached the account."""
    bars = case.bars(facts.end, *case.addresses(facts.end))
    return {bar.kind: bar.start for bar in bars[::-1] if bar.kind not in ("hold", "recall")}


def _places_in_queue(facts, case):
    """An account that is in the queue takes no second place, and only contact times leave it."""
    calls = [(each, "contact_times") for each in case.said("times", facts.end)]
    calls += [(each, "recorded") for each in case.person.events[TimesRecorded]]
    calls += case.handoffs
    if moment := told_to_post_the_notice(facts, case):
        calls.append((moment, "validation_notice"))
    waits_for = set()
    # Outreach runs before the staff's work at each tick.
    for event, reason in sorted(
        calls, key=lambda call: (call[0].time.date(), call[1] == "recorded")
    ):
        if reason == "recorded":
            waits_for.discard("contact_times")
            continue
        if not waits_for:
            yield event, reason
        waits_for.add(reason)


def _happenings(facts, case):
    """Each as its day, the figure that it counts toward, and how much."""
    firsts = {"placed": Filed, "reached": Sent, "replied": Received}
    for figure, kind in (firsts | {"agreed": Agreed, "plans_made": Agreed}).items():
        yield from ((each.time.date(), figure, 1) for each in case.events[kind][:1])
    for agreed in case.events[Agreed]:
        replaced = case.books.at(Event(agreed.order - 0.5, agreed.time)).left_on_plan
        yield agreed.time.date(), "promised", sum(sum_ for _, sum_ in agreed.schedule) - replaced
    books, standing = case.books.at(facts.end), _standing_payments(case)
    for line in books.lines:
        figure, sign = _FIGURE_AND_SIGN[line.kind]
        yield line.day, figure, sign * line.amount
    yield from ((each.day, "paid", 1) for each in standing[:1])
    if books.balance <= 0:
        yield standing[-1].day, "cleared", 1
    if books.promise:
        yield books.promise_day, f"plans_{books.promise}", 1
    yield from ((e.time.date(), f"stops.{kind}", 1) for kind, e in _stops(facts, case).items())
    yield from ((e.time.date(), f"handoffs.{why}", 1) for e, why in _places_in_queue(facts, case))


def _channel(case):
    first = (case.events[Received] + case.events[Sent])[:1]
    return "".join("email" if "@" in each.address else "sms" for each in first)


def _figures(results):
    figures = {name: getattr(results, name) for name in _COUNTS + _PLANS}
    figures |= {name: amount_of(getattr(results, name)) for name in _SUMS}
    for group in ("stops", "handoffs"):
        figures |= {f"{group}.{name}": count for name, count in getattr(results, group).items()}
    return Counter(figures)


def report_figures(facts):
    for period, report in facts.history.reports.items():
        true = defaultdict(Counter)
        for case in facts.accounts.values():
            for day, figure, amount in _happenings(facts, case):
                true["total", ""][figure] += amount
                true["periods", _PERIODS[period](day)][figure] += amount
                true["segments", case.row(facts.end).segment][figure] += amount
                true["channels", _channel(case)][figure] += amount
        said = defaultdict(Counter, {("total", ""): _figures(report.total)})
        for cut in ("periods", "segments", "channels"):
            said |= {(cut, row.label): _figures(row) for row in getattr(report, cut)}
        for row in sorted({*true, *said}):
            for figure in sorted({*true[row], *said[row]}):
                if (given := said[row][figure]) != (right := true[row][figure]):
                    yield f"by {period}, {row} has {figure} {given}, not {right}"


def report_summary(facts):
    cases, report = facts.accounts.values(), facts.history.reports["month"]
    owed = sum(case.books.at(facts.end).balance for case in cases)
    waits = [c.events[Agreed][0].time - c.events[Sent][0].time for c in cases if c.events[Agreed]]
    for name, said, true in [
        ("balance", amount_of(report.balance), owed),
        ("time_barred", report.time_barred, sum(case.is_time_barred(facts.end) for case in cases)),
        ("time to agreement", report.total.agreement_duration.ToTimedelta(), median(waits)),
    ]:
        if said != true:
            yield f"{name} is {said}, not {true}"


def report_trial(facts):
    (trial,) = facts.history.reports["month"].trials
    measures = {
        "collected": lambda cases: (
            -sum(case.books.at(facts.end).total("payment", "reversal") for case in cases)
        ),
        "paid": lambda cases: any(map(_standing_payments, cases)),
        "agreed": lambda cases: any(case.events[Agreed] for case in cases),
        "stopped": lambda cases: any(_stops(facts, case) for case in cases),
    }
    compared = {each.measure: each for each in trial.comparisons}
    for side in ("usual", "other"):
        people = [p for p in facts.debtors.values() if (p.arm == "usual") == (side == "usual")]
        if getattr(trial, f"{side}_debtors") != len(people):
            yield f"{side} should have {len(people)} debtors"
        for name, measure in measures.items():
            said, true = (
                getattr(compared[name], side),
                mean(float(measure(p.cases)) for p in people),
            )
            if not isclose(said, true):
                yield f"{name} for {side} is {said}, not {true}"


RULES = [report_figures, report_summary, report_trial]
