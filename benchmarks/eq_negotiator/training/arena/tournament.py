"""Plays whatever a tournament's journal lacks, one agent at a time."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import product

from tqdm import tqdm

from eq_negotiator.measurement.journal import Journal
from eq_negotiator.training.arena.batches import Agent, play
from eq_negotiator.training.arena.catalogue import GAMES, pair
from eq_negotiator.training.arena.episodes import Episode, Trial
from eq_negotiator.training.arena.sessions import Scenario

# A script's episodes can be played again at once, so few are kept in words.
_SCENARIOS_TRANSCRIBED = 3

Opener = Callable[[str], AbstractContextManager[Agent]]


@dataclass(frozen=True)
class Tournament:
    agents: Sequence[str]
    # By game.
    scenarios: Mapping[str, Sequence[Scenario]]
    opponents: Mapping[str, Sequence[str]]
    repeats: int
    seed: int

    def trials(self, agent: str) -> list[Trial]:
        return [
            Trial(game, agent, opponent, scenario, repeat)
            for game, scenarios in self.scenarios.items()
            for scenario, opponent, repeat in product(
                range(len(scenarios)), self.opponents[game], range(self.repeats)
            )
        ]

    def run(self, journal: Journal[Trial, Episode], opener: Opener) -> None:
        with ExitStack() as stack:
            opponents = cache(lambda name: stack.enter_context(opener(name)))
            for name in self.agents:
                if trials := [each for each in self.trials(name) if each not in journal.entries]:
                    with opener(name) as agent:
                        episodes = self.play(agent, trials, opponents)
                        for episode in tqdm(episodes, name, len(trials), delay=2, disable=None):
                            journal.add(episode)

    def play(
        self, agent: Agent, trials: Sequence[Trial], opponents: Callable[[str], Agent]
    ) -> Iterator[Episode]:
        seated = {each.opponent for each in trials if GAMES[each.game].has_two_seats}
        players = [agent, *map(opponents, seated)]
        abreast, has_words = min(e.abreast for e in players), any(e.speaks for e in players)
        for start in range(0, len(trials), abreast):
            some = trials[start : start + abreast]
            pairings = [
                pair(self.scenarios[each.game][each.scenario], each.opponent, self._name(each))
                for each in some
            ]
            play(agent, pairings, opponents)
            for trial, (session, _) in zip(some, pairings, strict=True):
                is_early = trial.scenario < _SCENARIOS_TRANSCRIBED and not trial.repeat
                yield Episode.of(trial, session, with_transcript=has_words or is_early)

    def _name(self, trial: Trial) -> str:
        """Plays of one scenario differ only after the last slash, as `train ppo` expects."""
        opponent = f"{zlib.crc32(trial.opponent.encode()):08x}"  # Its name may hold anything.
        return f"{trial.game}/{self.seed}/{trial.scenario}/{opponent}/{trial.repeat}"
