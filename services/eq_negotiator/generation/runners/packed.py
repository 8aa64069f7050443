"""Runs a whole step as one unpadded row of tokens, so that the weights are read once."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from eq_negotiator.generation.prefix_cache import common_length
from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import OUR_ATTENTION, Attend, TorchRunner, memory_shape

# With a shorter common prefix, blending costs more than reading it for every sequence.
_WORTH_SHARING = 128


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
            attend=self._attention(chunks),
        ).logits
        return logits[0, : len(wanted)]

    def _attention(self, chunks: Sequence[Chunk]) -> Attend:
        histories = [chunk.history for chunk in chunks]
        shared = min(common_length(histories[0], history) for history in histories)
        if len(chunks) == 1 or shared < _WORTH_SHARING or self._device.type != "cpu":
            return partial(_attend_apart, [self._view(chunk, 0) for chunk in chunks])
        prefix = self._memory(chunks[0].slot)[..., :shared, :]
        return partial(_attend_sharing, prefix, [self._view(chunk, shared) for chunk in chunks])

    def _view(self, chunk: Chunk, first: int) -> _View:
        """Sliced once a step, since on a small model each layer's slicing would rival its sums."""
        memory, start = self._memory(chunk.slot)[..., first : chunk.stop, :], chunk.start - first
        length, mask = len(chunk.tokens), None
        if length > 1:
            unseen = memory.new_full((length, start + length), -torch.inf).triu_(start + 1)
            mask = unseen.repeat(self._group, 1)
        keys, values = memory[:, :1].unbind(), memory[:, 1:].unbind()
        return _View(length, memory[..., start:, :].unbind(), keys, values, mask)


def _attend_apart(
    views: Sequence[_View],
    layer: int,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    scale: float | None,
) -> Tensor:
    outputs = [
        scaled_dot_product_attention(
            own, view.keys[layer], view.values[layer], view.mask, scale=scale
        )
        for view, own in _store(views, layer, query, key, value)
    ]
    return _by_token(outputs, query)


def _attend_sharing(
    prefix: Tensor,
    views: Sequence[_View],
    layer: int,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    scale: float | None,
) -> Tensor:
    """Reads the common prefix once for all, then blends it with each sequence's own part.

    The kernel also returns the logarithm of each softmax's total, which gives the exact blend.
    """
    kernel = partial(torch.ops.aten._scaled_dot_product_flash_attention_for_cpu, scale=scale)
    common, common_total = kernel(_grouped(query, key), *prefix[layer].split(1))
    parts = [
        kernel(own, view.keys[layer], view.values[layer], attn_mask=view.mask)
        for view, own in _store(views, layer, query, key, value)
    ]
    totals = _by_token([total[..., None] for _, total in parts], query)
    share = (totals - _by_token([common_total[..., None]], query)).sigmoid()
    return _by_token([common], query).lerp(_by_token([own for own, _ in parts], query), share)


def _store(
    views: Sequence[_View], layer: int, query: Tensor, key: Tensor, value: Tensor
) -> Iterator[tuple[_View, Tensor]]:
    """Puts each chunk's keys and values in its slot, and yields its queries."""
    lengths = [view.length for view in views]
    queries, news = query.split(lengths, 1), torch.stack([key, value]).split(lengths, 2)
    for view, own, new in zip(views, queries, news, strict=True):
        view.new[layer].copy_(new)
        yield view, _grouped(own, key)


def _grouped(query: Tensor, key: Tensor) -> Tensor:
    """Query heads that share a key head go in as extra rows, so that keys are read once."""
    return query.reshape(1, key.shape[0], -1, key.shape[2])


def _by_token(grouped: Sequence[Tensor], query: Tensor) -> Tensor:
    """Undoes `_grouped`, and joins the chunks as [tokens, heads, width]."""
    by_head = [each.reshape(query.shape[0], -1, each.shape[-1]) for each in grouped]
    return torch.cat(by_head, 1).transpose(0, 1)
