"""Amounts of money, shares of the balance and numbers with no unit."""

import re
from dataclasses import replace
from decimal import Decimal

from babel.numbers import get_currency_precision

from eq_negotiator.domain.money import Money, decimal_places
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    NUMBER,
    Context,
    Kind,
    Quantity,
    Rule,
    always,
)

_DOLLARS = "USD CAD AUD NZD SGD HKD"
# Each name, and the currencies that it can mean.
_CURRENCIES = {
    "$": f"{_DOLLARS} MXN",
    **dict.fromkeys(("dollars", "dollar", "bucks"), _DOLLARS),
    **dict.fromkeys(("£", "pounds", "pound", "quid", "notes", "sterling"), "GBP"),
    **dict.fromkeys(("€", "euros", "euro"), "EUR"),
    **dict.fromkeys(("₹", "rupees", "rs"), "INR"),
    **dict.fromkeys(("¥", "yen", "yuan"), "JPY CNY"),
    **dict.fromkeys(("smackers", "clams", "squid", "sheets"), f"{_DOLLARS} GBP"),
    "pesos": "MXN",
    "francs": "CHF",
    "rand": "ZAR",
    "canadian": "CAD",
    "australian": "AUD",
    **dict.fromkeys(("bitcoin", "btc"), ""),
    **{code.lower(): code for code in f"{_DOLLARS} GBP EUR INR JPY CNY MXN CHF ZAR".split()},
}
_FRACTIONS = {"half": 2, "3th": 3, "thirds": 3, "quarter": 4, "quarters": 4}
_FRACTIONS |= {"4th": 4, "5th": 5, "fifths": 5, "10th": 10, "tenths": 10}

CURRENCY = either(*map(re.escape, _CURRENCIES))
_SIGN = r"(?:[$£€₹¥]|usd|gbp|eur|cad|aud|inr|rs)"
_THOUSAND = either("k|grand|gs?|thou|stacks|racks", "large(?! (?!to |and |now|today|cash)[a-z])")
_AMOUNT = (
    rf"(?:{_SIGN} ){{0,2}}(?P<number>{NUMBER}|(?:a couple(?: of)?|half a|a)(?= grand))"
    rf"(?P<thousands> {_THOUSAND})?(?P<half> and a half)?(?: {CURRENCY}(?! \d)){{0,2}}"
    r"(?: and (?P<cents>\d\d?) (?:cents|pence))?"
)
_ANY_AMOUNT = rf"(?:{_SIGN} )?{NUMBER}(?: {_THOUSAND})?"
_OF_BALANCE = r"(?: of (?:it|that|this|what i owe|the (?:balance|total|debt|amount)))?"
_OFF = r"(?P<off> (?:off(?! (?:it|the|now|today|a|each|every|per)(?!\S))|discount|less|reduction))?"
_DISCOUNTS = phrases(
    "(?:(?:knock|take|shave|write) off|discount of|(?:balance|total|amount) less"
    "|(?:all|everything) but"
    "|(?:reduce|drop|cut|lower|knock|bring) (?:it|that|the [a-z]+) (?:down )?by) $"
)
_DISCOUNT_REACH = 40
_NOT_A_SHARE = (
    r"(?! (?:the time|an hour|past|way|party|time|sure|certain|interest|apr|pay"
    r"|of my (?!balance|debt)\S+)(?!\S))"
)


def without_unlisted_code(text: str, currency: str) -> str:
    """Not every code can be listed, since ALL and TRY are words. The account's own says nothing."""
    if currency.lower() in _CURRENCIES:
        return text
    return re.sub(rf"\b{currency} ?(?=\d)|(?<=\d) ?{currency}\b", "", text)


def money(amount: Decimal, balance: Money) -> Quantity:
    """An amount outside the balance is no term that could be recorded."""
    if amount > balance.amount:
        rounded_up = amount - balance.amount < 1
        return Quantity(Kind.MONEY, balance.amount if rounded_up else None)
    # Cents that the debtor wrote are kept, even where it is customary to leave them out.
    is_exact = amount > 0 and amount == round(amount, decimal_places(balance.currency))
    places = (decimal_places if is_exact else get_currency_precision)(balance.currency)
    smallest = Decimal(10) ** -places
    rounded = max(amount, Decimal(0)).quantize(smallest, "ROUND_HALF_UP")
    return Quantity(Kind.MONEY, min(rounded, balance.amount) or None)


