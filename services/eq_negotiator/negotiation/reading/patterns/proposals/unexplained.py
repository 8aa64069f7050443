"""Offers with no known cue: figures that nothing marks as past, another's or a fact of life."""

from dataclasses import replace

from eq_negotiator.negotiation.reading.patterns.proposals import cues
from eq_negotiator.negotiation.reading.patterns.proposals.clauses import Clause
from eq_negotiator.negotiation.reading.patterns.proposals.feelings import LIFE
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import TIMES, Kind
from eq_negotiator.negotiation.reading.patterns.proposals.roles import (
    LEAST_SUM,
    SUMS,
    Mention,
    Role,
    imposed_roles,
    is_bare,
    is_denied,
    is_past,
)

# In words. A longer clause must sound like bargaining.
_SHORT_CLAUSE = 9


def with_unexplained(mentions: list[Mention], clauses: list[Clause]) -> list[Mention]:
    """We asked for terms, so a figure that nothing else explains is the answer or a part of it."""
    imposed = imposed_roles(clauses)
    offered = [mention for mention in mentions if mention.role is Role.OFFERED]
    has_time = any(mention.quantity.kind in {Kind.SPAN, Kind.DATE} for mention in offered)
    has_sum = any(mention.quantity.kind in SUMS for mention in offered)
    is_split = any(mention.quantity.kind is Kind.REST for mention in mentions)
    recurs = any(mention.quantity.kind is Kind.EVERY for mention in offered)

    def is_missing(mention: Mention) -> bool:
        if offered and cues.CORRECTS.search(mention.lead_in) and len(mention.after) <= 1:
            return True
        if mention.quantity.kind in SUMS:
            return not has_sum and (is_split or not offered)
        return not offered or (is_split and not has_time) or mention.quantity.kind is Kind.REST

    return [
        replace(mention, role=Role.OFFERED)
        if mention.role is Role.MENTIONED
        and mention.clause not in imposed
        and (
            (recurs and _is_first_payment(mention))
            or (is_missing(mention) and _is_unexplained(mention, clauses[mention.clause], is_split))
        )
        else mention
        for mention in mentions
    ]


def _is_first_payment(mention: Mention) -> bool:
    starts = mention.quantity.kind in TIMES and cues.STARTS.search(mention.before)
    return bool(starts) and not (LIFE.search(mention.before) or is_past(mention.before))


def _is_unexplained(mention: Mention, clause: Clause, is_split: bool) -> bool:
    kind, value = mention.quantity.kind, mention.quantity.value
    left = f"{mention.before} {kind.name}".strip()
    if _is_narrated(mention) or is_denied(left) or kind is Kind.NOW:
        return False
    if kind is Kind.NUMBER and not (is_bare(mention) and (value or 0) >= LEAST_SUM):
        return False
    of_paying = bool(cues.DEBT.search(clause.text)) and not clause.asks
    if is_split or mention.quantity.is_reduced or (kind in TIMES and of_paying):
        return True
    if cues.STATE.search(left) or cues.CIRCUMSTANCE.search(clause.text) or LIFE.search(clause.text):
        return False
    bargains = of_paying or bool(cues.BARGAINS.search(clause.text))
    if kind is Kind.SPAN:
        is_pointed = bargains or len(clause.words) <= _SHORT_CLAUSE
        return is_pointed and value is not None and not mention.before.endswith(("for", "after"))
    is_deadline = kind is Kind.DATE and mention.before.endswith(("by", "until", "before"))
    is_rate = kind is Kind.EVERY and "it" in clause.words
    return (is_deadline or is_rate or kind in SUMS) and bargains and not clause.asks


def _is_narrated(mention: Mention) -> bool:
    """Whether the clause tells of the past, of someone else, or of anything but paying us."""
    text = f"{mention.before} {mention.quantity.kind.name} {mention.after}".strip()
    return bool(
        any(cue.lastgroup == "telling" for cue in cues.CUE.finditer(text))
        or any(sign.search(text) for sign in (cues.OTHER_SUBJECT, cues.THIRD_PARTY, cues.REPORTED))
        or is_past(mention.before)
        or is_past(text)
        or cues.ASIDE.match(mention.after)
    )
