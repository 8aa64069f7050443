"""A debtor who repeats our figures proposes nothing by them. The model cannot see that."""

from dataclasses import replace
from datetime import date

from eq_negotiator.domain.labels import DialogueAct, QuantityRole
from eq_negotiator.domain.quantities import (
    as_amount,
    as_date,
    as_length,
    as_payday,
    as_period,
    as_whole_number,
)
from eq_negotiator.domain.terms import Period, Terms
from eq_negotiator.domain.understanding import Mention, Understanding
from eq_negotiator.negotiation.reading.values import Context

_DATES = {QuantityRole.WAIT, QuantityRole.START, QuantityRole.DOWN_PAYMENT_DATE}
_SURE_RATE = 0.8


def with_echoes_resolved(heard: Understanding, context: Context) -> Understanding:
    """We say "16 payments of $125, then $112" and "February 24", and they say it back in brief."""
    if not (terms := context.offer.terms if context.offer else context.agreement):
        return heard
    amounts = {
        as_amount(each.words, context.balance)
        for each in heard.mentions
        if each.role is QuantityRole.INSTALMENT
    }
    first, last = terms.regular[0].amount, terms.payments[-1].amount
    is_our_plan = terms.every and first != last and amounts <= {first.amount, last.amount}

    def is_an_echo(mention: Mention) -> bool:
        if mention.role in _DATES:
            return as_date(mention.words, context.today) == terms.due
        if mention.role is QuantityRole.COUNT:
            return as_whole_number(mention.words) == len(terms.regular) - 1
        is_the_last = as_amount(mention.words, context.balance) == last.amount
        return mention.role is QuantityRole.INSTALMENT and is_the_last and first.amount in amounts

    kept = [each for each in heard.mentions if not (is_our_plan and is_an_echo(each))]
    if heard.does(DialogueAct.ACCEPT):
        # "Yes, the day after payday" describes our dates, and does not move them again.
        kept = [each for each in kept if not (terms.paydays and _adds_days(each))]
        kept = [each for each in kept if not _is_our_first_month(each, terms, context)]
        if any(as_payday(each.words) in terms.paydays for each in kept):
            # "Second Wednesday, yes" names our day, and does not mean every second week.
            heard = _without_guessed_rates(heard)
    if terms.every is Period.FORTNIGHT and context.standing.every is Period.FORTNIGHT:
        # They have said how often, so "I get paid Wednesday" says only on which day.
        heard = _without_guessed_rates(heard)
    days = (as_payday(each.words) for each in kept if each.role is QuantityRole.PAYDAY)
    if any(day and day.weekday not in (None, terms.payments[0].due.weekday()) for day in days):
        return replace(heard, mentions=tuple(kept))  # "Wednesday the 13th" is not our Saturday.
    return replace(heard, mentions=tuple(_dated(each, terms) for each in kept))


def _without_guessed_rates(heard: Understanding) -> Understanding:
    sure = {each: odds for each, odds in heard.frequencies.items() if odds >= _SURE_RATE}
    return replace(heard, frequencies=sure)


def _is_our_first_month(mention: Mention, terms: Terms, context: Context) -> bool:
    """To welcome our start "in February" does not move the start to that month's first payday."""
    period = as_period(mention.words, context.today) if mention.role is QuantityRole.START else None
    return bool(terms.every and period and period[0] <= terms.regular[0].due <= period[1])


def _adds_days(mention: Mention) -> bool:
    length = as_length(mention.words) if mention.role is QuantityRole.INCREASE else None
    return bool(length and length.days == 1)


def names_a_stray_figure(heard: Understanding, context: Context) -> bool:
    """An amount or a date that is none of ours, though the model gave it no role."""
    if not (terms := context.terms):
        return False
    return not all(
        _is_harmless(each.words, terms, context)
        for each in heard.mentions
        if each.role is QuantityRole.IRRELEVANT
    )


def is_our_sum(words: str, context: Context) -> bool:
    payments = context.terms.payments if context.terms else ()
    return any(as_amount(words, context.balance) == each.amount.amount for each in payments)


def describes_our_plan(words: str, context: Context) -> bool:
    """Only a plan. Beside one sum, "14 days for a first instalment" may hide a condition."""
    if not ((terms := context.terms) and terms.every):
        return False
    count = len(terms.regular)
    return (
        as_date(words, context.today) in {each.due for each in terms.payments}
        or as_payday(words) in terms.paydays
        or (words.isdecimal() and int(words) in (count, count - 1))
    )


def _is_harmless(words: str, terms: Terms, context: Context) -> bool:
    if as_length(words) or (as_payday(words) and not words.isdecimal()):
        return True
    if amount := as_amount(words, context.balance):
        ours = (each.amount.amount for each in terms.payments)
        count = len(terms.regular)
        tail = int(terms.payments[-1].amount.amount)  # People leave out its small change.
        return amount in {*ours, tail, terms.total.amount, terms.days, count, count - 1}
    if period := as_period(words, context.today):
        return period[0] <= terms.payments[0].due <= period[1]
    if day := as_date(words, context.today):
        return day in {context.today, *(each.due for each in terms.payments)}
    return not any(map(str.isdigit, words))  # Such as a date of birth.


def _dated(mention: Mention, terms: Terms) -> Mention:
    """If our date is on the 24th, "the 24th" is that one, and not the next to come."""
    payday = as_payday(mention.words) if mention.role in _DATES else None
    due = terms.payments[0].due
    is_ours = payday and payday.day == due.day
    return replace(mention, words=in_words(due)) if is_ours else mention


def in_words(day: date) -> str:
    """For a mention, which `as_date` then reads as just that day."""
    return f"{day:%B} {day.day} {day.year}"
