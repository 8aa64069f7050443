"""Seeded LoRA fine-tuning of a chat model on a CPU, which carries on from its last checkpoint."""

import hashlib
import random
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eq_negotiator.training.lora import Adapter
from eq_negotiator.training.packs import Pack
from eq_negotiator.training.steps import rate_share, restore_checkpoint, save_checkpoint

ADAPTED_LAYERS = 14
# A pack is one optimizer step. It is closed once it has this many tokens.
PACK_TOKENS = 320

_LEARNING_RATE = 1.5e-3
_CHECKPOINT_STEPS = 10

_Step = TypeVar("_Step")


def fit(adapter: Adapter, packs: Sequence[Pack], epochs: int, checkpoints: Path, seed: int) -> None:
    loss = partial(imitation_loss, adapter)
    descend(adapter, shuffled(packs, epochs, seed), loss, _LEARNING_RATE, checkpoints, "Wording")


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
    checkpoint = checkpoints / f"{digest.hexdigest()[:16]}.safetensors"

    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98))
    done = restore_checkpoint(checkpoint, weights, optimizer) if checkpoint.exists() else 0
    if done:
        print(f"{title}: resuming after step {done} of {len(steps)}", file=sys.stderr)

    started, losses = time.monotonic(), []
    for step, data in enumerate(steps[done:], start=done + 1):
        optimizer.param_groups[0]["lr"] = rate * rate_share(step, len(steps))
        loss = loss_of(data)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == len(steps):
            save_checkpoint(checkpoint, step, weights, optimizer)
            minutes = (time.monotonic() - started) / (step - done) * (len(steps) - step) / 60
            print(
                f"{title}: step {step} of {len(steps)}, "
                f"loss {sum(losses) / len(losses):.3f}, {minutes:.0f} min left",
                file=sys.stderr,
            )
            losses.clear()
