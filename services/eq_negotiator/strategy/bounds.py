"""The bounds within which the anticipating and learned policies plan their offers.

A plan is made as if there were no hardship, and remembered so. Hardship then eases the offer
that is sent, which is why it can never lead to a worse one later.
"""

import math

from eq_negotiator.strategy.bargaining import Position, Step

# As a share of the gap between our offer and their ask.
HARDSHIP_EXTRA = 0.15
# Bare refusals earn at most this share of the mandate, so that saying no cannot find its limit.
UNASKED_SHARE = 0.5

MAX_ROUNDS = 14
MAX_BARE_REFUSALS = 4


def ending(at: Position) -> Step | None:
    """The last word, once there is no point in planning further."""
    ledger = at.ledger
    if ledger.rounds >= (MAX_BARE_REFUSALS if ledger.last_ask_days is None else MAX_ROUNDS):
        return at.finish()
    if _is_deadlocked(at):
        return at._replace(ledger=ledger._replace(exhausted=True)).finish()
    return None


def reach(at: Position) -> int:
    """The most days that may be planned now."""
    if at.ledger.last_ask_days is None:
        return at.room.target_days + math.ceil(UNASKED_SHARE * at.room.width)
    return at.ceiling


def carry_out(at: Position, planned: int, reason: str) -> Step:
    """Whatever a policy plans, the offer is within reach and takes nothing back."""
    ceiling = reach(at)
    planned = max(min(planned, ceiling), at.ledger.planned_days)
    days = planned + math.ceil(HARDSHIP_EXTRA * max(ceiling - planned, 0)) * at.hardship
    if at.hardship and not at.has_moved and at.ask is not None and at.ask <= at.room.max_days:
        days, reason = at.ask, "They are in hardship and have held firm, so we do not press."
    elif days > planned:
        reason += " Hardship eases it."
    return at._replace(ledger=at.ledger._replace(planned_days=planned)).offer(days, reason)


def _is_deadlocked(at: Position) -> bool:
    """They have answered our best offer with the same ask as before, so a person should look."""
    if at.ask is None or at.ledger.planned_days != at.room.max_days:
        return False
    asks = [each.ask_days for each in at.ledger.history if each.ask_days is not None]
    return asks[-2:] == [at.ask, at.ask]
