"""Puts the offered quantities together as terms. Whatever does not add up is ambiguous."""

import math
from dataclasses import replace
from decimal import Decimal

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.terms import Instalments, Period, Proposal
from eq_negotiator.negotiation.reading.patterns.proposals.cues import CORRECTS, DEBT, STARTS
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, up_to
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    LONGEST_DAYS,
    TIMES,
    Context,
    Kind,
)
from eq_negotiator.negotiation.reading.patterns.proposals.roles import Mention, Role
from eq_negotiator.negotiation.reading.patterns.proposals.sums import money

UNCLEAR_OFFER = Proposal(Act.OFFER, ambiguous=True)

_PERIODS = {Decimal(period.days): period for period in Period}
# No one states more in one offer, and the bound keeps pairing them cheap.
_MOST_QUANTITIES = 24

_ALTERNATIVE = phrases(f"or(?! leave| not| so)(?: {up_to(5)}\\S+)?$")
_WAVERS = phrases("or|maybe|perhaps|possibly")
_WRITES_OFF = phrases(
    "(?:write|written|writing) (?:REST )?off|forg[ie]\\w+|waive|waived|drop|wipe|cancel"
)
_ECHOES = phrases(r"(?:EVERY )?\?")
_DOWN = phrases(f"{up_to(3)}(?:NOW|down|deposit)")
_ONE_OFF = phrases("lump sum|settle|settlement|settled|total|in full|close|cash|down|deposit|NOW")
_RECURRING_SUM = phrases("_ (?:payment|instalment)s?|the same(?: again)? _")
_EACH_TIME = phrases("(?:from |out of |of )?(?:(?:each|every) [a-z]+|each|a time|EVERY)")
_LASTS = phrases("(?:for|over|until|within|across|through)(?: the| the next| about)?$")
_OPEN_ENDED = phrases("(?:(?<!am )after|SOMETIME(?: in| around)?)$")
_FROM_AN_EVENT = phrases(r"^(?:SOMETIME|(?:after|from) (?!NOW)\S+|before (?!NOW|i|we|it)\S+)")


def read_offer(mentions: list[Mention], context: Context) -> Proposal | None:
    offered = _after_corrections(mentions)
    if len(offered) > _MOST_QUANTITIES or _of(offered, Kind.NUMBER):
        return UNCLEAR_OFFER
    amounts = _of(offered, Kind.MONEY)
    if any(amount.quantity.value is None for amount in amounts):
        return UNCLEAR_OFFER
    parts = [m for m in amounts if m.quantity.value != context.balance.amount]
    if parts and any(_ALTERNATIVE.search(m.lead_in) for m in offered[1:]):
        return UNCLEAR_OFFER
    if len(parts) == 1 and not any(every.quantity.value for every in _of(offered, Kind.EVERY)):
        offered += _implied_interval(parts[0], offered, mentions)
    if parts and _of(offered, Kind.EVERY):
        return _instalments(offered, parts, context)
    if parts:
        return _lump_sum(offered, parts, context)
    if _of(offered, Kind.EVERY) and _of(offered, Kind.COUNT):
        return _instalments(offered, parts, context)
    if times := _of(offered, *TIMES):
        days = _deadline(times, context)
        only_starts = all(STARTS.search(t.before) and "not" not in t.before for t in times)
        return UNCLEAR_OFFER if days is None or only_starts else Proposal(Act.OFFER, days)
    return UNCLEAR_OFFER if _of(offered, Kind.EVERY, Kind.COUNT, Kind.MONEY) else None


def _of(mentions: list[Mention], *kinds: Kind) -> list[Mention]:
    return [mention for mention in mentions if mention.quantity.kind in kinds]


def _value(mention: Mention) -> Decimal:
    return mention.quantity.value or Decimal(0)


def _implied_interval(
    part: Mention, offered: list[Mention], mentions: list[Mention]
) -> list[Mention]:
    """A sum with no time of its own takes the interval that is in the air: "not 500 a month, try
    150", "I'm paid weekly and can send 50 each time", "weekly suits me, say 45".
    """
    is_one_off = _of(offered, *TIMES, Kind.REST) or _ONE_OFF.search(f"{part.before} {part.after}")
    is_lower = all(_value(part) <= _value(other) for other in _of(mentions, Kind.MONEY))

    def applies(every: Mention) -> bool:
        if _EACH_TIME.match(part.after) or _RECURRING_SUM.search(f"{every.before} _ {every.after}"):
            return True
        is_ours = (every.role is Role.REFUSED and is_lower) or every.clause == part.clause
        return is_ours and not is_one_off

    return [m for m in _of(mentions, Kind.EVERY) if m not in offered and applies(m)][:1]


