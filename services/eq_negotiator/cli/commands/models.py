"""`eqn models pull`."""

import hashlib
import shutil
from pathlib import Path
from typing import Annotated, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.parameters import flag, positional, subcommands
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import replacing, trying_to
from eq_negotiator.generation.adapters import base_model
from eq_negotiator.generation.policies import NOTE_FILE, check_negotiates_debts
from eq_negotiator.inference.hub import hub_folder
from eq_negotiator.inference.revisions import CPU_MODEL, GPU_MODEL
from eq_negotiator.runtime.settings import Settings, load_settings

_CHECKSUMS = "SHA256SUMS"

command = subcommands("models")


@command.command
def pull(
    store: Annotated[Path, positional("FOLDER", "is added to, if it exists")],
    /,
    *,
    device: Annotated[flags.Device | None, flag("whose default chat model (default: cpu)")] = None,
    **given: Unpack[flags.Wording],
) -> None:
    """Put the models in a folder, for EQN_MODELS."""
    settings = load_settings(device=device, **given)
    names = _needed(settings)
    with trying_to("write", store):
        store.mkdir(parents=True, exist_ok=True)
        for name in names:
            _copy(hub_folder(name), store / name)
            print(store / name, flush=True)
        if adapter := settings.strategy_adapter:
            target = store / "strategies" / adapter.expanduser().resolve().name
            _copy(adapter.expanduser(), target, "adapter_*")
            _copy(adapter.expanduser(), target, NOTE_FILE)
            print(target)
        _write_checksums(store)


def _needed(settings: Settings) -> list[str]:
    # These import torch.
    from eq_negotiator.audit.auditor import WEIGHTS as AUDIT_WEIGHTS
    from eq_negotiator.audit.fit import FIT_WEIGHTS
    from eq_negotiator.emotion.encoder import WEIGHTS as EMOTION_WEIGHTS
    from eq_negotiator.inference.classifier import read_manifest

    encoders = (
        settings.emotion_weights or EMOTION_WEIGHTS,
        settings.audit_weights or AUDIT_WEIGHTS,
        settings.fit_weights or FIT_WEIGHTS,
    )
    names = [read_manifest(folder).base for folder in encoders]
    if settings.engine == "local":
        names.append(settings.model or (GPU_MODEL if settings.device == "cuda" else CPU_MODEL))
    if settings.strategy_adapter:
        check_negotiates_debts(settings.strategy_adapter)
        names.append(base_model(settings.strategy_adapter))
    if folders := [name for name in names if Path(name).expanduser().is_dir()]:
        raise InputError(f"{folders[0]} is a folder already; copy it to the site as it is")
    return list(dict.fromkeys(names))


def _copy(source: Path, target: Path, pattern: str = "*") -> None:
    """Each file appears whole or not at all, so a server that is running never reads half."""
    target.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.is_file, source.glob(pattern)):
        with replacing(target / file.name) as partial:
            shutil.copyfile(file, partial)


def _write_checksums(store: Path) -> None:
    """In the format of `sha256sum --check`, to be run once the folder has crossed the gap."""
    lines = []
    for path in sorted(store.rglob("*")):
        if path.is_file() and path.name != _CHECKSUMS and not path.name.startswith("."):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            lines.append(f"{digest}  {path.relative_to(store).as_posix()}\n")
    (store / _CHECKSUMS).write_text("".join(lines), "utf-8")
