"""Recognises headings, whatever their case, spacing and punctuation."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from eq_negotiator.sheets.figures import currencies_for
from eq_negotiator.sheets.table import quoted

FieldT = TypeVar("FieldT", bound=StrEnum)

LONGEST_HEADING = 100

# "Balance (all)" is not in Albanian lek.
_WORDS_NOT_CODES = ("all", "top")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_WORD_BREAK = re.compile(r"[\s_()\[\],/-]+|(?<=[a-z])(?=[A-Z]{3})|(?=[$£€])(?<![A-Z])")
# Advice to whoever fills the column in.
_HINT = re.compile(
    r"\b(?:y/n|yes/no|t/f|true/false|1/0|optional|required|(?:(?:mm?|dd?|yy|yyyy)[-/. ]?){3})\b"
)


@dataclass(frozen=True)
class Column(Generic[FieldT]):
    field: FieldT
    index: int
    heading: str
    # A currency sign or code in the heading, as in "Balance (EUR)".
    currency_mark: str = ""
    # A column counts only where none of a lower rank gives the field.
    rank: int = 0

    def __str__(self) -> str:
        return f"{self.index + 1} ({quoted(self.heading)})"


def heading_key(heading: str) -> str:
    """Only its letters and digits, so that "Acct. #" gives "acctno"."""
    text = _HINT.sub("", heading[:LONGEST_HEADING].casefold())
    return _NOT_ALPHANUMERIC.sub("", re.sub(r"#|№|n[°º]", "no", text))


class Headings(Generic[FieldT]):
    def __init__(self, patterns: Mapping[FieldT, Sequence[str]], money: Collection[FieldT]) -> None:
        """Each field has patterns for `heading_key`, with the surest first."""
        self.money = money
        ranked = [
            (rank, field, re.compile(pattern))
            for field, each in patterns.items()
            for rank, pattern in enumerate(each)
        ]
        self._ranked = sorted(ranked, key=lambda each: each[0])

    def recognise(self, headings: Sequence[str]) -> list[Column[FieldT]]:
        found = (self.column(index, heading) for index, heading in enumerate(headings) if heading)
        return [column for column in found if column]

    def column(self, index: int, heading: str) -> Column[FieldT] | None:
        for key, mark in _readings(heading):
            for rank, field, pattern in self._ranked:
                if (not mark or field in self.money) and pattern.fullmatch(key):
                    return Column(field, index, heading, mark, rank)
        return None


def currency_in(heading: str) -> str:
    return _readings(heading)[0][1]


def surest(columns: Iterable[Column[FieldT]], field: FieldT) -> list[Column[FieldT]]:
    """More than one means that the header is ambiguous."""
    found = [column for column in columns if column.field is field]
    return [column for column in found if column.rank == min(each.rank for each in found)]


def _readings(heading: str) -> list[tuple[str, str]]:
    """The key without each word that could be a currency, with that word, and then as it stands."""
    words = [word for word in _WORD_BREAK.split(heading[:LONGEST_HEADING]) if word]
    readings = []
    for position, word in enumerate(words):
        if word.casefold() not in _WORDS_NOT_CODES and currencies_for(word):
            key = heading_key("".join(words[:position] + words[position + 1 :]))
            readings += [(key, word), (key.removesuffix("in"), word)]
    return [*readings, (heading_key(heading), "")]
