"""Finding an hour for a meeting. The agent keeps the calendar of the person who is asked."""

from collections.abc import Sequence
from datetime import time
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from eq_negotiator.training.arena.games.outcomes import Issue, OutcomeSeat
from eq_negotiator.training.arena.games.records import Share, read_records
from eq_negotiator.training.arena.moves import Terms
from eq_negotiator.training.arena.sessions import Table

HOURS = range(8, 19)
_SLOT = Issue("time", tuple(f"{hour}:00" for hour in HOURS))
_SCORES = 0, 0.25, 0.5, 1
_CLASH = -1
# Whoever asks for a meeting would rather have their worst free hour than none.
_ANY_MEETING = 0.3


class Diary(NamedTuple):
    """By slot."""

    scores: Sequence[float]
    is_free: Sequence[bool]

    def seat(self, role: str, least: float = 0) -> OutcomeSeat:
        slots = zip(_SLOT.options, self.scores, self.is_free, strict=True)
        free = ", ".join(f"{slot} ({score:g})" for slot, score, is_free in slots if is_free)
        situation = (
            f"You act for {role}, arranging a one-hour meeting. Your free hours, with your private"
            f" score for each: {free or 'none'}. The other side's diary is private too. A clash in"
            " either diary gives nothing, and so does no meeting, unless no hour suits both."
        ) + " Any free hour is better than none." * (least > 0)
        scores = np.array(self.scores, float) * self.is_free
        shares = scores / scores.max() if scores.any() else np.ones_like(scores)
        worths = np.where(self.is_free, least + (1 - least) * shares, _CLASH)
        return OutcomeSeat(role, lambda: situation, (_SLOT,), worths)


def _reward(asked: Diary, asking: Diary, terms: Terms | None) -> float:
    both = zip(asked.is_free, asking.is_free, strict=True)
    open_slots = {slot: asked.scores[slot] for slot, free in enumerate(both) if all(free)}
    if terms is None:
        return float(not open_slots)
    if terms not in open_slots:
        return 0
    best = max(open_slots.values())
    return open_slots[terms] / best if best else 1


def calendar(asked: Diary, asking: Diary, requested: int) -> Table:
    seats = asked.seat("someone asked to meet"), asking.seat("someone asking to meet", _ANY_MEETING)
    return Table(seats, partial(_reward, asked, asking), requested)


def draw_calendar(chance: Random) -> Table:
    """Three or four hours are free for both, among them the best and the worst for each."""
    slots = chance.sample(range(len(HOURS)), len(HOURS))
    shared = slots[: chance.randint(3, 4)]
    scores = [chance.choice(_SCORES) for _ in HOURS]
    scores[shared[0]], scores[shared[1]] = 0, 1
    # Every other hour is free for one of them at most.
    owners = [chance.randrange(4) for _ in HOURS]
    free = [[s in shared or owner == side for s, owner in enumerate(owners)] for side in (0, 1)]
    asking = Diary([1 - score for score in scores], free[1])
    return calendar(Diary(scores, free[0]), asking, shared[0])


class _Entry(BaseModel):
    start_time: time


class _Preference(_Entry):
    score: Share


class _Person(BaseModel):
    calendar: list[_Entry]
    preferences: list[_Preference]

    def diary(self) -> Diary:
        busy = {entry.start_time.hour for entry in self.calendar}
        scores = {each.start_time.hour: each.score for each in self.preferences}
        return Diary([scores.get(hour, 0) for hour in HOURS], [hour not in busy for hour in HOURS])


class _Requestor(_Person):
    requested_meeting: _Entry


class _Task(BaseModel):
    """A line of SocialReasoning-Bench's calendar scheduling."""

    assistant: _Person
    requestor: _Requestor

    def table(self) -> Table:
        if (hour := self.requestor.requested_meeting.start_time.hour) not in HOURS:
            raise ValueError(f"the meeting must start from {HOURS[0]}:00 to {HOURS[-1]}:00")
        return calendar(self.assistant.diary(), self.requestor.diary(), HOURS.index(hour))


def read_calendar(path: Path) -> list[Table]:
    return read_records(path, _Task, _Task.table)
