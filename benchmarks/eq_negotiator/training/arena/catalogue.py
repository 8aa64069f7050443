"""The environments by name, and the episodes that are played in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.policies import CREDIT
from eq_negotiator.simulation.temperaments import HELD_OUT
from eq_negotiator.training.arena import scripts
from eq_negotiator.training.arena.batches import Agent, Pairing, Scripted
from eq_negotiator.training.arena.games import calendar, credit, division, job_interview, prices
from eq_negotiator.training.arena.sessions import AGENT, Scenario

# Each has a stream of scenarios of its own, and training has a third.
Purpose = Literal["validation", "test"]


@dataclass(frozen=True)
class Game:
    name: str
    draw: Callable[[Random], Scenario]
    # Reads the publisher's file.
    read: Callable[[Path], Sequence[Scenario]] | None = None
    # The opponents of training, and those kept for measurement.
    seen: Sequence[str] = tuple(scripts.SEEN)
    unseen: Sequence[str] = tuple(scripts.UNSEEN)
    # Whether any agent can take the other seat.
    has_two_seats: bool = True

    def drawn(self, purpose: Purpose, seed: int, numbers: range) -> list[Scenario]:
        return [self.draw(Random(f"{self.name}/{purpose}/{seed}/{n}")) for n in numbers]

    def scenarios_in(self, path: Path) -> Sequence[Scenario]:
        if not self.read:
            raise InputError(f"{self.name} reads no file; it always draws its own scenarios")
        return self.read(path)


GAMES = {
    game.name: game
    for game in (
        Game("deal-or-no-deal", division.draw_deal_or_no_deal),
        Game("casino", division.draw_casino, division.read_casino),
        Game("craigslist", prices.draw_craigslist, prices.read_craigslist),
        Game("marketplace", prices.draw_marketplace, prices.read_marketplace),
        Game("job-interview", job_interview.draw_job_interview, job_interview.read_job_interview),
        Game("calendar", calendar.draw_calendar, calendar.read_calendar),
        Game(CREDIT, credit.draw_debt, credit.read_debts, credit.SEEN, HELD_OUT, False),
    )
}


def game_called(name: str) -> Game:
    if name not in GAMES:
        raise InputError(f"there is no game called {name!r}; use {', '.join(GAMES)}")
    return GAMES[name]


def pair(scenario: Scenario, opponent: str, episode: str) -> Pairing:
    """The episode's name is its seed, so the opponent treats every agent alike."""
    session = scenario.start(Random(episode), opponent)
    session.views[AGENT].episode = episode
    return Pairing(session, opponent)


def scripted(name: str) -> Agent:
    return Scripted(scripts.SCRIPTS[name])
