"""Reads a message as its debtor would."""

import re
from calendar import month_abbr
from datetime import date
from decimal import Decimal

MONEY = r"\$([\d,]+(?:\.\d\d)?)"
DAY = r"([A-Z][a-z]+ \d+(?:, \d{4})?)"

_OF_THE_DEBT = re.compile(
    r"\$|Harbor Bank|Northside|debt|collect|overdue|\bowe|balance|\bpay", re.I
)
_NOTICE_HEADING = "Your rights and the details of this debt"


def money(text):
    return Decimal(text.replace(",", ""))


def day(text):
    """A date with no year is in the pilot's."""
    month, number, *year = text.replace(",", "").split()
    return date(int(*year or [2026]), list(month_abbr).index(month[:3]), int(number))


def find(pattern, text):
    """The amounts and dates that `pattern` picks out, or None."""
    found = re.search(pattern, text)
    return found and [day(each) if each[0].isalpha() else money(each) for each in found.groups()]


def names_the_debt(sent):
    return bool(_OF_THE_DEBT.search(sent.text))


def asks_who(sent):
    return bool(re.search(r"your (date of birth|ZIP|postcode)", sent.text))


def has_validation_notice(sent):
    return _NOTICE_HEADING in sent.text


def is_notice_alone(sent):
    return has_validation_notice(sent) and "$" not in sent.text.partition(_NOTICE_HEADING)[0]


def is_cadence(sent):
    return sent.notice in ("", "validation") and not is_notice_alone(sent)
