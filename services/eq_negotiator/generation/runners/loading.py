"""Chooses a device, a model and a number format, and loads them."""

import logging
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig, PreTrainedModel

from eq_negotiator.domain.errors import InputError, blaming
from eq_negotiator.generation.adapters import base_model, fingerprint
from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.engine import Model
from eq_negotiator.generation.prompt import shipped_adapter
from eq_negotiator.inference import int8
from eq_negotiator.inference.hub import model_folder
from eq_negotiator.inference.quiet import quiet
from eq_negotiator.inference.revisions import CPU_MODEL, GPU_MODEL

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """These mean what the settings of the same names do."""

    model: str | None = None
    adapter: str | None = None
    device: str = "auto"
    quantization: str = "auto"


@dataclass(frozen=True)
class Loaded:
    network: PreTrainedModel
    chat: Chat
    model: Model


def as_trained(adapter: Path, model: str | None = None, device: str = "auto") -> Options:
    """An adapter on its base model, in the number format that it was trained in."""
    # It needs pydantic, which the GPU benchmark must run without.
    from eq_negotiator.generation.policies import NOTE_FILE, Note

    folder = adapter.expanduser().absolute()
    quantization = "nf4" if choose_device(device) == "cuda" else "none"
    if (folder / NOTE_FILE).exists():
        quantization = Note.read(folder).quantization
    return Options(model or base_model(folder), str(folder), device, quantization)


def load(options: Options) -> Loaded:
    device = choose_device(options.device)
    quantization = _quantization(options.quantization, device)
    name = options.model or (GPU_MODEL if device == "cuda" else CPU_MODEL)
    adapter = _adapter(options.adapter, name)
    adapter_name = fingerprint(adapter) if adapter else ""
    folder = model_folder(name)
    with quiet(), blaming(f"model {name!r} could not be loaded"):
        tokenizer = AutoTokenizer.from_pretrained(folder)
        if not tokenizer.chat_template:
            raise ValueError("it has no chat template; choose an instruction-tuned model")
        # Layers bound for int8 stay as stored, to halve the peak, unless an adapter must be added.
        as_stored = quantization == "int8" and not adapter
        network = load_network(folder, device, quantization, as_stored=as_stored)
        ends = network.generation_config.eos_token_id
        chat = Chat(tokenizer, [ends] if isinstance(ends, int) else ends or ())
    if adapter:
        with quiet(), blaming(f"adapter {adapter} does not fit {name}"):
            network = _adapted(network, adapter, merge=quantization != "nf4")
    if quantization == "int8":
        int8.quantize(network)
        if not _runs(network):
            log.warning("This kind of model cannot use int8, so it runs in float32, slower")
            del network
            return load(replace(options, quantization="none"))
    elif quantization == "none":
        quantization = str(network.dtype).removeprefix("torch.")
    model = Model("local", name, str(network.device), quantization, adapter_name)
    return Loaded(network, chat, model)


def load_network(
    folder: Path, device: str, quantization: str, *, as_stored: bool = False
) -> PreTrainedModel:
    dtype = torch.float32
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        dtype = torch.bfloat16 if native else torch.float16
    keywords: dict[str, Any] = {"dtype": "auto" if as_stored else dtype, "device_map": device}
    if quantization == "nf4":
        keywords["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=dtype,
        )
    network: PreTrainedModel = AutoModelForCausalLM.from_pretrained(folder, **keywords)
    # On some CPUs bitsandbytes repacks 4-bit weights for a kernel that takes only some widths.
    for layer in network.modules():
        if hasattr(layer, "support_avx512bf16_for_cpu"):
            setattr(layer, "support_avx512bf16_for_cpu", False)  # noqa: B010
    return network


def choose_device(asked: str) -> str:
    if asked == "cuda" and not torch.cuda.is_available():
        raise InputError(f"the device is cuda, but torch {torch.__version__} finds no CUDA device")
    return "cuda" if asked != "cpu" and torch.cuda.is_available() else "cpu"


def _quantization(asked: str, device: str) -> str:
    if asked == "auto":
        asked = "nf4" if device == "cuda" else "int8"
    if asked == "nf4" and not find_spec("bitsandbytes"):
        raise InputError("nf4 quantization needs the bitsandbytes package")
    if asked == "int8" and device == "cuda":
        raise InputError("int8 quantization is for CPUs; on a GPU use nf4 or none")
    if asked == "int8" and not int8.is_supported():
        log.warning("This CPU has no usable int8 kernel, so the model runs in float32, slower")
        return "none"
    return asked


def _runs(network: PreTrainedModel) -> bool:
    """Some architectures reach into their linear layers for weights, which int8 ones lack."""
    try:
        with quiet(), torch.inference_mode():
            network(input_ids=torch.zeros(1, 2, dtype=torch.long))
    except (AttributeError, RuntimeError):
        return False
    return True


def _adapter(asked: str | None, model: str) -> Path | None:
    if asked == "none":
        return None
    return Path(asked).expanduser() if asked else shipped_adapter(model)


def _adapted(network: PreTrainedModel, adapter: Path, *, merge: bool) -> PreTrainedModel:
    """Merging into 4-bit weights would round most of the adapter away."""
    from peft import PeftModel  # Slow to import, and not needed without an adapter.

    adapted = PeftModel.from_pretrained(network, adapter, torch_device=str(network.device))
    result = adapted.merge_and_unload() if merge else adapted.get_base_model()
    return cast(PreTrainedModel, result)
