"""Lengths of time: exact, relative to our offer, recurring or vague."""

import re
from dataclasses import replace
from decimal import Decimal

from eq_negotiator.negotiation.reading.patterns.proposals.dates import WEEKDAY, WEEKDAYS
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases, up_to
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    LONGEST_DAYS,
    NUMBER,
    Context,
    Kind,
    Quantity,
    Rule,
    always,
    in_days,
)

_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_WORDS = {"a": "1", "an": "1", "another": "1", "next": "1", "the": "1", "couple": "2"}
_WORDS |= {"half": "0.5", "1/2": "0.5"}

_UNIT = either(*_UNIT_DAYS)
_MORE = "more|extra|additional|further"
_COUNT = either(NUMBER, "(?:a )?couple(?: of)?", "(?:half|1/2)(?: of)? a", "a half", "an?")
# "Within the week" and "over the next month" count one unit.
_IMPLIED_ONE = "(?<=within )the|(?<=in the )next|(?<=over the )next"
# "A week tomorrow" leaves its "from" unsaid.
_FROM = either("(?:from|on) (?:this )?", "(?:(?<=week )|(?<=weeks )|(?<=fortnight ))(?!now)")
# What a comparison with our offer may call it.
_OURS = either(
    r"(?:the|your|that) (?:original )?(?:\d+(?: (?:day|week|month)s?)?|offer|date|deadline)",
    "(?:what )?you (?:have |are )?(?:propos|offer|sa[iy]|suggest|ask|want|g[ai]v)[a-z]*",
    "that|this|yours",
)
_SPAN = (
    rf"(?P<added>another |(?:an? )?(?:{_MORE}) )?(?P<count>{_COUNT}|{_IMPLIED_ONE})?"
    rf" ?(?P<more>(?:{_MORE}) )?(?:(?P<working>business|working) |calendar |full |whole )?"
    rf"(?P<unit>{_UNIT})s?(?P<half> and a half)?"
    rf"(?: (?:and |(?P<less>less |minus ))?(?P<count2>{NUMBER}|a|(?<=and )another)"
    r" (?P<unit2>day|week|fortnight|(?<=and a )month|(?<=another )month)s?)?"
    rf"(?P<sooner> (?:less|fewer|sooner|earlier|early|shorter|quicker)(?: than {_OURS})?(?! than)"
    rf"| (?:before|off|short of) {_OURS})?"
    rf"(?P<beyond> (?:more|longer|extra|later|extension)(?: than {_OURS})?"
    rf"| (?:after|past|beyond|added to|on top of) {_OURS}| on top)?"
    rf"(?: time)?(?: {_FROM}(?P<origin>now|today|tomorrow|{WEEKDAY}))?"
)
# Something must count the unit: "days" alone is no span.
_COUNTED = rf"(?=(?:{_COUNT}|another|{_MORE}|{_IMPLIED_ONE}|{_UNIT} and a(?= half)) )"
_TO = r"(?:-|to|or|/|or maybe|maybe)"
_EACH = r"(?:per|each|every|/|once a|once per|once every)"
_PAYDAY = r"(?:pay ?day|pay ?check|pay ?cheque|pay period)"
_LENGTHENS = (
    "add,add on,tack on,extend by,extend it by,extend it,extend that by,back by,it back,that back,"
    "extension of,it out by,it out,deadline by,date by,stretch it by"
)
_SHORTENS = (
    "forward by,it forward,knock,knock off,shave,shave off,take off,shorten it by,that minus"
)


def _after(leads: str) -> str:
    return either(*(rf"(?<=\b{lead} )" for lead in leads.split(",")))


def _number(text: str) -> Decimal:
    words = text.split()
    word = next((word for word in words if word not in {"a", "an"}), words[0])
    return Decimal(_WORDS.get(word, word))


