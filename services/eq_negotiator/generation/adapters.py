"""Reads a PEFT LoRA folder without loading it, and without pydantic, for the GPU benchmark."""

import hashlib
import json
from pathlib import Path

from eq_negotiator.domain.errors import InputError
from eq_negotiator.inference.adapter_files import CONFIG_FILE, WEIGHTS_FILE


def base_model(adapter: Path) -> str:
    config = _read(adapter, CONFIG_FILE)
    try:
        name = json.loads(config)["base_model_name_or_path"]
    except (ValueError, LookupError, TypeError, RecursionError):
        name = None
    if not (name and isinstance(name, str)):
        reason = "must be JSON that names a model in base_model_name_or_path"
        raise InputError(f"{adapter / CONFIG_FILE} {reason}")
    return name


def fingerprint(adapter: Path) -> str:
    """The folder's name, with a digest of its files."""
    digest = hashlib.sha256(_read(adapter, CONFIG_FILE) + _read(adapter, WEIGHTS_FILE))
    return f"{adapter.resolve().name}-{digest.hexdigest()[:8]}"


def _read(adapter: Path, name: str) -> bytes:
    try:
        return (adapter.expanduser() / name).read_bytes()
    except OSError as error:
        raise InputError(f"{adapter} is not a LoRA adapter: {name}: {error.strerror}") from error
