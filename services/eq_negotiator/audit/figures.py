"""Checking that every amount, day count and date in a passage is the one that was decided."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import accumulate
from string import ascii_lowercase

from babel.numbers import get_currency_name, get_currency_symbol, list_currencies

from eq_negotiator.audit.numbers import IN_DIGITS, MONTHS, NUMBER, ORDINAL, value_of
from eq_negotiator.audit.text import Sentence, occurrences, plain
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, LAST_DAY, WEEKDAYS, Paydays
from eq_negotiator.domain.review import Finding
from eq_negotiator.domain.terms import Period, Terms


@dataclass(frozen=True)
class _Decided:
    """One payment of the terms. A figure must fit at least one."""

    amounts: tuple[Money, ...]
    counts: tuple[int, ...]
    days: int
    due: date
    every: Period | None
    paydays: Paydays


_Match = re.Match[str]

_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_MONTH = rf"\b(?P<month>{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})\b"
_DAY = rf"\b(?P<day>\d\d?(?:st|nd|rd|th)?\b(?![.,]\d)|{ORDINAL})"
_YEAR = r"(?:\.?,? (?P<year>\d{4})\b)?"
_BY = r"\b(?:by|on|in|until|till|before|after|from|of|due|next|early|mid|late)"
_SIGN = r"(?:\b[a-z]{1,2})?[$£€¥₹₩₪₫₱₦₽₺]"
# Codes that are also words, such as ALL and TRY, count only in capitals, as ISO 4217 has them.
_CODE = rf"(?-i:(?<![A-Za-z])(?:{'|'.join(sorted(list_currencies()))})(?![A-Za-z]))"
_NAME = r"(?:dollars?|bucks|pounds?|quid|euros?|yen|rupees?|francs?|pesos?|usd|gbp|eur)\b"
_CENTS = rf"(?:,? and (?P<cents>{NUMBER}) (?:cents?|pence)\b)?"
_SLANG = {"bucks": "dollar", "quid": "pound"}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_PERIOD = (
    r"(?:(?:more|extra|further|additional|full|calendar|(?P<working>business|working)) )?"
    rf"(?P<unit>hour|{'|'.join(_DAYS_IN)})s?\b"
)

_ALONE = r"(?<![\w$£€.,])"
_NO_UNIT = rf"\b(?![.,]\d| ?(?:days?|weeks?|months?)\b| ?{_NAME})"
_CLOCK = r"\d\d?(?:[:.]\d\d)?"
_IDENTIFIER = re.compile(r"\d++(?:[/-]\d++)*+")
_MAX_IDENTIFIERS = 50
_HARMLESS = {
    "international phone": rf"{_ALONE}\+\d{{1,3}}(?:[ .-]?\(?\d{{1,4}}\)?){{3,6}}{_NO_UNIT}",
    "british phone": rf"{_ALONE}0\d{{2,4}}(?:[ -]?\d{{2,4}}){{2,3}}{_NO_UNIT}",
    "american phone": rf"{_ALONE}(?:1[ .-])?\(?\d{{3}}\)?[ .-]?\d{{3}}[ .-]\d{{4}}\b",
    "toll-free name": r"\b1-8\d\d-[a-z\d-]{7,12}\b",
    "number to call": r"\b(?:call|dial|text|ring|phone)(?: us)?(?: on| at)? "
    rf"(?:\d{{3}}-\d{{4}}|\d{{5,11}}|\d11){_NO_UNIT}",
    "helpline": rf"{_ALONE}(?:988|911|999|112|111|116 ?123|741741|85258){_NO_UNIT}",
    "always open": r"\b(?:24/7|24 hours a day|(?:7|seven) days a week)\b",
    "time of day": rf"\b{_CLOCK}(?: ?(?:-|to) ?{_CLOCK})? ?[ap]\.?m\b|\b\d\d?:\d\d\b",
    "opening days": rf"\b{_WEEKDAY}s? ?(?:-|to|through) ?{_WEEKDAY}s?\b",
    "days open or closed": rf"\b(?:open|closed)(?: on)? {_WEEKDAY}s(?: (?:and|or) {_WEEKDAY}s)?\b",
    "address": r"(?:https?://|www\.)\S++|(?<![\w.+-])[\w.+-]++@\S++",
    "reference": r"(?:\b(?:ref|reference|number|ending(?: in)?|chapter|section)\b[.:]? ?(?:is )?|#)"
    rf"[a-z-]{{0,8}}\d[\w-]{{0,30}}+{_NO_UNIT}",
}

_DATE_IN_DIGITS = r"\b(?:\d{4}([/.-])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2(?:\d\d){1,2})\b"
_MARK_THEN_AMOUNT = rf"(?P<before>{_SIGN}|{_CODE}) ?(?P<number>{IN_DIGITS})(?: (?P<after>{_CODE}))?"
_AMOUNT_THEN_MARK = rf"(?P<number>{NUMBER}) ?(?:us )?(?P<after>{_SIGN}|{_CODE}|{_NAME}){_CENTS}"
_FRACTION = r"\b(?:half|a third|a quarter|two thirds) (?:of )?(?:it|that|the|your|a|now)\b"
_ONE_PERIOD = rf"\b(?:(?:within|in|you|have|take|and) an?|another|an extra) {_PERIOD}(?! that\b)"
_VAGUE_PERIOD = rf"\b(?:couple(?: of)?|few|several|next|end of(?: the| this)?) {_PERIOD}"
_PART_OF_MONTH = rf"\b(?:end|start|beginning|middle) of {_MONTH}"
_LARGE_IN_WORDS = rf"\b(?=(?:[a-z]{{1,9}}[ -]){{1,2}}(?:hundred|thousand|grand|million)\b){NUMBER}"
_PAYDAY = rf"\b(?:last (?:day|{_WEEKDAY})|(?:\d\d?(?:st|nd|rd|th)|{ORDINAL})(?: day| {_WEEKDAY})?)"
_EACH_MONTH = (
    rf"(?:(?P<one>{_PAYDAY}) and (?:the )?)?(?P<other>{_PAYDAY}) of (?:each|every) month\b"
)
_EACH_WEEK = (
    r"\b(?:(?P<alternate>every other|every second|alternate)|every|each)"
    rf" (?P<weekday>{_WEEKDAY})s?\b"
)


def _is_due_date(match: _Match, decided: _Decided) -> bool:
    parts, due = match.groupdict(), decided.due
    day, month, year = parts.get("day"), parts.get("month"), parts.get("year")
    return (
        (not day or value_of(day.lower()) == due.day)
        and (not month or MONTHS[due.month - 1].startswith(month.lower()))
        and (not year or int(year) == due.year)
    )


def _is_due_date_in_digits(match: _Match, decided: _Decided) -> bool:
    due = decided.due
    orders = [(due.year, due.month, due.day)] + [
        (*day_and_month, *year)
        for day_and_month in ((due.month, due.day), (due.day, due.month))
        for year in ((), (due.year,), (due.year % 100,))
    ]
    return tuple(map(int, re.findall(r"\d+", match[0]))) in orders


def _is_due_weekday(match: _Match, decided: _Decided) -> bool:
    return WEEKDAYS[decided.due.weekday()].startswith(match[0].lower())


def _are_monthly_paydays(match: _Match, decided: _Decided) -> bool:
    one, other = (match["one"] or match["other"]).lower(), match["other"].lower()
    if other.endswith(WEEKDAYS) and not one.endswith("day"):
        one += f" {other.split()[-1]}"  # As in "the first and third Friday".
    paydays = {(each.day or each.week, each.weekday) for each in decided.paydays}
    return {_read_payday(one), _read_payday(other)} == paydays


def _read_payday(text: str) -> tuple[int, int | None]:
    """The day of the month and None, or else the week and the weekday."""
    weekday = next((index for index, name in enumerate(WEEKDAYS) if text.endswith(name)), None)
    if text.startswith("last"):
        return LAST_DAY if weekday is None else LAST, weekday
    return int(value_of(text) or 0), weekday


def _is_weekly_payday(match: _Match, decided: _Decided) -> bool:
    every = Period.FORTNIGHT if match["alternate"] else Period.WEEK
    return decided.every is every and _is_weekday_of_plan(match, decided)


def _is_weekday_of_plan(match: _Match, decided: _Decided) -> bool:
    """Beside one payment, "on Fridays" can be about anything."""
    weekday = WEEKDAYS.index(match["weekday"].lower())
    return all(each.weekday == weekday and not each.is_monthly for each in decided.paydays)


def _is_amount(match: _Match, decided: _Decided) -> bool:
    parts = match.groupdict()
    amount = value_of(parts["number"].lower())
    cents = value_of((parts.get("cents") or "0").lower())
    marks = [mark.lower() for mark in (parts.get("before"), parts.get("after")) if mark]
    return (amount is not None and cents is not None) and any(
        money.amount == amount + cents / 100 and all(_denotes(mark, money) for mark in marks)
        for money in decided.amounts
    )


def _denotes(mark: str, money: Money) -> bool:
    code = money.currency
    symbol = get_currency_symbol(code, locale="en_US").lower()
    name = get_currency_name(code, locale="en_US").lower()
    signs = {code.lower(), symbol, symbol.lstrip(ascii_lowercase), f"{code[:2].lower()}$"}
    return mark in signs or _SLANG.get(mark, mark.removesuffix("s")) in name.split()


def _is_day_count(match: _Match, decided: _Decided) -> bool:
    number = match.groupdict().get("number")
    count = value_of(number.lower()) if number else Decimal(1)
    if count is None or match["working"]:
        return False
    unit = match["unit"].lower()
    return decided.days == (count / 24 if unit == "hour" else count * _DAYS_IN[unit])


def _is_any_decided_number(match: _Match, decided: _Decided) -> bool:
    known = {decided.days, decided.due.year, *(money.amount for money in decided.amounts)}
    return value_of(match[0].lower()) in {*known, *decided.counts}


def _always(match: _Match, decided: _Decided) -> bool:
    return True


def _never(match: _Match, decided: _Decided) -> bool:
    return False


# Each spelling with its test. Earlier rows claim their text, so later ones never see it.
_SPELLINGS: tuple[tuple[str, Callable[[_Match, _Decided], bool]], ...] = (
    (_DATE_IN_DIGITS, _is_due_date_in_digits),
    (r"(?<!\S)[1-3]\)(?= )", _always),  # An option's number.
    (_MARK_THEN_AMOUNT, _is_amount),
    (_AMOUNT_THEN_MARK, _is_amount),
    ("|".join(_HARMLESS.values()), _always),
    (r"\bevery two weeks\b", lambda _, decided: decided.every is Period.FORTNIGHT),
    (_EACH_MONTH, _are_monthly_paydays),
    (_EACH_WEEK, _is_weekly_payday),
    (rf"\b(?P<weekday>{_WEEKDAY})s\b", _is_weekday_of_plan),
    (r"\b\d\d?/\d\d?\b", _is_due_date_in_digits),
    (rf"{NUMBER} ?(?:%|per ?cent\b|cents?\b|pence\b)|{_FRACTION}", _never),
    (rf"(?P<number>{NUMBER})[ -]?{_PERIOD}", _is_day_count),
    (_ONE_PERIOD, _is_day_count),
    (f"{_VAGUE_PERIOD}|{_PART_OF_MONTH}", _never),
    (rf"{_MONTH}\.? (?:the )?{_DAY}{_YEAR}", _is_due_date),
    (rf"{_DAY}(?: of |[ -]){_MONTH}{_YEAR}", _is_due_date),
    (rf"{_BY}[ -]{_MONTH}{_YEAR}", _is_due_date),
    (r"\b(?P<day>\d\d?(?:st|nd|rd|th))\b", _is_due_date),
    (rf"\b(?:by|on|until|before) the (?P<day>{ORDINAL})(?! (?!of\b)[a-z])", _is_due_date),
    (rf"\b{_WEEKDAY}\b|(?<=\b(?:by|on) )(?:mon|tues?|wed|thur?s?|fri|sat|sun)\b", _is_due_weekday),
    (r"\btomorrow\b", lambda _, decided: decided.days == 1),
    (r"\b(?:by|due|pay(?: it)?(?: in full)?) to(?:day|night)\b", _never),
    (f"{IN_DIGITS}|{_LARGE_IN_WORDS}", _is_any_decided_number),
)
_READERS = [(re.compile(pattern, re.IGNORECASE | re.ASCII), test) for pattern, test in _SPELLINGS]


def check_figures(
    sentences: Sequence[Sentence],
    terms: Terms,
    account: Account | None,
    options: Sequence[Terms] = (),
) -> Iterator[Finding]:
    """A finding for each sentence with a figure that is neither decided nor the account's own."""
    decided = [each for stated in (terms, *options) for each in _in(stated, account)]
    amounts = tuple({money for each in decided for money in each.amounts})
    # Read as one text, since a sentence can appear to end inside a figure: "Mar. 16".
    parts = [_in_ascii_digits(plain(sentence.written)) for sentence in sentences]
    starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
    text = " ".join(parts)
    quoted = _quoted_positions(text, amounts, account)

    faults = set()
    for pattern, is_decided in _READERS:
        for match in pattern.finditer(text):
            if quoted.issuperset(range(*match.span())):
                continue
            if not any(is_decided(match, each) for each in decided):
                faults.add(bisect_right(starts, match.start()) - 1)
        text = pattern.sub(lambda match: "|" * len(match[0]), text)
    for index in sorted(faults):
        yield Finding(Violation.UNAPPROVED_FIGURE, "figure.not_decided", sentences[index].written)


