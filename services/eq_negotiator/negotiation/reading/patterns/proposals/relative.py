"""Times that count from another one in the message, or lie halfway between it and ours."""

from dataclasses import replace
from decimal import Decimal

from eq_negotiator.negotiation.reading.patterns.proposals.clauses import Clause
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    TIMES,
    Context,
    Kind,
    in_days,
)
from eq_negotiator.negotiation.reading.patterns.proposals.roles import Mention, Role

_HALFWAY = phrases(
    "split the difference|half ?way between|meet (?:me |you |us )?(?:half ?way|in the middle)"
)
_DECLINES = phrases("not|never|no")
_YEAR = 365
_ENDS = frozenset({Kind.SPAN, Kind.DATE, Kind.NUMBER})
_ONE_END = phrases(
    "(?:i|we) (?:said|say|asked for|wanted|want|need|needed|am at)$",
    "(?:between|and|difference with)(?: my)?$",
)


def asks_for_halfway(clause: Clause) -> bool:
    found = _HALFWAY.search(clause.text)
    return found is not None and not _DECLINES.search(clause.text, 0, found.start())


def with_relative_times(
    mentions: list[Mention], clauses: list[Clause], context: Context
) -> list[Mention]:
    return _halved(_counted_on(mentions), clauses, context)


def _counted_on(mentions: list[Mention]) -> list[Mention]:
    """In "Friday, and the rest a week later" and "a week after Friday", Friday starts the week."""
    resolved = list(mentions)
    anchor: int | None = None
    for at, mention in enumerate(mentions):
        gap = mention.quantity.gap
        is_offered_span = mention.quantity.kind is Kind.SPAN and mention.role is Role.OFFERED
        if gap and is_offered_span and anchor is not None:
            start = resolved[anchor].quantity.value
            days = None if start is None else start + gap
            resolved[at] = replace(mention, quantity=in_days(Kind.SPAN, days))
            resolved[anchor] = replace(resolved[anchor], role=Role.MENTIONED)
        elif at and _is_origin(mention, resolved[at - 1]):
            span, start = resolved[at - 1].quantity.value, mention.quantity.value
            days = None if span is None or start is None else start + span
            resolved[at - 1] = replace(resolved[at - 1], role=Role.MENTIONED)
            resolved[at] = replace(
                mentions[at - 1], quantity=in_days(Kind.DATE, days), after=mention.after
            )
        if _can_anchor(mention):
            anchor = at
    return resolved


def _is_origin(mention: Mention, previous: Mention) -> bool:
    follows_span = previous.quantity.kind is Kind.SPAN and previous.role is Role.OFFERED
    # "For 6 months from April 1" tells when instalments start, and not when they end.
    is_length = "EVERY" in previous.before or "COUNT" in previous.before
    is_date = mention.quantity.kind is Kind.DATE
    return follows_span and is_date and mention.lead_in in {"from", "after"} and not is_length


def _can_anchor(mention: Mention) -> bool:
    if mention.role is Role.MENTIONED:
        return mention.quantity.kind is Kind.DATE and mention.quantity.value is not None
    return mention.role is Role.OFFERED and mention.quantity.kind in TIMES


def _halved(mentions: list[Mention], clauses: list[Clause], context: Context) -> list[Mention]:
    """In "I said 60, so let's split the difference", the 60 is no longer the offer."""
    ours = context.last_offer_days
    if ours is None or not any(map(asks_for_halfway, clauses)):
        return mentions
    times = [m for m in mentions if m.quantity.kind in _ENDS]
    theirs = [m for m in times if m.quantity.value and m.quantity.value != ours]
    # "Meet me halfway at 45" has done the sum already.
    is_time = len(theirs) == 1 and (theirs[0].quantity.value or 0) < 2 * _YEAR
    if not is_time or not _ONE_END.search(theirs[0].lead_in):
        return mentions
    days = ((theirs[0].quantity.value or Decimal(0)) + ours) / 2
    halfway = replace(theirs[0], quantity=in_days(Kind.SPAN, days), role=Role.OFFERED)
    return [*(m for m in mentions if m.quantity.kind not in _ENDS), halfway]
