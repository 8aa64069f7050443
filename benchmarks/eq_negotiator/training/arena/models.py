"""Language models as agents: one that picks among the legal moves, and one that writes freely."""

import math
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby

from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.measurement.chat import AT_ONCE, ChatModel
from eq_negotiator.strategy.learned_policy import Score
from eq_negotiator.strategy.standing import Gesture, Standing, continuations
from eq_negotiator.training.arena.batches import Agent
from eq_negotiator.training.arena.moves import Move, Source
from eq_negotiator.training.arena.notation import rules, write_event, write_move
from eq_negotiator.training.arena.views import View

_MAX_TOKENS = 80


def prompt_for(standing: Standing, aside: str = "") -> list[ChatMessage]:
    roles = Role.SYSTEM, Role.USER, Role.ASSISTANT
    return list(map(ChatMessage, roles, standing.prompt(aside)))


def scorer(model: ChatModel) -> Score:
    @cache
    def scores(standing: Standing, gestures: tuple[Gesture, ...]) -> Sequence[float]:
        return model.score(prompt_for(standing), continuations(gestures))

    return lambda standing, gestures: scores(standing, tuple(gestures))


class Chooser(Agent):
    """It is told only the standing, says nothing, and cannot make an illegal move."""

    def __init__(self, model: ChatModel, temperature: float) -> None:
        self._score, self._temperature = scorer(model), temperature

    def choose(self, views: Sequence[View]) -> Sequence[Move]:
        asked = [(view.standing, tuple(view.gestures)) for view in views]
        distinct = list(dict.fromkeys(asked))
        with ThreadPoolExecutor(AT_ONCE) as pool:
            scores = dict(zip(distinct, pool.map(lambda q: self._score(*q), distinct), strict=True))
        return [self._pick(view, scores[q] or ()) for view, q in zip(views, asked, strict=True)]

    def _pick(self, view: View, scores: Sequence[float]) -> Move:
        best = max(scores)
        if not self._temperature:
            return view.move_for(view.gestures[scores.index(best)])
        weights = [math.exp((score - best) / self._temperature) for score in scores]
        return view.move_for(view.chance.choices(view.gestures, weights)[0])


class Writer(Agent):
    """It reads the whole briefing and every event, and may offer any terms and say anything."""

    abreast, speaks = 2 * AT_ONCE, True

    def __init__(self, model: ChatModel, temperature: float) -> None:
        self._model, self._temperature = model, temperature
        # So that a proxy never joins an interrupted episode to its replay.
        self._run = uuid.uuid4().hex[:8]

    def choose(self, views: Sequence[View]) -> Sequence[str]:
        with ThreadPoolExecutor(AT_ONCE) as pool:
            return list(pool.map(self._write, views))

    def _write(self, view: View) -> str:
        return self._model.write(
            chat_for(view),
            seed=view.chance.getrandbits(31),
            max_tokens=_MAX_TOKENS,
            temperature=self._temperature,
            episode=self._episode(view),
        )

    def finish(self, view: View, reward: float) -> None:
        if episode := self._episode(view):
            self._model.reward(episode, reward)

    def _episode(self, view: View) -> str | None:
        return view.episode and f"{view.episode}-{self._run}"


def chat_for(view: View) -> list[ChatMessage]:
    messages, news = [ChatMessage(Role.SYSTEM, rules(view))], list[str]()
    for is_ours, events in groupby(view.events, lambda event: event.source is Source.US):
        if not is_ours:
            news = [write_event(event, view) for event in events]
            continue
        for event in events:
            messages.append(ChatMessage(Role.USER, "\n".join([*news, "Your move."])))
            messages.append(ChatMessage(Role.ASSISTANT, write_move(event.move, view)))
            news = []
    return [*messages, ChatMessage(Role.USER, "\n".join([*news, "Your move."]))]
