"""The strategies that the product's own are measured against."""

import math
from dataclasses import dataclass, replace

from eq_negotiator.domain.labels import Emotion, Tactic, Tone
from eq_negotiator.strategy.bargaining import Position, Step
from eq_negotiator.strategy.bounds import MAX_ROUNDS
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.parameters import Parameters
from eq_negotiator.strategy.reciprocity import reciprocate
from eq_negotiator.strategy.tone import Choice, History, TonePolicy, win_stay_lose_shift


@dataclass(frozen=True)
class Schedule:
    """Rises from the target to the limit over `rounds`, whatever the debtor asks."""

    rounds: int
    # Above 1 it holds back at first; below 1 it gives early.
    curve: float

    def __call__(self, at: Position) -> Step:
        if at.ledger.rounds > MAX_ROUNDS:
            return at.finish()
        share = min(at.ledger.rounds / self.rounds, 1) ** self.curve
        return at.offer(at.room.target_days + math.ceil(share * at.room.width), "The schedule.")


# The best of `tuning.SCHEDULES` by kept value: of all, and of those that take 12 messages or fewer.
BEST_SCHEDULE = Schedule(rounds=7, curve=3)
BEST_QUICK_SCHEDULE = Schedule(rounds=5, curve=1)


def calm(history: History, emotion: Emotion | None, tactic: Tactic, hardship: bool) -> Choice:
    return Choice(Tone.CALM, TonePolicy.FIXED, {}, "Always calm.", history)


def wsls(history: History, emotion: Emotion | None, tactic: Tactic, hardship: bool) -> Choice:
    previous = history.tones[-1] if history.tones else Tone.WARM
    tone, reason = win_stay_lose_shift(previous, emotion or Emotion.NEUTRAL, tactic)
    return Choice(tone, TonePolicy.WSLS, {}, reason, replace(history, tones=(tone,)))


def strategies(parameters: Parameters) -> dict[str, Strategy]:
    return {
        "accept": Strategy("accept", Schedule(1, 1), calm),
        "schedule": Strategy("schedule", BEST_SCHEDULE, calm),
        "quick-schedule": Strategy("quick-schedule", BEST_QUICK_SCHEDULE, calm),
        "fixed-tone": Strategy("fixed-tone", reciprocate, calm),
        "wsls": Strategy("wsls", reciprocate, wsls),
        "wsls-hmm": Strategy.paper(parameters),
        "anticipating": Strategy.anticipating(parameters),
    }
