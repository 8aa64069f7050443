"""Translates between domain values and protobuf messages, checking whatever comes in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Account, Speaker, Utterance
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Act, Emotion, Gap, Signal, Tactic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday, in_order
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.review import Finding
from eq_negotiator.domain.terms import (
    MAX_INSTALMENTS,
    MAX_OPTIONS,
    Instalments,
    Mandate,
    Payment,
    Period,
    Terms,
    TermsKind,
)
from eq_negotiator.v1 import types_pb2 as pb

MAX_DIALOGUE_MESSAGES = 200
_LONGEST_TERMS_DAYS = 36_500

_Label = TypeVar("_Label", bound=StrEnum)


@cache
def _numbers(labels: type[StrEnum]) -> dict[str, int]:
    """A label set's wire numbers. The two enums share a name, and so do their members."""
    enum = pb.DESCRIPTOR.pool.FindEnumTypeByName(f"eq_negotiator.v1.{labels.__name__}")
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix): value.number for value in enum.values[1:]}


def number(label: StrEnum) -> Any:
    """Typed as Any because each protobuf enum is a distinct type to mypy."""
    return _numbers(type(label))[label.name]


def numbers(labels: Iterable[StrEnum]) -> list[Any]:
    """In the order in which their enum lists them."""
    given = list(labels)
    return [number(each) for each in (type(given[0]) if given else ()) if each in given]


def read_label(labels: type[_Label], value: int, field: str = "") -> _Label:
    for name, candidate in _numbers(labels).items():
        if candidate == value:
            return labels[name]
    raise InvalidFieldError(field or labels.__name__.lower(), "must be set to a known value")


@contextmanager
def checking(field: str) -> Iterator[None]:
    """Blames a field for a value's refusal to be built."""
    try:
        yield
    except ValueError as error:
        raise InvalidFieldError(field, str(error)) from error


def read_text(text: str, field: str = "text", limit: int = MAX_MESSAGE_CHARS) -> str:
    if len(text) > limit:
        raise InvalidFieldError(field, f"has {len(text):,} characters; the limit is {limit:,}")
    return text


def read_line(text: str, field: str, *, required: bool = False, limit: int = 200) -> str:
    line = read_text(text, field, limit).strip()
    if required and not line:
        raise InvalidFieldError(field, "is required")
    if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in line):
        raise InvalidFieldError(field, "must be one line, with no control characters")
    return line


