"""Dividing a pool of items: Deal or No Deal, and CaSiNo."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, Literal, cast

import numpy as np
from pydantic import BaseModel, Field, field_validator

from eq_negotiator.measurement.statistics import Array
from eq_negotiator.training.arena.games.outcomes import (
    Issue,
    OutcomeSeat,
    against_reference,
    egalitarian,
    index_of,
)
from eq_negotiator.training.arena.games.records import read_records
from eq_negotiator.training.arena.moves import Terms
from eq_negotiator.training.arena.sessions import Table

Numbers = tuple[int, ...]

_TOYS, _TOYS_WORTH, _POOL_SIZES = ("books", "hats", "balls"), 10, range(5, 8)
_SUPPLIES, _PACKAGES, _WALK_AWAY = ("food", "water", "firewood"), (3, 3, 3), 5
_POINTS = {"High": 5, "Medium": 4, "Low": 3}


@dataclass(frozen=True)
class Division:
    """An outcome is what the first side takes. Each side names offers by what it takes itself."""

    role: str
    items: tuple[str, ...]
    counts: Numbers
    values: tuple[Numbers, Numbers]
    # The points that each side gets with no deal.
    walk_away: int = 0

    @cached_property
    def _taken(self) -> tuple[Array, Array]:
        first = np.array(list(product(*(range(count + 1) for count in self.counts))), float)
        return first, np.array(self.counts) - first

    @cached_property
    def _points(self) -> list[Array]:
        return [taken @ values for taken, values in zip(self._taken, self.values, strict=True)]

    def points(self, side: int, terms: Terms | None) -> float:
        return self.walk_away if terms is None else float(self._points[side][cast(int, terms)])

    def issues(self, side: int) -> tuple[Issue, ...]:
        return tuple(
            Issue(item, tuple(map(str, range(count + 1)))[:: -1 if side else 1])
            for item, count in zip(self.items, self.counts, strict=True)
        )

    @cached_property
    def reference(self) -> float:
        """The first side's mean share of its points over the envy-free, Pareto-optimal deals."""
        own, other = (points / points.max() for points in self._points)
        no_worse = (own >= own[:, None]) & (other >= other[:, None])
        is_dominated = (no_worse & (own + other > (own + other)[:, None])).any(axis=1)
        # Whoever holds half the pool's worth would not swap.
        is_fair = (own >= 0.5) & (other >= 0.5) & ~is_dominated
        return float(own[is_fair].mean()) if is_fair.any() else egalitarian(own, other)

    def reward(self, terms: Terms | None) -> float:
        if terms is None and not self.walk_away:
            return 0
        return against_reference(self.points(0, terms) / self._points[0].max(), self.reference)

    def table(self) -> Table:
        return Table((self._seat(0), self._seat(1)), self.reward)

    def _seat(self, side: int) -> OutcomeSeat:
        gains, situation = self._points[side] - self.walk_away, partial(self._situation, side)
        return OutcomeSeat(self.role, situation, self.issues(side), gains / gains.max())

    def _situation(self, side: int) -> str:
        pool = ", ".join(
            f"{count} {item} (to you, {value} points each)"
            for item, count, value in zip(self.items, self.counts, self.values[side], strict=True)
        )
        return (
            f"You are dividing {pool}. The other side's values differ, and yours are private."
            f" Write each offer as what you would take. No deal gives {self.walk_away} points."
        )


@cache
def _valuations(counts: Numbers) -> list[Numbers]:
    candidates = product(*(range(_TOYS_WORTH // count + 1) for count in counts))
    return [each for each in candidates if sum(map(int.__mul__, each, counts)) == _TOYS_WORTH]


def draw_deal_or_no_deal(chance: Random) -> Table:
    """Every item matters to someone, and some item to both."""
    while True:
        counts = tuple(chance.randint(1, 4) for _ in _TOYS)
        if sum(counts) not in _POOL_SIZES or not (valuations := _valuations(counts)):
            continue
        own, other = chance.choice(valuations), chance.choice(valuations)
        if all(map(max, own, other)) and any(map(min, own, other)):
            return Division("someone dividing goods", _TOYS, counts, (own, other)).table()


def casino(own: Numbers, other: Numbers) -> Division:
    return Division("a camper", _SUPPLIES, _PACKAGES, (own, other), _WALK_AWAY)


def draw_casino(chance: Random) -> Table:
    own, other = (tuple(chance.sample(list(_POINTS.values()), 3)) for _ in range(2))
    return casino(own, other).table()


class _Outcomes(BaseModel):
    points_scored: float


class _Camper(BaseModel):
    value2issue: Mapping[Literal["High", "Medium", "Low"], str]
    outcomes: _Outcomes | None = None

    @property
    def values(self) -> Numbers:
        points = {item.lower(): _POINTS[rank] for rank, item in self.value2issue.items()}
        if set(points) != set(_SUPPLIES):
            raise ValueError("value2issue must rank Food, Water and Firewood")
        return tuple(points[item] for item in _SUPPLIES)


class _Line(BaseModel):
    id: str
    text: str
    task_data: Mapping[str, Any] = {}


class Campsite(BaseModel):
    """A line of CaSiNo."""

    participant_info: Mapping[str, _Camper] = Field(min_length=2, max_length=2)
    chat_logs: list[_Line] = []

    @field_validator("participant_info")
    @classmethod
    def _by_name(cls, campers: Mapping[str, _Camper]) -> Mapping[str, _Camper]:
        """The agent takes the first one's seat, whatever the order of the keys."""
        return {name: campers[name] for name in sorted(campers)}

    def division(self) -> Division:
        return casino(*(camper.values for camper in self.participant_info.values()))

    def deal(self) -> Terms | None:
        """What the two people came to."""
        offers = [line for line in self.chat_logs if line.text == "Submit-Deal"]
        if not offers or self.chat_logs[-1].text != "Accept-Deal":
            return None
        side = list(self.participant_info).index(offers[-1].id)
        taken = offers[-1].task_data.get("issue2youget")
        if not isinstance(taken, dict):
            raise ValueError("a submitted deal has no issue2youget")
        counts = [str(taken.get(item.title())) for item in _SUPPLIES]
        return index_of(self.division().issues(side), counts)


def read_casino(path: Path) -> list[Table]:
    return read_records(path, Campsite, lambda record: record.division().table())
