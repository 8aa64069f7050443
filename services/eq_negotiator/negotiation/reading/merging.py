"""Merges a message's terms into the standing proposal. What it does not change stays."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from eq_negotiator.domain.labels import Gap
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import LONGEST_MANDATE_DAYS, Period
from eq_negotiator.domain.understanding import Shape
from eq_negotiator.negotiation.reading.mentions import Said

# Three payments of 333 are meant to clear 1,000.
_ROUNDING = Decimal("0.02")


def merged(
    base: Standing, said: Said, shape: Shape, offered: Standing, balance: Decimal, today: date
) -> Standing:
    """`shape` is what the message itself shows. `offered` is our offer, which "ten less" cuts."""
    new = _with_payday_as_date(_stepped(said, base, offered, balance), base, shape, today)
    if _is_settlement(base, new, shape):
        result = _settlement(base, _due_at_its_end(new, today), balance)
    elif _is_plan(base, new, shape):
        result = _with_fitting_days(_plan(base, _as_a_span(base, new, today)), new)
    else:
        result = _one_off(base, new, shape, balance)
    doubt = new.doubt or result.doubt or _shortfall(result, said, balance)
    at_limit = base.at_limit and _figures(base) <= _figures(result)
    return replace(result, doubt=doubt, at_limit=at_limit)


def _figures(terms: Standing) -> set[object]:
    """A limit holds for as long as these do."""
    amounts = terms.instalment, terms.settlement, terms.down_payment, terms.bare_sum
    return set(filter(None, (*amounts, terms.every, terms.count, terms.spread_days, terms.due)))


def _stepped(said: Said, base: Standing, offered: Standing, balance: Decimal) -> Standing:
    """They come toward us from their own figure, and ask for easier terms from ours."""
    new = said.terms
    step = said.more_money
    if step and not (new.instalment or new.settlement or new.down_payment or new.bare_sum):
        # With only a wait on the table, "ten more" is days.
        if base.shape is Shape.IN_FULL and abs(step) <= LONGEST_MANDATE_DAYS:
            return _stepped(Said(new, more_days=int(step)), base, offered, balance)
        for terms in (base, offered) if step > 0 else (offered, base):
            for name in ("instalment", "settlement", "down_payment", "bare_sum"):
                if (amount := getattr(terms, name)) and 0 < amount + step <= balance:
                    return replace(new, **{name: amount + step})
        return replace(new, doubt=Gap.AMOUNT)
    days = said.more_days
    if days and not (new.due or new.first_date):
        name = "first_date" if base.has_plan else "due"
        for terms in (offered, base) if days > 0 else (base, offered):
            if (day := getattr(terms, name)) and abs(days) <= LONGEST_MANDATE_DAYS:
                return replace(new, **{name: day + timedelta(days)})
        return replace(new, doubt=Gap.DATE)
    return new


def _with_payday_as_date(new: Standing, base: Standing, shape: Shape, today: date) -> Standing:
    """A new payday moves a single payment, and does not ask for a plan."""
    if len(new.paydays) != 1 or new != Standing(paydays=new.paydays):
        return new
    if base.first_date and base.every and base.every.is_in_weeks and new.paydays[0].day:
        # A plan in weeks cannot keep to "the 23rd", so that corrects its start.
        return Standing(first_date=new.paydays[0].on_or_after(today))
    if not base.due or shape is Shape.PLAN:
        return new
    if base.down_payment:  # It could be either payment.
        return Standing(doubt=Gap.DATE)
    return Standing(due=new.paydays[0].on_or_after(today))


def _is_settlement(base: Standing, new: Standing, shape: Shape) -> bool:
    if new.settlement or (shape is Shape.SETTLEMENT and not new.has_plan):
        return True
    return bool(base.settlement and shape is Shape.NONE and not (new.has_plan or new.every))


def _is_plan(base: Standing, new: Standing, shape: Shape) -> bool:
    if new.has_plan and new.count != 1:
        return True
    if shape is Shape.IN_FULL or new.count == 1:
        return False
    if base.has_plan:
        return True
    if new.due and (new.down_payment or not new.every):
        return False
    names_days = new.paydays or (new.first_date and not base.due)
    return bool(new.every or shape is Shape.PLAN or names_days or base.shape is Shape.PAYDAY)


def _due_at_its_end(new: Standing, today: date) -> Standing:
    """A settlement has one date, so "900 over three months" must not fall due any sooner."""
    days = new.spread_days or (new.count and (new.count - 1) * (new.every or Period.MONTH).days)
    if new.due or not days:
        return new
    start = new.first_date if new.first_date and not new.spread_days else today
    return replace(new, due=start + timedelta(days))


def _settlement(base: Standing, new: Standing, balance: Decimal) -> Standing:
    amount = new.settlement or new.bare_sum or new.down_payment
    due = (
        new.due
        or new.down_payment_date
        or new.first_date
        or (base.due if base.settlement else None)
    )
    if not (amount or base.has_plan):  # "And that would close it."
        amount = base.settlement or base.bare_sum or base.down_payment
        due = due or base.down_payment_date
    if amount and amount >= balance:
        return Standing(due=due, doubt=None if due else Gap.DATE)
    unit = (new if new.due else base).wait_unit_days
    return Standing(
        settlement=amount, due=due, wait_unit_days=unit, doubt=None if amount else Gap.AMOUNT
    )


def _as_a_span(base: Standing, new: Standing, today: date) -> Standing:
    """With a frequency and no amount, "ten weeks" is the time over which to spread the payments."""
    waiting = new if new.due else base
    if (
        not (new.every and waiting.due and waiting.wait_unit_days > 1)
        or new.has_plan
        or base.has_plan
    ):
        return new
    days = (waiting.due - today).days
    return (
        replace(new, due=None, spread_days=days)
        if days >= 2 * new.every.days and not waiting.settlement
        else new
    )


def _plan(base: Standing, new: Standing) -> Standing:
    if new.bare_sum and new.instalment:
        new = replace(new, down_payment=new.down_payment or new.bare_sum)
    elif new.bare_sum:
        new = replace(new, instalment=new.bare_sum)
    if new.down_payment == new.instalment and not new.down_payment_date and len(new.paydays) == 2:
        new = replace(new, down_payment=None)  # "60 on the 1st and 60 on the 15th".
    if base.instalment and base.down_payment and new.instalment == base.down_payment:
        # "I meant 200 every month": the down payment was the first of them.
        first = base.down_payment_date or base.first_date
        base = replace(base, down_payment=None, down_payment_date=None, first_date=first)
    if not (new.has_plan or base.has_plan):
        base = _made_regular(base, new)
    if new.has_plan:  # An amount, a count and a span each settle the other two.
        every = base.every or (
            Period.MONTH if base.has_plan and not base.instalment and new.instalment else None
        )
        base = replace(base, every=every, instalment=None, count=None, spread_days=None)

    down_date, first = new.down_payment_date, new.first_date
    # A plan has no single due date, so such a date must be its down payment's or its first.
    loose_date = None if new.has_plan and not new.down_payment else new.due
    if new.down_payment and not new.has_plan:
        down_date = down_date or loose_date
    elif not (new.down_payment or base.down_payment):
        down_date, first = None, first or down_date or loose_date
    return Standing(
        instalment=new.instalment or base.instalment,
        count=new.count or base.count,
        spread_days=new.spread_days or base.spread_days,
        every=None if new.doubt is Gap.FREQUENCY else new.every or base.every,
        paydays=new.paydays or base.paydays,
        first_date=first or base.first_date,
        down_payment=new.down_payment or base.down_payment,
        down_payment_date=down_date or base.down_payment_date,
    )


def _made_regular(base: Standing, new: Standing) -> Standing:
    """The amount that they named before is the one meant by a later "every month"."""
    if base.shape is Shape.PART and new.every and not (base.due or new.down_payment):
        return Standing(instalment=base.down_payment, first_date=base.down_payment_date)
    return replace(base, instalment=base.bare_sum)


def _one_off(base: Standing, new: Standing, shape: Shape, balance: Decimal) -> Standing:
    """The whole balance by a date, perhaps after a part of it."""
    day, due = new.down_payment_date or new.first_date, new.due
    # With nothing new but "just the once" or a date, their earlier sum is a part payment.
    part = new.down_payment or (None if new.bare_sum or shape is Shape.IN_FULL else base.bare_sum)
    if new.bare_sum and not (day or due or base.down_payment or new.bare_sum >= balance):
        return Standing(bare_sum=new.bare_sum)
    if new.bare_sum or (part and not new.down_payment):
        part = part or new.bare_sum
        day, due = day or due, due if day else None
    keeps_part = (
        base.shape is Shape.PART and not (shape is Shape.IN_FULL and base.due) and new.count != 1
    )
    if keeps_part:
        part, day = part or base.down_payment, day or base.down_payment_date
    unit = (new if due else base).wait_unit_days
    if part and part < balance:
        due = due or (base.due if keeps_part or base.shape is Shape.IN_FULL else None)
        return Standing(down_payment=part, down_payment_date=day, due=due, wait_unit_days=unit)
    if day and not (part or due or base.due or shape is Shape.IN_FULL or new.count):
        return Standing(down_payment_date=day)  # "I can pay something on Friday."
    due = due or day or (base.due if base.shape is Shape.IN_FULL else None)
    is_in_full = part or shape is Shape.IN_FULL
    return Standing(
        due=due, wait_unit_days=unit, doubt=Gap.DATE if is_in_full and not due else None
    )


def _with_fitting_days(plan: Standing, new: Standing) -> Standing:
    """Makes the frequency and the days agree. Whichever this message named wins."""
    every, days = plan.every, plan.paydays
    if not days or new.doubt is Gap.FREQUENCY:
        return plan
    if len(days) == 2 and (new.paydays or every is Period.HALF_MONTH):
        every = Period.HALF_MONTH
    elif days[0].week and every and every.is_in_weeks:  # "Every second Thursday".
        days = (Payday(weekday=days[0].weekday),)
    elif every is None and days[0].is_monthly:
        every = Period.MONTH
    elif every is Period.MONTH and len(days) == 2:
        days = days[:1]  # Either of their paydays is better than a day of ours.
    elif every and not new.paydays and (len(days) == 2 or days[0].is_monthly == every.is_in_weeks):
        days = ()
    return replace(plan, every=every, paydays=days)


def _shortfall(terms: Standing, said: Said, balance: Decimal) -> Gap | None:
    """Whether the figures that they named leave part of the balance open."""
    total = None
    if terms.instalment and (count := terms.payments):
        total = terms.instalment * count
    elif said.remainder and terms.down_payment and not terms.has_plan:
        total = said.remainder
    if total and total + (terms.down_payment or 0) < balance * (1 - _ROUNDING):
        return Gap.REMAINDER
    return None
