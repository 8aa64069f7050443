"""Act and anticipate: play each candidate offer forward against the belief, and take the best.

The plan is made as if there were no hardship, and remembered so. Hardship then eases the offer
that is sent, which is why it can never lead to a worse one later.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from eq_negotiator.strategy.bargaining import Position, Room, Step
from eq_negotiator.strategy.belief import Belief, Priors, infer, willing
from eq_negotiator.strategy.hmm import Array

# Shares of the gap between our offer and their ask.
LEAST_STEP = 0.1
HARDSHIP_EXTRA = 0.15
# Bare refusals earn at most this share of the mandate, so that saying no cannot find its limit.
UNASKED_SHARE = 0.5

MAX_ROUNDS = 14
MAX_BARE_REFUSALS = 4
# Below this chance that they can afford anything in the mandate, more rounds only badger them.
_HOPELESS, _ROUNDS_BEFORE_GIVING_UP = 0.01, 3

_KINDS, _CANDIDATES, _HORIZON = 48, 16, 6
_AHEAD = np.arange(_HORIZON)
# The ways in which an offer could later rise to their ask: steadily, or late and at once.
_RISES = np.array(
    [np.minimum(_AHEAD / rounds, 1) for rounds in (1, 2, 3, 5, 8)]
    + [np.minimum(_AHEAD / rounds, 1) ** 3 for rounds in (2, 3, 5)]
)


@dataclass(frozen=True)
class Aims:
    """What the lender values."""

    # Nothing is gained by leaving a debtor less than this share above what they can afford.
    margin: float
    # As shares of the days between target and limit: a deal lost, and one more round.
    lost_deal_cost: float
    round_cost: float


@dataclass(frozen=True)
class Anticipate:
    priors: Priors
    aims: Aims

    def __call__(self, at: Position) -> Step:
        ledger, room = at.ledger, at.room
        belief = infer(self.priors, ledger.history)
        if _has_run_its_course(at, belief):
            return at.finish()
        if _is_deadlocked(at):
            return replace(at, ledger=replace(ledger, exhausted=True)).finish()
        planned, ceiling = ledger.planned_days, at.ceiling
        if ledger.last_ask_days is None:
            ceiling = room.target_days + math.ceil(UNASKED_SHARE * room.width)
        has_moved = at.is_first_ask or at.ground
        if ceiling > planned:
            lowest = planned + math.ceil(LEAST_STEP * (ceiling - planned) if has_moved else 0)
            offers = np.linspace(lowest, ceiling, _CANDIDATES).round()
            planned = int(offers[self._values(belief, room, offers, ceiling).argmax()])

        low, high = belief.quantiles(belief.floor, (0.1, 0.9))
        reason = f"They can likely afford {low} to {high} days, so {planned} should keep the most."
        days = planned + math.ceil(HARDSHIP_EXTRA * max(ceiling - planned, 0)) * at.hardship
        if at.hardship and not has_moved and at.ask is not None and at.ask <= room.max_days:
            days, reason = at.ask, "They are in hardship and have held firm, so we do not press."
        elif days > planned:
            reason += " Hardship eases it."
        return replace(at, ledger=replace(ledger, planned_days=planned)).offer(days, reason)

    def _values(self, belief: Belief, room: Room, offers: Array, ceiling: int) -> Array:
        """The days that each offer can expect to keep, if followed up in the best way.

        The axes are the offer, the way it rises, the round, and the kind of debtor.
        """
        kinds, aims = belief.thinned(_KINDS), self.aims
        floor, ahead = kinds.floor, _AHEAD[:, None]
        thresholds = floor + (kinds.threshold - floor) * (1 - kinds.pace) ** ahead
        # Each round's threshold is the next round's ask, which no later offer need pass.
        asks = np.vstack([np.full(_KINDS, ceiling), thresholds[:-1]])
        later = offers[:, None, None] + (ceiling - offers)[:, None, None] * _RISES
        days = np.minimum(later[..., None], asks)

        messages = belief.messages + ahead
        stays: Array = 1 - self.priors.leaves(messages)
        yes = stays * willing(days, thresholds, floor, self.priors.yields(messages))
        # Measured from a lost deal, so that whatever does not end in a yes counts as nothing.
        worth = room.max_days - np.maximum(
            days, np.minimum(floor * (1 + aims.margin), room.max_days)
        )
        gains = yes * (worth + aims.lost_deal_cost * room.width) - aims.round_cost * room.width
        goes_on = stays - yes
        value = gains[:, :, -1]
        for step in range(_HORIZON - 2, -1, -1):
            value = gains[:, :, step] + goes_on[:, :, step] * value
        # A debtor who can afford nothing in the mandate is no reason to go to its limit.
        return np.asarray((value @ (floor <= room.max_days)).max(axis=1))


def _is_deadlocked(at: Position) -> bool:
    """They have answered our best offer with the same ask as before, so a person should look."""
    asks = [each.ask_days for each in at.ledger.history if each.ask_days is not None]
    is_repeated = at.ask is not None and asks[-2:] == [at.ask, at.ask]
    return is_repeated and at.ledger.planned_days == at.room.max_days


def _has_run_its_course(at: Position, belief: Belief) -> bool:
    ledger = at.ledger
    if ledger.last_ask_days is None:
        return ledger.rounds >= MAX_BARE_REFUSALS
    is_hopeless = belief.affords(at.room.max_days) < _HOPELESS
    return ledger.rounds >= (_ROUNDS_BEFORE_GIVING_UP if is_hopeless else MAX_ROUNDS)