def _span(match: re.Match[str], context: Context) -> Quantity:
    unit, weekday = _UNIT_DAYS[match["unit"]], context.today.weekday()
    count = _number(match["count"] or "a") + (Decimal("0.5") if match["half"] else 0)
    days = count * unit
    if unit == 1 and count % 1:
        return Quantity(Kind.SPAN)
    if unit == 365 and count % 1:
        days = count // 1 * 365 + count % 1 * 12 * _UNIT_DAYS["month"]
    if match["count2"]:
        days += _number(match["count2"]) * _UNIT_DAYS[match["unit2"]] * (-1 if match["less"] else 1)
    if match["working"] and unit == 1 and 0 < days <= LONGEST_DAYS:
        weeks, into_week = divmod(min(weekday, 4) + days, 5)
        days = weeks * 7 + into_week - weekday
    if match["origin"] == "tomorrow":
        days += 1
    elif match["origin"] and match["origin"][:3] in WEEKDAYS:
        days += (WEEKDAYS.index(match["origin"][:3]) - weekday) % 7
    elif not match["origin"]:
        return _beside_our_offer(days, match, context.last_offer_days or 0)
    return in_days(Kind.SPAN, days, unit)


def _beside_our_offer(days: Decimal, match: re.Match[str], ours: int) -> Quantity:
    unit = _UNIT_DAYS[match["unit"]]
    if match["sooner"]:
        return in_days(Kind.SPAN, ours - days, unit)
    if match["beyond"] in {" later", " after that"}:
        return replace(in_days(Kind.SPAN, ours + days, unit), gap=days)
    # An "extension" longer than our whole offer is meant to replace it.
    replaces = match["beyond"] == " extension" and days > ours
    adds = (match["added"] or match["more"] or match["beyond"]) and not replaces
    return in_days(Kind.SPAN, ours + days if adds else days, unit)


def _quarters(match: re.Match[str], _context: Context) -> Quantity:
    return in_days(Kind.SPAN, _number(match[0].split()[0]) * 3 * _UNIT_DAYS["month"])


def _this_time_next(match: re.Match[str], _context: Context) -> Quantity:
    return in_days(Kind.SPAN, _UNIT_DAYS[match[1]])


def _shifted(match: re.Match[str], context: Context) -> Quantity:
    days = _number(match["count"]) * _UNIT_DAYS[match["unit"]]
    ours = context.last_offer_days or 0
    return in_days(Kind.SPAN, ours + days if match["sooner"] is None else ours - days)


def _multiple(match: re.Match[str], context: Context) -> Quantity:
    ours = context.last_offer_days
    factor = {"double": 2, "twice": 2, "triple": 3, "treble": 3}.get(match[1]) or _number(match[1])
    return in_days(Kind.SPAN, None if ours is None else ours * (factor + ("again" in match[0])))


def _percent_longer(match: re.Match[str], context: Context) -> Quantity:
    ours = context.last_offer_days
    return in_days(Kind.SPAN, None if ours is None else ours * (1 + Decimal(match[1]) / 100))


def _in_days(match: re.Match[str], _context: Context) -> Quantity:
    return in_days(Kind.SPAN, Decimal(match[1]) if match[1] else Decimal(match[2]) / 24)


def _interval(match: re.Match[str], context: Context) -> Quantity:
    count = 2 if match["count"] in {"other", "2th"} else Decimal(match["count"] or 1)
    every = in_days(Kind.EVERY, count * _UNIT_DAYS.get(match["unit"], 7))
    if match["unit"][:3] not in WEEKDAYS or match["unit"] == "month":
        return every
    ahead = (WEEKDAYS.index(match["unit"][:3]) - context.today.weekday()) % 7
    return replace(every, gap=Decimal(ahead))


