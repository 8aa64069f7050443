"""Putting closed questions to a chat model: by likelihood if it can score, and else in words."""

import re
import threading
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import numpy as np
from scipy.special import softmax  # type: ignore[import-untyped]

from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.written_answers import choice_in, options_in
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.measurement.chat import ChatModel

_NONE = "none"
_SCALE = tuple(str(rating) for rating in range(words.LOWEST, words.HIGHEST + 1))
_SIDES = ("1", "2")
# Further options are chosen if they are at least this likely beside the best.
_RUNNER_UP = 0.5
_ANSWER_TOKENS = 200


@dataclass(frozen=True)
class Scene:
    """What the model is shown. The question goes last, so that the rest is computed once."""

    instruction: str
    text: str
    # Texts with their answers, shown first.
    examples: tuple[tuple[str, str], ...] = ()
    # Texts that together favour no option, so that what the model favours in them is its bias.
    controls: tuple[str, ...] = ("N/A",)

    def then(self, more: str) -> "Scene":
        return replace(self, text=f"{self.text}\n\n{more}".strip())

    def asking(self, question: str) -> tuple[ChatMessage, ...]:
        examples = (
            message
            for text, answer in self.examples
            for message in (ChatMessage(Role.USER, text), ChatMessage(Role.ASSISTANT, answer))
        )
        return (
            ChatMessage(Role.SYSTEM, self.instruction),
            *examples,
            ChatMessage(Role.USER, self.then(question).text),
        )


_Leanings = Callable[[Scene, str, Sequence[str]], Sequence[float]]


class Asker(ABC):
    """Asks about one case, and keeps count. None stands for an answer that could not be read."""

    def __init__(self, chat: ChatModel, seed: int) -> None:
        self.chat = chat
        self.seed = seed
        self.asked = 0
        self.unparsed = 0

    @abstractmethod
    def chances(self, scene: Scene, question: str, options: Sequence[str]) -> list[float] | None:
        """How likely each option is. The question, or the instruction, must list them."""

    @abstractmethod
    def several(self, scene: Scene, question: str, options: Sequence[str], most: int) -> list[str]:
        """Up to `most` of the options, or none."""

    @abstractmethod
    def first_is_better(self, scene: Scene, question: str, first: str, second: str) -> float | None:
        """The chance of it, whichever the caller happens to put first."""

    def one(self, scene: Scene, question: str, options: Sequence[str]) -> str | None:
        chances = self.chances(scene, f"{question} Answer with one of: {listed(options)}.", options)
        return options[chances.index(max(chances))] if chances else None

    def yes_or_no(self, scene: Scene, question: str) -> str | None:
        if not (chances := self.chances(scene, f"{question} Answer Yes or No.", ("Yes", "No"))):
            return None
        return words.YES if chances[0] > chances[1] else words.NO

    def rating(self, scene: Scene, question: str, low: str, high: str) -> int | None:
        scale = f"Answer with one number, from {_SCALE[0]} ({low}) to {_SCALE[-1]} ({high})."
        chances = self.chances(scene, f"{question} {scale}", _SCALE)
        return round(expected(chances)) if chances else None

    def write(self, messages: Sequence[ChatMessage], max_tokens: int) -> str:
        written = self.chat.write(messages, seed=self.seed, max_tokens=max_tokens, temperature=0)
        return re.sub(r"(?s)^\s*<think>.*?(</think>|$)", "", written).strip()


