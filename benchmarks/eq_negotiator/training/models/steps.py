"""What every training run shares: its learning-rate schedule, its steps and its checkpoints."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.utils.data import DataLoader

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import replacing, trying_to

_WARM_UP_SHARE = 0.06
_WORKERS = 2

_Step = TypeVar("_Step")


@contextmanager
def workspace(output: Path, checkpoints: Path | None) -> Iterator[Path]:
    """The checkpoint folder. The default one is kept after a failure, and removed on success."""
    folder = checkpoints or output / ".checkpoints"
    for path in (output, folder):
        with trying_to("write", path):
            path.mkdir(parents=True, exist_ok=True)
            TemporaryDirectory(dir=path).cleanup()
    yield folder
    if checkpoints is None:
        shutil.rmtree(folder)


def take_steps(
    title: str,
    steps: Sequence[_Step],
    loss_of: Callable[[Any], Tensor],
    groups: Sequence[tuple[Sequence[Tensor], float]],
    *,
    max_norm: float,
    checkpoint: Path,
    checkpoint_steps: int,
    prepare: Callable[[_Step], Any] = lambda step: step,
) -> None:
    """AdamW on each group of parameters at its own peak rate, from the checkpoint if there is one.

    `prepare` turns a step into what `loss_of` takes. Beside a GPU, it runs in other processes.
    """
    last = len(steps)
    parameters = [parameter for group, _ in groups for parameter in group]
    on_gpu = parameters[0].is_cuda
    optimizer = torch.optim.AdamW(
        [{"params": group} for group, _ in groups], betas=(0.9, 0.98), fused=on_gpu or None
    )
    done = restore_checkpoint(checkpoint, parameters, optimizer) if checkpoint.exists() else 0
    if done:
        print(f"{title}: resuming after step {done} of {last}", file=sys.stderr)

    # Without a batch size the loader collates one step at a time, which its types do not allow for.
    remaining: Any = steps[done:]
    collate: Any = prepare
    workers = _WORKERS if on_gpu and sys.platform == "linux" else 0
    prepared = DataLoader(
        remaining,
        batch_size=None,
        collate_fn=collate,
        num_workers=workers,
        multiprocessing_context="fork" if workers else None,
    )
    started, losses = time.monotonic(), []
    for step, data in enumerate(prepared, start=done + 1):
        torch.manual_seed(step)  # So that a resumed run drops out what a whole one would.
        for group, (_, peak) in zip(optimizer.param_groups, groups, strict=True):
            group["lr"] = peak * rate_share(step, len(steps))
        loss = loss_of(data)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(parameters, max_norm)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.detach())
        if step % checkpoint_steps == 0 or step == last:
            save_checkpoint(checkpoint, step, parameters, optimizer)
            minutes = (time.monotonic() - started) / (step - done) * (last - step) / 60
            print(
                f"{title}: step {step} of {last}, "
                f"loss {sum(losses) / len(losses):.3f}, {minutes:.0f} min left",
                file=sys.stderr,
            )
            losses.clear()


def rate_share(step: int, steps: int) -> float:
    warm_up = max(1.0, _WARM_UP_SHARE * steps)
    return min(step / warm_up, (steps + 1 - step) / (steps + 1 - warm_up))


def save_checkpoint(
    path: Path, step: int, parameters: Sequence[Tensor], optimizer: torch.optim.Optimizer
) -> None:
    tensors = {"step": torch.tensor(step)}
    for index, parameter in enumerate(parameters):
        tensors[f"{index}.value"] = parameter.detach()
        tensors |= {f"{index}.{key}": value for key, value in optimizer.state[parameter].items()}
    with replacing(path) as partial:
        save_file(tensors, partial)


def restore_checkpoint(
    path: Path, parameters: Sequence[Tensor], optimizer: torch.optim.Optimizer
) -> int:
    try:
        tensors = load_file(path)
        for index, parameter in enumerate(parameters):
            parameter.detach().copy_(tensors[f"{index}.value"])
            optimizer.state[parameter] = {
                key: tensors[f"{index}.{key}"].to(parameter.device, copy=True)
                for key in ("step", "exp_avg", "exp_avg_sq")
            }
        return int(tensors["step"])
    except (OSError, KeyError, RuntimeError, SafetensorError):
        raise InputError(f"{path} is damaged; remove it to start again") from None
