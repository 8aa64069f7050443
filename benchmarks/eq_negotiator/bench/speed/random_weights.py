"""The GPU benchmark and checks. They need no download, since speed does not depend on weights.

This has run on a CPU with the tiny shape. It has not run on a GPU.
"""

import gc
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import AutoModelForCausalLM, PreTrainedModel, Qwen2Config

from eq_negotiator.bench.speed.contenders import Contender, Ours, Plain
from eq_negotiator.bench.speed.race import Course, Row, progress, race
from eq_negotiator.bench.speed.turns import Script
from eq_negotiator.generation.brief import ChatMessage
from eq_negotiator.generation.jobs import Style, Writing
from eq_negotiator.generation.runners.base import TorchRunner
from eq_negotiator.generation.runners.loading import load_network
from eq_negotiator.generation.runners.selection import capacity_for, choose_runner
from eq_negotiator.generation.runners.static import StaticRunner

SHAPES: dict[str, dict[str, Any]] = {
    # Qwen2.5-7B-Instruct.
    "7b": {
        "vocab_size": 152_064,
        "hidden_size": 3584,
        "intermediate_size": 18_944,
        "num_hidden_layers": 28,
        "num_attention_heads": 28,
        "num_key_value_heads": 4,
    },
    "tiny": {
        "vocab_size": 512,
        "hidden_size": 64,
        "intermediate_size": 128,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        # Large enough that what is written depends on the whole prompt.
        "initializer_range": 0.2,
    },
}
_CONVERSATIONS_IN_12_GB = 16
_WORD_OR_MARK = re.compile(r"\w+|[^\w ]")


def measure(shape: str, device: str, course: Course) -> Row:
    script = _script(SHAPES[shape]["vocab_size"])
    checks = [_check("batched greedy output matches unbatched", batching_is_exact(device))]
    rows: list[Row] = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        progress(f"Writing a {shape} model")
        _random_model(shape, device, torch.bfloat16).save_pretrained(folder)
        if device == "cuda":
            checks += _gpu_checks(folder, script, course)
        for quantization in ("nf4", "none") if course.runs else ():
            rows += _speed(folder, device, quantization, script, course)
    return {"model": {"name": f"random {shape}", "device": device}, "checks": checks, "speed": rows}


def batching_is_exact(device: str) -> bool:
    """Compares the engine's batch with plain `generate` on each prompt alone, in float32."""
    model: Any = _random_model("tiny", device, torch.float32)
    prompts = [own[-1].prompt for own in _script(model.config.vocab_size).conversations(5, 2)]
    alone = [
        model.generate(torch.tensor([prompt], device=device), max_new_tokens=12, do_sample=False)
        for prompt in prompts
    ]
    jobs = [Writing(prompt, Style(12)) for prompt in prompts]
    Ours(_runner(model, 4)).finish(jobs)
    return [job.tokens for job in jobs] == [tokens[0].tolist() for tokens in alone]


def _gpu_checks(folder: Path, script: Script, course: Course) -> list[Row]:
    _release_memory()
    network = load_network(folder, "cuda", "nf4")
    _release_memory()
    torch.cuda.reset_peak_memory_stats()
    runner = _runner(network, _CONVERSATIONS_IN_12_GB)
    Ours(runner).play(script.conversations(_CONVERSATIONS_IN_12_GB, course.turns), course.tokens)
    peak = torch.cuda.max_memory_reserved() / 1e9
    return [
        _check("NF4 runs as CUDA graphs", isinstance(runner, StaticRunner) and bool(runner.graphs)),
        _check(f"16 conversations fit in 12 GB: {peak:.1f} GB", peak <= 12),
    ]


def _speed(
    folder: Path, device: str, quantization: str, script: Script, course: Course
) -> list[Row]:
    _release_memory()
    network = load_network(folder, device, quantization)
    label = "nf4" if quantization == "nf4" else str(network.dtype).removeprefix("torch.")
    contenders: dict[str, Contender] = {
        f"engine, {label}": Ours(_runner(network, max(course.concurrencies)))
    }
    if course.plain_turns:
        contenders[f"plain generate, {label}"] = Plain(load_network(folder, device, quantization))
    return race(contenders, script, course)


def _random_model(shape: str, device: str, dtype: torch.dtype) -> PreTrainedModel:
    torch.manual_seed(0)
    with torch.device(device):
        model: PreTrainedModel = AutoModelForCausalLM.from_config(
            Qwen2Config(**SHAPES[shape]), dtype=dtype
        )
    model.eval()
    return model


def _runner(model: PreTrainedModel, slots: int) -> TorchRunner:
    rounded = model.dtype != torch.float32 or hasattr(model.config, "quantization_config")
    everything = range(model.config.vocab_size)
    return choose_runner(model, capacity_for(model, slots), everything, rounded=rounded)


def _script(vocabulary: int) -> Script:
    """A token for each word or mark: real prompts, about their real length, with no tokenizer."""

    def encode(text: str) -> list[int]:
        return [zlib.crc32(word.encode()) % vocabulary for word in _WORD_OR_MARK.findall(text)]

    def encode_chat(messages: Sequence[ChatMessage]) -> list[int]:
        return encode("".join(f"<{message.role}\n{message.text}>\n" for message in messages))

    return Script(encode_chat, encode)


def _check(name: str, passed: bool) -> Row:
    return {"check": name, "passed": passed}


def _release_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()
