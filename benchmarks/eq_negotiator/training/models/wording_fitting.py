"""Seeded LoRA fine-tuning of a chat model on a CPU, which carries on from its last checkpoint."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.packs import Pack
from eq_negotiator.training.models.steps import take_steps

ADAPTED_LAYERS = 14
RANK = 4
# A pack is one optimizer step. It is closed once it has this many tokens.
PACK_TOKENS = 320

_LEARNING_RATE = 1.5e-3
_CHECKPOINT_STEPS = 10
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()

_Step = TypeVar("_Step")


def fit(adapter: Adapter, packs: Sequence[Pack], epochs: int, checkpoints: Path, seed: int) -> None:
    steps, loss = shuffled(packs, epochs, seed), partial(imitation_loss, adapter)
    with _frozen_weights_halved(adapter.network):
        descend(adapter, steps, loss, _LEARNING_RATE, checkpoints, "Wording")


@contextmanager
def _frozen_weights_halved(network: torch.nn.Module) -> Iterator[None]:
    """Where the CPU multiplies in 16 bits, that is quicker. The adapter keeps its 32."""
    frozen = [each for each in network.parameters() if _HAS_BFLOAT16 and not each.requires_grad]
    originals = [weight.data for weight in frozen]
    for weight in frozen:
        weight.data = weight.data.bfloat16()
    try:
        yield
    finally:
        for weight, original in zip(frozen, originals, strict=True):
            weight.data = original


def imitation_loss(adapter: Adapter, pack: Pack) -> Tensor:
    logits, weights = adapter.logits(pack, pack.predictors), torch.tensor(pack.weights)
    losses = cross_entropy(logits, torch.tensor(pack.targets), reduction="none")
    return losses @ weights / weights.sum()


def shuffled(items: Sequence[_Step], epochs: int, seed: int) -> list[_Step]:
    rng = random.Random(seed)
    return [item for _ in range(epochs) for item in rng.sample(items, len(items))]


def descend(
    adapter: Adapter,
    steps: Sequence[_Step],
    loss_of: Callable[[_Step], Tensor],
    rate: float,
    checkpoints: Path,
    title: str,
) -> None:
    """A checkpoint is named after all that led to it, so changed data never resumes a stale one."""
    weights = adapter.parameters
    recipe = (adapter.network.name_or_path, adapter.settings, rate, steps)
    digest = hashlib.sha256(repr(recipe).encode())
    for weight in weights:
        digest.update(weight.detach().numpy().tobytes())
    take_steps(
        title,
        steps,
        loss_of,
        [(weights, rate)],
        max_norm=1.0,
        checkpoint=checkpoints / f"{digest.hexdigest()[:16]}.safetensors",
        checkpoint_steps=_CHECKPOINT_STEPS,
    )
