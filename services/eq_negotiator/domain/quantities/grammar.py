"""The forms that a quantity takes, as patterns over plain words, and where a message has them."""

import re
from itertools import accumulate

from eq_negotiator.domain.paydays import WEEKDAYS
from eq_negotiator.domain.quantities.numerals import BY_SIZE, with_numerals
from eq_negotiator.domain.quantities.spelling import MONTHS

_NUMBER = r"\d{1,15}(?:\.\d+)?"
_CODE = "usd|gbp|eur|cad|aud|nzd|chf|jpy|inr|mxn|zar|sek|nok|dkk|pln|huf|cny|brl|sgd|hkd|aed|kwd"
_CURRENCY = f"dollars?|pounds?|euro|yen|rupee|peso|foreign|{_CODE}"
_UNIT = "days?|weeks?|fortnights?|months?|years?|hours"
_NO_UNIT = rf"(?! (?:(?:more |business )?(?:{_UNIT})|{_CURRENCY}|cents|percent|x)\b)"
_WEEKDAY = f"(?P<weekday>{'|'.join(WEEKDAYS)})"
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_NOT_THE_VERB = r"(?!(?<=\d may) (?:be|work|not|have|need|do|help|take) )"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_YEAR = rf"(?: (?:, |of )?(?P<year>20[1-3]\d|next year|this year){_NO_UNIT})?"
_WHICH = "(?P<which>this coming|this|next|coming|the next|the following|following|the|each|every)"
_OF_MONTH = rf"(?:{_MONTH}{_YEAR}|(?:{_WHICH} )?month)"
_ON_WEEKDAY = rf"(?:(?:this |next )?{_WEEKDAY} (?:, )?)?"
_MORE = "(?:(?:more|extra|additional|further|full|whole|calendar) )?"
_COUNT = rf"(?P<count>{_NUMBER}|half a|(?:a )?(?:couple|few)(?: of)?|several|a|another)"

FRACTION = (
    r"(?:(?P<parts>a|[1-4]) )?(?P<part>quarters?|thirds|fifths)|(?:1 (?=half))?half"
    r"|(?:a|1) (?P<nth>[3-8]|10)th"
)
PERCENTAGE = rf"(?P<number>{_NUMBER}) (?:percent|per cents|cents (?:on|in|to) the (?:dollar|pound))"
AMOUNT = (
    rf"(?:¤(?P<sign>\w+) |(?P<code>{_CODE}|rupee) )?(?P<number>{_NUMBER})(?: (?P<minor>cents)"
    rf"| (?P<currency>{_CURRENCY})(?: (?:and )?(?P<cents>\d\d?) cents)?)?"
)
LENGTH = (
    rf"(?:{_COUNT} (?:ish |or so )?)?{_MORE}(?P<business>business )?"
    rf"(?P<unit>{_UNIT})(?P<half> and a half)?"
)
NET_DAYS = r"net (?P<count>\d{1,3})"
NUMERIC_DATE = (
    rf"{_ON_WEEKDAY}(?P<digits>\d+/\d+/\d+|(?:1[0-2]|0?\d) / (?:3[01]|[0-2]?\d)"
    rf"|(?:3[01]|[12]\d) / (?:1[0-2]|0?\d)){_NO_UNIT}"
)
MONTH_THEN_DAY = rf"{_ON_WEEKDAY}{_MONTH} (?:(?:on )?the )?{_DAY}(?:th|{_NO_UNIT}(?! /)){_YEAR}"
DAY_THEN_MONTH = (
    rf"{_ON_WEEKDAY}(?:the )?{_DAY}(?:th)? (?:(?:day )?of )?{_MONTH}{_NOT_THE_VERB}{_YEAR}"
)
# In "20 march 3", the month belongs to the day after it.
_NOT_AN_AMOUNT = r"(?!(?:\w+ (?:, )?)?\d+ [a-z]+ (?:the )?(?:3[01]|[12]?\d)(?:th)? )"
DAY_OF_MONTH = (
    rf"{_ON_WEEKDAY}(?:the (?!\S+ (?:one|option) ))?{_DAY}"
    r"(?:th|(?= of \w+ month))"
    rf"(?: (?:day )?(?:of {_WHICH}|of|(?P<bare>this|next)) month)?"
)
MONTH_THEN_NTH = rf"(?P<which>this|next) month (?:on )?the {_DAY}th"
NTH_DAY = (
    rf"(?:the )?(?P<nth>[1-4]th|last) (?:{_WEEKDAY}|(?P<business>business )?day)"
    rf"(?P<of> (?:of|in) {_OF_MONTH})?"
)
_STRETCH = (
    rf"(?:{_MONTH}{_YEAR}|(?:{_WHICH} )?(?P<unit>day|weekend|week|month|quarter|new year|year))"
)
PART_OF = (
    r"(?:the )?(?:very )?(?P<part>end|start(?= of)|middle|early|late|later|(?:[1-4]th|last) week)"
    rf" (?:of |in )?{_STRETCH}"
)
STRETCH_END = rf"{_STRETCH}s? (?P<part>end)"
STRETCH = (
    rf"(?=this |next |coming |the (?:weekend|new|following)|new |{'|'.join(MONTHS)}){_STRETCH}"
)
AFTER_NEXT = r"(?:the )?(?P<unit>week|month) after next"
WEEKDAY = (
    rf"(?:(?P<before>this|next) week (?:on )?|(?P<which>this coming|this|next|coming) )?{_WEEKDAY}"
    r"(?: (?:of )?(?P<after>this|next) week| (?P<later>after next|week|fortnight))?"
)
TODAY = (
    r"(?:right )?now|today|(?:right|straight) away|this (?:morning|afternoon|arvo|evening)|up front"
)
TOMORROW = r"(?P<after>(?:the )?day after )?tomorrow"
LENGTH_FROM = (
    rf"(?P<length>(?:\d+|a) (?:days?|weeks?|fortnight|months?(?= from (?:now|today))))"
    rf" (?:from|(?<=a week )on) (?P<origin>now|today|tomorrow|(?:this |next )?{_WEEKDAY})"
)
HOLIDAY = (
    r"(?P<name>christmas(?: eve)?|new years(?: eve)?|thanksgiving|easter|halloween|valentines"
    r"|(?:boxing|labor|memorial|tax)(?= day))(?: day)?"
)
# These are found so that they can be given a role, though some have no value.
_LONE_WORDS = (
    r"(?:a )?(?:few|several) (?:hundred|thousand)|(?:a )?(?:couple|few)|once|twice|last|latter"
    r"|former|top|middle|bottom|yesterday|weekends?|(?:next )?pay ?day"
    rf"|(?:{BY_SIZE})e(?:st|r(?= (?:one|option|plan) ))"
    r"|(?:next )?(?:spring|summer|autumn|winter)"
)
# A unit with no number is a length in "an extra week", but not in "75 per week" or "day 30".
_NOT_A_STRAY_UNIT = (
    rf"(?!(?:(?<=/ )|(?<=per )|(?<=every )|(?<=each )|(?<= other ))(?:{_UNIT}) |[a-z]+s |day \d)"
)
_NOT_BEFORE_A_DATE = rf"(?![a-z]+ {_MONTH} {_DAY}(?:th)? )"

