"""The objectives, as plain arithmetic."""

from collections.abc import Sequence

import torch
from torch import Tensor


def imitation(log_probabilities: Tensor, counts: Tensor) -> Tensor:
    """The summed cross-entropy of being shown each option `counts` times."""
    return -(counts * log_probabilities).sum()


def clipped_surrogate(new: Tensor, old: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """PPO's loss, from the log probabilities of what was done, now and when it was done."""
    ratio = (new - old).exp()
    return -torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)


def entropy(log_probabilities: Tensor) -> Tensor:
    return -(log_probabilities.exp() * log_probabilities).sum()


def reverse_kl(student: Tensor, teacher: Tensor) -> Tensor:
    """From log probabilities. It punishes what the student does and the teacher would not."""
    return (student.exp() * (student - teacher)).sum()


def advantages(values: Sequence[float], reward: float, decay: float) -> list[float]:
    """Generalised advantage estimates, for a reward that comes last and is not discounted."""
    estimates, later, following = [], 0.0, reward
    for value in reversed(values):
        later = following - value + decay * later
        following = value
        estimates.append(later)
    return estimates[::-1]


def against_the_rest(rewards: Sequence[float]) -> list[float]:
    """Each less the mean of the others, which removes a scenario's luck and adds no bias."""
    others = len(rewards) - 1
    return [each - (sum(rewards) - each) / others if others else each for each in rewards]
