"""The concession rule that goes with the paper's tones: give ground when the debtor does."""

import math

from eq_negotiator.strategy.bargaining import Position, Step

# Shares of the gap between our offer and their ask.
OPENING_STEP = 0.25
RECIPROCAL_STEP = 0.2
GOODWILL_STEP = 0.15
LARGEST_STEP = 0.5
HARDSHIP_EXTRA = 0.1

MAX_STALLS = 4
MAX_ROUNDS = 7


def reciprocate(at: Position) -> Step:
    ledger = at.ledger
    if ledger.stalls >= MAX_STALLS or ledger.rounds >= MAX_ROUNDS:
        return at.finish()
    if at.is_first_ask:
        share, reason = OPENING_STEP, "A first step toward their first ask."
    elif at.ground:
        share, reason = RECIPROCAL_STEP, f"They gave up {at.ground} days, so we move too."
    elif ledger.stalls % 2:
        share, reason = GOODWILL_STEP, "They gave no ground; a small step, to restart things."
    else:
        return at.hold("They gave no ground again, so neither do we.")
    if at.hardship:
        share, reason = share + HARDSHIP_EXTRA, f"{reason} Hardship enlarges the step."
    gap = max(at.ceiling - ledger.best_offer_days, 0)
    step = math.ceil(max(share * gap, min(at.ground, LARGEST_STEP * gap)))
    return at.offer(ledger.best_offer_days + step, reason)