def _amount(match: re.Match[str], context: Context) -> Quantity:
    names = [word for word in match[0].split() if word in _CURRENCIES]
    spelled = {"a": "1", "half a": "0.5", "a couple": "2", "a couple of": "2"}
    value = Decimal(spelled.get(match["number"], match["number"]))
    if not names and not match["thousands"] and not _is_discount(match):
        return Quantity(Kind.NUMBER, value)
    if any(context.balance.currency not in _CURRENCIES[name] for name in names):
        return Quantity(Kind.MONEY)
    value += Decimal("0.5") if match["half"] else Decimal(match["cents"] or 0) / 100
    return _less_if_off(value * (1000 if match["thousands"] else 1), match, context.balance)


def _is_discount(match: re.Match[str]) -> bool:
    at = match.start()
    return bool(match["off"] or _DISCOUNTS.search(match.string, max(0, at - _DISCOUNT_REACH), at))


def _less_if_off(amount: Decimal, match: re.Match[str], balance: Money) -> Quantity:
    if not _is_discount(match):
        return money(amount, balance)
    is_reduced = not match.string.endswith(" but ", 0, match.start())
    return replace(money(balance.amount - amount, balance), is_reduced=is_reduced)


def _percentage(match: re.Match[str], context: Context) -> Quantity:
    share = context.balance.amount * Decimal(match["number"]) / 100
    return _less_if_off(share, match, context.balance)


def _fraction(match: re.Match[str], context: Context) -> Quantity:
    parts = re.split("[ /]", match["fraction"])
    above = int(parts[0]) if parts[0].isdecimal() else 1
    below = _FRACTIONS.get(parts[-1]) or int(parts[-1])
    return _less_if_off(context.balance.amount * above / below, match, context.balance)


def _count(match: re.Match[str], _context: Context) -> Quantity:
    return Quantity(Kind.COUNT, Decimal(match[1]) or None)


_PAYMENTS = r"(?:payments|instalments|parts|chunks|lots)"
_FRACTION = either(
    r"half|(?:a|1) (?:3th|quarter|4th|5th|10th)|\d (?:thirds|quarters|fifths|tenths)",
    # Elsewhere "1/3" is a date.
    r"(?<!by )(?<!on )(?<!until )(?:1/[234]|2/3|3/4)(?= (?:of|now|today|down|up|upfront|in|by) ?)",
)

SUM_RULES: list[Rule] = [
    (phrases(rf"(\d\d?)(?= (?:equal )?(?:[a-z]+ly )?{_PAYMENTS}| x )"), _count),
    (phrases(_AMOUNT + _OFF), _amount),
    (
        phrases(
            rf"(?P<number>{NUMBER}) (?:percent|per cent|(?:cents|c|p|pence) [oi]n the "
            rf"(?:dollar|pound)){_NOT_A_SHARE}{_OF_BALANCE}{_OFF}"
        ),
        _percentage,
    ),
    (phrases(rf"(?P<fraction>{_FRACTION}){_NOT_A_SHARE}{_OF_BALANCE}{_OFF}"), _fraction),
    (
        phrases(
            rf"(?:{_ANY_AMOUNT} (?:-|to|or|or maybe)|between {_ANY_AMOUNT} and) {_ANY_AMOUNT}"
            rf"(?: {CURRENCY}| percent)?(?! (?:days?|weeks?|months?|now|today)(?!\S))",
            f"minus {_ANY_AMOUNT}",
            "(?:a )?(?:few|several) (?:hundred|thousand|grand|bucks|quid|dollars|pounds)",
            "(?:(?<=pay )|(?<=send )|(?<=offer )|(?<=pay you )|(?<=send you ))"
            "(?:something|some(?: of it)?|a (?:little )?bit|a little|part(?: of it)?"
            "|most(?: of it)?|what i can|a (?:small amount|portion))",
            "a (?:chunk|portion|part(?:ial)? payment)(?! of (?:my|time))",
        ),
        always(Kind.MONEY),
    ),
    (
        phrases(
            "(?:the )?(?:rest|remainder|remaining(?: balance| amount)?|outstanding (?:bit|part)"
            "|(?:other|2th|last|final|remaining) (?:half|3th|2 thirds|3 quarters|bit|part))"
            "(?! of (?:my|the (?:day|week|month|year)))",
            "what(?:ever)? (?:is (?:still )?(?:left|owing|owed|outstanding)|remains)",
            r"everything else(?= (?:by|in|on|within))",
            r"the (?:other|last)(?= [$£€]| \d+(?!\S| (?:day|week|month|year)))",
            "(?:(?<=and )|(?<=, )|(?<=then )|(?<=with ))(?:the )?balance(?! is)",
        ),
        always(Kind.REST),
    ),
]
