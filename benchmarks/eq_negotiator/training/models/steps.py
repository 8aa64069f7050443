"""What every training run shares: its learning-rate schedule, its steps and its checkpoints."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import replacing, trying_to

_WARM_UP_SHARE = 0.06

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
    loss_of: Callable[[_Step], Tensor],
    groups: Sequence[tuple[Sequence[Tensor], float]],
    *,
    max_norm: float,
    checkpoint: Path,
    checkpoint_steps: int,
    share_run: float = 1.0,
) -> None:
    """AdamW on each group of parameters at its own peak rate, from the checkpoint if there is one.

    With `share_run` below 1 it stops early, before the rate has died away.
    """
    last = round(share_run * len(steps))
    parameters = [parameter for group, _ in groups for parameter in group]
    optimizer = torch.optim.AdamW([{"params": group} for group, _ in groups], betas=(0.9, 0.98))
    done = restore_checkpoint(checkpoint, parameters, optimizer) if checkpoint.exists() else 0
    if done:
        print(f"{title}: resuming after step {done} of {last}", file=sys.stderr)

    started, losses = time.monotonic(), []
    for step, data in enumerate(steps[done:last], start=done + 1):
        for group, (_, peak) in zip(optimizer.param_groups, groups, strict=True):
            group["lr"] = peak * rate_share(step, len(steps))
        loss = loss_of(data)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(parameters, max_norm)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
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
                key: tensors[f"{index}.{key}"].clone() for key in ("step", "exp_avg", "exp_avg_sq")
            }
        return int(tensors["step"])
    except (OSError, KeyError, RuntimeError, SafetensorError):
        raise InputError(f"{path} is damaged; remove it to start again") from None
