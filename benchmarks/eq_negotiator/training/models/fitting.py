"""Seeded LoRA fine-tuning that carries on from its last checkpoint."""

import hashlib
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from eq_negotiator.training.models.encoding import Encoded, encode
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.steps import take_steps

_RANK = 16
# Where the CPU multiplies in 16 bits, training is four times as quick.
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_BATCHES_SORTED_TOGETHER = 40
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
    # For the labels whose mistakes count more than others'.
    weights: Mapping[str, float] = field(default_factory=dict)
    # It begins by blending in this share of the network as it was before an earlier, named stage.
    blend: tuple[str, float] | None = None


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
    if _HAS_BFLOAT16:
        for module in network.encoder.modules():
            if isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()
    # Dropout stays off: it slows a CPU, and a resumed run would not repeat its draws.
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
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    before = {}
    for stage in stages:
        before[stage.name] = [each.detach().clone() for each in trained]
        if stage.blend:
            name, share = stage.blend
            for parameter, earlier in zip(trained, before[name], strict=True):
                parameter.detach().lerp_(earlier, share)
        history.update(_describe(stage).encode())
        _fit_stage(network, stage, checkpoints / f"{history.hexdigest()[:16]}.safetensors", seed)


def _describe(stage: Stage) -> str:
    rows = [
        (row.text, sorted(row.labels), sorted(row.judged), row.setting) for row in stage.examples
    ]
    return repr(replace(stage, examples=())) + repr(rows)


def _fit_stage(network: Network, stage: Stage, checkpoint: Path, seed: int) -> None:
    rows = encode(network, stage.examples)
    batches = _batches([len(row.ids) for row in rows], stage.batch_size, random.Random(seed))
    _start_at_base_rates(network, stage.examples)
    adapter = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    head = list(network.head.parameters())
    weights = torch.tensor([stage.weights.get(label, 1.0) for label in network.labels])

    def loss_of(batch: Sequence[int]) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            logits = network([rows[index].ids for index in batch])
        examples = [stage.examples[index] for index in batch]
        of_texts = _loss(logits.texts, examples, network.labels, weights)
        of_roles = _role_loss(logits.tokens, [rows[index] for index in batch], network.labels)
        return (of_texts + of_roles) / len(batch)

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


def _loss(
    logits: Tensor, examples: Sequence[Example], labels: Sequence[str], weights: Tensor
) -> Tensor:
    present = torch.tensor([[float(label in row.labels) for label in labels] for row in examples])
    judged = torch.tensor(
        [[label in row.judged and label not in ROLES for label in labels] for row in examples]
    )
    return binary_cross_entropy_with_logits(
        logits, present, weight=judged * weights, reduction="sum"
    )


def _role_loss(logits: Tensor, rows: Sequence[Encoded], labels: Sequence[str]) -> Tensor:
    found = [(at, places, role) for at, row in enumerate(rows) for places, role in row.quantities]
    if not found:
        return torch.zeros(())
    logits = logits[..., [labels.index(role) for role in ROLES]]
    means = torch.stack([logits[at, places].mean(dim=0) for at, places, _ in found])
    wanted = torch.tensor([list(ROLES).index(role) for *_, role in found])
    return cross_entropy(means, wanted, reduction="sum")
