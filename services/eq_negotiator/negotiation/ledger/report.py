"""The results of a tenant's accounts. docs/results.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from statistics import median
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, func, select

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.ledger.trials import Outcome
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Arm,
    MilestoneKind,
    Missing,
    PostingKind,
)
from eq_negotiator.negotiation.storage.placements import ZERO, Milestone, Placement, Posting
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold

_COLUMNS = (
    *("id", "segment", "channel", "stage", "missing", "is_time_barred", "balance", "trial", "arm"),
    *("created", "reached", "replied", "agreed", "cleared_on"),
    *("account_key", "debtor_key", "mobile_key", "email_key"),
)
_SUMS = {
    PostingKind.PLACED: ("placed_amount", 1),
    PostingKind.ADJUSTMENT: ("adjusted", 1),
    PostingKind.PAYMENT: ("collected", -1),
    PostingKind.REVERSAL: ("collected", -1),
    PostingKind.FORGIVEN: ("forgiven", -1),
}
_COUNTS = {
    MilestoneKind.PLAN_MADE: "plans_made",
    MilestoneKind.PLAN_KEPT: "plans_kept",
    MilestoneKind.PLAN_BROKEN: "plans_broken",
}
_AT_A_TIME = 2000


class ReportPeriod(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()

    def of(self, day: date) -> str:
        if self is ReportPeriod.MONTH:
            return f"{day:%Y-%m}"
        return str(day - timedelta(day.weekday() * (self is ReportPeriod.WEEK)))


@dataclass(frozen=True)
class Question:
    first: date
    last: date
    period: ReportPeriod
    segment: str
    currency: str


class _Fact(NamedTuple):
    day: date
    # A field of `Results` in portfolio_service.proto.
    figure: str
    value: Any = 1


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    sums: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    reasons: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    waits: list[timedelta] = field(default_factory=list)

    def add(self, fact: _Fact) -> None:
        if isinstance(fact.value, Decimal):
            self.sums[fact.figure] += fact.value
        elif isinstance(fact.value, str):
            self.reasons[fact.figure][fact.value] += 1
        elif isinstance(fact.value, timedelta):
            self.waits.append(fact.value)
        else:
            self.counts[fact.figure] += fact.value

    @property
    def median_wait(self) -> float | None:
        return median(each.total_seconds() for each in self.waits) if self.waits else None


@dataclass
class Report:
    currency: str
    other_currencies: list[str]
    total: Tally = field(default_factory=Tally)
    periods: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    segments: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    channels: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    stages: Counter[AccountStage] = field(default_factory=Counter)
    missing: Counter[Missing] = field(default_factory=Counter)
    time_barred: int = 0
    balance: Decimal = ZERO
    # By trial and group, and then by debtor.
    trials: dict[tuple[str, Arm], dict[str, Outcome]] = field(default_factory=dict)


def make_report(tx: Transaction, question: Question) -> Report:
    ours = (Placement.tenant == tx.caller.tenant) & Placement.privacy.is_(None)
    by_use = select(Placement.currency).where(ours).group_by(Placement.currency)
    currencies = list(tx.session.scalars(by_use.order_by(func.count().desc(), Placement.currency)))
    currency = question.currency or next(iter(currencies), "USD")
    report = Report(currency, sorted(set(currencies) - {currency}))
    wanted = ours & (Placement.currency == currency)
    if question.segment:
        wanted &= Placement.segment == question.segment
    stops = _stops(tx)
    for account, postings, milestones in _accounts(tx, wanted):
        report.stages[account.stage] += 1
        report.missing.update(account.missing if account.stage in _STILL_TO_BEGIN else ())
        report.time_barred += account.is_time_barred
        report.balance += account.balance
        facts = [
            *_funnel(account),
            *_money(postings),
            *_milestones(milestones),
            *_stops_on(account, stops),
        ]
        facts = [each for each in facts if question.first <= each.day <= question.last]
        for fact in facts:
            cuts = report.segments[account.segment], report.channels[account.channel or ""]
            for tally in (report.total, report.periods[question.period.of(fact.day)], *cuts):
                tally.add(fact)
        if account.arm:
            debtors = report.trials.setdefault((account.trial, account.arm), {})
            _add_to_outcome(debtors.setdefault(account.debtor_key, Outcome()), facts)
    return report


_STILL_TO_BEGIN = {AccountStage.WAITING, AccountStage.WITH_A_PERSON}
_Rows = list[Row[Any]]


def _accounts(
    tx: Transaction, wanted: ColumnElement[bool]
) -> Iterator[tuple[Row[Any], _Rows, _Rows]]:
    """Plain rows, some at a time, since a portfolio can be large."""
    query = select(*(getattr(Placement, name) for name in _COLUMNS)).where(wanted)
    query, after = query.order_by(Placement.sequence).limit(_AT_A_TIME), 0
    query = query.add_columns(Placement.sequence)
    while accounts := tx.session.execute(query.where(Placement.sequence > after)).all():
        ids, after = [each.id for each in accounts], accounts[-1].sequence
        found: list[dict[int, _Rows]] = []
        for table in (Posting, Milestone):
            found.append(defaultdict(list))
            rows = select(*table.__table__.columns).where(table.placement_id.in_(ids))
            for row in tx.session.execute(rows.order_by(table.id)):
                found[-1][row.placement_id].append(row)
        yield from ((each, found[0][each.id], found[1][each.id]) for each in accounts)


def _funnel(account: Row[Any]) -> Iterator[_Fact]:
    yield _Fact(account.created.date(), "placed")
    for step in ("reached", "replied", "agreed"):
        if moment := getattr(account, step):
            yield _Fact(moment.date(), step)
    if account.agreed and account.reached:
        yield _Fact(account.agreed.date(), "agreement_duration", account.agreed - account.reached)
    if account.cleared_on:
        yield _Fact(account.cleared_on, "cleared")


def _money(postings: _Rows) -> Iterator[_Fact]:
    standing = dict[str, Decimal]()
    for each in postings:
        figure, sign = _SUMS[each.kind]
        yield _Fact(each.day, figure, sign * each.amount)
        if payment_id := each.reverses or each.payment_id:
            standing[payment_id] = standing.get(payment_id, ZERO) - each.amount
    payments = (each for each in postings if each.kind is PostingKind.PAYMENT)
    if days := [each.day for each in payments if standing[each.payment_id]]:
        yield _Fact(min(days), "paid")


def _milestones(milestones: _Rows) -> Iterator[_Fact]:
    for each in milestones:
        day = each.time.date()
        if each.kind in _COUNTS:
            yield _Fact(day, _COUNTS[each.kind])
        if each.kind is MilestoneKind.HANDOFF:
            yield _Fact(day, "handoffs", each.cause)
        if each.promised:
            yield _Fact(day, "promised", each.promised)


_Stops = Mapping[str, list[tuple[datetime, Signal]]]


def _stops(tx: Transaction) -> _Stops:
    """Every one that was ever recorded, by its subject's key."""
    query = select(Hold.subject_key, Hold.created, Hold.stop).filter_by(tenant=tx.caller.tenant)
    stops = defaultdict(list)
    for key, created, stop in tx.session.execute(query):
        if stop:
            stops[key].append((created, stop))
    return dict(stops)


def _stops_on(account: Row[Any], stops: _Stops) -> Iterator[_Fact]:
    keys = account.account_key, account.debtor_key, account.mobile_key, account.email_key
    latest_first = sorted((each for key in keys for each in stops.get(key, ())), reverse=True)
    for stop, moment in {stop: moment for moment, stop in latest_first}.items():
        yield _Fact(max(moment, account.created).date(), "stops", stop.value)


def _add_to_outcome(outcome: Outcome, facts: list[_Fact]) -> None:
    figures = {each.figure for each in facts}
    outcome.collected += sum((each.value for each in facts if each.figure == "collected"), ZERO)
    outcome.paid |= "paid" in figures
    outcome.agreed |= "agreed" in figures
    outcome.stopped |= "stops" in figures
