"""PPO on the terminal reward."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from statistics import pstdev
from typing import NamedTuple

import torch
from torch import Tensor

from eq_negotiator.training.learning import losses
from eq_negotiator.training.learning.policy import Answer, Question
from eq_negotiator.training.learning.rollouts import Ground, Trajectory, mean_reward, roll_out
from eq_negotiator.training.learning.runs import Run

CLIP = 0.2
STEPS = 8
# Each scenario is played this often, and each play is judged against the rest.
_REPEATS = 8
_DECAY = 0.95
_VALUE_WEIGHT, _ENTROPY_WEIGHT = 0.5, 0.02


class Sample(NamedTuple):
    choice: int
    log_probability: float
    advantage: float
    # What the value head should have said.
    target: float


def train_ppo(run: Run, ground: Ground, episodes: int) -> None:
    for chance in run.remaining():
        pairings = ground.pairings(run.share(episodes), chance, _REPEATS)
        trajectories = roll_out(run.policy, pairings, chance)
        entropy = _improve(run, samples_in(trajectories, _REPEATS), chance)
        run.record(ground.game.name, reward=mean_reward(trajectories), entropy=entropy)


def samples_in(trajectories: Sequence[Trajectory], repeats: int) -> dict[Question, list[Sample]]:
    samples = defaultdict(list)
    for start in range(0, len(trajectories), repeats):
        group = trajectories[start : start + repeats]
        rewards = losses.against_the_rest([each.reward for each in group])
        for (decisions, _), reward in zip(group, rewards, strict=True):
            advantages = losses.advantages([each.value for each in decisions], reward, _DECAY)
            for (question, choice, old, value), gain in zip(decisions, advantages, strict=True):
                samples[question].append(Sample(choice, old, gain, gain + value))
    return samples


def _improve(run: Run, samples: Mapping[Question, Sequence[Sample]], chance: Random) -> float:
    """The mean entropy of the moves."""
    everything = [each.advantage for some in samples.values() for each in some]
    spread, entropies = (pstdev(everything) if everything else 0) or 1, []

    def loss(question: Question, answer: Answer) -> Tensor:
        choices, old, gains, targets = torch.tensor(samples[question], device=run.policy.device).T
        new = answer.log_probabilities[choices.long()]
        entropy = losses.entropy(answer.log_probabilities)
        entropies.append(entropy.item() * len(new) / len(everything))
        each: Tensor = (
            losses.clipped_surrogate(new, old, gains / spread, CLIP)
            + _VALUE_WEIGHT * ((answer.value - targets) / spread) ** 2
            - _ENTROPY_WEIGHT * entropy
        )
        return each.sum() / len(everything)

    run.learn(sorted(samples), loss, STEPS, chance)
    return sum(entropies)
