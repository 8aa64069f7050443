"""Reads a PEFT LoRA folder without loading it."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.inference.adapter_files import CONFIG_FILE, WEIGHTS_FILE


class _Config(BaseModel):
    base_model_name_or_path: str = Field(min_length=1)


def base_model(adapter: Path) -> str:
    try:
        text = _read(adapter, CONFIG_FILE).decode("utf-8-sig")
        return _Config.model_validate_json(text).base_model_name_or_path
    except (UnicodeDecodeError, ValidationError):
        reason = "must be JSON that names a model in base_model_name_or_path"
        raise InputError(f"{adapter / CONFIG_FILE} {reason}") from None


def fingerprint(adapter: Path) -> str:
    """The folder's name, with a digest of its files."""
    digest = hashlib.sha256(_read(adapter, CONFIG_FILE) + _read(adapter, WEIGHTS_FILE))
    return f"{adapter.resolve().name}-{digest.hexdigest()[:8]}"


def _read(adapter: Path, name: str) -> bytes:
    try:
        return (adapter.expanduser() / name).read_bytes()
    except OSError as error:
        raise InputError(f"{adapter} is not a LoRA adapter: {name}: {error.strerror}") from error
