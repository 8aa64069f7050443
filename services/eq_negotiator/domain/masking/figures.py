"""The figures that a negotiation needs: amounts, dates, and ways to reach someone."""

import re

import phonenumbers

# A figure does not stop in the middle of a longer number.
_END = r"(?![.,/-]?\d)"

_SIGN = r"[$£€¥₹₩₪₫₱₦₽₺]"
_CURRENCY = (
    rf"(?:{_SIGN}|(?<![a-z])(?:usd|gbp|eur|cad|aud|nzd|inr|jpy|cny|krw|mxn|brl|chf|zar|huf|cop|idr"
    r"|vnd|irr|iqd|lbp|ngn|clp|rp|rs|ft)(?![a-z])\.?)"
)
_CURRENCY_NAME = (
    r"(?:dollars?|bucks|pounds?|quid|euros?|yen|yuan|won(?!')|rupees?|rupiah|pesos?|forints?"
    r"|francs?|rand|dong|naira|dinars?|rials?|shillings?)\b"
)
_CENTS = r"(?:[.,]\d\d?)?"
_IN_THOUSANDS = r"[1-9]\d{0,2}(?:(?:,\d\d){0,3}(?:,\d{3}){1,4}|(?:[.']\d{3}){1,4}|(?: \d{3}){1,4})"
_SUM = rf"(?:{_IN_THOUSANDS}|[1-9]\d{{0,11}}|0){_CENTS}{_END}"
_PERIOD = r"(?:day|week|wk|fortnight|month|mo|year|yr|paycheck)"
_UNIT = (
    rf" ?(?:(?:an? |per |each |every |/ ?){_PERIOD}|{_PERIOD}s|(?:bi-?)?{_PERIOD}ly"
    r"|percent|payments|instal?lments|grand|k|down|upfront|minutes|hours|times)\b| ?%"
)

MONEY = rf"{_CURRENCY} ?{_SUM}|{_SUM} ?(?:{_CURRENCY}(?! ?\d)|{_CURRENCY_NAME})"
AMOUNT = (
    rf"[1-9]\d{{0,2}}(?:,\d\d){{0,3}}(?:,\d{{3}}){{1,4}}{_CENTS}{_END}"
    rf"|(?:{_IN_THOUSANDS}|\d{{1,12}})[.,]\d\d?{_END}"
    rf"|(?:\d{{1,3}}|[1-9]\d{{2,3}}[05])(?={_UNIT})"
)

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|(?:oct|nov|dec)(?:[oe]m?ber)?)"
)
_ANY_DATE = "|".join(
    [
        *(
            rf"{_YEAR}{gap}{_MONTH}{gap}{_DAY}"
            rf"|(?:{_DAY}{gap}{_MONTH}|{_MONTH}{gap}{_DAY}){gap}(?:{_YEAR}|\d\d)"
            for gap in ("/", "-", r"\.")
        ),
        rf"(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}) {_YEAR}",
        rf"{_MONTH}/(?:{_YEAR}|\d\d?)|{_DAY}/{_MONTH}",
        rf"{_DAY}[ -]?{_MONTH_NAME}(?:[ -]?{_YEAR}|\b)",
        rf"\b{_MONTH_NAME}\.? ?(?:{_DAY}(?:,? {_YEAR})?|{_YEAR})",
    ]
)
DATE = (
    rf"(?:{_ANY_DATE})(?:[-,](?:{_ANY_DATE})){{0,11}}{_END}"
    r"|\d\d?(?:st|nd|rd|th| ?[ap]m)\b|\d\d?(?::\d\d){1,2}(?:\.\d{1,9})?(?!\d)"
    rf"|(?:[01]\d|2[0-3])[03]0-(?:[01]\d|2[0-4])[03]0{_END}"
)
COMPACT_DATE = re.compile(
    rf"{_YEAR}(?:0[1-9]|1[0-2])[0-3]\d|(?:[0-3]\d(?:0[1-9]|1[0-2])|(?:0[1-9]|1[0-2])[0-3]\d){_YEAR}"
)

TERM = rf"(?:{MONEY}|{DATE}|{AMOUNT})"

_LAST_GROUP = rf"(?![a-z]| (?!{TERM})\d)"
PUNCTUATED_PHONE = (
    rf"\+ ?[1-9](?:[ ().-]{{0,2}}\d){{7,14}}{_END}"
    rf"|(?:1[ .-]?)?(?:\(\d{{3}}\)[ -]?|\d{{3}}[./-])\d{{3}}[ .-]?\d{{4}}{_END}"
)
PHONE = (
    rf"{PUNCTUATED_PHONE}|(?:1 )?\d{{3}} \d{{3}}[ -]\d{{4}}{_END}{_LAST_GROUP}"
    rf"|00[1-9]\d{{0,2}} (?:[ -]?\d){{8,11}}{_END}"
    # Most other countries dial a zero first.
    rf"|\(?0[1-9](?=\d{{0,3}}[ ).-])(?:[ ).-]{{0,2}}\d){{8,9}}{_END}{_LAST_GROUP}"
)

ADDRESS = (
    r"(?:https?://|www\.)\S++|\b[a-z]{2,20}\.[a-z]{2,10}/\S++"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[a-z][\w-]{0,62}+\.[a-z]"
)


def is_round(group: str) -> bool:
    """Whether someone might have chosen these digits, as an amount or a year."""
    if group.startswith("0"):
        return False
    if len(group) <= 3:
        return group.endswith(("0", "5"))
    if len(group) <= 5:
        return group.endswith(("0", "25", "75")) or bool(re.fullmatch(r"20[0-3]\d", group))
    return len(group) <= 12 and group.endswith("000" if len(group) <= 8 else "0000")


def is_in_thousands(written: str) -> bool:
    return bool(re.fullmatch(_IN_THOUSANDS, written))


def can_be_dialled(number: str) -> bool:
    """With no country code, it must be American or start with a zero."""
    if re.fullmatch(r"0[1-9]\d{8,9}", number):
        return True
    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(number, "US"))
    except phonenumbers.NumberParseException:
        return False
