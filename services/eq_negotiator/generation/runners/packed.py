"""Runs a whole step as one unpadded row of tokens, so that the weights are read once."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import OUR_ATTENTION, TorchRunner, memory_shape


class _View(NamedTuple):
    """A chunk's part of its slot, layer by layer."""

    length: int
    new: Sequence[Tensor]
    keys: Sequence[Tensor]
    values: Sequence[Tensor]
    mask: Tensor | None


class PackedRunner(TorchRunner):
    name = "packed"

    def __init__(self, model: PreTrainedModel, capacity: Capacity, allowed: Sequence[int]) -> None:
        super().__init__(model, capacity, allowed)
        model.set_attn_implementation(OUR_ATTENTION)
        self._slots: dict[int, Tensor] = {}

    def _memory(self, slot: int) -> Tensor:
        if slot not in self._slots:
            # On a CPU, pages that are never written take no memory.
            shape = memory_shape(self._model, self.capacity.context)
            self._slots[slot] = torch.empty(shape, dtype=self._model.dtype, device=self._device)
        return self._slots[slot]

    def logits(self, chunks: Sequence[Chunk]) -> Tensor:
        ends = accumulate(len(chunk.tokens) for chunk in chunks)
        wanted = [
            index
            for chunk, end in zip(chunks, ends, strict=True)
            for index in range(end - chunk.predictions, end)
        ]
        logits: Tensor = self._model(
            input_ids=self._tensor([[token for chunk in chunks for token in chunk.tokens]]),
            position_ids=self._tensor([[at for c in chunks for at in range(c.start, c.stop)]]),
            logits_to_keep=self._tensor(wanted or [0]),
            use_cache=False,
            context=self.capacity.context,
            attend=partial(_attend, [self._view(chunk) for chunk in chunks]),
        ).logits
        return logits[0, : len(wanted)]

    def _view(self, chunk: Chunk) -> _View:
        """Sliced once a step, since on a small model each layer's slicing would rival its sums."""
        memory = self._memory(chunk.slot)[..., : chunk.stop, :]
        length, mask = len(chunk.tokens), None
        if length > 1:
            unseen = memory.new_full((length, chunk.stop), -torch.inf).triu_(chunk.start + 1)
            mask = unseen.repeat(self._group, 1)
        return _View(
            length,
            memory[..., chunk.start :, :].unbind(),
            memory[:, :1].unbind(),
            memory[:, 1:].unbind(),
            mask,
        )


def _attend(
    views: Sequence[_View],
    layer: int,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    scale: float | None,
) -> Tensor:
    lengths = [view.length for view in views]
    queries, news = query.split(lengths, 1), torch.stack([key, value]).split(lengths, 2)
    outputs = []
    for view, own, new in zip(views, queries, news, strict=True):
        view.new[layer].copy_(new)
        # Query heads that share a key head go in as extra rows, so that keys are read once.
        grouped = own.reshape(1, key.shape[0], -1, key.shape[2])
        output = scaled_dot_product_attention(
            grouped, view.keys[layer], view.values[layer], view.mask, scale=scale
        )
        outputs.append(output.reshape(own.shape))
    return torch.cat(outputs, 1).transpose(0, 1)
