"""Finds a model's files: in a folder, in the local cache, or as a last resort on the hub."""

import os
import sys
from pathlib import Path

from huggingface_hub import snapshot_download

from eq_negotiator.domain.errors import InputError

_NEEDED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
# Repositories keep exports for other runtimes in sub-folders.
_UNNEEDED = ["*/*"]


def model_folder(name: str) -> Path:
    """Touches the network only when the model is not on disk, and never with EQN_MODELS set."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    if not (store := os.environ.get("EQN_MODELS")):
        return hub_folder(name)
    if not any((folder := Path(store, name)).glob("*.safetensors")):
        raise InputError(f"model {name!r} is not in {store}; add it with `eqn models pull`")
    return folder


def hub_folder(name: str) -> Path:
    try:
        return _cached(name) or _download(name)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"model {name!r} is not a folder and could not be downloaded: {cause}"
        ) from error


def _cached(name: str) -> Path | None:
    try:
        folder = _snapshot(name, local_files_only=True)
    except OSError:
        return None
    # An interrupted download leaves the small files without the weights.
    return folder if any(folder.glob("*.safetensors")) else None


def _download(name: str) -> Path:
    print(f"Downloading {name}", file=sys.stderr)
    return _snapshot(name, local_files_only=False)


def _snapshot(name: str, *, local_files_only: bool) -> Path:
    return Path(
        snapshot_download(
            name,
            allow_patterns=_NEEDED,
            ignore_patterns=_UNNEEDED,
            local_files_only=local_files_only,
        )
    )
