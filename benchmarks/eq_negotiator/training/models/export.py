"""Writes a trained network as the folder that `TextClassifier.load` reads."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from peft import get_peft_model_state_dict
from safetensors.torch import save

from eq_negotiator.inference.classifier import (
    HEAD_FILE,
    MANIFEST_FILE,
    Label,
    Manifest,
    TextClassifier,
)
from eq_negotiator.inference.network import Network
from eq_negotiator.training.models.calibration import Scored
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.lora import save_adapter

_TEXTS_BETWEEN_REPORTS = 1000


def export(network: Network, name: str, labels: Mapping[str, Label], folder: Path) -> None:
    """Keeps only `labels`, so that side tasks are left behind. Weights are stored as float16."""
    rows = [network.labels.index(label) for label in labels]
    head = {key: value[rows].half() for key, value in network.head.state_dict().items()}
    adapter = get_peft_model_state_dict(network.encoder, save_embedding_layers=False)
    halved = {key: value.half() for key, value in adapter.items()}
    config = network.encoder.peft_config["default"]
    settings = {key: getattr(config, key) for key in ("r", "lora_alpha", "target_modules")}
    save_adapter(folder, network.base, settings, halved)
    (folder / HEAD_FILE).write_bytes(save(head))
    manifest = Manifest(name=name, base=network.base, labels=dict(labels))
    text = json.dumps(manifest.model_dump(exclude_none=True), indent=2)
    (folder / MANIFEST_FILE).write_text(f"{text}\n", "utf-8")


def uncalibrated(network: Network, labels: Sequence[str]) -> TextClassifier:
    """The network as it will be served, rounding included, but with raw scores."""
    with TemporaryDirectory() as folder:
        export(network, "uncalibrated", dict.fromkeys(labels, Label()), Path(folder))
        return TextClassifier.load(Path(folder))


def score(model: TextClassifier, examples: Sequence[Example], title: str) -> list[Scored]:
    rows: list[Scored] = []
    for start in range(0, len(examples), _TEXTS_BETWEEN_REPORTS):
        print(f"{title}: scored {start:,} of {len(examples):,}", file=sys.stderr)
        some = examples[start : start + _TEXTS_BETWEEN_REPORTS]
        rows += map(Scored, some, model.scores([example.text for example in some]))
    return rows
