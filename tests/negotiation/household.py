"""Dana owes $1,240, and the lender allows a year's plan, 90 days for one sum, or 70% to settle.

In the `World`, today is Monday, March 2, 2026.
"""

import re
from datetime import timedelta
from decimal import Decimal

from eq_negotiator.client import Account, Mandate, Money
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Move, Signal
from tests.negotiation.world import certain

HOW_TO_PAY = "Pay in the Harbor app."
FOOTER = "This is from a debt collector. Reply STOP to opt out."
_LIMITS = {"target_days": 14, "max_days": 90, "max_plan_days": 365, "min_settlement_percent": 70}


def account(amount="1240", currency="USD", **changes):
    fields = {
        "creditor_name": "Harbor Bank",
        "debtor_name": "Dana Reyes",
        "balance": Money(currency_code=currency, amount=str(amount)),
        "description": "Personal loan",
        "payment_instructions": HOW_TO_PAY,
    }
    return Account(**fields | changes)


def mandate(**changes):
    return Mandate(**_LIMITS | changes)


async def meet_dana(world, **changes):
    return await world.open(**{"account": account(), "mandate": mandate()} | changes)


async def says(world, text, *labels, **roles):
    """Sends `text`, which the model hears as `labels` and `roles`, if any are given."""
    return await world.say(world.hears(text, *labels, **roles) if labels or roles else text)


async def tells_of_hardship(world, text="I lost my job", *labels, **roles):
    world.emotion.readings[text] = certain(Signal.HARDSHIP)
    return await says(world, text, *labels, **roles)


async def offers_150(world, **changes):
    """Eight payments from March 16, and then $40."""
    await meet_dana(world, **changes)
    return await world.say("$150 a month")


async def agrees_to_200_on_the_15th(world, **changes):
    """Six payments of $200 from March 15, and then $40 on September 15."""
    await meet_dana(world, **changes)
    await says(world, "200 on the 15th", "propose", "month", instalment="200", payday="the 15th")
    return await world.say("yes")


async def owes(world, amount):
    await world.client.update_balance("account-1", Money(currency_code="USD", amount=str(amount)))


def wait(world, days):
    world.now += timedelta(days)


def move_of(turn):
    return wire.read_label(Move, turn.insight.decision.move)


def words(turn):
    """The reply without its disclosures, on one line."""
    return re.sub(r"\s+", " ", turn.reply.text.replace(FOOTER, "")).strip()


def terms_of(offer):
    return wire.read_terms(offer.terms, "terms")


def payments(terms):
    """Each one's amount and date, as in (200, "2026-03-15")."""
    return [(Decimal(each.amount.amount), str(each.due)) for each in terms.payments]


async def agreed(world):
    negotiation = await world.current()
    return payments(terms_of(negotiation.agreement)) if negotiation.HasField("agreement") else None


async def reason_for_a_person(world):
    return (await world.current()).handoff.reason
