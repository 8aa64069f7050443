"""What a message comes to in the bargaining, given what stood before it."""

import math
import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain.labels import Act, DialogueAct, Gap, QuantityRole, Topic
from eq_negotiator.domain.money import Money, round_figure
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import FOREVER_DAYS, Instalments, Period
from eq_negotiator.domain.understanding import Shape, Understanding
from eq_negotiator.negotiation.reading.lags import names_a_lag, with_lag
from eq_negotiator.negotiation.reading.mentions import Said, names_a_term
from eq_negotiator.negotiation.reading.merging import merged
from eq_negotiator.negotiation.reading.values import Context
from eq_negotiator.negotiation.reading.wages import speaks_of_wages

# A quantity that is surely a term makes up for some doubt that the message proposes at all.
_SURE_TERM, _MAY_PROPOSE = 0.9, 0.2

_RATE = r"(?:\.00)?\s*(?:(?:dollars|bucks|pounds|quid)\s+)?(?:(?:an?|per|every|each)\s+|/\s*)?"
_RATES = {Period.WEEK: r"(?:week|wk)(?:ly)?\b", Period.MONTH: r"(?:month|mo|mth)(?:ly)?\b"}


def proposes(understanding: Understanding) -> bool:
    may_propose = understanding.does(DialogueAct.PROPOSE, DialogueAct.LIMIT, at_least=_MAY_PROPOSE)
    asks = understanding.asks - {Topic.COMPLAINT}
    does_nothing_else = not (understanding.does(*DialogueAct) or asks)
    names_a_plan = understanding.shape is Shape.PLAN and names_a_term(understanding, 0.5)
    return (
        understanding.does(DialogueAct.PROPOSE)
        or (may_propose and names_a_term(understanding, _SURE_TERM))
        or (does_nothing_else and names_a_plan)
    )


def revised(
    standing: Standing, understanding: Understanding, said: Said, context: Context, text: str
) -> Standing:
    """A yes with a change builds on our terms, and so does a change when they have none."""
    offered, shape = context.offered, _shape_of(understanding, standing)
    if context.agreement and understanding.shape is Shape.NONE:
        shape = Shape.NONE  # A date alone moves the next payment.
    says_yes = understanding.does(DialogueAct.ACCEPT, DialogueAct.ACCEPT_IF)
    base = standing
    # "Ten more? Fine" counts from their own figure, and may well come to ours.
    is_their_rise = standing.has_terms and (said.more_money or 0) > 0
    if (
        offered.shape is not Shape.NONE
        and (says_yes or not standing.has_terms)
        and not is_their_rise
    ):
        base = _as_a_base(offered, standing, said, says_yes)
    if _leaves_only_the_instalments(understanding, said, base):
        base = _without_down_payment(base)
        said = replace(said, terms=_without_down_payment(said.terms))
    elif understanding.does(DialogueAct.WITHDRAW) or _starts_afresh(said, base, offered):
        base = _without_down_payment(base)
    if _is_a_lag(said, base, context, text):
        said = with_lag(said, base)
    days = said.terms.paydays
    is_a_wage_day = speaks_of_wages(text) or (context.offer and context.offer.options)  # We asked.
    is_paid_weekly = days and not (days[0].is_monthly or said.terms.every) and is_a_wage_day
    if is_paid_weekly and base.is_our_figure and base.every is Period.MONTH:
        said = replace(said, terms=replace(said.terms, every=Period.WEEK))
    if _is_for_each_unknown_wage(said, base, text):
        said = replace(said, terms=replace(said.terms, doubt=Gap.FREQUENCY))
    after = merged(base, said, shape, offered, context.balance.amount, context.today)
    if (
        base.instalment
        and after.instalment
        and not (said.terms.has_plan or said.terms.bare_sum or said.more_money)
    ):
        after = _at_the_same_rate(base, after, text)
    elif speaks_of_wages(text) and (rate := _own_rate(understanding, text)):
        after = _at_the_same_rate(replace(after, every=rate, first_date=None), after, text)
    if (still_ahead := after.as_of(context.today)) != after:  # "Three weeks sooner" is too soon.
        after = replace(still_ahead, doubt=Gap.DATE)
    if after == Standing():  # They offer to pay, and have said neither how much nor when.
        after = Standing(doubt=Gap.DATE if shape is Shape.IN_FULL else Gap.AMOUNT)
    return replace(after, at_limit=after.at_limit or understanding.does(DialogueAct.LIMIT))


def _is_for_each_unknown_wage(said: Said, base: Standing, text: str) -> bool:
    """Our plans are monthly by default, which is no reason to take "80 a check" for monthly."""
    new = said.terms
    is_a_bare_sum = new.instalment and not (new.every or new.paydays or new.doubt)
    is_our_guess = base.is_our_figure and base.every is Period.MONTH
    return bool(is_a_bare_sum and is_our_guess and speaks_of_wages(text))


def _is_a_lag(said: Said, base: Standing, context: Context, text: str) -> bool:
    """Otherwise "two days later" moves one date: a single payment's, or an agreed plan's next."""
    is_for_a_plan = base.every or said.terms.every or said.terms.paydays or said.terms.has_plan
    is_for_each = speaks_of_wages(text) or (base.paydays and not context.agreement)
    return bool(names_a_lag(said) and is_for_a_plan and (is_for_each or said.terms.paydays))