# Where two forms start at the same word, the earlier one wins.
_FORMS = (
    *(LENGTH_FROM, NUMERIC_DATE, MONTH_THEN_DAY, _NOT_AN_AMOUNT + DAY_THEN_MONTH, MONTH_THEN_NTH),
    *(NTH_DAY, _NOT_BEFORE_A_DATE + PART_OF, AFTER_NEXT, DAY_OF_MONTH),
    *(WEEKDAY, HOLIDAY, STRETCH_END, STRETCH, TOMORROW, TODAY, NET_DAYS, PERCENTAGE),
    *(_NOT_A_STRAY_UNIT + LENGTH, FRACTION, AMOUNT, _LONE_WORDS),
)
_ANY_FORM = re.compile(re.sub(r"\?P<\w+>", "?:", rf"(?<!\S)(?:{'|'.join(_FORMS)})(?= )"))
_RATE = re.compile(r"(?:a|\d+) (?:day|week|fortnight|month)s?(?= (?:from|on) )")
_BEFORE_RATE = re.compile(rf"(?:\d|{_CURRENCY}|percent|once|twice) a$|(?:every|over) \d$")


def find_quantities(text: str) -> list[tuple[int, int]]:
    """The start and end of each amount, number, length of time and date, in order."""
    words = with_numerals(text)
    plain = "".join(f"{word.text} " for word in words)
    offsets = accumulate((len(word.text) + 1 for word in words), initial=0)
    place = {offset: at for at, offset in enumerate(offsets)}
    spans: list[tuple[int, int]] = []
    at = 0
    while found := _ANY_FORM.search(plain, at):
        first, at = found.span()
        # "A week from Friday" is one date, except in "50 a week from Friday".
        rate = _RATE.match(plain, first)
        if rate and _BEFORE_RATE.search(plain, max(first - 10, 0), first + 1):
            at = rate.end()
        start, end = words[place[first]].start, words[place[at + 1] - 1].end
        # One typed word, such as "eom", can give several plain ones.
        if spans and start < spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def plain_form(words: str) -> str:
    """What the patterns are matched against, without the words that add nothing to a value."""
    plain = " ".join(word.text for word in with_numerals(words))
    return re.sub(r"^(?:(?:in|on|by|every|option|number|#) )+", "", plain.strip(" .,"))


def parts_of(form: str, plain: str) -> dict[str, str] | None:
    """The named parts of a form, each empty if it is absent, or None for words of another form."""
    match = re.fullmatch(form, plain)
    return match.groupdict("") if match else None
