"""Runs any model through its own forward pass and cache, one sequence at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch import Tensor
from transformers import PreTrainedModel

from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import TorchRunner

_CACHE_NAMES = ("cache", "past_key_values", "cache_params")


@dataclass
class _Slot:
    tokens: list[int] = field(default_factory=list)
    # The model's cache, under the keyword that the model takes it by.
    cache: dict[str, Any] = field(default_factory=dict)


class PlainRunner(TorchRunner):
    """Not every kind of cache can be cut or copied, so there are no drafts and no prefixes."""

    name = "plain"

    def __init__(self, model: PreTrainedModel, capacity: Capacity, allowed: Sequence[int]) -> None:
        super().__init__(model, replace(capacity, cheap_tokens=0, cache_tokens=0), allowed)
        self._slots = [_Slot() for _ in range(capacity.slots)]

    def _memory(self, slot: int) -> Tensor:
        raise NotImplementedError("the model keeps its own cache")

    def logits(self, chunks: Sequence[Chunk]) -> Tensor:
        return torch.cat([self._forward(chunk) for chunk in chunks])

    def _forward(self, chunk: Chunk) -> Tensor:
        slot = self._slots[chunk.slot]
        # Taken out while the model changes it, so that a failure cannot leave half a step behind.
        cache, slot.cache = slot.cache if chunk.start == len(slot.tokens) else {}, {}
        slot.tokens[chunk.start :] = chunk.tokens
        output = self._model(
            input_ids=self._tensor([chunk.tokens if cache else slot.tokens]),
            use_cache=True,
            logits_to_keep=max(1, chunk.predictions),
            **cache,
        )
        slot.cache = {name: value for name, value in output.items() if name in _CACHE_NAMES}
        logits: Tensor = output.logits[0]
        return logits[len(logits) - chunk.predictions :]