def _leaves_only_the_instalments(understanding: Understanding, said: Said, base: Standing) -> bool:
    """In "no deposit after all, just the 75s", the sum is no new down payment."""
    return bool(
        base.down_payment
        and base.instalment
        and said.terms.down_payment == base.instalment
        and understanding.does(DialogueAct.REJECT, DialogueAct.WITHDRAW)
    )


def _starts_afresh(said: Said, base: Standing, offered: Standing) -> bool:
    """A down payment that we left out of our answer must not spoil each plan that follows."""
    was_left_out = base.has_plan and offered.shape is not Shape.NONE and not offered.down_payment
    return bool(was_left_out and said.terms.instalment and said.terms.every)


def _without_down_payment(terms: Standing) -> Standing:
    return replace(terms, down_payment=None, down_payment_date=None)


def _own_rate(understanding: Understanding, text: str) -> Period | None:
    """The period written on the instalment itself, as in "220 a month, and I'm paid weekly"."""
    sums = {each.words for each in understanding.mentions if each.role is QuantityRole.INSTALMENT}
    if len(sums) != 1:
        return None
    figure = re.escape(sums.pop())
    times_named = len(re.findall(figure, text))
    for period, unit in _RATES.items():
        if 0 < times_named == len(re.findall(figure + _RATE + unit, text, re.I)):
            return period
    return None


def _at_the_same_rate(base: Standing, after: Standing, text: str) -> Standing:
    """To say "I'm paid weekly" is not to offer each week what was to be paid each month."""
    after = replace(after, is_our_figure=base.is_our_figure)
    is_a_correction = not (base.is_our_figure or speaks_of_wages(text))
    if (
        is_a_correction
        or not (base.instalment and base.every and after.every)
        or base.every is after.every
    ):
        return after
    exact = base.instalment * base.every.a_year / after.every.a_year
    amount = round_figure(exact) if base.is_our_figure else max(Decimal(int(exact)), Decimal(1))
    # A start that was chosen for another frequency no longer holds.
    first_date = None if after.first_date == base.first_date else after.first_date
    return replace(after, instalment=amount, first_date=first_date, at_limit=base.at_limit)


def _shape_of(understanding: Understanding, standing: Standing) -> Shape:
    """To leave a plan, and name only a due date, is to offer one payment."""
    named = [each for each in understanding.mentions if each.role is not QuantityRole.IRRELEVANT]
    names_only_a_wait = {each.role for each in named} == {QuantityRole.WAIT}
    if understanding.shape is not Shape.NONE or not names_only_a_wait:
        return understanding.shape
    is_sure = (
        standing.has_plan and not understanding.frequencies and named[0].confidence >= _SURE_TERM
    )
    return Shape.IN_FULL if is_sure or understanding.does(DialogueAct.WITHDRAW) else Shape.NONE


def _as_a_base(offered: Standing, theirs: Standing, said: Said, says_yes: bool) -> Standing:
    if offered.shape is Shape.IN_FULL:
        # Our date is no part of a new proposal, unless they move it.
        return offered if said.more_days or said.more_money else theirs
    if said.terms.instalment and said.terms.every and not says_yes:
        return theirs
    return replace(offered, first_date=theirs.first_date, paydays=theirs.paydays or offered.paydays)


def as_proposal(act: Act, standing: Standing, balance: Money, today: date) -> Proposal:
    gap = standing.gap
    named = Proposal(
        act,
        # "The earliest that I can do" is how people haggle over a date, and says nothing of means.
        at_limit=standing.at_limit and standing.shape is not Shape.IN_FULL,
        count=standing.count,
        paydays=standing.paydays,
        first_date=standing.first_date,
        lump_sum_date=standing.down_payment_date,
        every=standing.every,
        gap=gap,
        keeps_our_figure=standing.is_our_figure,
        is_divided=standing.has_plan and not standing.instalment,
    )
    if standing.doubt or gap is Gap.FREQUENCY:
        return replace(named, ambiguous=act is Act.OFFER)
    days = (standing.due - today).days if standing.due else None
    lump_sum = standing.settlement or standing.down_payment
    named = replace(named, days=days, lump_sum=lump_sum, settles=bool(standing.settlement))
    return _with_instalments(named, standing, balance, today) if standing.has_plan else named


def _with_instalments(named: Proposal, standing: Standing, balance: Money, today: date) -> Proposal:
    every, count = standing.every or Period.MONTH, standing.payments
    rest = max(balance.amount - (standing.down_payment or 0), Decimal(0))
    amount = standing.instalment or Money.at_least(rest / (count or 1), balance.currency).amount
    days = None
    if standing.first_date and amount:
        later_payments = max(math.ceil(rest / amount) - 1, 0)
        days = min((standing.first_date - today).days + later_payments * every.days, FOREVER_DAYS)
    return replace(
        named, instalments=Instalments(amount, every), every=None, count=count, days=days
    )
