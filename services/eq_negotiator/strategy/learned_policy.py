"""Concessions chosen by a trained policy. It picks a word; code turns that into days."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eq_negotiator.strategy.anticipation import Anticipate
from eq_negotiator.strategy.bargaining import Position, Step
from eq_negotiator.strategy.bounds import carry_out, ending, reach
from eq_negotiator.strategy.standing import SHARES, Gesture, Reply, Standing

ROLE = "a lender"
# Whether to give up on a debtor is never the model's choice.
GESTURES = tuple(SHARES)
# No debtor in training opens at more than this many times the mandate's limit.
_FAMILIAR = 3

# The log probability of each gesture, or None if the model cannot be reached.
Score = Callable[[Standing, Sequence[Gesture]], Sequence[float] | None]


def _first_ask(at: Position) -> int | None:
    for each in at.ledger.history:
        if each.ask_days is not None:
            return each.ask_days
    return None


def worth(at: Position, days: int) -> float:
    """1 at the target, and 0 at their first ask, so that the mandate's limit plays no part."""
    target, first = at.room.target_days, _first_ask(at)
    return 1.0 if first is None else 1 - (days - target) / max(first - target, 1)


def standing(at: Position) -> Standing:
    """Made from the plan and the asks alone: it is the same with and without hardship."""
    ledger = at.ledger
    asks = [each.ask_days for each in ledger.history if each.ask_days is not None]
    if at.ask is None:
        reply = Reply.REFUSED
    elif at.is_first_ask:
        reply = Reply.OPENED
    else:
        reply = Reply.after(worth(at, at.ask) - worth(at, min(asks[:-1], default=at.ask)))
    theirs = max(worth(at, asks[-1]), 0) if asks else None
    return Standing.of(ROLE, len(ledger.history), reply, worth(at, ledger.planned_days), theirs)


def plan(at: Position, gesture: Gesture) -> int:
    planned = at.ledger.planned_days
    return planned + math.ceil(SHARES[gesture] * max(reach(at) - planned, 0))


@dataclass(frozen=True)
class Learned:
    score: Score
    otherwise: Anticipate

    def __call__(self, at: Position) -> Step:
        # Every debtor in training can afford the mandate, so others would walk it to the limit.
        if (_first_ask(at) or 0) > _FAMILIAR * at.room.max_days or self.otherwise.gives_up(at):
            return self.otherwise(at)
        if ended := ending(at):
            return ended
        seen = standing(at)
        if (scores := self.score(seen, GESTURES)) is None:
            step = self.otherwise(at)
            return step._replace(reason=f"The trained policy did not answer. {step.reason}")
        best = max(scores)
        gesture, chance = GESTURES[scores.index(best)], 1 / sum(math.exp(s - best) for s in scores)
        reason = f'To "{seen}", the trained policy answers "{gesture}" ({chance:.0%}).'
        return carry_out(at, plan(at, gesture), reason)
