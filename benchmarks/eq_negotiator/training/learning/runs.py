"""What the stages share: optimizer steps over any number of processes, and resuming."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list, reduce
from pydantic import BaseModel
from torch import Tensor

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.policies import Note
from eq_negotiator.measurement.journal import Journal
from eq_negotiator.training.learning.policy import Answer, Policy, Question
from eq_negotiator.training.models.steps import rate_share, restore_checkpoint, save_checkpoint

_CHECKPOINT_FILE = "checkpoint.pt"
_MAX_GRADIENT_NORM = 1.0

# The summed loss of every decision that was made on one question.
Loss = Callable[[Question, Answer], Tensor]


class Progress(BaseModel):
    iteration: int
    game: str
    figures: dict[str, float]


def processes(device: str) -> PartialState:
    """Under `accelerate launch`, joins the others and takes this process's GPU. Call it first."""
    return PartialState(cpu=device == "cpu" or not torch.cuda.is_available())


class Run:
    """Each process plays its own share of the episodes, and their gradients are averaged."""

    def __init__(
        self,
        policy: Policy,
        folder: Path,
        conditions: Mapping[str, object],
        *,
        iterations: int,
        learning_rate: float,
        seed: int,
    ) -> None:
        self.policy, self._folder, self._iterations = policy, folder, iterations
        self._learning_rate, self._seed = learning_rate, seed
        self._state = processes(policy.device.type)
        self._optimizer = torch.optim.AdamW(policy.parameters, betas=(0.9, 0.98), weight_decay=0)
        stated = {"iterations": iterations, "learning rate": learning_rate, "seed": seed}
        self._journal, shared = None, [dict[int, Progress]()]
        if self._state.is_main_process:
            machine = {
                "number of processes": self._state.num_processes,
                "quantization": policy.quantization,
            }
            everything = {**conditions, **stated, **machine}
            self._journal = Journal(folder, everything, Progress, _number, "progress")
            shared = [self._journal.entries]
        (entries,) = broadcast_object_list(shared)
        self.history: list[Progress] = [entries[n] for n in self._restore(entries)]

    def _restore(self, entries: Mapping[int, Progress]) -> range:
        if not (path := self._folder / _CHECKPOINT_FILE).exists():
            return range(0)
        done = range(1, restore_checkpoint(path, self.policy.parameters, self._optimizer) + 1)
        if not all(number in entries for number in done):
            raise InputError(f"{path} is ahead of progress.jsonl; remove it to start again")
        self._say(f"Resuming after iteration {len(done)} of {self._iterations}")
        return done

    def share(self, episodes: int) -> int:
        return max(episodes // int(self._state.num_processes), 1)

    def own_part(self, questions: Sequence[Question]) -> Sequence[Question]:
        return questions[self._state.process_index :: self._state.num_processes]

    def remaining(self) -> Iterator[Random]:
        """This process's luck for each iteration left. `record` ends one."""
        while (number := len(self.history) + 1) <= self._iterations:
            self._began = time.monotonic()
            rate = self._learning_rate * rate_share(number, self._iterations)
            self._optimizer.param_groups[0]["lr"] = rate
            yield Random(f"training/{self._seed}/{number}/{self._state.process_index}")

    def learn(self, questions: Sequence[Question], loss: Loss, steps: int, chance: Random) -> float:
        """One pass over distinct `questions`, in as many steps on every process. The total loss."""
        self.policy.acquaint(questions)
        shuffled, total = chance.sample(questions, len(questions)), 0.0
        for step in range(steps):
            for answers in self.policy.answers(shuffled[step::steps]):
                summed = torch.stack([loss(*pair) for pair in answers.items()]).sum()
                torch.autograd.backward(summed * steps)
                total += summed.item()
            self._step()
        return total

    def _step(self) -> None:
        for parameter in self.policy.parameters:
            gradient = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
            parameter.grad = reduce(gradient, "mean")
        torch.nn.utils.clip_grad_norm_(self.policy.parameters, _MAX_GRADIENT_NORM)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def record(self, game: str, **figures: float) -> None:
        means = reduce(torch.tensor(list(figures.values()), device=self.policy.device), "mean")
        rounded = {name: round(mean, 4) for name, mean in zip(figures, means.tolist(), strict=True)}
        progress = Progress(iteration=len(self.history) + 1, game=game, figures=rounded)
        self.history.append(progress)
        if self._journal:
            self._journal.add(progress)
            path = self._folder / _CHECKPOINT_FILE
            save_checkpoint(path, progress.iteration, self.policy.parameters, self._optimizer)
        shown = ", ".join(f"{name} {value:.3f}" for name, value in rounded.items())
        seconds = time.monotonic() - self._began
        self._say(f"{game}: {progress.iteration} of {self._iterations}, {shown} ({seconds:.0f} s)")

    def finish(self, before: Note, stage: str, games: Sequence[str]) -> None:
        changes: dict[str, Any] = {
            "quantization": self.policy.quantization,
            "games": [*(each for each in before.games if each not in games), *games],
            "stages": [*before.stages, ", ".join([stage, *games, f"seed {self._seed}"])],
        }
        if self._state.is_main_process:
            self.policy.save(self._folder)
            before.model_copy(update=changes).write(self._folder)
        self._state.wait_for_everyone()

    def _say(self, news: str) -> None:
        if self._state.is_main_process:
            print(news, file=sys.stderr, flush=True)


def _number(progress: Progress) -> int:
    return progress.iteration
