"""Dates that say when the debtor has money, and are not themselves the day to pay."""

import re
from dataclasses import replace
from datetime import date, timedelta

from eq_negotiator.domain.labels import DialogueAct, QuantityRole
from eq_negotiator.domain.paydays import WEEKDAYS
from eq_negotiator.domain.quantities import as_date, as_length, as_payday
from eq_negotiator.domain.terms import GRACE, Period
from eq_negotiator.domain.understanding import Mention, Understanding
from eq_negotiator.negotiation.reading.echoes import in_words
from eq_negotiator.negotiation.reading.values import Context
from eq_negotiator.negotiation.reading.wages import speaks_of_wages

_PLACES_A_PLAN = QuantityRole.START, QuantityRole.PAYDAY
_DAYS_AGO = {"today": 0, "yesterday": 1}
_STARTS_NOW = re.compile(r"\b(?:start|begin|first|(?:from|pay)(?: \w+)? (?:today|now))", re.I)
_NO_SOONER = r"\b(?:after|from|not before) (?:the )?{day}|{day}[^.?!]* after (?:that|then)\b(?!\?)"
_NO = r"(?:\w+n['’]?t|not?|never|bad|wrong)"
_RULED_OUT = rf"\b{_NO}(?: \w+){{,2}} DAY|DAY\w*(?: \w+){{,1}} {_NO}\b"


def with_dates_as_meant(heard: Understanding, text: str, context: Context) -> Understanding:
    if pay_week := _pay_week(heard, context):
        others = (each for each in heard.mentions if each.role not in _PLACES_A_PLAN)
        start = Mention(in_words(pay_week), QuantityRole.START)
        return replace(heard, mentions=(*others, start, _weekday_of(pay_week)))

    def as_meant(mention: Mention) -> Mention:
        if _is_their_last_payday(mention, text):
            if _is_fortnightly(heard, context):  # It tells us which of the two weeks is theirs.
                day = context.today + timedelta(Period.FORTNIGHT.days - _DAYS_AGO[mention.words])
                return Mention(in_words(day), QuantityRole.START, max(mention.confidence, 0.5))
            if speaks_of_wages(text):
                return replace(mention, role=QuantityRole.IRRELEVANT)
        if _moves_their_monthly_day(mention, heard, text, context):
            return replace(mention, role=QuantityRole.PAYDAY)
        if due := _deadline_after(mention, heard, text, context):
            return replace(mention, words=in_words(due))
        return mention

    return _with_its_weekday(
        replace(heard, mentions=tuple(map(as_meant, heard.mentions))), text, context
    )


def rules_out_our_day(heard: Understanding, text: str, context: Context) -> bool:
    """As in "not the 13th", which refuses the day of our plan and not its amount."""
    offer = context.offer
    if not (offer and offer.terms.every and heard.does(DialogueAct.REJECT)) or offer.options:
        return False
    first = offer.terms.regular[0].due
    days = (
        as_payday(each.words)
        for each in heard.mentions
        if not each.words.isdecimal()
        and re.search(_RULED_OUT.replace("DAY", re.escape(each.words)), text, re.I)
    )
    return any(day and day.on_or_after(first) == first for day in days)


def _with_its_weekday(heard: Understanding, text: str, context: Context) -> Understanding:
    """A payday on January 15 replaces their Thursdays, where a start on that date need not."""
    theirs = context.standing
    placing = [each for each in heard.mentions if each.role in _PLACES_A_PLAN]
    if not (theirs.paydays and theirs.every and theirs.every.is_in_weeks) or context.agreement:
        return heard
    if {each.role for each in placing} != {QuantityRole.START}:
        return heard
    days = {as_date(each.words, context.today) for each in placing if re.search(r"\d", each.words)}
    if len(days) != 1 or not (day := days.pop()):
        return heard
    is_their_day = speaks_of_wages(text) or _weekday_of(day).words in text.casefold()
    return replace(heard, mentions=(*heard.mentions, _weekday_of(day))) if is_their_day else heard


def _weekday_of(day: date) -> Mention:
    return Mention(WEEKDAYS[day.weekday()], QuantityRole.PAYDAY)


def _pay_week(heard: Understanding, context: Context) -> date | None:
    """The first of two dates that are a fortnight apart, when our plan is on the other weeks."""
    terms = context.offer and context.offer.terms
    if not (terms and terms.every is Period.FORTNIGHT and heard.does(DialogueAct.PROPOSE)):
        return None
    if any(odds >= 0.5 for each, odds in heard.frequencies.items() if each is not terms.every):
        return None
    dated = (each.words for each in heard.mentions if not as_length(each.words))
    days = {day for words in dated if (day := as_date(words, context.today))}
    gap, ours = timedelta(Period.FORTNIGHT.days), terms.regular[0].due
    first = min((day for day in days if day + gap in days and (day - ours) % gap), default=None)
    return first + gap if first and first == context.today else first


def _is_their_last_payday(mention: Mention, text: str) -> bool:
    """To have been paid today is not to offer a payment today."""
    ago = _DAYS_AGO.get(mention.words)
    is_a_start = ago == 0 and _STARTS_NOW.search(text)
    return ago is not None and mention.role in _PLACES_A_PLAN and not is_a_start


def _is_fortnightly(heard: Understanding, context: Context) -> bool:
    if heard.frequencies:
        return heard.frequencies.get(Period.FORTNIGHT, 0) >= 0.5
    return context.offered.every is Period.FORTNIGHT


def _moves_their_monthly_day(
    mention: Mention, heard: Understanding, text: str, context: Context
) -> bool:
    """After "on the 8th of each month", "sorry, the 18th" is a new day and no late start."""
    theirs, day = context.standing, as_payday(mention.words)
    is_alone = mention.role is QuantityRole.START and len(heard.mentions) == 1
    has_a_day = theirs.every is Period.MONTH and theirs.paydays and not context.agreement
    return bool(is_alone and has_a_day and day and day.day and not _STARTS_NOW.search(text))


def _deadline_after(
    mention: Mention, heard: Understanding, text: str, context: Context
) -> date | None:
    """Money that comes "after the 22nd" must not fall due by the 22nd."""
    counts_from_another = any(each.role is QuantityRole.DOWN_PAYMENT for each in heard.mentions)
    if counts_from_another or context.agreement or as_length(mention.words):
        return None
    day = as_date(mention.words, context.today) if mention.role is QuantityRole.WAIT else None
    if not (day and re.search(_NO_SOONER.format(day=re.escape(mention.words)), text, re.I)):
        return None
    ours = context.offer and context.offer.terms
    return ours.due if ours and len(ours.payments) == 1 and ours.due > day else day + GRACE
