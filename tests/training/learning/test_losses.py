"""Each objective against an example worked by hand."""

import math
from pathlib import Path

import pytest
import torch

from eq_negotiator.training.learning import losses
from eq_negotiator.training.learning.distillation import curriculum, gap
from eq_negotiator.training.learning.ppo import samples_in
from eq_negotiator.training.learning.rollouts import Decision, Trajectory
from eq_negotiator.training.learning.transfer import Transfer


def logs(*chances):
    return torch.tensor(chances).log()


def test_imitation_is_the_cross_entropy_of_every_showing():
    loss = losses.imitation(logs(0.5, 0.25, 0.25), torch.tensor([2.0, 1.0, 0.0]))
    assert loss.item() == pytest.approx(2 * math.log(2) + math.log(4))


def test_ppo_stops_pushing_once_a_ratio_has_passed_the_clip_in_its_favour():
    new = logs(0.55, 0.75, 0.75, 0.25, 0.25).requires_grad_()
    each = losses.clipped_surrogate(new, logs(0.5), torch.tensor([2.0, 2, -2, -2, 2]), clip=0.2)
    assert each.tolist() == pytest.approx([-2.2, -2.4, 3.0, 1.6, -1.0])
    each.sum().backward()
    assert new.grad.tolist() == pytest.approx([-2.2, 0, 3.0, 0, -1.0])


def test_entropy_and_the_reverse_divergence():
    assert losses.entropy(logs(0.5, 0.25, 0.25)).item() == pytest.approx(1.5 * math.log(2))
    divergence = losses.reverse_kl(logs(0.5, 0.5), logs(0.9, 0.1))
    assert divergence.item() == pytest.approx(0.5 * math.log(5 / 9) + 0.5 * math.log(5))


def test_advantages_run_back_from_the_reward():
    # The surprises are 0.3, -0.1 and 0.6.
    assert losses.advantages([0.2, 0.5, 0.4], 1, decay=0.5) == pytest.approx([0.4, 0.2, 0.6])
    assert losses.advantages([0.2, 0.5, 0.4], 1, decay=1) == pytest.approx([0.8, 0.5, 0.6])


def test_each_play_is_judged_against_the_others_of_its_scenario():
    assert losses.against_the_rest([1, 0, 0.5]) == pytest.approx([0.75, -0.75, 0])
    plays = [Trajectory([Decision("q", 0, -1, 0.1)], reward) for reward in (1, 0.6, 0.2, 0.2)]
    samples = samples_in(plays, repeats=2)["q"]
    assert [each.advantage for each in samples] == pytest.approx([0.3, -0.5, -0.1, -0.1])
    assert [each.target for each in samples] == pytest.approx([0.4, -0.4, 0, 0])


def test_the_curriculum_follows_the_gaps_and_drops_no_game():
    assert [gap(each, teacher=0.9, untrained=0.7) for each in (0.85, 0)] == pytest.approx([0.25, 1])
    assert curriculum([0.3, 0.15, -0.2]) == pytest.approx([0.6, 0.3, 0.1])


def test_the_cascade_puts_a_harmful_donor_first_and_a_helpful_pair_together():
    rewards = {
        "house": {"house": 0.7, "diary": 0.2, "car": 0.3},
        "car": {"house": 0.6, "diary": 0.2, "car": 0.7},
        "diary": {"house": 0.0, "diary": 0.7, "car": 0.0},
    }
    specialists, untrained = dict.fromkeys(rewards, Path()), dict.fromkeys(rewards, 0.2)
    transfer = Transfer(specialists=specialists, untrained=untrained, rewards=rewards)
    assert transfer.gift("car", "house") == pytest.approx(0.8)
    assert transfer.order()[0] == "diary"