def _after_corrections(mentions: list[Mention]) -> list[Mention]:
    """The offered quantities, where a correction takes the place of the last of its sort."""
    kept: list[Mention] = []
    latest: dict[Kind, int] = {}
    passed_over, corrects = "", False
    for mention in mentions:
        # The reason may come between: "no wait, rent goes up in May, 150".
        lead_in = f"{passed_over} {mention.lead_in}".strip()
        passed_over = "" if mention.role is Role.OFFERED else mention.lead_in
        if mention.role is not Role.OFFERED:
            continue
        sort = Kind.SPAN if mention.quantity.kind in TIMES else mention.quantity.kind
        is_attached = corrects and not lead_in  # "sorry, 200 a month" mends both terms.
        corrects = is_attached or bool(CORRECTS.search(lead_in)) or mention.after.startswith("*")
        goes_on = mention.before.startswith(("then", "and"))
        if sort in latest and ((corrects and not goes_on) or _is_echo(kept[latest[sort]], mention)):
            kept[latest[sort]] = replace(kept[latest[sort]], quantity=mention.quantity)
        elif sort not in latest or not _repeats(kept[latest[sort]], mention):
            latest[sort] = len(kept)
            kept.append(mention)
    return kept


def _is_echo(first: Mention, second: Mention) -> bool:
    """Whether a figure is repeated only to be answered: "400 a week? Try 40"."""
    is_queried = not first.before and bool(_ECHOES.match(first.after))
    is_withdrawn = first.before.endswith("i said") and "but" in second.lead_in.split()
    return (is_queried or is_withdrawn) and not _ALTERNATIVE.search(second.lead_in)


def _repeats(first: Mention, second: Mention) -> bool:
    """Whether a term is only said again: "ninety a week, so $90"."""
    ends_there = second.quantity.kind is Kind.MONEY and not second.after.strip(".!?) ")
    is_same = first.quantity.value == second.quantity.value
    is_further = not {"and", "then", "another", "other"}.isdisjoint(second.lead_in.split())
    return is_same and (second.quantity.kind is Kind.EVERY or (ends_there and not is_further))


def _deadline(times: list[Mention], context: Context) -> int | None:
    """The one day that all these times agree on."""
    exact = _of(times, Kind.SPAN, Kind.DATE) or _of(times, Kind.NOW)
    floats = any(_FROM_AN_EVENT.match(span.after) for span in _of(exact, Kind.SPAN))
    # No day is named by "after June 5", but one is by "the balance after 7 weeks".
    dated = (m for m in exact if m.quantity.kind is not Kind.SPAN or not DEBT.search(m.before))
    if floats or any(_OPEN_ENDED.search(mention.before) for mention in dated):
        return None
    days = {mention.quantity.value for mention in exact}
    if len(days) > 1 and not any(_WAVERS.search(m.lead_in) for m in exact[1:]):
        # Our own figure is repeated for contrast, and a rough time is often then made exact.
        days -= {context.last_offer_days}
        if exact[-1].quantity.value is not None:
            days -= {None}
    day = days.pop() if len(days) == 1 else None
    return None if day is None else int(day)


