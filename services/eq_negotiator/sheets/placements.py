"""One row of a placement file, as a Placement. A column that is absent leaves its field unset."""

import re
from collections.abc import Callable
from typing import Any

from eq_negotiator.sheets import cells, names
from eq_negotiator.sheets.account_columns import ITEMISED_SUMS, Field
from eq_negotiator.sheets.notation import Amount, currency_mark
from eq_negotiator.sheets.records import Record
from eq_negotiator.sheets.standing import STOPS, Standing
from eq_negotiator.sheets.statuses import Mark
from eq_negotiator.v1.portfolio_service_pb2 import Itemisation, Placement
from eq_negotiator.v1.types_pb2 import Money

_TEXTS: dict[str, tuple[Field, Callable[[str], str]]] = {
    "debtor_id": (Field.CUSTOMER_ID, cells.identifier),
    "creditor_name": (Field.CREDITOR, cells.text),
    "description": (Field.DESCRIPTION, cells.text),
    "mobile": (Field.MOBILE, cells.phone),
    "email": (Field.EMAIL, cells.email),
    "time_zone": (Field.TIME_ZONE, cells.time_zone),
    "segment": (Field.SEGMENT, cells.text),
    "payment_link": (Field.PAYMENT_LINK, cells.text),
}
_DATES = {
    "balance_date": Field.BALANCE_DATE,
    "date_of_birth": Field.DATE_OF_BIRTH,
    "notice_date": Field.NOTICE_DATE,
    "limitation_date": Field.LIMITATION_DATE,
    "last_payment_date": Field.LAST_PAYMENT_DATE,
}
_SUMS = dict(zip(("amount", "interest", "fees", "payments", "credits"), ITEMISED_SUMS, strict=True))
# Where to point when the server rejects a field.
SOURCES: dict[str, tuple[Field, ...]] = {
    "account_id": (Field.ACCOUNT,),
    **{name: (field,) for name, (field, _) in _TEXTS.items()},
    **{name: (field,) for name, field in _DATES.items()},
    **{f"itemisation.{name}": (field,) for name, field in _SUMS.items()},
    "debtor_name": (Field.NAME, Field.LAST_NAME, Field.FIRST_NAME),
    "balance": (Field.BALANCE,),
    "mobile": (Field.MOBILE, Field.EMAIL),
    "postcode": (Field.POSTCODE,),
    "mailing_address": (Field.ADDRESS,),
    "itemisation.date": (Field.ITEMISATION_DATE,),
    "itemisation.creditor_name": (Field.ORIGINAL_CREDITOR,),
}
_TAKES_NO_TEXTS = re.compile(r"home|work|fax|land|business|office|employ|^[hwlbf]$", re.I)


def read_balance(record: Record[Field]) -> Amount | None:
    balance = record.amount(Field.BALANCE, record.text(Field.CURRENCY, currency_mark))
    if balance and balance.value < 0:
        raise record.fault(Field.BALANCE, "is negative; write what is owed with no sign, or 0")
    return balance


def read_placement(record: Record[Field], balance: Amount | None, standing: Standing) -> Placement:
    currency = balance.currency if balance else ""
    values: dict[str, Any] = {
        name: record.text(field, parse)
        for name, (field, parse) in _TEXTS.items()
        if field in record
    }
    for name, field in _DATES.items():
        if field in record:
            values[name] = str(record.day(field, is_birth=field is Field.DATE_OF_BIRTH) or "")
    if not values.get("debtor_id", "").strip("0"):  # Or everyone with a 0 would be one person.
        values.pop("debtor_id", None)
    if Field.POSTCODE in record:
        is_zip = currency in ("", "USD")
        values["postcode"] = record.text(Field.POSTCODE, lambda c: cells.postcode(c, is_zip=is_zip))
    if _TAKES_NO_TEXTS.search(record.text(Field.PHONE_TYPE)):
        values["mobile"] = ""
    if Mark.NO_EMAIL in standing.marks:
        values["email"] = ""
    values |= {
        "text_consent": standing.text_consent,
        "notice_consent": standing.notice_consent,
        "time_barred": standing.answer(Mark.TIME_BARRED),
        "recalled": standing.answer(Mark.RECALLED),
    }
    return Placement(
        account_id=record.text(Field.ACCOUNT, cells.identifier),
        debtor_name=_name(record) or None,
        balance=Money(currency_code=currency, amount=f"{balance.value:f}") if balance else None,
        mailing_address=_address(record) if Field.ADDRESS in record else None,
        itemisation=_itemisation(record, currency) if Field.ITEMISATION_DATE in record else None,
        stops=[signal for mark, signal in STOPS.items() if mark in standing.marks],
        **values,
    )


def _name(record: Record[Field]) -> str:
    first, last = (record.text(f, names.name_part) for f in (Field.FIRST_NAME, Field.LAST_NAME))
    if not (first and last) and (whole := record.text(Field.NAME, names.full_name)):
        return whole
    if not (first or last):
        return ""
    middle = record.text(Field.MIDDLE_NAME, names.middle_name)
    parts = (first, middle, last, record.text(Field.NAME_SUFFIX))
    return " ".join(names.in_usual_case(part) for part in parts if part)


def _address(record: Record[Field]) -> str:
    if not (street := record.text(Field.ADDRESS, glue=", ")):
        return ""
    rest = (record.text(field) for field in (Field.ADDRESS_2, Field.CITY, Field.STATE))
    return ", ".join(filter(None, (street, *rest)))


def _itemisation(record: Record[Field], currency: str) -> Itemisation:
    sums = {}
    for name, field in _SUMS.items():
        if amount := record.amount(field, currency):
            # Statements show these two with a minus, or with none.
            if amount.value < 0 and field not in (Field.PAYMENTS, Field.CREDITS):
                raise record.fault(field, "is negative; put it under credits")
            sums[name] = f"{abs(amount.value):f}"
    return Itemisation(
        date=str(record.day(Field.ITEMISATION_DATE) or ""),
        creditor_name=record.text(Field.ORIGINAL_CREDITOR),
        **sums,
    )
