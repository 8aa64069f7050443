"""Picks the fastest runner that gives the model's own answers."""

import logging
import math
from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import PreTrainedModel

from eq_negotiator.generation.runner import Capacity, Chunk
from eq_negotiator.generation.runners.base import TorchRunner, memory_shape
from eq_negotiator.generation.runners.packed import PackedRunner
from eq_negotiator.generation.runners.plain import PlainRunner
from eq_negotiator.generation.runners.static import CudaGraphs, StaticRunner

log = logging.getLogger(__name__)

_GIB = 2**30
_PROBE_TOKENS = 8
# The share by which logits may differ, when each layer rounds to 16 bits or fewer and when not.
_ROUNDED_TOLERANCE, _EXACT_TOLERANCE = 0.1, 1e-3


def capacity_for(model: PreTrainedModel, slots: int) -> Capacity:
    on_gpu = model.device.type == "cuda"
    # A GPU sets aside every slot's whole context in advance.
    context = 2048 if on_gpu else 4096
    config = model.config.get_text_config()
    token_bytes = math.prod(memory_shape(model, 1)) * model.dtype.itemsize
    return Capacity(
        slots=slots,
        context=min(context, getattr(config, "max_position_embeddings", context)),
        step_tokens=max(slots, 1024 if on_gpu else 256),
        cheap_tokens=128 if on_gpu else 6,
        cache_tokens=(1 if on_gpu else 2) * _GIB // token_bytes,
    )


@torch.inference_mode()
def choose_runner(
    model: PreTrainedModel, capacity: Capacity, allowed: Sequence[int], *, rounded: bool
) -> TorchRunner:
    probe = list(allowed[:: len(allowed) // _PROBE_TOKENS][:_PROBE_TOKENS])
    expected = model(input_ids=torch.tensor([probe], device=model.device)).logits[0].float()
    tolerance = _ROUNDED_TOLERANCE if rounded else _EXACT_TOLERANCE
    own_attention = model.config._attn_implementation
    for kind in (StaticRunner, PackedRunner) if model.device.type == "cuda" else (PackedRunner,):
        try:
            runner = kind(model, capacity, allowed)
            if isinstance(runner, StaticRunner):
                runner.capture(CudaGraphs().record)
            if (_in_pieces(runner, probe) - expected).norm() <= tolerance * expected.norm():
                return runner
            cause = "its logits differ"
        except torch.OutOfMemoryError:
            raise
        except Exception as error:
            cause = str(error).partition("\n")[0]
        log.warning(
            "The %s runner does not suit this model, so replies will be slower: %s",
            kind.name,
            cause,
        )
    model.set_attn_implementation(own_attention)
    return PlainRunner(model, capacity, allowed)


def _in_pieces(runner: TorchRunner, probe: Sequence[int]) -> Tensor:
    """The probe's logits from a prefill and then a decode, with a neighbour if there is room."""
    cut = len(probe) - 2
    neighbour = [Chunk(1, 0, probe[::-1])] if runner.capacity.slots > 1 else []
    first = runner.logits([*neighbour, Chunk(0, 0, probe[:cut], cut)])
    return torch.cat([first, runner.logits([Chunk(0, cut, probe[cut:], 2)])]).float()
