"""A tournament's tables. Intervals come from resampling whole scenarios."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from eq_negotiator.measurement.statistics import Array, Estimate, Resampler, grouped
from eq_negotiator.training.arena.episodes import MEASURES, Episode


@dataclass(frozen=True)
class Row:
    episodes: int
    measures: dict[str, Estimate | None]
    reward_by_opponent: dict[str, Estimate | None]
    # This agent's reward less each other's, on the same episodes.
    lead_over: dict[str, Estimate | None]


def tabulate(episodes: Sequence[Episode]) -> dict[str, dict[str, Row]]:
    """By game, and then by agent."""
    games = grouped(episodes, lambda each: each.trial.game)
    return {game: _table(own) for game, own in games.items()}


def _table(episodes: Sequence[Episode]) -> dict[str, Row]:
    resampler = Resampler(each.trial.scenario for each in episodes)

    def samples(some: Iterable[Episode], measure: str = "reward") -> Array:
        parts = MEASURES[measure].parts
        return resampler.samples((each.trial.scenario, *parts(each)) for each in some)

    agents, estimate = grouped(episodes, lambda each: each.trial.agent), resampler.estimate
    opponent = attrgetter("trial.opponent")
    rewards = {agent: samples(own) for agent, own in agents.items()}
    return {
        agent: Row(
            len(own),
            {key: estimate(samples(own, key)) for key in MEASURES},
            {name: estimate(samples(some)) for name, some in grouped(own, opponent).items()},
            {name: estimate(rewards[agent] - rewards[name]) for name in agents if name != agent},
        )
        for agent, own in agents.items()
    }
