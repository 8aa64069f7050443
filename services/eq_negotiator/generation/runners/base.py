"""What the runners share: reading logits, reporting memory, and a hook into attention."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

from eq_negotiator.generation.device_faults import classified
from eq_negotiator.generation.runner import CANDIDATES, Capacity, Chunk, Draw, Prediction, Segment

OUR_ATTENTION = "eq_negotiator"
# Dividing by less could overflow.
_GREEDY_TEMPERATURE = 1e-6

# Takes a layer's number, its new queries, keys and values as [heads, tokens, width], and the
# softmax scale. Stores the keys and values, and returns [tokens, heads, width].
Attend = Callable[[int, Tensor, Tensor, Tensor, float | None], Tensor]


class TorchRunner(ABC):
    name: str

    def __init__(self, model: PreTrainedModel, capacity: Capacity, allowed: Sequence[int]) -> None:
        self.capacity = capacity
        self._model = model
        self._device = model.device
        config = model.config.get_text_config()
        # How many query heads share each key head.
        self._group = getattr(config, "num_attention_heads", 1) // memory_shape(model, 0)[2]
        vocabulary = config.vocab_size
        self._ban = torch.full((vocabulary,), -torch.inf, device=self._device)
        self._ban[[token for token in allowed if token < vocabulary]] = 0

    @abstractmethod
    def logits(self, chunks: Sequence[Chunk]) -> Tensor:
        """One row for each prediction that the chunks ask for, in order."""

    @abstractmethod
    def _memory(self, slot: int) -> Tensor:
        """The slot's keys and values, as [layers, 2, heads, positions, width]."""

    def run(self, chunks: Sequence[Chunk]) -> list[list[Prediction]]:
        with classified(), torch.inference_mode():
            logits = self.logits(chunks).float()
            best = (logits + self._ban).topk(CANDIDATES)
            rows = zip(best.indices.tolist(), best.values.tolist(), logits, strict=True)
            return [
                [
                    _drawn(row, chunk.draw)
                    if chunk.draw
                    else Prediction(candidates, values, _log_probabilities(row, chunk.scored))
                    for candidates, values, row in islice(rows, chunk.predictions)
                ]
                for chunk in chunks
            ]

    def save(self, slot: int, start: int, stop: int) -> Segment:
        with classified(), torch.inference_mode():
            return self._memory(slot)[..., start:stop, :].clone()

    def restore(self, slot: int, pieces: Sequence[tuple[Segment, int]]) -> None:
        with classified(), torch.inference_mode():
            position = 0
            for segment, length in pieces:
                memory = self._memory(slot)
                memory[..., position : position + length, :] = segment[..., :length, :]
                position += length

    def _tensor(self, values: Sequence[Any]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self._device)


def memory_shape(model: PreTrainedModel, positions: int) -> tuple[int, int, int, int, int]:
    config = model.config.get_text_config()
    query_heads = getattr(config, "num_attention_heads", 1)
    heads = getattr(config, "num_key_value_heads", None) or query_heads
    width = getattr(config, "head_dim", None) or config.hidden_size // query_heads
    return config.num_hidden_layers, 2, heads, positions, width


def _drawn(logits: Tensor, draw: Draw) -> Prediction:
    token = int(logits.argmax())
    if draw.temperature > _GREEDY_TEMPERATURE:
        # In float32, a running total near 1 would round the rarest tokens away.
        totals = ((logits.double() - logits[token]) / draw.temperature).exp().cumsum(0)
        token = int(torch.searchsorted(totals[:-1], draw.point * totals[-1], right=True))
    return Prediction([token], [float(logits[token])], _log_probabilities(logits, [token]))


def _log_probabilities(logits: Tensor, tokens: Sequence[int]) -> dict[int, float]:
    if not tokens:
        return {}
    return dict(zip(tokens, logits.log_softmax(-1)[list(tokens)].tolist(), strict=True))


def _attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    *,
    attend: Attend,
    context: int,
    scaling: float | None = None,
    **options: Any,
) -> tuple[Tensor, None]:
    """transformers calls this in every layer, with the keywords given to the model."""
    window = options.get("sliding_window") or context
    if window < context or any(options.get(name) is not None for name in ("softcap", "s_aux")):
        raise NotImplementedError("its attention has a window, a cap or sinks")
    layer: Any = module.layer_idx
    return attend(layer, query[0], key[0], value[0], scaling)[None], None


AttentionInterface.register(OUR_ATTENTION, _attention)
