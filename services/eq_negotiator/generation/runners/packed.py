"""Runs a whole step as one unpadded row of tokens, so that the weights are read once."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import OUR_ATTENTION, TorchRunner, memory_shape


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
            attend=partial(self._attend, chunks, [self._mask(chunk) for chunk in chunks]),
        ).logits
        return logits[0, : len(wanted)]

    def _mask(self, chunk: Chunk) -> Tensor | None:
        if len(chunk.tokens) == 1:
            return None
        visible = torch.ones(len(chunk.tokens), chunk.stop, dtype=torch.bool, device=self._device)
        return visible.tril(chunk.start)

    def _attend(
        self,
        chunks: Sequence[Chunk],
        masks: Sequence[Tensor | None],
        layer: int,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        scale: float | None,
    ) -> Tensor:
        lengths = [len(chunk.tokens) for chunk in chunks]
        queries, news = query.split(lengths, 1), torch.stack([key, value]).split(lengths, 2)
        outputs = []
        for chunk, mask, own_query, new in zip(chunks, masks, queries, news, strict=True):
            memory = self._memory(chunk.slot)[layer, :, :, : chunk.stop]
            memory[:, :, chunk.start :] = new
            outputs.append(
                scaled_dot_product_attention(
                    own_query[None], memory[:1], memory[1:], mask, scale=scale, enable_gqa=True
                )
            )
        return torch.cat(outputs, 2)[0].transpose(0, 1)
