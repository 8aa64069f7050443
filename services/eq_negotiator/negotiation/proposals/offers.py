"""Puts the offered quantities together as terms. Whatever does not add up is ambiguous."""

import math
import re
from dataclasses import replace
from decimal import Decimal

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.terms import Instalments, Period, Proposal
from eq_negotiator.negotiation.proposals.patterns import phrases, up_to
from eq_negotiator.negotiation.proposals.quantities import LONGEST_DAYS, TIMES, Context, Kind
from eq_negotiator.negotiation.proposals.roles import Mention, Role
from eq_negotiator.negotiation.proposals.sums import money

UNCLEAR_OFFER = Proposal(Act.OFFER, ambiguous=True)

_PERIODS = {Decimal(period.days): period for period in Period}
# No one states more in one offer, and the bound keeps pairing them cheap.
_MOST_QUANTITIES = 24

_CORRECTS = phrases(
    "sorry|actually|i meant?|meant|make (?:that|it)|wait|scratch that|correction|oops|typo",
    r"on 2th thoughts?|better (?:yet|make)|rather|^(?:, |\.\.\. |- |\. )?no|\*|let us say",
)
_ALTERNATIVE = phrases(f"(?:, )?or(?: {up_to(5)}\\S+)?$")
_WAVERS = phrases("or|maybe|perhaps|possibly")
_WRITES_OFF = phrases(
    "(?:write|written|writing) (?:REST )?off|forg[ie]\\w+|waive|waived|drop|wipe|cancel"
)
_ECHOES = phrases(r"(?:EVERY )?\?")
_DOWN = phrases(f"{up_to(1)}(?:NOW|down|deposit)")
_NO_MORE = re.compile(up_to(2, "maybe|tops|max|instead|at most") + r"(?:maybe|tops|max|\W)?")
_EACH_TIME = phrases("(?:from |out of )?(?:(?:each|every) time|a time|EVERY)")
_FROM_MY_ACCOUNT = phrases("(?:out of|from) my (?:bank )?(?:account|bank|card|wages|pay|pension)")
_STARTS = phrases(
    f"(?:starts?|starting|begins?|beginning|commencing|from|1th|as of)(?: {up_to(4)}\\S+)?$"
)
_LASTS = phrases("(?:for|over|until|within|across|through)(?: the| the next| about)?$")
_OPEN_ENDED = phrases("(?:after|SOMETIME(?: in| around)?)$")
_FROM_AN_EVENT = phrases(r"^(?:SOMETIME|(?:after|from) (?!NOW)\S+|before (?!NOW|i|we|it)\S+)")


def read_offer(mentions: list[Mention], context: Context) -> Proposal | None:
    offered = _after_corrections([m for m in mentions if m.role is Role.OFFERED])
    if len(offered) > _MOST_QUANTITIES or _of(offered, Kind.NUMBER):
        return UNCLEAR_OFFER
    amounts = _of(offered, Kind.MONEY)
    if any(amount.quantity.value is None for amount in amounts):
        return UNCLEAR_OFFER
    parts = [m for m in amounts if m.quantity.value != context.balance.amount]
    if parts and any(_ALTERNATIVE.match(m.lead_in) for m in offered[1:]):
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
        only_starts = all(_STARTS.search(time.before) for time in times)
        return UNCLEAR_OFFER if days is None or only_starts else Proposal(Act.OFFER, days)
    return UNCLEAR_OFFER if _of(offered, Kind.EVERY, Kind.COUNT, Kind.MONEY) else None


def _of(mentions: list[Mention], *kinds: Kind) -> list[Mention]:
    return [mention for mention in mentions if mention.quantity.kind in kinds]


def _value(mention: Mention) -> Decimal:
    return mention.quantity.value or Decimal(0)


def _implied_interval(
    part: Mention, offered: list[Mention], mentions: list[Mention]
) -> list[Mention]:
    """The interval in "monthly payments of 500 would do" and in "not 500 a month, try 150"."""
    stands_alone = len(offered) == 1 and _NO_MORE.fullmatch(part.after)
    from_each_wage = _EACH_TIME.match(part.after)
    return [
        every
        for every in _of(mentions, Kind.EVERY)
        if (every.clause == part.clause and _describes_the_sum(every))
        or (every.role is Role.REFUSED and stands_alone)
        or (from_each_wage and every.quantity.value and every.before.endswith("paid"))
    ][:1]


def _describes_the_sum(every: Mention) -> bool:
    return every.after.startswith(("payment", "instalment", "of ")) or bool(
        _FROM_MY_ACCOUNT.fullmatch(every.lead_in)
    )


def _after_corrections(offered: list[Mention]) -> list[Mention]:
    """A correction takes the place of the last quantity of its sort."""
    kept: list[Mention] = []
    latest: dict[Kind, int] = {}
    for mention in offered:
        sort = Kind.SPAN if mention.quantity.kind in TIMES else mention.quantity.kind
        corrects = _CORRECTS.search(mention.lead_in) or mention.after.startswith("*")
        if sort in latest and (corrects or _is_echo(kept[latest[sort]], mention)):
            kept[latest[sort]] = replace(kept[latest[sort]], quantity=mention.quantity)
        elif not (sort is Kind.EVERY and sort in latest and _same(kept[latest[sort]], mention)):
            latest[sort] = len(kept)
            kept.append(mention)
    return kept


def _is_echo(first: Mention, second: Mention) -> bool:
    """Whether a figure is repeated only to be answered: "400 a week? Try 40"."""
    is_queried = not first.before and bool(_ECHOES.match(first.after))
    is_withdrawn = first.before.endswith("i said") and "but" in second.lead_in.split()
    return (is_queried or is_withdrawn) and not _ALTERNATIVE.search(second.lead_in)


def _same(first: Mention, second: Mention) -> bool:
    return first.quantity == second.quantity


def _deadline(times: list[Mention], context: Context) -> int | None:
    """The one day that all these times agree on."""
    exact = _of(times, Kind.SPAN, Kind.DATE) or _of(times, Kind.NOW)
    if any(_OPEN_ENDED.search(m.before) or _FROM_AN_EVENT.match(m.after) for m in exact):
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
    final_times = _of(offered[last:], *TIMES) or [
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
    start = _first_payment(offered)
    needed = math.ceil(owed / amount) if regular else count or 0
    # Rounded amounts leave a few cents over, which is no settlement and no further payment.
    if count and abs(owed - amount * count) < count:
        needed = count
    days = None
    if start and start.quantity.value is not None and (count or needed) >= needed:
        days = int(_value(start)) + (needed - 1) * period.days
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


def _first_payment(offered: list[Mention]) -> Mention | None:
    starts = (
        time
        for time in _of(offered, *TIMES)
        if time.before.endswith(("not until", "not before"))
        or (_STARTS.search(time.before) and not _LASTS.search(time.before))
    )
    return next(starts, None)