def _lump_sum(offered: list[Mention], parts: list[Mention], context: Context) -> Proposal:
    first, times = _value(parts[0]), _of(offered, *TIMES)
    counts = _of(offered, Kind.COUNT)
    if counts and len(parts) == 1:
        return UNCLEAR_OFFER
    if parts[0].quantity.is_reduced and (len(parts) == 1 or _of(offered, Kind.REST)):
        return Proposal(Act.OFFER, lump_sum=first)
    rests = _of(offered, Kind.REST)
    pays_all = len(parts) > 1 and sum(map(_value, parts)) == context.balance.amount
    before_rest = _of(offered[: offered.index(rests[0])], Kind.MONEY) if rests else []
    is_one_sum = len(before_rest) == 1 or len({_value(part) for part in parts}) == 1
    if not pays_all and (len(before_rest) > 1 or not is_one_sum):
        return UNCLEAR_OFFER
    if rests and _WRITES_OFF.search(f"{rests[0].before} REST {rests[0].after}"):
        return Proposal(Act.OFFER, lump_sum=first)
    if not rests and not pays_all:
        is_repeated = len(parts) > 1 and len(times) > 1
        # "Six weeks, with 100 down" leaves the rest unsaid.
        apart = [time for time in _of(times, Kind.SPAN, Kind.DATE) if "start" not in time.before]
        days = _deadline(apart, context) if apart and _DOWN.match(parts[0].after) else None
        return UNCLEAR_OFFER if is_repeated else Proposal(Act.OFFER, days, lump_sum=first)
    last = offered.index(rests[-1] if rests else parts[-1])
    down = offered.index(parts[0])
    final_times = _of(offered[last : down if down > last else None], *TIMES) or [
        time for time in times if time.clause == offered[last].clause != parts[0].clause
    ]
    days = _deadline(final_times, context)
    return UNCLEAR_OFFER if days is None else Proposal(Act.OFFER, days, lump_sum=first)


def _instalments(offered: list[Mention], parts: list[Mention], context: Context) -> Proposal:
    intervals = _of(offered, Kind.EVERY)
    every, *other_intervals = [m for m in intervals if m.quantity.value] or intervals
    period = _PERIODS.get(_value(every))
    regular = _nearest(parts, every, offered)
    others = [part for part in parts if part is not regular]
    if regular and _of(offered, Kind.REST) and not others and _is_rest_spread(offered, every):
        regular, others = None, parts
    changes = any(other.after.startswith("EVERY") for other in others)
    if period is None or other_intervals or changes or len(others) > 1:
        return UNCLEAR_OFFER
    lump_sum = _value(others[0]) if others else None
    owed = context.balance.amount - (lump_sum or 0)
    count = _number_of_payments(offered, period)
    if regular:
        amount = regular.quantity.value
    else:
        amount = money(owed / count, context.balance).value if count else None
    if amount is None:
        return UNCLEAR_OFFER
    start = _first_payment(offered, every, bool(others))
    needed = math.ceil(owed / amount) if regular else count or 0
    # Rounded amounts leave a few cents over, which is no settlement and no further payment.
    if count and abs(owed - amount * count) < count:
        needed = count
    days = None
    if start is not None and (count or needed) >= needed:
        days = int(start) + (needed - 1) * period.days
    if days is not None and days > LONGEST_DAYS:
        days = None
    return Proposal(Act.OFFER, days, Instalments(amount, period), lump_sum)


def _nearest(parts: list[Mention], every: Mention, offered: list[Mention]) -> Mention | None:
    at = offered.index(every)
    return min(
        parts,
        key=lambda part: (
            part.clause != every.clause,
            abs(offered.index(part) - at),
            offered.index(part) > at,
        ),
        default=None,
    )


def _is_rest_spread(offered: list[Mention], every: Mention) -> bool:
    """Whether the only sum is a down payment: "$2,000 now and the rest in 6 monthly parts"."""
    rest = offered.index(_of(offered, Kind.REST)[0])
    return rest < offered.index(every) and not _of(offered[rest:], Kind.MONEY)


def _number_of_payments(offered: list[Mention], period: Period) -> int | None:
    if counts := _of(offered, Kind.COUNT):
        return int(_value(counts[0]))
    lengths = [span for span in _of(offered, Kind.SPAN) if _LASTS.search(span.before)]
    return int(_value(lengths[0])) // period.days if lengths else None


def _first_payment(offered: list[Mention], every: Mention, has_deposit: bool) -> Decimal | None:
    times = [time for time in _of(offered, *TIMES) if not _LASTS.search(time.before)]
    starts = [t for t in _of(offered, *TIMES) if t.before.endswith("not until")]
    starts += [time for time in times if STARTS.search(time.before)]
    if not has_deposit and not {"then", "same"}.isdisjoint(every.lead_in.split()):
        # "500 on March 10, and then monthly"
        starts += [time for time in times if offered.index(time) < offered.index(every)]
    if not starts:
        return None
    is_this_week = starts[0].quantity.kind is Kind.SOMETIME and starts[0].quantity.value
    return every.quantity.gap if is_this_week else starts[0].quantity.value
