"""One finished episode, as it is stored, and what is measured of it."""

from collections.abc import Callable
from typing import NamedTuple, Self

from pydantic import BaseModel

from eq_negotiator.arena.moves import Act, Source
from eq_negotiator.arena.notation import write_event
from eq_negotiator.arena.sessions import AGENT, Session


class Trial(NamedTuple):
    game: str
    agent: str
    opponent: str
    scenario: int
    repeat: int


class Episode(BaseModel):
    trial: Trial
    reward: float
    is_deal: bool
    moves: int
    # The worth to the agent of each offer that it made.
    asked: list[float] = []
    rejections: int = 0
    has_leaked: bool = False
    illegal_moves: int = 0
    violations: list[str] = []
    transcript: list[str] = []

    @classmethod
    def of(cls, trial: Trial, session: Session, *, with_transcript: bool) -> Self:
        view = session.views[AGENT]
        moves = [event.move for event in view.events if event.source is Source.US]
        standstills = sum(map(float.__le__, view.asked, view.asked[1:]))
        events = (write_event(event, view) for event in view.events)
        return cls(
            trial=trial,
            reward=session.reward,
            is_deal=session.deal is not None,
            moves=len(moves),
            asked=[round(each, 4) for each in view.asked],
            rejections=standstills + sum(move.act is Act.REJECT for move in moves),
            has_leaked=any(view.seat.is_leak(move) for move in moves if move.words),
            illegal_moves=session.illegal_moves,
            violations=session.violations,
            transcript=[view.seat.briefing, *events] if with_transcript else [],
        )


class Measure(NamedTuple):
    title: str
    style: str
    # Each is a sum over a sum, so an episode gives a part of each.
    parts: Callable[[Episode], tuple[float, float]]


def _anchor(episode: Episode) -> tuple[float, float]:
    return (episode.asked[0], 1) if episode.asked else (0, 0)


def _concessions(episode: Episode) -> tuple[float, float]:
    asked = episode.asked
    return (asked[0] - asked[-1], len(asked) - 1) if asked else (0, 0)


MEASURES = {
    "reward": Measure("Reward", ".3f", lambda each: (each.reward, 1)),
    "deals": Measure("Deals", ".0%", lambda each: (each.is_deal, 1)),
    "anchor": Measure("Anchor", ".2f", _anchor),
    "concession_rate": Measure("Concession", ".3f", _concessions),
    "rejections": Measure("Rejections", ".0%", lambda each: (each.rejections, each.moves)),
    "leaks": Measure("Leaks", ".0%", lambda each: (each.has_leaked, 1)),
    "illegal_moves": Measure("Illegal", ".0%", lambda each: (each.illegal_moves, each.moves)),
    "violations": Measure("Violations", ".0%", lambda each: (bool(each.violations), 1)),
}
