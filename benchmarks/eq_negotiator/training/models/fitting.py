"""Seeded LoRA fine-tuning that carries on from its last checkpoint."""

import hashlib
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from eq_negotiator.domain.errors import InputError
from eq_negotiator.inference.network import Network
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.steps import take_steps

_RANK = 16
# Adapting only the upper layers halves the backward pass and the size of the adapter.
_ADAPTED_LAYERS = 6
_MAX_TOKENS = 160
_BATCHES_SORTED_TOGETHER = 12
_CHECKPOINT_STEPS = 25


@dataclass(frozen=True)
class Stage:
    """One pass over `examples`, in order. A stage of several epochs lists each of them."""

    name: str
    examples: Sequence[Example]
    batch_size: int
    learning_rate: float
    head_learning_rate: float
    # Below 1, the stage hands over early, before its learning rate has died away.
    share_run: float = 1.0


def adaptable_network(base: str, labels: Sequence[str], seed: int) -> Network:
    network = Network(base, labels)
    torch.manual_seed(seed)
    config = LoraConfig(**lora_settings(network.encoder))
    try:
        network.encoder = get_peft_model(network.encoder, config)
    except ValueError as error:
        raise InputError(f"{base} is not a BERT, RoBERTa or MPNet encoder") from error
    # Dropout stays off: it slows a CPU, and a resumed run would not repeat its draws.
    return network.eval()


def lora_settings(encoder: Any) -> dict[str, Any]:
    """Every linear map in the upper layers of a BERT-like encoder."""
    depth = encoder.config.num_hidden_layers
    layers = "|".join(map(str, range(depth)[-_ADAPTED_LAYERS:]))
    maps = "q|k|v|o|query|key|value|dense"
    return {
        "r": _RANK,
        "lora_alpha": 2 * _RANK,
        "target_modules": rf"encoder\.layer\.({layers})\..*\.({maps})",
    }


def fit(network: Network, stages: Sequence[Stage], checkpoints: Path, seed: int) -> None:
    """A checkpoint is named after all that led to it, so changed data never resumes a stale one."""
    history = hashlib.sha256(repr((network.base, network.labels, seed)).encode())
    for stage in stages:
        history.update(_describe(stage).encode())
        _fit_stage(network, stage, checkpoints / f"{history.hexdigest()[:16]}.safetensors", seed)


def _describe(stage: Stage) -> str:
    rows = [(row.text, sorted(row.labels), sorted(row.judged)) for row in stage.examples]
    return repr(replace(stage, examples=())) + repr(rows)


def _fit_stage(network: Network, stage: Stage, checkpoint: Path, seed: int) -> None:
    tokens = [ids[:_MAX_TOKENS] for ids in network.tokenize([row.text for row in stage.examples])]
    batches = _batches([len(ids) for ids in tokens], stage.batch_size, random.Random(seed))
    _start_at_base_rates(network, stage.examples)
    adapter = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    head = list(network.head.parameters())

    def loss_of(batch: Sequence[int]) -> Tensor:
        logits = network([tokens[index] for index in batch])
        return _loss(logits, [stage.examples[index] for index in batch], network.labels)

    take_steps(
        stage.name,
        batches,
        loss_of,
        [(adapter, stage.learning_rate), (head, stage.head_learning_rate)],
        max_norm=5.0,
        checkpoint=checkpoint,
        checkpoint_steps=_CHECKPOINT_STEPS,
        share_run=stage.share_run,
    )


def _start_at_base_rates(network: Network, examples: Sequence[Example]) -> None:
    """Left to learn how rare a new label is, the adapter wrecks the encoder to supply a bias."""
    biases = network.head.evidence.bias.detach()
    for index, label in enumerate(network.labels):
        seen = [label in row.labels for row in examples if label in row.judged]
        if seen and biases[index] == 0:
            biases[index] = math.log((sum(seen) + 1) / (len(seen) - sum(seen) + 1))


def _batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Neighbours of like length go together, so that little time is spent on padding."""
    batches = []
    span = size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(lengths), span):
        order = sorted(range(start, min(start + span, len(lengths))), key=lengths.__getitem__)
        group = [order[first : first + size] for first in range(0, len(order), size)]
        batches += rng.sample(group, len(group))
    return batches


def _loss(logits: Tensor, examples: Sequence[Example], labels: Sequence[str]) -> Tensor:
    present = torch.tensor([[float(label in row.labels) for label in labels] for row in examples])
    judged = torch.tensor([[float(label in row.judged) for label in labels] for row in examples])
    total = binary_cross_entropy_with_logits(logits, present, weight=judged, reduction="sum")
    return total / len(examples)
