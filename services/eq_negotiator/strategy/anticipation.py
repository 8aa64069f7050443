"""Act and anticipate: play each candidate offer forward against the belief, and take the best."""

import math
from dataclasses import dataclass

import numpy as np

from eq_negotiator.strategy.bargaining import Position, Room, Step
from eq_negotiator.strategy.belief import Belief, Priors, infer, willing
from eq_negotiator.strategy.bounds import carry_out, ending, reach
from eq_negotiator.strategy.hmm import Array

# As a share of the gap between our offer and their ask.
LEAST_STEP = 0.1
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
        belief = infer(self.priors, at.ledger.history)
        if _is_hopeless(at, belief):
            return at.finish()
        if ended := ending(at):
            return ended
        planned, ceiling = at.ledger.planned_days, reach(at)
        if ceiling > planned:
            lowest = planned + math.ceil(LEAST_STEP * (ceiling - planned) if at.has_moved else 0)
            offers = np.linspace(lowest, ceiling, _CANDIDATES).round()
            planned = int(offers[self._values(belief, at.room, offers, ceiling).argmax()])
        low, high = belief.affordable
        reason = f"They can likely afford {low} to {high} days, so {planned} should keep the most."
        return carry_out(at, planned, reason)

    def gives_up(self, at: Position) -> bool:
        return _is_hopeless(at, infer(self.priors, at.ledger.history))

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


def _is_hopeless(at: Position, belief: Belief) -> bool:
    ledger = at.ledger
    is_late = ledger.last_ask_days is not None and ledger.rounds >= _ROUNDS_BEFORE_GIVING_UP
    return is_late and belief.affords(at.room.max_days) < _HOPELESS