SPAN_RULES: list[Rule] = [
    (
        phrases(
            rf"(?:{_after(_LENGTHENS)}|(?P<sooner>{_after(_SHORTENS)}))"
            rf"(?P<count>{_COUNT}) (?P<unit>{_UNIT})s?(?: (?:to|onto|off) {_OURS}| off)?"
        ),
        _shifted,
    ),
    (
        phrases(
            r"(double|twice|triple|treble|\d (?:times|x)|half(?= (?:that|the) (?:time|days|long)"
            rf"| as| again)) (?:(?:that|the|as) (?:long|time"
            rf"|(?:many )?days)(?: again)?(?: {_OURS})?|it|again|{_OURS})"
        ),
        _multiple,
    ),
    (phrases(r"(?:(?<=about )|(?<=need )|(?<=it ))(double|triple)(?= [?.!,]|$)"), _multiple),
    (phrases(r"(\d+) percent (?:(?:more|extra) (?:time|days)|longer)"), _percent_longer),
    (phrases("this time next (week|month|year)"), _this_time_next),
    # Elsewhere a quarter is a share of the balance.
    (
        phrases(
            _after("give me,give us,need,in,within,wait")
            + r"(?:a|\d) (?:full )?quarters?(?! of| off)",
            r"[24] quarters|(?:a|1) (?:fiscal|financial|calendar) quarter",
        ),
        _quarters,
    ),
    (phrases(r"net (\d+)|(24|48|72) (?:hours|hrs)"), _in_days),
    (
        phrases(
            rf"(?:{NUMBER} {_TO} |between {NUMBER} and |\d\d? ){NUMBER} (?:more )?{_UNIT}s?",
            rf"{_COUNT} {_UNIT}s? (?:, )?(?:or|maybe|or maybe) (?:more|longer)",
            rf"minus {NUMBER} {_UNIT}s?|{_COUNT} {_UNIT}s? (?:short|shy) of {_COUNT} {_UNIT}s?",
            rf"(?:a|1) {_UNIT} or (?:2|3)|\d\d/\d\d days",
            rf"(?:a )?(?:few|several|some|many|number of) (?:more |extra )?{_UNIT}s",
        ),
        always(Kind.SPAN),
    ),
    (
        phrases(
            rf"{_EACH} (?:(?P<count>{NUMBER}|other|2th) )?(?:calendar )?"
            rf"(?P<unit>{_UNIT}|{WEEKDAY})s?"
        ),
        _interval,
    ),
    (phrases("weekly|(?:mon|tues|wednes|thurs|fri|satur|sun)days"), always(Kind.EVERY, 7)),
    (phrases("fortnightly|bi ?weekly"), always(Kind.EVERY, 14)),
    (
        phrases(r"monthly|(?:the )?(?:\d\d?th|end|start|beginning) of (?:each|every) month"),
        always(Kind.EVERY, 30),
    ),
    (
        phrases(
            "regular(?:ly|(?= payments| instalments| amounts))|daily|quarterly|yearly|annually"
            "|(?:bi|semi) ?monthly|twice (?:a month|a week|monthly)",
            rf"{_EACH} (?:quarter|{_PAYDAY}|so often)|(?:every )?now and again|here and there",
            r"every now and then|from time to time|bit by bit|little by little|gradually",
        ),
        always(Kind.EVERY),
    ),
    (
        phrases(
            "(?<!too )(?<!so )(?<!that )(?<!how )(?<!this )soon(?! as (?:it|that))",
            "(?<!no )later(?! than)",
            "before (?:too )?long|shortly|eventually|asap|some ?day|some ?time|at some point",
            "in due course|(?<!in )(?<!me )(?<!need )(?:1|another) day",
            "(?:a|a little|a good) while|in a bit|1 of these days|down the (?:road|line)",
            "(?<!in the )(?<!over the )(?!this week)(?:(?:early|late|later) )?(?:next|this) "
            "(?:week|month|year|quarter|weekend)",
            "(?:the )?(?:middle of|mid) (?:the |next |this )?(?:week|month|year)",
            "(?:the )?(?:week|month) after next|the (?:weekend|new year|holidays|near future)",
            "(?:the end of )?(?:the |this |next )?(?:spring|summer|autumn|winter)(?:time)?",
            "(?:the|this) fall|tax (?:season|time)",
            f"(?:my )?(?:next )?{_PAYDAY}|(?:a few|a couple(?: of)?|\\d) {_PAYDAY}s(?: from now)?",
            "(?<!is )(?:when|whenever|once|as soon as|after) (?:i|we|my|our|things|business|work"
            "|the [a-z]+) "
            f"{up_to(4, '[a-z]+')}?(?:can|able|paid|have it|have the money|job|work|feet|refund"
            "|bonus|sells?|comes?|arrives?|clears?|lands?|improves?|picks? up|pays?(?: out)?"
            "|settles?|working|employed|ready|possible|better|money|taxes|settlement|loan|wages"
            "|funds)",
        ),
        always(Kind.SOMETIME),
    ),
    (phrases("this week"), always(Kind.SOMETIME, 7)),
    (phrases(_COUNTED + _SPAN), _span),
]
