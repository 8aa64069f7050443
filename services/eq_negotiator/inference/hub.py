"""Finds a model's files: in a folder, in the local cache, or as a last resort on the hub."""

import logging
import os
import sys
from pathlib import Path

from huggingface_hub import snapshot_download

from eq_negotiator.domain.errors import InputError, blaming
from eq_negotiator.inference.offline import reaching_the_hub
from eq_negotiator.inference.revisions import REVISIONS

log = logging.getLogger(__name__)

_NEEDED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
# Repositories keep exports for other runtimes in sub-folders.
_UNNEEDED = ["*/*"]


def model_folder(name: str) -> Path:
    """Touches the network only when the model is not on disk, and never with EQN_MODELS set."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    if not (store := os.environ.get("EQN_MODELS")):
        return _cached_at_another_revision(name) or hub_folder(name)
    if not any((folder := Path(store, name)).glob("*.safetensors")):
        raise InputError(f"model {name!r} is not in {store}; add it with `eqn models pull`")
    return folder


def hub_folder(name: str) -> Path:
    """A default model comes at its pinned revision, and any other as it was first fetched."""
    with blaming(f"model {name!r} is not a folder and could not be downloaded"):
        return _cached(name, REVISIONS.get(name)) or _download(name)


def _cached_at_another_revision(name: str) -> Path | None:
    """A site that cannot reach the hub must go on working with the copy that it has."""
    if name not in REVISIONS or _cached(name, REVISIONS[name]):
        return None
    if folder := _cached(name, None):
        log.warning("The cached %s is not the pinned revision; `eqn models pull` fetches it", name)
    return folder


def _cached(name: str, revision: str | None) -> Path | None:
    try:
        folder = _snapshot(name, revision, local_files_only=True)
    except OSError:
        return None
    # An interrupted download leaves the small files without the weights.
    return folder if any(folder.glob("*.safetensors")) else None


def _download(name: str) -> Path:
    print(f"Downloading {name}", file=sys.stderr)
    with reaching_the_hub():
        return _snapshot(name, REVISIONS.get(name), local_files_only=False)


def _snapshot(name: str, revision: str | None, *, local_files_only: bool) -> Path:
    return Path(
        snapshot_download(
            name,
            revision=revision,
            allow_patterns=_NEEDED,
            ignore_patterns=_UNNEEDED,
            local_files_only=local_files_only,
        )
    )
