"""Merges a message's terms into the standing proposal. What it does not change stays."""

from dataclasses import fields, replace
from datetime import timedelta
from decimal import Decimal

from eq_negotiator.domain.labels import Gap
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import LONGEST_MANDATE_DAYS, Period
from eq_negotiator.domain.understanding import Shape
from eq_negotiator.negotiation.reading.mentions import Said

# Three payments of 333 are meant to clear 1,000.
_ROUNDING = Decimal("0.02")
_MONTHLY = (Period.MONTH, Period.HALF_MONTH)


def merged(
    base: Standing, said: Said, shape: Shape, offered: Standing, balance: Decimal
) -> Standing:
    """`shape` is what the message itself shows. `offered` is our offer, which "ten less" cuts."""
    new = _placed(_stepped(said, base, offered), base, shape, balance)
    kept = _still_wanted(base, new, shape)
    changes = {
        each.name: value
        for each in fields(new)
        if (value := getattr(new, each.name)) != each.default
    }
    result = _with_fitting_days(replace(kept, **changes), new)
    return replace(result, doubt=result.doubt or _shortfall(result, said, balance))


def _stepped(said: Said, base: Standing, offered: Standing) -> Standing:
    """They come toward us from their own figure, and ask for easier terms from ours."""
    new = said.terms
    step = said.more_money
    if step and not (new.instalment or new.settlement or new.down_payment or new.bare_sum):
        if base.shape is Shape.IN_FULL and abs(step) <= LONGEST_MANDATE_DAYS:
            return _stepped(Said(new, more_days=int(step)), base, offered)
        for terms in (base, offered) if step > 0 else (offered, base):
            for name in ("instalment", "settlement", "down_payment", "bare_sum"):
                if (amount := getattr(terms, name)) and amount + step > 0:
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


def _placed(new: Standing, base: Standing, shape: Shape, balance: Decimal) -> Standing:
    """Gives each loose amount and date the meaning that the rest leaves for it."""
    is_regular = bool(new.every or shape is Shape.PLAN)
    names_an_amount = new.has_plan or new.down_payment or new.settlement or new.bare_sum
    loose = new.bare_sum
    if not names_an_amount and (base.bare_sum or (base.shape is Shape.PART and not base.due)):
        if base.bare_sum and not new.doubt:
            loose = base.bare_sum
        elif base.down_payment and shape is Shape.SETTLEMENT:
            new = replace(new, settlement=base.down_payment, due=new.due or base.down_payment_date)
        elif new.every and not new.first_date:  # "300 on the 15th", and then "every month".
            new = replace(new, instalment=base.down_payment, first_date=base.down_payment_date)
    if loose:
        answers_how_often = loose is base.bare_sum and not new.bare_sum and not new.paydays
        if shape is Shape.SETTLEMENT or (base.settlement and not is_regular):
            name = "settlement"
        elif (
            is_regular
            or new.first_date
            or new.paydays
            or base.has_plan
            or base.every
            or base.paydays
        ):
            name = "down_payment" if new.instalment else "instalment"
        elif new.down_payment_date or new.due or base.down_payment or answers_how_often:
            name = "down_payment"
            new = replace(new, down_payment_date=new.down_payment_date or new.due, due=None)
        else:
            name = "down_payment" if loose >= balance else "bare_sum"
        new = replace(
            new,
            **{
                "bare_sum": None,
                name: getattr(new, name) if name != "bare_sum" and getattr(new, name) else loose,
            },
        )
    if (
        max(new.down_payment or 0, new.settlement or 0) >= balance and not new.has_plan
    ) or new.count == 1:
        due = new.due or new.down_payment_date or new.first_date
        return Standing(due=due, doubt=None if due else Gap.DATE)
    return _with_placed_dates(new, base, shape)


