"""PPO on episodes that the rollout proxy recorded, in which the model wrote freely."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, pstdev
from typing import Literal, NamedTuple

import torch
from torch import Tensor

from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.learning import losses
from eq_negotiator.training.learning.policy import Answer, Question
from eq_negotiator.training.learning.ppo import CLIP, STEPS
from eq_negotiator.training.learning.runs import Run
from eq_negotiator.training.proxy.rollouts import Call, read_rollouts


class Judged(NamedTuple):
    call: Call
    advantage: float


def judged_calls(path: Path) -> list[Judged]:
    """Ids that differ only after the last `/`, or have none, are plays of one scenario."""
    groups: dict[str, list[tuple[list[Call], float]]] = defaultdict(list)
    for each in read_rollouts(path):
        if each.reward is not None and each.calls:
            groups[each.episode.rpartition("/")[0]].append((each.calls, each.reward))
    judged = []
    for group in (each for each in groups.values() if len(each) > 1):
        gains = losses.against_the_rest([reward for _, reward in group])
        for (calls, _), gain in zip(group, gains, strict=True):
            judged += [Judged(call, gain) for call in calls if abs(gain) > 1e-9]
    if not judged:
        raise InputError(f"{path} has no two plays of one scenario with different rewards")
    if any(each.call.temperature != 1 for each in judged):
        raise InputError(f"{path} has calls at a temperature other than 1, which PPO cannot weigh")
    if len({(call.model, call.adapter, call.quantization) for call, _ in judged}) > 1:
        raise InputError(f"{path} was played by several models; give each its own file")
    return judged


def quantization_of(call: Call) -> Literal["none", "nf4"]:
    """PPO's ratios mean nothing unless the trainer computes what the player did."""
    if call.quantization == "int8":
        raise InputError("these were played in int8, which cannot be trained; record them again")
    return "nf4" if call.quantization == "nf4" else "none"


def train_on_recorded(run: Run, judged: Sequence[Judged]) -> None:
    """Each iteration is one pass over the calls."""
    by_question = defaultdict(list)
    for each in judged:
        if max(*each.call.prompt_tokens, *each.call.tokens) >= run.policy.vocabulary:
            raise InputError(f"episode {each.call.episode!r} has tokens that this model lacks")
        by_question[Question(tuple(each.call.prompt_tokens), (tuple(each.call.tokens),))].append(
            each
        )
    spread = pstdev([each.advantage for each in judged], 0)
    tokens, ratios = sum(len(each.call.tokens) for each in judged), list[float]()

    def loss(question: Question, answer: Answer) -> Tensor:
        new, calls = answer.log_probabilities, by_question[question]
        old = new.new_tensor([each.call.log_probabilities for each in calls])
        gains = new.new_tensor([[each.advantage / spread] for each in calls])
        ratios.extend(torch.exp(new - old).flatten().tolist())
        return losses.clipped_surrogate(new, old, gains, CLIP).sum() / tokens

    for chance in run.remaining():
        ratios.clear()
        total = run.learn(run.own_part(sorted(by_question)), loss, STEPS, chance)
        clipped = fmean([abs(ratio - 1) > CLIP for ratio in ratios] or [0])
        run.record("recorded episodes", loss=total, clipped=clipped)
