"""Translates between domain values and protobuf messages, checking whatever comes in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from google.protobuf.duration_pb2 import Duration

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Account, Speaker, Utterance
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Act, Emotion, Signal, Tactic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.terms import Instalments, Mandate, Period, Proposal, Terms
from eq_negotiator.v1 import types_pb2 as pb

MAX_DIALOGUE_MESSAGES = 200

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
    return sorted(map(number, labels))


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


def write_duration(seconds: float) -> Duration:
    duration = Duration()
    duration.FromNanoseconds(round(seconds * 1e9))
    return duration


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


def read_mandate(mandate: pb.Mandate, field: str) -> Mandate:
    with checking(field):
        return Mandate(mandate.target_days, mandate.max_days)


def write_mandate(mandate: Mandate) -> pb.Mandate:
    return pb.Mandate(target_days=mandate.target_days, max_days=mandate.max_days)


def read_terms(terms: pb.Terms, field: str) -> Terms:
    if terms.kind != pb.TERMS_KIND_PAYMENT_IN_FULL or len(terms.payments) != 1:
        raise InvalidFieldError(field, "must be payment in full, with exactly one payment")
    if terms.days < 0:
        raise InvalidFieldError(f"{field}.days", "must not be negative")
    return Terms(
        total=read_money(terms.total, f"{field}.total"),
        days=terms.days,
        due=read_date(terms.payments[0].due_date, f"{field}.payments.due_date"),
    )


def write_terms(terms: Terms | None) -> pb.Terms | None:
    if terms is None:
        return None
    total = write_money(terms.total)
    return pb.Terms(
        kind=pb.TERMS_KIND_PAYMENT_IN_FULL,
        total=total,
        days=terms.days,
        payments=[pb.Payment(amount=total, due_date=terms.due.isoformat())],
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
    )


def write_proposal(proposal: Proposal, currency: str) -> pb.Proposal:
    message = pb.Proposal(
        act=number(proposal.act), days=proposal.days, ambiguous=proposal.ambiguous
    )
    if proposal.instalments:
        message.instalments.every = number(proposal.instalments.every)
        message.instalments.amount.CopyFrom(
            write_money(Money(proposal.instalments.amount, currency))
        )
    if proposal.lump_sum is not None:
        message.lump_sum.CopyFrom(write_money(Money(proposal.lump_sum, currency)))
    return message
