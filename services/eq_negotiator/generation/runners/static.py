"""Pads every step to one of a few fixed shapes, so that a GPU can replay it as a CUDA graph.

The shapes and their arithmetic are tested on a CPU. Capture and replay have not run on a GPU.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import OUR_ATTENTION, TorchRunner, memory_shape
from eq_negotiator.generation.speculation import MAX_DRAFT_TOKENS

log = logging.getLogger(__name__)

_DECODE_WIDTHS = (1, 1 + MAX_DRAFT_TOKENS)
_NARROWEST_PREFILL = 64
_SHORTEST = 256

# From grids of tokens, positions, places to write and slots, to the last layer's states.
Forward = Callable[[Tensor], Tensor]


class Shape(NamedTuple):
    rows: int
    width: int
    # How many of each slot's positions attention reads.
    length: int

    @property
    def decodes(self) -> bool:
        """Then row n is slot n, read in place. A prefill copies out the few slots it needs."""
        return self.width in _DECODE_WIDTHS


class StaticRunner(TorchRunner):
    name = "static"

    def __init__(self, model: PreTrainedModel, capacity: Capacity, allowed: Sequence[int]) -> None:
        super().__init__(model, capacity, allowed)
        model.set_attn_implementation(OUR_ATTENTION)
        # Padding writes to one spare position after the context, which nothing reads.
        self._spare = capacity.context
        layers, pair, *rest = memory_shape(model, capacity.context + 1)
        self._store = torch.zeros(
            layers, pair, capacity.slots, *rest, dtype=model.dtype, device=self._device
        )
        self._rows = _ladder(1, capacity.slots, 2)
        self._widths = [*_DECODE_WIDTHS, *_ladder(_NARROWEST_PREFILL, capacity.step_tokens, 4)]
        self._lengths = _ladder(_SHORTEST, capacity.context, 2)
        self.graphs: dict[Shape, Forward] = {}

    def _memory(self, slot: int) -> Tensor:
        return self._store[:, :, slot]

    def shapes(self) -> list[Shape]:
        """Every shape that a step can take, largest first, so that graphs can share memory."""
        shapes = [
            Shape(rows, width, length)
            for rows in self._rows
            for width in self._widths
            for length in self._lengths
            if width in _DECODE_WIDTHS or rows <= self._most_rows(width)
        ]
        return sorted(shapes, key=lambda s: (s.rows * s.width, s.length), reverse=True)

    def capture(self, record: Callable[[Forward, Tensor], Forward]) -> None:
        try:
            with torch.inference_mode():
                for shape in self.shapes():
                    forward = partial(self._forward, shape)
                    self.graphs[shape] = record(forward, self._inputs(shape, {}))
        except RuntimeError as error:
            self.graphs.clear()
            cause = str(error).partition("\n")[0]
            log.warning("CUDA graphs could not be captured, so replies will be slower: %s", cause)

    def logits(self, chunks: Sequence[Chunk]) -> Tensor:
        found: dict[int, Tensor] = {}
        for shape, rows in self._batches(chunks):
            forward = self.graphs.get(shape) or partial(self._forward, shape)
            wanted = [
                row * shape.width + column
                for row, chunk in rows.items()
                for column in range(len(chunk.tokens) - chunk.predictions, len(chunk.tokens))
            ]
            # Indexing copies the states out before the next graph reuses their memory.
            states = forward(self._inputs(shape, rows)).flatten(0, 1)[self._tensor(wanted)]
            parts = states.split([chunk.predictions for chunk in rows.values()])
            found.update(zip((chunk.slot for chunk in rows.values()), parts, strict=True))
        head = self._model.get_output_embeddings()
        logits: Tensor = head(torch.cat([found[chunk.slot] for chunk in chunks]))
        return logits

    def _most_rows(self, width: int) -> int:
        return max(rows for rows in self._rows if rows <= max(1, self.capacity.step_tokens / width))

    def _batches(self, chunks: Sequence[Chunk]) -> Iterator[tuple[Shape, dict[int, Chunk]]]:
        narrow = {chunk.slot: chunk for chunk in chunks if len(chunk.tokens) <= _DECODE_WIDTHS[-1]}
        if narrow:
            yield self._fit(narrow), narrow
        wide = sorted((c for c in chunks if c.slot not in narrow), key=lambda c: -len(c.tokens))
        while wide:
            count = self._most_rows(_round_up(len(wide[0].tokens), self._widths))
            rows, wide = dict(enumerate(wide[:count])), wide[count:]
            yield self._fit(rows), rows

    def _fit(self, rows: dict[int, Chunk]) -> Shape:
        return Shape(
            _round_up(max(rows) + 1, self._rows),
            _round_up(max(len(chunk.tokens) for chunk in rows.values()), self._widths),
            _round_up(max(chunk.stop for chunk in rows.values()), self._lengths),
        )

    def _inputs(self, shape: Shape, rows: dict[int, Chunk]) -> Tensor:
        cells = [(0, 0, self._spare, 0)] * (shape.rows * shape.width)
        for row, chunk in rows.items():
            for column, token in enumerate(chunk.tokens):
                position = chunk.start + column
                cells[row * shape.width + column] = (token, position, position, chunk.slot)
        return self._tensor(cells).T.reshape(4, shape.rows, shape.width)

    def _forward(self, shape: Shape, inputs: Tensor) -> Tensor:
        tokens, positions, places, slots = inputs
        unseen = torch.arange(shape.length, device=self._device) > positions[..., None]
        mask = torch.zeros_like(unseen, dtype=self._store.dtype).masked_fill_(unseen, -torch.inf)
        states: Tensor = self._model.base_model(
            input_ids=tokens.reshape(1, -1),
            position_ids=positions.reshape(1, -1),
            use_cache=False,
            context=self.capacity.context,
            attend=partial(
                self._attend, shape, slots, places, mask.repeat(1, self._group, 1)[:, None]
            ),
        ).last_hidden_state
        return states.view(shape.rows, shape.width, -1)

    def _attend(
        self,
        shape: Shape,
        slots: Tensor,
        places: Tensor,
        mask: Tensor,
        layer: int,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        scale: float | None,
    ) -> Tensor:
        store = self._store[layer]
        store[:, slots.flatten(), :, places.flatten()] = torch.stack([key, value]).permute(
            2, 0, 1, 3
        )
        seen = store[..., : shape.length, :]
        keys, values = seen[:, : shape.rows] if shape.decodes else seen[:, slots[:, 0]]
        # Query heads that share a key head go in as extra rows, so that keys are never repeated.
        heads, size = query.shape[0], query.shape[-1]
        by_row = query.reshape(heads, shape.rows, shape.width, size).transpose(0, 1)
        grouped = by_row.reshape(shape.rows, len(key), -1, size)
        output = scaled_dot_product_attention(grouped, keys, values, mask, scale=scale)
        return output.reshape(by_row.shape).transpose(1, 2).reshape(-1, heads, size)


class CudaGraphs:
    """Graphs that share their memory: a replay's result lasts only until the next replay."""

    def __init__(self) -> None:
        self._pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()

    def record(self, forward: Forward, inputs: Tensor) -> Forward:
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            forward(inputs)  # Libraries set themselves up on first use, which a graph cannot hold.
        graph = torch.cuda.CUDAGraph()
        # By default, another thread's use of the GPU would spoil the capture.
        with torch.cuda.graph(graph, self._pool, self._stream, capture_error_mode="thread_local"):
            states = forward(inputs)

        def replay(new_inputs: Tensor) -> Tensor:
            inputs.copy_(new_inputs)
            graph.replay()
            return states

        return replay


def _ladder(first: int, last: int, factor: int) -> list[int]:
    return [last] if first >= last else [first, *_ladder(first * factor, last, factor)]


def _round_up(size: int, sizes: Sequence[int]) -> int:
    return next(each for each in sizes if each >= size)
