"""Seeded LoRA fine-tuning that carries on from its last checkpoint."""

import hashlib
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from eq_negotiator.domain.errors import InputError
from eq_negotiator.emotion.labels import ROLES
from eq_negotiator.inference.adapter_files import WEIGHTS_FILE
from eq_negotiator.inference.classifier import HEAD_FILE, TextClassifier
from eq_negotiator.inference.network import Network
from eq_negotiator.training.models.encoding import Batch, batch_of
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.messages import without_marks
from eq_negotiator.training.models.steps import take_steps

_RANK = 16
_BATCHES_SORTED_TOGETHER = 40
_ROWS_FOR_BASE_RATES = 20_000
_CHECKPOINT_STEPS = {"cpu": 25, "cuda": 1000}


@dataclass(frozen=True)
class Stage:
    """One pass over `examples`, in order. A stage of several epochs lists each of them."""

    name: str
    examples: Sequence[Example]
    batch_size: int
    learning_rate: float
    head_learning_rate: float
    # For the labels whose mistakes count more than others'.
    weights: Mapping[str, float] = field(default_factory=dict)
    # It slows a CPU, and is of use only over many epochs.
    dropout: bool = False


def adaptable_network(
    base: str, labels: Sequence[str], seed: int, layers: int, start: Path | None = None
) -> Network:
    """Adapts every linear map in the top `layers`, and takes whatever `start` has learnt."""
    network = Network(base, labels)
    torch.manual_seed(seed)
    numbers = "|".join(map(str, range(network.encoder.config.num_hidden_layers)[-layers:]))
    targets = rf"encoder\.layer\.({numbers})\..*\.(q|k|v|o|query|key|value|dense)"
    config = LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules=targets)
    try:
        network.encoder = get_peft_model(network.encoder, config)
    except ValueError as error:
        raise InputError(f"{base} is not a BERT, RoBERTa or MPNet encoder") from error
    if start:
        _carry_over(start, network)
    return network.eval()


@torch.no_grad()
def _carry_over(start: Path, network: Network) -> None:
    manifest = TextClassifier.load(start).manifest
    learnt = load_file(start / WEIGHTS_FILE)
    adapter = get_peft_model_state_dict(network.encoder, save_embedding_layers=False)
    shared = [label for label in manifest.labels if label in network.labels]
    if manifest.base != network.base or learnt.keys() - adapter.keys() or not shared:
        raise InputError(f"{start} is another kind of model, or is built on another encoder")
    set_peft_model_state_dict(network.encoder, adapter | learnt)
    theirs, ours = (
        [each.index(label) for label in shared] for each in ([*manifest.labels], network.labels)
    )
    for name, value in load_file(start / HEAD_FILE).items():
        network.head.get_parameter(name)[ours] = value[theirs].float()


def fit(network: Network, stages: Sequence[Stage], checkpoints: Path, seed: int) -> None:
    """A checkpoint is named after all that led to it, so changed data never resumes a stale one."""
    history = hashlib.sha256(repr((network.base, network.labels, seed)).encode())
    history.update(network.head.evidence.weight.detach().numpy().tobytes())
    with _on_the_quickest_device(network):
        for stage in stages:
            for part in _described(stage):
                history.update(part.encode())
            checkpoint = checkpoints / f"{history.hexdigest()[:16]}.safetensors"
            _fit_stage(network, stage, checkpoint, seed)


@contextmanager
def _on_the_quickest_device(network: Network) -> Iterator[None]:
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    if _has_bfloat16(network.device):
        for module in network.encoder.modules():
            if isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()
    try:
        yield
    finally:
        network.cpu().eval()


def _has_bfloat16(device: torch.device) -> bool:
    """Where the device multiplies in 16 bits, training is four times as quick."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def _described(stage: Stage) -> Iterator[str]:
    yield repr(replace(stage, examples=()))
    names = cache(lambda labels: repr(sorted(labels)))
    for row in stage.examples:
        yield f"{row.text!r}{names(row.labels)}{names(row.judged)}{row.setting}"


def _fit_stage(network: Network, stage: Stage, checkpoint: Path, seed: int) -> None:
    device, examples = network.device, stage.examples
    lengths = [len(without_marks(row)) for row in examples]
    _start_at_base_rates(network, examples[:_ROWS_FOR_BASE_RATES])
    adapter = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    head = list(network.head.parameters())
    weights = torch.tensor([stage.weights.get(label, 1.0) for label in network.labels])
    weights = weights.to(device)
    roles = [network.labels.index(role) for role in ROLES if role in network.labels]
    role_columns, in_16_bits = torch.tensor(roles, device=device), _has_bfloat16(device)

    def loss_of(made: Batch) -> Tensor:
        batch = Batch(*(each.to(device, non_blocking=True) for each in made))
        with torch.autocast(device.type, torch.bfloat16, enabled=in_16_bits):
            logits = network.of_padded(batch.ids, batch.mask)
        loss = binary_cross_entropy_with_logits(
            logits.texts, batch.present, weight=batch.judged * weights, reduction="sum"
        )
        if len(batch.roles):
            of_tokens = logits.tokens[..., role_columns][batch.rows]
            of_quantities = (of_tokens * batch.shares[..., None]).sum(dim=1)
            loss += cross_entropy(of_quantities, batch.roles, reduction="sum")
        return loss / len(batch.ids)

    network.train(stage.dropout)
    take_steps(
        stage.name,
        _batches(lengths, stage.batch_size, random.Random(seed)),
        loss_of,
        [(adapter, stage.learning_rate), (head, stage.head_learning_rate)],
        max_norm=5.0,
        checkpoint=checkpoint,
        checkpoint_steps=_CHECKPOINT_STEPS[device.type],
        prepare=lambda places: batch_of(network, [examples[at] for at in places]),
    )


def _start_at_base_rates(network: Network, examples: Sequence[Example]) -> None:
    """Left to learn how rare a new label is, the adapter wrecks the encoder to supply a bias."""
    biases = network.head.evidence.bias.detach()
    for index, label in enumerate(network.labels):
        seen = [label in row.labels for row in examples if label in row.judged]
        if seen and biases[index] == 0 and label not in ROLES:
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
