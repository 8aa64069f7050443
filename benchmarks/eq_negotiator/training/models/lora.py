"""A LoRA adapter on a chat model's upper layers. The layers below it run once for any text."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from peft import (
    LoraConfig,
    get_peft_model_state_dict,
    inject_adapter_in_model,
    set_peft_model_state_dict,
)
from safetensors.torch import load_file, save
from torch import Tensor

from eq_negotiator.domain.errors import InputError
from eq_negotiator.inference.adapter_files import CONFIG_FILE, WEIGHTS_FILE
from eq_negotiator.training.models.packs import ROOT, Pack

# PEFT names the weights so when it wraps a model.
_WRAPPED = "base_model.model."

_RANK = 8
_ALPHA = 16
_REMEMBERED_BYTES = 2**30


class Adapter:
    """Adds itself to every linear map in the top `layers` of a Llama-like model."""

    def __init__(self, network: Any, layers: int, seed: int, rank: int = _RANK) -> None:
        if not hasattr(getattr(network, "model", None), "layers"):
            raise InputError(f"cannot adapt a {type(network).__name__}; choose a Llama-like model")
        numbers = "|".join(map(str, range(len(network.model.layers))[-layers:]))
        self.network = network
        self.settings: dict[str, Any] = {
            "r": rank,
            "lora_alpha": _ALPHA,
            "target_modules": rf"model\.layers\.({numbers})\..*_proj",
        }
        torch.manual_seed(seed)
        inject_adapter_in_model(LoraConfig(**self.settings), network)
        self.parameters = [each for each in network.parameters() if each.requires_grad]
        for parameter in self.parameters:  # Sixteen bits would round small updates away.
            parameter.data = parameter.data.float()
        self._frozen = _FrozenLayers(network.model.layers[:-layers])

    def logits(self, pack: Pack, predictors: Sequence[int]) -> Tensor:
        """The prediction after each of the pack's tokens at the indices `predictors`."""
        device = self.network.device
        with self._frozen.remembering(pack):
            output = self.network(
                input_ids=torch.tensor([pack.tokens], device=device),
                logits_to_keep=torch.tensor(predictors, device=device),
                use_cache=False,
                **pack.attention(device, self.network.dtype),
            )
        logits: Tensor = output.logits[0].float()
        return logits

    def export(self, model: str, folder: Path, dtype: torch.dtype) -> None:
        weights = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        named = {_WRAPPED + name: value.to("cpu", dtype) for name, value in weights.items()}
        save_adapter(folder, model, self.settings, named)

    def load(self, folder: Path) -> None:
        stored = load_file(folder / WEIGHTS_FILE)
        weights = {name.removeprefix(_WRAPPED): value for name, value in stored.items()}
        own = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        if {n: w.shape for n, w in weights.items()} != {n: w.shape for n, w in own.items()}:
            raise InputError(f"{folder} adapts other layers, or another model")
        set_peft_model_state_dict(self.network, weights)


def save_adapter(
    folder: Path, base: str, settings: dict[str, Any], weights: dict[str, Tensor]
) -> None:
    """As PEFT would save it."""
    config = {"peft_type": "LORA", "base_model_name_or_path": base, **settings}
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    (folder / CONFIG_FILE).write_text(f"{json.dumps(config, indent=2)}\n", "utf-8")


class _FrozenLayers:
    """Remembers their output for each token in its context, and replays it when it can."""

    def __init__(self, layers: Sequence[torch.nn.Module]) -> None:
        self._layers = layers
        # A tree of every context seen, as in a pack.
        self._nodes: dict[tuple[int, int], int] = {}
        self._outputs: dict[int, Tensor] = {}
        self._bytes = 0

    @contextmanager
    def remembering(self, pack: Pack) -> Iterator[None]:
        if not self._layers:
            yield
            return
        if self._bytes > _REMEMBERED_BYTES:
            self._nodes, self._outputs, self._bytes = {}, {}, 0
        nodes: list[int] = []
        for parent, token in pack.children:
            edge = ROOT if parent == ROOT else nodes[parent], token
            nodes.append(self._nodes.setdefault(edge, len(self._nodes)))
        if all(node in self._outputs for node in nodes):
            with self._replaying(torch.stack([self._outputs[node] for node in nodes])[None]):
                yield
        else:
            with self._layers[-1].register_forward_hook(lambda _, __, out: self._keep(nodes, out)):
                yield

    def _keep(self, nodes: Sequence[int], output: Tensor) -> None:
        for node, row in zip(nodes, output[0].detach(), strict=True):
            if node not in self._outputs:
                self._outputs[node] = row.clone()
                self._bytes += row.nbytes

    @contextmanager
    def _replaying(self, output: Tensor) -> Iterator[None]:
        for layer in self._layers:
            layer.forward = lambda *_, **__: output
        try:
            yield
        finally:
            for layer in self._layers:
                del layer.forward
