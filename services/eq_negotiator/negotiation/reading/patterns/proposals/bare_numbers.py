"""Gives a number with no unit the one that its words, its neighbour or its size imply."""

from dataclasses import replace
from decimal import Decimal

from eq_negotiator.negotiation.reading.patterns.proposals.clauses import restates_our_offer
from eq_negotiator.negotiation.reading.patterns.proposals.cues import CORRECTS
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, up_to
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    Context,
    Kind,
    Quantity,
    in_days,
)
from eq_negotiator.negotiation.reading.patterns.proposals.roles import Mention, Role
from eq_negotiator.negotiation.reading.patterns.proposals.sums import money

# Fewer could be weeks or months, and more could be money.
_LIKELY_DAYS = range(13, 366)
_LEAST_LIKELY_MONEY = 500
_LEAST_LIKELY_LUMP = 4

_ADDS = ("another", "an extra", "add")
_PAYS = phrases(
    "(?:pay|send|afford|spare|offer|settle|give you|put|payments? (?:of|to)|COUNT x|EVERY) "
    f"{up_to(2)}NUMBER$"
)
_TAKES_TIME = phrases("(?:in|within|need|give me|wait)(?: about| at least| like)? NUMBER$")
_ANSWERS = phrases("yes|no|ok|deal|instead|more like")
_RECURS = phrases(f"(?:(?:out of|from) my {up_to(2)})?EVERY")
_AFTER_MONEY = phrases("^(?:(?:in|by|on) )?(?:EVERY|NOW|DATE|SPAN|down|to settle|as|cash|lump)")


def with_units(mentions: list[Mention], context: Context) -> list[Mention]:
    united = list(mentions)
    for at, mention in enumerate(mentions):
        if mention.quantity.kind is not Kind.NUMBER or mention.role is Role.MENTIONED:
            continue
        nearby = [*reversed(united[max(0, at - 2) : at]), *mentions[at + 1 : at + 3]]
        terms = (other.quantity for other in nearby if _lends_its_unit(other, mention, context))
        quantity = _with_unit(mention, next(terms, None), context)
        if quantity.kind is Kind.NUMBER and _answers_in_days(mention, nearby, context):
            quantity = in_days(Kind.SPAN, quantity.value)
        if quantity.kind is not Kind.MONEY and _is_a_part(mention, nearby):
            quantity = money(mention.quantity.value or Decimal(0), context.balance)
        # "One" is mostly a pronoun, and a long number a reference.
        least = _LEAST_LIKELY_LUMP if quantity.kind is Kind.MONEY and not nearby else 1
        most = 5 * context.balance.amount + _LIKELY_DAYS.stop
        is_term = least < (mention.quantity.value or 0) < most
        role = mention.role if is_term else Role.MENTIONED
        united[at] = replace(mention, quantity=quantity, role=role)
    return united


def _lends_its_unit(other: Mention, number: Mention, context: Context) -> bool:
    is_term = other.role is not Role.MENTIONED or restates_our_offer(other.quantity, context)
    is_term |= other.before.endswith(("instead of", "rather than"))
    is_mended = bool(CORRECTS.search(number.lead_in)) or number.lead_in.startswith("but")
    return other.quantity.kind in {Kind.SPAN, Kind.MONEY} and (is_term or is_mended)


def _is_a_part(number: Mention, nearby: list[Mention]) -> bool:
    """Beside "weekly" or "the rest", a number is money: "weekly, say 60"."""
    splits = any(other.quantity.kind in {Kind.EVERY, Kind.REST} for other in nearby)
    return splits and not _TAKES_TIME.search(f"{number.before} NUMBER")


def _answers_in_days(number: Mention, nearby: list[Mention], context: Context) -> bool:
    """Set against our offer, a number is days. By itself, "how about 90" may be dollars."""
    echoes = any(restates_our_offer(other.quantity, context) for other in [number, *nearby])
    answers = echoes or _ANSWERS.search(f"{number.lead_in} _ {number.after}")
    return bool(context.last_offer_days and answers and number.quantity.value in _LIKELY_DAYS)


def _with_unit(mention: Mention, neighbour: Quantity | None, context: Context) -> Quantity:
    number, left = mention.quantity.value or Decimal(0), f"{mention.before} NUMBER"
    could_be_time = number < _LIKELY_DAYS.stop and number % 1 == 0
    beside_span = neighbour is not None and neighbour.kind is Kind.SPAN
    unit = neighbour.unit if neighbour and number < _LIKELY_DAYS.start else 1
    if _RECURS.match(mention.after):
        return money(number, context.balance)
    if could_be_time and _TAKES_TIME.search(left):
        is_days = beside_span or number in _LIKELY_DAYS
        return in_days(Kind.SPAN, number * unit, unit) if is_days else mention.quantity
    adds = mention.after.startswith("more") or mention.before.endswith(_ADDS)
    if could_be_time and adds and context.last_offer_days is not None:
        return in_days(Kind.SPAN, context.last_offer_days + number * unit, unit)
    if _AFTER_MONEY.match(mention.after) or _PAYS.search(left):
        return money(number, context.balance)
    if could_be_time and beside_span:
        return in_days(Kind.SPAN, number * unit, unit)
    if number >= _LEAST_LIKELY_MONEY or (neighbour and neighbour.value != context.balance.amount):
        return money(number, context.balance)
    return mention.quantity
