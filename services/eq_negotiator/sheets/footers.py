"""Tells totals and notes from the rows of a table."""

import re
from collections.abc import Iterable

from eq_negotiator.sheets.table import Row

_TOTAL_WORD = r"(?:grand |sub[ -]?|portfolio |report |batch )?totals?|sum|summe|gesamt|average"
_TOTAL_OF = r" (?:due|owed|outstanding|balances?|amount|accounts|payments|placed|received|records)"
_TOTAL_LABEL = re.compile(rf"(?:{_TOTAL_WORD})(?:{_TOTAL_OF})*(?: ?\(.*\))? ?:?", re.I)
_NOTE_WORD = r"generated|exported|printed|created|report|source|notes?|end of|confidential"
_ROW_COUNT = r"\(?\d+ (?:rows?|records?|accounts?|payments?)"
_NOTE_SIGN = r"#(?!\d)|\*|---|===|```|totals?[\w ]{0,20}:"
_NOTE = re.compile(rf"{_NOTE_SIGN}|(?:{_NOTE_WORD}|page \d+|{_ROW_COUNT})\b", re.I)
_SENTENCE = re.compile(r"(?:\b[^\W\d]{2,}\b.*?){3}")
_LONGEST_LABEL = 200


def is_total_or_note(row: Row, identities: Iterable[str]) -> bool:
    """`identities` are its account number and name."""
    first, *others = filter(None, row.cells)
    if not others and _NOTE.match(first):
        return True
    # A firm called Total still has an account number, and an account called SUM has a name.
    return bool(_TOTAL_LABEL.fullmatch(first)) and all(
        _TOTAL_LABEL.fullmatch(identity) or _NOTE.match(identity)
        for identity in filter(None, identities)
    )


def is_prose(row: Row) -> bool:
    """A sentence in the first cell, which its own commas may have split."""
    first, *others = row.cells
    filled = list(filter(None, others))
    if not filled:
        return bool(_SENTENCE.search(first[:_LONGEST_LABEL]))
    return " " in first and bool(_NOTE.match(first)) and len(filled) <= 2
