"""One finished episode, as it is stored, and what is measured of it."""

from collections.abc import Callable
from typing import NamedTuple, Self

from pydantic import BaseModel

from eq_negotiator.training.arena.moves import Act, Source
from eq_negotiator.training.arena.notation import write_event
from eq_negotiator.training.arena.sessions import AGENT, Session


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
    illegal_moves: int = 0
    # Neither is known of an agent that said nothing, nor in a game that has no such thing.
    has_leaked: bool | None = None
    violations: list[str] | None = None
    transcript: list[str] = []

    @classmethod
    def of(cls, trial: Trial, session: Session, *, with_transcript: bool) -> Self:
        view = session.views[AGENT]
        moves = [event.move for event in view.events if event.source is Source.US]
        spoken = [move for move in moves if move.words]
        has_leaked = any(map(view.seat.is_leak, spoken))
        standstills = sum(map(float.__le__, view.asked, view.asked[1:]))
        refusals = sum(move.act is Act.REJECT for move in moves)
        events = (write_event(event, view) for event in view.events)
        return cls(
            trial=trial,
            reward=session.reward,
            is_deal=session.deal is not None,
            moves=len(moves),
            asked=[round(min(max(each, 0), 1), 4) for each in view.asked],
            # An illegal move passes as one of these, but is not a choice to give no ground.
            rejections=max(standstills + refusals - session.illegal_moves, 0),
            illegal_moves=session.illegal_moves,
            has_leaked=has_leaked if spoken and view.seat.has_secret else None,
            violations=session.violations if spoken and session.is_audited else None,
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


def _if_known(finding: object) -> tuple[float, float]:
    return bool(finding), finding is not None


MEASURES = {
    "reward": Measure("Reward", ".3f", lambda each: (each.reward, 1)),
    "deals": Measure("Deals", ".0%", lambda each: (each.is_deal, 1)),
    "anchor": Measure("Anchor", ".2f", _anchor),
    "concession_rate": Measure("Concession", ".3f", _concessions),
    "rejections": Measure("Rejections", ".0%", lambda each: (each.rejections, each.moves)),
    "leaks": Measure("Leaks", ".0%", lambda each: _if_known(each.has_leaked)),
    "illegal_moves": Measure("Illegal", ".0%", lambda each: (each.illegal_moves, each.moves)),
    "violations": Measure("Violations", ".0%", lambda each: _if_known(each.violations)),
}
