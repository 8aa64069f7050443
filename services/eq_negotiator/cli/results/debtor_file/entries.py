"""Reads entries, which may be erased, damaged, or from another release."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from eq_negotiator.cli.results.words import TERMS_WORDS, counted, in_words, signed_sum
from eq_negotiator.domain.chain import Entry

Content = dict[str, Any]

# What content of an unexpected shape can raise. Such an entry is still shown, as it is stored.
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
AGENT = "(agent)"


@dataclass(frozen=True)
class Reading:
    entry: Entry
    # Empty if it was erased, or is not a JSON object.
    content: Content

    @property
    def is_erased(self) -> bool:
        return not (self.entry.content or self.entry.salt)

    @property
    def time(self) -> str:
        return in_utc(self.entry.time)

    def text(self, name: str) -> str:
        return str(self.content.get(name) or "")


def read_entry(entry: Entry) -> Reading:
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(entry.content), dict):
            return Reading(entry, content)
    return Reading(entry, {})


def in_utc(time: str) -> str:
    with suppress(ValueError, OverflowError):
        return f"{datetime.fromisoformat(time).astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    return time


def name_of(constant: str, prefix: str) -> str:
    """As the record spells an enum: "CHANNEL_SMS", "CHANNEL" -> "sms"."""
    return constant.removeprefix(f"{prefix}_").lower()


def written_sum(money: Content) -> str:
    return signed_sum(Decimal(money["amount"]), money["currency_code"])


def written_terms(terms: Content) -> str:
    kind, payments = in_words(name_of(terms["kind"], "TERMS_KIND"), TERMS_WORDS), terms["payments"]
    first, last = payments[0]["due_date"], payments[-1]["due_date"]
    dates = f"by {first}" if first == last else f"from {first} to {last}"
    return f"{kind}: {written_sum(terms['total'])} in {counted(len(payments), 'payment')}, {dates}"
