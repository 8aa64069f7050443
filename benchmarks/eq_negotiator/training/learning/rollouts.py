"""Episodes played by the policy that is being trained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from eq_negotiator.training.arena.batches import Agent, Pairing, play
from eq_negotiator.training.arena.catalogue import Game, pair, scripted
from eq_negotiator.training.arena.moves import Move
from eq_negotiator.training.arena.sessions import AGENT, Scenario
from eq_negotiator.training.arena.views import View
from eq_negotiator.training.learning.policy import Answer, Policy, Question


@dataclass(frozen=True)
class Ground:
    """A game as training meets it: never the opponents that are kept for measurement."""

    game: Game
    # Drawn afresh, if there are none.
    scenarios: Sequence[Scenario] = ()

    def pairings(self, count: int, chance: Random, repeats: int = 1) -> list[Pairing]:
        """Each `repeats` in a row share a scenario, an opponent and that opponent's luck."""
        pairings = []
        for _ in range(max(count // repeats, 1)):
            scenario = chance.choice(self.scenarios) if self.scenarios else self.game.draw(chance)
            opponent, luck = chance.choice(self.game.seen), str(chance.random())
            pairings += [pair(scenario, opponent, luck) for _ in range(repeats)]
        return pairings

    @property
    def unsettled(self) -> "Ground":
        """With an opponent that leads play into standings that the regular ones never reach."""
        seen = ("erratic",) if self.game.has_two_seats else self.game.seen
        return replace(self, game=replace(self.game, seen=seen))


class Decision(NamedTuple):
    question: Question
    # Its place among the options.
    choice: int
    log_probability: float
    value: float


class Trajectory(NamedTuple):
    decisions: list[Decision]
    reward: float


# What a policy has answered since it last changed.
Known = dict[Question, Answer]


class Player(Agent):
    """Samples its moves or, with no `chance`, takes the likeliest."""

    def __init__(self, policy: Policy, chance: Random | None, known: Known) -> None:
        self._policy, self._chance, self._known = policy, chance, known
        self.decisions: dict[View, list[Decision]] = defaultdict(list)

    def choose(self, views: Sequence[View]) -> Sequence[Move]:
        questions = [self._policy.question(view.standing, tuple(view.gestures)) for view in views]
        self._known |= self._policy.consult(set(questions).difference(self._known))
        return list(map(self._move, views, questions))

    def _move(self, view: View, question: Question) -> Move:
        scores, value = self._known[question]
        choice = int(scores.argmax())
        if self._chance:
            (choice,) = self._chance.choices(range(len(scores)), scores.exp().tolist())
        self.decisions[view].append(Decision(question, choice, float(scores[choice]), float(value)))
        return view.move_for(view.gestures[choice])


def roll_out(
    policy: Policy, pairings: Sequence[Pairing], chance: Random | None, known: Known | None = None
) -> list[Trajectory]:
    player = Player(policy, chance, {} if known is None else known)
    play(player, pairings, scripted)
    return [Trajectory(player.decisions[each.views[AGENT]], each.reward) for each, _ in pairings]


def mean_reward(trajectories: Sequence[Trajectory]) -> float:
    return fmean(each.reward for each in trajectories)


def validate(policy: Policy, ground: Ground, episodes: int, seed: int) -> float:
    """Its best play, on the same episodes whenever it is asked."""
    pairings = ground.pairings(episodes, Random(f"validation/{ground.game.name}/{seed}"))
    return mean_reward(roll_out(policy, pairings, None))
