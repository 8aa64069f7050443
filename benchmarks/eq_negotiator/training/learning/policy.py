"""A chat model with a LoRA adapter and a value head, which scores the options that it is given.

The CUDA path, which loads the model in 4 bits, has not run on a GPU.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import layer_norm

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.runners.loading import Options, choose_device, load
from eq_negotiator.strategy.standing import Standing, continuations
from eq_negotiator.training.arena.models import prompt_for
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.packs import Pack

_CRITIC_FILE = "critic.safetensors"
# Attention costs the square of a pack's length, and each pack repeats the instructions.
_PACK_TOKENS = {"cpu": 384, "cuda": 4096}

Tokens = tuple[int, ...]


class Question(NamedTuple):
    prompt: Tokens
    # With one option, the model wrote freely, and that is what it wrote.
    options: tuple[Tokens, ...]


class Answer(NamedTuple):
    # Of each option, given that one of them is chosen. Of each token, if it wrote freely.
    log_probabilities: Tensor
    value: Tensor


class Policy:
    def __init__(self, origin: Origin, seed: int) -> None:
        device = choose_device(origin.device)
        self.quantization = origin.quantization or ("nf4" if device == "cuda" else "none")
        loaded = load(Options(origin.model, "none", device, self.quantization))
        self.model, self.chat = origin.model, loaded.chat
        self._adapter = Adapter(loaded.network, origin.layers, seed)
        self._head = loaded.network.get_output_embeddings()
        self.vocabulary: int = self._head.out_features
        self.device = loaded.network.device
        self._critic = torch.nn.Linear(self._head.in_features, 1, device=self.device)
        for parameter in self._critic.parameters():
            torch.nn.init.zeros_(parameter)
        self.parameters = [*self._adapter.parameters, *self._critic.parameters()]
        self.question = lru_cache(2**16)(self._question)
        self._asked: set[int] = set()
        if origin.adapter:
            self.load(origin.adapter)

    def _question(self, standing: Standing, options: tuple[str, ...], aside: str = "") -> Question:
        prompt = self.chat.begun(prompt_for(standing, aside))
        tokens = (tuple(self.chat.tokens(each)) for each in continuations(options))
        return Question(tuple(prompt), tuple(tokens))

    def answers(self, questions: Iterable[Question]) -> Iterator[dict[Question, Answer]]:
        """A pack's worth at a time, so that a caller can free each graph before the next."""
        distinct = sorted(set(questions))
        # Kept apart, since a pack with nothing new in it skips the frozen layers.
        old = [each for each in distinct if hash(each) in self._asked]
        new = [each for each in distinct if hash(each) not in self._asked]
        self._asked.update(map(hash, new))
        for group in (old, new):
            pack, inside = Pack(), []
            for question in group:
                for option in question.options:
                    pack.add(question.prompt, option, ())
                inside.append(question)
                if len(pack.tokens) >= _PACK_TOKENS[self.device.type] or question is group[-1]:
                    yield self._run(pack, inside)
                    pack, inside = Pack(), []

    @torch.no_grad()
    def consult(self, questions: Iterable[Question]) -> dict[Question, Answer]:
        return {key: value for some in self.answers(questions) for key, value in some.items()}

    def acquaint(self, questions: Iterable[Question]) -> None:
        """Runs what is new through the frozen layers in full packs, rather than a few at a time."""
        self.consult(each for each in questions if hash(each) not in self._asked)

    def _run(self, pack: Pack, questions: Sequence[Question]) -> dict[Question, Answer]:
        rows = {node: row for row, node in enumerate(dict.fromkeys(pack.predictors))}
        states: list[Tensor] = []
        with self._head.register_forward_pre_hook(lambda _, inputs: states.append(inputs[0])):
            logits = self._adapter.logits(pack, list(rows))
        places = [rows[node] for node in pack.predictors]
        tokens = logits.log_softmax(-1)[places, pack.targets]
        # Detached, so that learning values cannot disturb the choice of moves.
        features = states[0][0].detach().float()
        values = self._critic(layer_norm(features, features.shape[-1:]))[:, 0]
        values = values / features.shape[-1] ** 0.5
        answers, start = {}, 0
        for question in questions:
            lengths = list(map(len, question.options))
            scores = tokens[start : start + sum(lengths)]
            if len(lengths) > 1:
                scores = torch.stack([each.sum() for each in scores.split(lengths)]).log_softmax(0)
            answers[question] = Answer(scores, values[places[start]])
            start += sum(lengths)
        return answers

    def save(self, folder: Path) -> None:
        save_file(self._critic.state_dict(), folder / _CRITIC_FILE)
        self._adapter.export(self.model, folder, torch.float32)

    def load(self, folder: Path) -> None:
        try:
            self._adapter.load(folder)
            self._critic.load_state_dict(load_file(folder / _CRITIC_FILE))
        except (OSError, SafetensorError, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"{folder} does not hold a trained policy: {cause}") from None

    def weights(self) -> list[Tensor]:
        return [each.detach().clone() for each in self.parameters]

    def untrained(self) -> list[Tensor]:
        """Weights with which the adapter adds nothing to the model."""
        return list(map(torch.zeros_like, self.parameters))

    @contextmanager
    def wearing(self, weights: Sequence[Tensor]) -> Iterator[None]:
        """Lets several policies share one copy of the model."""
        own = [each.data for each in self.parameters]
        for parameter, weight in zip(self.parameters, weights, strict=True):
            parameter.data = weight
        try:
            yield
        finally:
            for parameter, weight in zip(self.parameters, own, strict=True):
                parameter.data = weight

    def weights_in(self, folder: Path) -> list[Tensor]:
        with self.wearing(self.weights()):
            self.load(folder)
            return self.weights()