class ByLikelihood(Asker):
    """Small models favour "Yes", short options and the first of two, whatever they are shown. So
    each likelihood is divided by that on the controls, and two replies are tried both ways."""

    def __init__(self, chat: ChatModel, seed: int, leanings: _Leanings) -> None:
        super().__init__(chat, seed)
        self._leanings = leanings

    def chances(self, scene: Scene, question: str, options: Sequence[str]) -> list[float]:
        self.asked += 1
        leanings = self._leanings(replace(scene, text=""), question, tuple(options))
        scores = self.chat.score(scene.asking(question), options)
        return list(map(float, softmax(np.subtract(scores, leanings))))

    def several(self, scene: Scene, question: str, options: Sequence[str], most: int) -> list[str]:
        options = [*options, _NONE]
        chances = self.chances(scene, f"{question} Answer with one of: {listed(options)}.", options)
        ranked = sorted(zip(chances, options, strict=True), reverse=True)
        likely = [option for chance, option in ranked if chance >= _RUNNER_UP * max(chances)]
        return likely[: min(most, [*likely, _NONE].index(_NONE))]

    def first_is_better(self, scene: Scene, question: str, first: str, second: str) -> float:
        self.asked += 1
        ahead, behind = (
            self.chat.score(_comparing(scene, question, *order), _SIDES)
            for order in ((first, second), (second, first))
        )
        return float(softmax([(ahead[0] + behind[1]) / 2, (ahead[1] + behind[0]) / 2])[0])


class InWords(Asker):
    def chances(self, scene: Scene, question: str, options: Sequence[str]) -> list[float] | None:
        return self._certainty(scene.asking(question), options)

    def several(self, scene: Scene, question: str, options: Sequence[str], most: int) -> list[str]:
        question += f" Answer with up to {most} of these, or with {_NONE}: {listed(options)}."
        named = options_in(self._answer(scene.asking(question)), [*options, _NONE])
        self.unparsed += not named
        return named[: min(most, [*named, _NONE].index(_NONE))]

    def first_is_better(self, scene: Scene, question: str, first: str, second: str) -> float | None:
        shown = order_shown(first, second, self.seed)
        chances = self._certainty(_comparing(scene, question, *shown), _SIDES)
        return chances[shown.index(first)] if chances else None

    def _certainty(
        self, messages: Sequence[ChatMessage], options: Sequence[str]
    ) -> list[float] | None:
        choice = choice_in(self._answer(messages), options)
        self.unparsed += choice is None
        return [float(option == choice) for option in options] if choice else None

    def _answer(self, messages: Sequence[ChatMessage]) -> str:
        self.asked += 1
        return self.write(messages, _ANSWER_TOKENS)


def askers(chat: ChatModel, seed: int) -> Callable[[], Asker]:
    """Makes one for each case."""
    if not chat.can_score:
        return lambda: InWords(chat, seed)

    @cache
    def leanings(empty: Scene, question: str, options: Sequence[str]) -> list[float]:
        scores = [chat.score(empty.then(text).asking(question), options) for text in empty.controls]
        return [fmean(each) for each in zip(*scores, strict=True)]

    def measured_once(empty: Scene, question: str, options: Sequence[str]) -> list[float]:
        with measuring:
            return leanings(empty, question, options)

    measuring = threading.Lock()
    return lambda: ByLikelihood(chat, seed, measured_once)


def listed(options: Sequence[str]) -> str:
    return ("; " if any(" " in option for option in options) else ", ").join(options)


def expected(chances: Sequence[float]) -> float:
    """The mean place on a scale that starts at 1."""
    return sum(place * chance for place, chance in enumerate(chances, 1))


def with_shares(chances: Sequence[float], shares: Iterable[float]) -> list[float]:
    """Dividing out a model's bias also divides out how common each option is. This restores it."""
    odds = [chance * share for chance, share in zip(chances, shares, strict=True)]
    return [each / sum(odds) for each in odds]


def order_shown(one: str, other: str, seed: int) -> list[str]:
    """As good as random, and the same whichever is given first."""
    pair = sorted((one, other))
    return pair[::-1] if zlib.crc32(f"{seed} {pair}".encode()) % 2 else pair


def _comparing(scene: Scene, question: str, first: str, second: str) -> Sequence[ChatMessage]:
    shown = scene.then(f"Reply 1: {first}\n\nReply 2: {second}")
    return shown.asking(f"{question} Answer 1 or 2.")
