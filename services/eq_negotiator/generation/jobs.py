"""The kinds of work (writing, answering and scoring) as state machines over token ids."""

import math
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from eq_negotiator.generation.runner import Chunk, Draw, Prediction
from eq_negotiator.generation.speculation import Drafts


class Job(ABC):
    """The scheduler's thread changes a job, and calls `notify` whenever there is news."""

    def __init__(self, prompt: Sequence[int]) -> None:
        self.prompt_length = len(prompt)
        self.tokens = list(prompt)
        # How many of `tokens` the slot holds, and how many of those came from the cache.
        self.computed = 0
        self.cached = 0
        self.done = False
        self.cancelled = False
        self.error: Exception | None = None
        self.notify: Callable[[], object] = lambda: None
        self.arrived_at = self.admitted_at = time.perf_counter()

    @property
    def backlog(self) -> int:
        return len(self.tokens) - self.computed

    def draft(self) -> Sequence[int]:
        """A guess at the tokens that will follow."""
        return ()

    def chunk(self, slot: int, room: int, draft: Sequence[int] = ()) -> Chunk:
        tokens = [*self.tokens[self.computed : self.computed + room], *draft]
        unwanted = max(0, self.prompt_length - 1 - self.computed)
        predictions, history = max(0, len(tokens) - unwanted), self.tokens[: self.computed]
        return Chunk(slot, self.computed, tokens, predictions, self._scored(), history)

    def _scored(self) -> Sequence[int]:
        return ()

    @abstractmethod
    def absorb(self, chunk: Chunk, predictions: Sequence[Prediction]) -> None: ...


@dataclass(frozen=True)
class Style:
    max_tokens: int
    temperature: float = 0.0
    seed: int = 0
    # Given what is written so far: whether to stop, and whether to take the likeliest token next.
    is_complete: Callable[[Sequence[int]], bool] = lambda written: False
    is_greedy: Callable[[Sequence[int]], bool] = lambda written: False
    drafts: Drafts = field(default_factory=Drafts)


class Writing(Job):
    def __init__(self, prompt: Sequence[int], style: Style) -> None:
        super().__init__(prompt)
        self._style = style
        self._random = random.Random(style.seed)
        self.complete = False
        self.accepted_drafts = 0
        self.first_token_at = self.last_token_at = self.arrived_at

    @property
    def written(self) -> list[int]:
        return self.tokens[self.prompt_length :]

    def draft(self) -> Sequence[int]:
        written = self.written
        return self._style.drafts.following(written)[: self._style.max_tokens - len(written) - 1]

    def absorb(self, chunk: Chunk, predictions: Sequence[Prediction]) -> None:
        """Every token is sampled as usual. A draft that guessed it has only saved a step."""
        draft = iter(chunk.tokens[self.backlog :])
        self.computed = min(chunk.stop, len(self.tokens))
        for prediction in predictions:
            temperature = 0 if self._style.is_greedy(self.written) else self._style.temperature
            token = sample(prediction, temperature, self._random.random())
            self._append(token)
            if self.done or token != next(draft, None):
                break
            self.computed += 1
            self.accepted_drafts += 1

    def _append(self, token: int) -> None:
        self.tokens.append(token)
        written = self.written
        self.last_token_at = time.perf_counter()
        if len(written) == 1:
            self.first_token_at = self.last_token_at
        self.complete = self._style.is_complete(written)
        self.done = self.complete or len(written) == self._style.max_tokens


def sample(prediction: Prediction, temperature: float, draw: float) -> int:
    """The candidate on which `draw`, from 0 to 1, falls."""
    if temperature > 0:
        best = prediction.logits[0]
        weights = [math.exp((logit - best) / temperature) for logit in prediction.logits]
        remaining = draw * sum(weights)
        for token, weight in zip(prediction.candidates, weights, strict=True):
            if (remaining := remaining - weight) < 0:
                return token
    return prediction.candidates[0]


class Answering(Writing):
    """Writes from the model's own distribution, figures included, as a trainer needs."""

    def __init__(self, prompt: Sequence[int], style: Style) -> None:
        super().__init__(prompt, style)
        self.log_probabilities: list[float] = []
        # Kept until it is used, so that a step that is split or tried again changes nothing.
        self._draw = Draw(style.temperature, self._random.random())

    def chunk(self, slot: int, room: int, draft: Sequence[int] = ()) -> Chunk:
        return replace(super().chunk(slot, room), draw=self._draw)

    def absorb(self, chunk: Chunk, predictions: Sequence[Prediction]) -> None:
        self.computed = chunk.stop
        for prediction in predictions:
            token = prediction.candidates[0]
            self.log_probabilities.append(prediction.log_probabilities[token])
            self._append(token)
            self._draw = replace(self._draw, point=self._random.random())


class Scoring(Job):
    """Runs the prompt once, then each choice in turn on the end of it."""

    def __init__(self, prompt: Sequence[int], choices: Sequence[Sequence[int]]) -> None:
        super().__init__(prompt)
        self._choices = choices
        self.log_probabilities = [0.0] * len(choices)
        # The prompt's last prediction scores every first token, so only longer choices must run.
        self._unfinished = [index for index, choice in enumerate(choices) if len(choice) > 1]

    def _scored(self) -> Sequence[int]:
        if self.computed < self.prompt_length:
            return [choice[0] for choice in self._choices]
        return self._choices[self._unfinished[-1]][1:]

    def absorb(self, chunk: Chunk, predictions: Sequence[Prediction]) -> None:
        self.computed = chunk.stop
        if chunk.start >= self.prompt_length:
            index = self._unfinished[-1] if self.backlog else self._unfinished.pop()
            following = self._choices[index][chunk.start - self.prompt_length + 1 :]
            for token, prediction in zip(following, predictions, strict=False):
                self.log_probabilities[index] += prediction.log_probabilities[token]
        elif predictions:
            scores = predictions[0].log_probabilities
            self.log_probabilities = [scores[choice[0]] for choice in self._choices]
        if not self.backlog:
            self._start_next_choice()

    def _start_next_choice(self) -> None:
        del self.tokens[self.prompt_length :]
        self.computed = self.prompt_length
        if self._unfinished:
            self.tokens += self._choices[self._unfinished[-1]][:-1]
        else:
            self.done = True