def _with_placed_dates(new: Standing, base: Standing, shape: Shape) -> Standing:
    is_plan = new.has_plan or (base.has_plan and shape not in (Shape.IN_FULL, Shape.SETTLEMENT))
    if new.down_payment_date and not (new.down_payment or base.down_payment):
        if is_plan:
            return replace(
                new, down_payment_date=None, first_date=new.first_date or new.down_payment_date
            )
        if new.settlement or base.settlement or base.due or shape is Shape.IN_FULL:
            return replace(new, down_payment_date=None, due=new.due or new.down_payment_date)
    if (
        new.first_date
        and not (is_plan or new.every or shape is Shape.PLAN)
        and (base.due or base.settlement)
    ):
        return replace(new, first_date=None, due=new.due or new.first_date)
    return new


def _still_wanted(base: Standing, new: Standing, shape: Shape) -> Standing:
    """Drops the terms that the new ones leave stale. When they are paid stays true."""
    changes_amount = any(
        getattr(new, name) not in (None, getattr(base, name))
        for name in (
            "instalment",
            "count",
            "spread_days",
            "settlement",
            "down_payment",
            "due",
            "every",
        )
    )
    base = replace(base, doubt=None, at_limit=base.at_limit and not changes_amount)
    pay_cycle = (
        Standing(every=base.every, paydays=base.paydays)
        if base.shape is Shape.PAYDAY
        else Standing()
    )
    if new.settlement:
        return base if base.settlement else Standing()
    if new.has_plan or ((new.every or shape is Shape.PLAN) and not new.due):
        plan = replace(base, settlement=None, bare_sum=None, due=None, wait_unit_days=1)
        if (
            base.shape is Shape.PART
            and new.instalment == base.down_payment
            and not new.down_payment
            and new.first_date == base.down_payment_date
        ):
            plan = replace(plan, down_payment=None, down_payment_date=None)
        if new.has_plan:  # An amount, a count and a span each settle the other two.
            every = plan.every or (Period.MONTH if plan.count and new.instalment else None)
            return replace(plan, every=every, instalment=None, count=None, spread_days=None)
        return plan
    if new.due:
        is_for_the_rest = base.shape is Shape.PART and (shape is not Shape.IN_FULL or not base.due)
        if (
            base.settlement and shape is not Shape.IN_FULL and not new.down_payment
        ) or is_for_the_rest:
            return replace(base, wait_unit_days=1)
        return Standing()
    if new.down_payment:
        return pay_cycle if base.settlement or base.bare_sum else base
    if shape is Shape.IN_FULL and base.shape is not Shape.IN_FULL:
        return Standing(doubt=Gap.DATE)
    return Standing() if new.bare_sum else base


def _with_fitting_days(terms: Standing, new: Standing) -> Standing:
    """Makes the frequency and the days agree. Whichever this message named wins."""
    every, days = terms.every, terms.paydays
    if terms.has_plan:
        terms = replace(terms, due=None, wait_unit_days=1)
    elif terms.due or terms.settlement:
        return replace(terms, every=None, paydays=(), first_date=None)
    if terms.doubt is Gap.FREQUENCY:
        return replace(terms, every=None)
    if not days:
        return terms
    is_monthly = bool(days[0].day or days[0].week)
    if len(days) == 2 and (new.paydays or every is Period.HALF_MONTH):
        every = Period.HALF_MONTH
    elif days[0].week and every in (Period.WEEK, Period.FORTNIGHT):  # "Every second Thursday".
        days = (Payday(weekday=days[0].weekday),)
    elif every is None and is_monthly:
        every = Period.MONTH
    elif not new.paydays and every and (len(days) == 2 or is_monthly != (every in _MONTHLY)):
        days = ()
    return replace(terms, every=every, paydays=days)


def _shortfall(terms: Standing, said: Said, balance: Decimal) -> Gap | None:
    """Whether the figures that they named leave part of the balance open."""
    total = None
    if terms.instalment and terms.count:
        total = terms.instalment * terms.count
    elif said.remainder and terms.down_payment and not terms.has_plan:
        total = said.remainder
    if total and total + (terms.down_payment or 0) < balance * (1 - _ROUNDING):
        return Gap.REMAINDER
    return None