def _in(terms: Terms, account: Account | None) -> Iterator[_Decided]:
    totals = (terms.total, account.balance) if account else (terms.total,)
    amounts = tuple({*totals, *(payment.amount for payment in terms.payments)})
    regular = [payment.amount for payment in terms.regular]
    counts = (len(regular), regular.count(regular[0])) if terms.every else ()
    paydays = terms.paydays
    if terms.every and not paydays:
        _, paydays = terms.every.starting(terms.regular[0].due)
    for payment in terms.payments:
        days = (payment.due - terms.stated_on).days
        yield _Decided(amounts, counts, days, payment.due, terms.every, paydays)


def _quoted_positions(text: str, amounts: Sequence[Money], account: Account | None) -> set[int]:
    """Where the text repeats, exactly, a string that the creditor supplied."""
    own = [str(money) for money in amounts]
    if account:
        own += (account.creditor_name, account.debtor_name)
        details = (account.description, account.payment_instructions)
        # An invoice or account number can be quoted without the words around it.
        own += (*details, *_IDENTIFIER.findall(" ".join(details))[:_MAX_IDENTIFIERS])
    return {
        position
        for string in own
        for span in occurrences(_in_ascii_digits(plain(string)).rstrip("."), text)
        for position in range(*span)
    }


def _in_ascii_digits(text: str) -> str:
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
