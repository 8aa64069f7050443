"""What the headings of a payments file mean. None is for a card, a bank account or a method."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from eq_negotiator.sheets.account_columns import (
    ACCOUNT_HEADINGS,
    AMOUNT,
    CURRENCY_HEADINGS,
    DATE,
    NUMBER,
)
from eq_negotiator.sheets.headings import Headings, heading_key
from eq_negotiator.sheets.layout import Layout, Vocabulary
from eq_negotiator.sheets.options import Mapping
from eq_negotiator.sheets.table import quoted


class Field(StrEnum):
    """Each is a key of a mapping file."""

    ACCOUNT = auto()
    AMOUNT = auto()
    CURRENCY = auto()
    DATE = auto()
    PAYMENT_ID = auto()
    ORIGINAL_ID = auto()
    TYPE = auto()
    STATUS = auto()
    REVERSAL = auto()
    RETURNED = auto()
    RETURN_DATE = auto()


_PAYMENT = "(payment|pmt|pymt|pay)"
_TRANSACTION = "(transaction|trans|tran|txn|trx|tx)"
_EITHER = f"({_PAYMENT}|{_TRANSACTION})"
_RETURNED = "(return(ed)?|nsf|revers(ed|al)|refund(ed)?|charge(d)?back|bounced)"
_FLAG = "(flag|ind|indicator|yn)"
_HEADINGS: dict[Field, Sequence[str]] = {
    Field.ACCOUNT: ACCOUNT_HEADINGS,
    Field.AMOUNT: (
        f"({_EITHER}|paid|received){AMOUNT}|{AMOUNT}(paid|received|collected)?",
        f"gross{AMOUNT}?|payment|paid|received|collected",
    ),
    Field.CURRENCY: CURRENCY_HEADINGS,
    Field.DATE: (
        f"({_PAYMENT}|paid){DATE}|{DATE}(paid|ofpayment)|paid(on|at)",
        f"({_TRANSACTION}|received|receipt)?{DATE}(time)?|{DATE}received|received(on|at)",
        f"(effective|eff|value){DATE}",
        f"(post|posted|posting){DATE}|{DATE}posted|posted(on|at)",
        f"(settlement|settled|cleared|deposit){DATE}",
    ),
    Field.PAYMENT_ID: (
        f"{_PAYMENT}(id|number|num|no)",
        f"{_TRANSACTION}{NUMBER}",
        f"(confirmation|conf|receipt|trace){NUMBER}|confirmation(code)?",
        f"{_PAYMENT}?ref(erence)?{NUMBER}?",
        "id",
    ),
    Field.ORIGINAL_ID: (
        f"(original|orig|parent|related)({_EITHER}{NUMBER}?|{NUMBER}+)|reverses{_EITHER}?{NUMBER}?"
        f"|(reversal|refund|return)of|reversed{_EITHER}{NUMBER}",
    ),
    Field.TYPE: (f"({_EITHER}|entry|record)?(type|kind)",),
    Field.STATUS: (f"{_EITHER}?(status|result|outcome)",),
    Field.REVERSAL: (f"(is)?(reversal|refund|chargeback|return){_FLAG}?",),
    Field.RETURNED: (f"(is)?{_RETURNED}({_FLAG}|code|reason)?",),
    Field.RETURN_DATE: (f"{_RETURNED}({DATE}|on)|{DATE}{_RETURNED}",),
}
DATES = (Field.DATE, Field.RETURN_DATE)
VOCABULARY = Vocabulary(
    Field,
    Headings(_HEADINGS, [Field.AMOUNT]),
    Field.ACCOUNT,
    repeatable=(Field.TYPE, Field.STATUS, Field.REVERSAL, Field.RETURNED),
)
_MAY_TAKE_MONEY_BACK = re.compile(r"return|nsf(?!er)|revers|refund|chargeback|void|declin|^drcr")


def lay_out(mapping: Mapping, headings: Sequence[str]) -> Layout[Field]:
    """Raises ValueError, with the fix, for a header that won't do."""
    layout = VOCABULARY.lay_out(mapping, headings)
    layout.require(Field.ACCOUNT)
    layout.require(Field.AMOUNT)
    if Field.PAYMENT_ID not in layout.columns:  # Nothing else would tell two payments apart.
        layout.require(Field.DATE)
    for index in layout.unread:
        key = heading_key(headings[index])
        is_a_date = Field.DATE not in layout.columns and "date" in key
        if index not in layout.dismissed and (is_a_date or _MAY_TAKE_MONEY_BACK.search(key)):
            field = Field.DATE if is_a_date else Field.RETURNED
            raise ValueError(
                f"column {quoted(headings[index])} is not understood; say what it is with"
                f" --mapping, as in [columns] {field} = {index + 1}, or ignore = [{index + 1}]"
            )
    return layout
