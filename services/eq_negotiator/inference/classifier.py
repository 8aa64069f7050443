"""A multi-label text classifier: a hub encoder, a LoRA adapter, a head and their calibration."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import Annotated, Self

import torch
from peft import PeftModel
from pydantic import BaseModel, Field, FiniteFloat, ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file

from eq_negotiator.domain.abandonment import stop_if_abandoned
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.files import read_bytes
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.inference import int8
from eq_negotiator.inference.adapter_files import CONFIG_FILE, WEIGHTS_FILE
from eq_negotiator.inference.network import Logits, Network
from eq_negotiator.inference.windows import Window, windows

MANIFEST_FILE = "classifier.json"
HEAD_FILE = "head.safetensors"

# Large enough to keep the matrix kernels busy, small enough to bound memory.
_BATCH_TOKENS = 768
# Each further window is one more chance of a false alarm, so a text's odds are its strongest
# window's, divided by this power of their number. At 1, a lone true sentence would be diluted.
_LENGTH_DISCOUNT = 0.5

Probability = Annotated[float, Field(ge=0, le=1)]


class Label(BaseModel, frozen=True, extra="forbid"):
    """The calibrated probability is sigmoid(slope * logit + intercept)."""

    slope: FiniteFloat = 1.0
    intercept: FiniteFloat = 0.0
    threshold: Probability = 0.5
    # From here up to `threshold`, the label is possible enough to ask about.
    uncertain_threshold: Probability | None = None


class Manifest(BaseModel, frozen=True, extra="forbid"):
    name: str
    # A hub name or a folder.
    base: str
    # In the order of the head's outputs.
    labels: dict[str, Label]


class TextClassifier:
    def __init__(self, network: Network, manifest: Manifest, version: str) -> None:
        self.network = network
        self.manifest = manifest
        labels = manifest.labels
        self._slopes = torch.tensor([label.slope for label in labels.values()])
        self._intercepts = torch.tensor([label.intercept for label in labels.values()])
        self.thresholds = {name: label.threshold for name, label in labels.items()}
        self.uncertain_thresholds = {
            name: label.uncertain_threshold
            for name, label in labels.items()
            if label.uncertain_threshold is not None
        }
        self.version = version

    @classmethod
    def load(cls, folder: Path) -> Self:
        digest = _digest(folder)
        manifest = read_manifest(folder)
        network = Network(manifest.base, list(manifest.labels))
        try:
            adapted = PeftModel.from_pretrained(network.encoder, folder, torch_device="cpu")
            network.encoder = adapted.merge_and_unload()
            network.head.load_state_dict(load_file(folder / HEAD_FILE))
        except (SafetensorError, RuntimeError, ValueError, TypeError, KeyError) as error:
            raise InputError(
                f"{folder}: the weights are damaged, or do not fit {manifest.base}"
            ) from error
        if int8.is_supported():
            int8.quantize(network.encoder)
            # The whole float32 file stays mapped for as long as any tensor points into it.
            for parameter in network.parameters():
                parameter.data = parameter.data.clone()
        return cls(network.eval(), manifest, f"{manifest.name}-{digest}")

    def scores(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """Each label's probability, for each text. A text with nothing readable scores zeros."""
        return self.score_covers([set(self.cover(text)) for text in texts])

    def cover(self, text: str) -> list[Window]:
        """Windows over the whole text, in its order."""
        stop_if_abandoned()
        return list(windows(self.network.tokenize(split_sentences(text))))

    def score_covers(self, covers: Sequence[Set[Window]]) -> list[dict[str, float]]:
        odds = self.log_odds({window for cover in covers for window in cover})
        return [self.pooled([odds[window] for window in cover]) for cover in covers]

    def pooled(self, cover: Sequence[Logits]) -> dict[str, float]:
        """A text's probabilities, from the log odds of its windows."""
        probabilities = torch.zeros_like(self._slopes)
        if cover:
            strongest = torch.stack([window.texts for window in cover]).amax(dim=0)
            probabilities = (strongest - _LENGTH_DISCOUNT * math.log(len(cover))).sigmoid()
        return dict(zip(self.thresholds, probabilities.tolist(), strict=True))

    @torch.inference_mode()
    def log_odds(self, distinct: Iterable[Window]) -> dict[Window, Logits]:
        odds: dict[Window, Logits] = {}
        for batch in _batches(distinct):
            stop_if_abandoned()
            texts, tokens = (each * self._slopes + self._intercepts for each in self.network(batch))
            odds.update(zip(batch, map(Logits, texts, tokens), strict=True))
        return odds


def _batches(distinct: Iterable[Window]) -> Iterator[list[Window]]:
    """Windows of like length, so that little time is spent on padding."""
    batch: list[Window] = []
    for window in sorted(distinct, key=lambda window: (len(window), window)):
        if (len(batch) + 1) * (len(window) + 2) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in (MANIFEST_FILE, CONFIG_FILE, WEIGHTS_FILE, HEAD_FILE):
        try:
            digest.update((folder / name).read_bytes())
        except OSError as error:
            raise InputError(
                f"{folder} is not a model made by `eqn train`: {name}: {error.strerror}"
            ) from error
    return digest.hexdigest()[:8]


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST_FILE
    try:
        return Manifest.model_validate_json(read_bytes(path))
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from error