def read_date(text: str, field: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise InvalidFieldError(field, "must be a date such as 2026-03-02") from None
    # Leaves room to add any number of days that can be read from a message.
    if not 1970 <= day.year <= 9000:
        raise InvalidFieldError(field, "must be in the years 1970 to 9000")
    return day


def _read_date_if_set(text: str, field: str) -> date | None:
    return read_date(text, field) if text else None


def read_paydays(paydays: Sequence[pb.Payday], field: str) -> tuple[Payday, ...]:
    if len(paydays) > 2:
        raise InvalidFieldError(field, "must have at most two days")
    with checking(field):
        return tuple(
            Payday(each.day or None, each.weekday - 1 if each.weekday else None, each.week or None)
            for each in paydays
        )


def write_paydays(paydays: Iterable[Payday]) -> list[pb.Payday]:
    return [
        pb.Payday(
            day=each.day, weekday=0 if each.weekday is None else each.weekday + 1, week=each.week
        )
        for each in paydays
    ]


def write_duration(seconds: float) -> Duration:
    duration = Duration()
    duration.FromNanoseconds(round(seconds * 1e9))
    return duration


def read_time(timestamp: Timestamp, field: str) -> datetime:
    with checking(field):
        return timestamp.ToDatetime(UTC)


def write_time(moment: datetime | None) -> Timestamp | None:
    if moment is None:
        return None
    timestamp = Timestamp()
    timestamp.FromDatetime(moment)
    return timestamp


def read_money(money: pb.Money, field: str) -> Money:
    if not re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?", money.amount):
        raise InvalidFieldError(f"{field}.amount", "must be a plain decimal such as 15700.00")
    with checking(field):
        return Money(Decimal(money.amount), money.currency_code)


def read_balance(money: pb.Money, field: str) -> Money:
    balance = read_money(money, field)
    if not balance.amount:
        raise InvalidFieldError(f"{field}.amount", "must be above zero")
    return balance


def write_money(money: Money) -> pb.Money:
    return pb.Money(currency_code=money.currency, amount=f"{money.amount:f}")


def read_account(account: pb.Account, field: str) -> Account:
    return Account(
        creditor_name=read_line(account.creditor_name, f"{field}.creditor_name", required=True),
        debtor_name=read_line(account.debtor_name, f"{field}.debtor_name"),
        balance=read_balance(account.balance, f"{field}.balance"),
        description=read_line(account.description, f"{field}.description"),
        payment_instructions=read_line(
            account.payment_instructions, f"{field}.payment_instructions", limit=500
        ),
    )


def write_account(account: Account) -> pb.Account:
    return pb.Account(
        creditor_name=account.creditor_name,
        debtor_name=account.debtor_name,
        balance=write_money(account.balance),
        description=account.description,
        payment_instructions=account.payment_instructions,
    )


def read_mandate(mandate: pb.Mandate, field: str, defaults: Mandate | None = None) -> Mandate:
    """Unset fields come from `defaults`."""
    given = {each.name: value for each, value in mandate.ListFields()}
    with checking(field):
        if defaults:
            return replace(defaults, **given)
        return Mandate(**{"target_days": 0, "max_days": 0} | given)


def write_mandate(mandate: Mandate) -> pb.Mandate:
    return pb.Mandate(**asdict(mandate))


def read_terms(terms: pb.Terms, field: str) -> Terms:
    if not 0 <= terms.days <= _LONGEST_TERMS_DAYS:
        raise InvalidFieldError(f"{field}.days", f"must be from 0 to {_LONGEST_TERMS_DAYS:,}")
    payments = tuple(
        Payment(
            read_balance(payment.amount, f"{field}.payments[{index}].amount"),
            read_date(payment.due_date, f"{field}.payments[{index}].due_date"),
        )
        for index, payment in enumerate(terms.payments[: MAX_INSTALMENTS + 2])
    )
    kind = read_label(TermsKind, terms.kind, f"{field}.kind")
    every = read_label(Period, terms.every, f"{field}.every") if terms.every else None
    paydays = in_order(read_paydays(terms.paydays, f"{field}.paydays"))
    down_payment = terms.down_payment and len(payments) > 1
    with checking(field):
        read = Terms(kind, payments, terms.days, every, down_payment, paydays)
        total = read.total
    if terms.HasField("total") and read_money(terms.total, f"{field}.total") != total:
        raise InvalidFieldError(f"{field}.total", "must be the sum of the payments")
    return read


def read_options(options: Sequence[pb.Terms], field: str) -> tuple[Terms, ...]:
    if len(options) > MAX_OPTIONS:
        raise InvalidFieldError(field, f"must have at most {MAX_OPTIONS} terms")
    return tuple(read_terms(each, f"{field}[{index}]") for index, each in enumerate(options))


def write_options(options: Iterable[Terms]) -> list[pb.Terms]:
    return [written for each in options if (written := write_terms(each))]


def write_terms(terms: Terms | None) -> pb.Terms | None:
    if terms is None:
        return None
    return pb.Terms(
        kind=number(terms.kind),
        total=write_money(terms.total),
        days=terms.days,
        payments=[
            pb.Payment(amount=write_money(payment.amount), due_date=payment.due.isoformat())
            for payment in terms.payments
        ],
        every=terms.every and number(terms.every),
        down_payment=terms.down_payment,
        paydays=write_paydays(terms.paydays),
    )


def read_dialogue(dialogue: Sequence[pb.Utterance], field: str) -> tuple[Utterance, ...]:
    if len(dialogue) > MAX_DIALOGUE_MESSAGES:
        raise InvalidFieldError(field, f"has over {MAX_DIALOGUE_MESSAGES} messages")
    return tuple(
        Utterance(
            read_label(Speaker, utterance.speaker, f"{field}[{index}].speaker"),
            read_text(utterance.text, f"{field}[{index}].text"),
        )
        for index, utterance in enumerate(dialogue)
    )


def write_dialogue(dialogue: Iterable[Utterance]) -> list[pb.Utterance]:
    return [pb.Utterance(speaker=number(line.speaker), text=line.text) for line in dialogue]


def write_finding(finding: Finding) -> pb.Finding:
    return pb.Finding(
        violation=number(finding.violation), rule=finding.rule, sentence=finding.sentence
    )


def read_perception(perception: pb.Perception) -> Perception:
    return Perception(
        emotion=read_label(Emotion, perception.emotion),
        emotions=tuple(read_label(Emotion, value) for value in perception.emotions),
        scores={read_label(Emotion, each.emotion): each.score for each in perception.scores},
        tactic=read_label(Tactic, perception.tactic),
        signals=Signals(
            frozenset(read_label(Signal, value) for value in perception.signals),
            frozenset(read_label(Signal, value) for value in perception.uncertain_signals),
        ),
        unlikely=frozenset(read_label(Signal, value) for value in perception.unlikely_signals),
        stop_scores={
            read_label(Signal, each.signal): each.score for each in perception.stop_scores
        },
    )


def write_perception(perception: Perception) -> pb.Perception:
    return pb.Perception(
        emotion=number(perception.emotion),
        emotions=[number(emotion) for emotion in perception.emotions],
        scores=[
            pb.EmotionScore(emotion=number(emotion), score=score)
            for emotion, score in perception.scores.items()
        ],
        tactic=number(perception.tactic),
        signals=numbers(perception.signals.certain),
        uncertain_signals=numbers(perception.signals.uncertain),
        unlikely_signals=numbers(perception.unlikely),
        stop_scores=[
            pb.SignalScore(signal=number(signal), score=score)
            for signal, score in perception.stop_scores.items()
        ],
    )


def read_proposal(proposal: pb.Proposal, field: str) -> Proposal:
    if proposal.days < 0:
        raise InvalidFieldError(f"{field}.days", "must not be negative")
    instalments = lump_sum = None
    if proposal.HasField("instalments"):
        instalments = Instalments(
            read_money(proposal.instalments.amount, f"{field}.instalments.amount").amount,
            read_label(Period, proposal.instalments.every, f"{field}.instalments.every"),
        )
    if proposal.HasField("lump_sum"):
        lump_sum = read_money(proposal.lump_sum, f"{field}.lump_sum").amount
    return Proposal(
        act=read_label(Act, proposal.act, f"{field}.act"),
        days=proposal.days if proposal.HasField("days") else None,
        instalments=instalments,
        lump_sum=lump_sum,
        ambiguous=proposal.ambiguous,
        settles=proposal.settles,
        at_limit=proposal.at_limit,
        count=proposal.count if proposal.count > 0 else None,
        paydays=read_paydays(proposal.paydays, f"{field}.paydays"),
        first_date=_read_date_if_set(proposal.first_date, f"{field}.first_date"),
        lump_sum_date=_read_date_if_set(proposal.lump_sum_date, f"{field}.lump_sum_date"),
        gap=read_label(Gap, proposal.gap, f"{field}.gap") if proposal.gap else None,
        every=read_label(Period, proposal.every, f"{field}.every") if proposal.every else None,
        wants_plan=proposal.wants_plan,
        keeps_our_figure=proposal.keeps_our_figure,
        is_divided=proposal.is_divided,
    )


def write_proposal(proposal: Proposal, currency: str) -> pb.Proposal:
    message = pb.Proposal(
        act=number(proposal.act),
        days=proposal.days,
        ambiguous=proposal.ambiguous,
        settles=proposal.settles,
        at_limit=proposal.at_limit,
        count=proposal.count,
        paydays=write_paydays(proposal.paydays),
        first_date=str(proposal.first_date or ""),
        lump_sum_date=str(proposal.lump_sum_date or ""),
        gap=proposal.gap and number(proposal.gap),
        every=proposal.every and number(proposal.every),
        wants_plan=proposal.wants_plan,
        keeps_our_figure=proposal.keeps_our_figure,
        is_divided=proposal.is_divided,
    )
    if proposal.instalments:
        message.instalments.every = number(proposal.instalments.every)
        message.instalments.amount.CopyFrom(
            write_money(Money(proposal.instalments.amount, currency))
        )
    if proposal.lump_sum is not None:
        message.lump_sum.CopyFrom(write_money(Money(proposal.lump_sum, currency)))
    return message


def read_budget(budget: pb.Budget, field: str) -> Budget:
    given = budget.ListFields()
    return Budget(**{each.name: read_money(money, field).amount for each, money in given})


def write_budget(budget: Budget, currency: str) -> pb.Budget:
    given = {name: amount for name, amount in asdict(budget).items() if amount is not None}
    return pb.Budget(**{name: write_money(Money(each, currency)) for name, each in given.items()})
