"""What a portfolio's headings mean."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from enum import StrEnum, auto

from eq_negotiator.sheets.headings import LONGEST_HEADING, Column, Headings, heading_key, surest
from eq_negotiator.sheets.table import quoted


class Field(StrEnum):
    ACCOUNT = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    BALANCE = auto()
    CURRENCY = auto()
    CREDITOR = auto()
    DESCRIPTION = auto()
    TARGET_DAYS = auto()
    MAX_DAYS = auto()
    DEBTOR_DAYS = auto()
    REASON = auto()


_HEADINGS = {
    Field.ACCOUNT: "account, account id, account number, account no, account num, account ref,"
    " account reference, acct, acct id, acct no, acct number, loan id, loan number, loan no",
    Field.NAME: "name, full name, customer, customer name, borrower, borrower name, debtor,"
    " debtor name, account holder, account holder name",
    Field.FIRST_NAME: "first name, given name, forename",
    Field.LAST_NAME: "last name, family name, surname",
    Field.BALANCE: "balance, outstanding, outstanding balance, balance outstanding, amount due,"
    " outstanding amount, amount outstanding, balance due, amount owed, amount owing, total due,"
    " balance owed, current balance, account balance, overdue balance, overdue amount, amt due,"
    " amount overdue, past due amount, amount past due, total owed, total outstanding",
    Field.CURRENCY: "currency, currency code, ccy, curr",
    Field.CREDITOR: "creditor, creditor name, lender, lender name",
    Field.DESCRIPTION: "description, credit type",
    Field.TARGET_DAYS: "target days, creditor target days, days target, target term days,"
    " target days to pay, target payment days",
    Field.MAX_DAYS: "max days, maximum days, creditor max days, days max, limit days, days limit,"
    " day limit, max term days, maximum term days, max days to pay, max payment days",
    Field.DEBTOR_DAYS: "debtor days, debtor target days, debtor limit days, debtor min days,"
    " customer days, borrower days",
    Field.REASON: "reason, reason for overdue, overdue reason, reason overdue, arrears reason,"
    " reason for arrears, delinquency reason, hardship reason",
}
# These count only where no heading above gives the field.
_LOOSE_HEADINGS = {
    Field.ACCOUNT: "id, ref, reference, reference number, customer id, customer number,"
    " customer no, client id, debtor id, borrower id, case id, invoice number, invoice no",
    Field.NAME: "client, client name, company, company name, business name, account name",
    Field.BALANCE: "amount, owed, owing, debt, debt amount, arrears, bal, total balance",
    Field.CREDITOR: "bank, original creditor",
    Field.DESCRIPTION: "product, product type, loan type, account type, debt type",
    Field.TARGET_DAYS: "target",
    Field.MAX_DAYS: "max, maximum",
}
# Misreading or overlooking one of these would change the result without a word.
_FIGURES = (Field.BALANCE, Field.CURRENCY, Field.TARGET_DAYS, Field.MAX_DAYS, Field.DEBTOR_DAYS)
_CRAD_HEADINGS = ("credit type", "creditor target days", "debtor target days")
_CLOSE_SPELLING = 0.85

_UNIT = re.compile(r"\(.*|\[.*|\b(?:weeks|months|cents|pence|thousands)\b")


def _keys(names: str) -> list[str]:
    return [heading_key(name) for name in names.split(",")]


_NAMES = {
    field: [_keys(each[field]) for each in (_HEADINGS, _LOOSE_HEADINGS) if field in each]
    for field in Field
}
_KNOWN = {key: field for field, ranks in _NAMES.items() for keys in ranks for key in keys}
_RECOGNISER = Headings(
    {field: list(map("|".join, ranks)) for field, ranks in _NAMES.items()}, [Field.BALANCE]
)


def header_score(cells: Sequence[str]) -> int:
    """How many different fields these cells would name, were they the header."""
    return len({column.field for column in _RECOGNISER.recognise(cells)})


def are_crads(headings: Sequence[str]) -> bool:
    return set(map(heading_key, _CRAD_HEADINGS)) <= set(map(heading_key, headings))


def find_columns(headings: Sequence[str]) -> dict[Field, Column[Field]]:
    """The column of each field. Raises ValueError, with the fix, for a header that won't do."""
    columns: dict[Field, Column[Field]] = {}
    recognised = _RECOGNISER.recognise(headings)
    for field in Field:
        match surest(recognised, field):
            case [only]:
                columns[field] = only
            case [first, second, *_]:
                raise ValueError(
                    f"columns {first} and {second} both give the {_label(field)};"
                    " rename or remove one"
                )
    for heading in headings:
        if (meant := _near_miss(heading)) and meant not in columns:
            raise ValueError(
                f"column {quoted(heading)} is not understood; if it is the {_label(meant)}, in"
                f" days or whole currency units, name it {_label(meant)!r}, or else remove it"
            )
    seen = quoted(", ".join(filter(None, headings)))
    if Field.BALANCE not in columns:
        raise ValueError(f"no balance column among {seen}; head one 'balance' or 'amount due'")
    if not columns.keys() & {Field.ACCOUNT, Field.NAME, Field.FIRST_NAME, Field.LAST_NAME}:
        raise ValueError(f"no debtor column among {seen}; head one 'name' or 'account'")
    return columns


def _near_miss(heading: str) -> Field | None:
    """The figure that an unknown heading resembles, by a typo or with another unit."""
    if _RECOGNISER.column(0, heading):
        return None
    key = heading_key(_UNIT.sub("", heading[:LONGEST_HEADING].lower()))
    close = get_close_matches(key, _KNOWN, 1, _CLOSE_SPELLING)
    return _KNOWN[close[0]] if close and _KNOWN[close[0]] in _FIGURES else None


def _label(field: Field) -> str:
    return field.replace("_", " ")
