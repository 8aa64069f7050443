"""Supervised warm-up: imitate a teacher and, if asked, learn to infer and to anticipate."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from eq_negotiator.strategy.standing import SCORES, Gesture, Reply, Standing, score
from eq_negotiator.training.arena.batches import Agent, play
from eq_negotiator.training.arena.catalogue import scripted
from eq_negotiator.training.arena.moves import Act, IllegalMoveError, Move, Source
from eq_negotiator.training.arena.notation import read_move
from eq_negotiator.training.arena.sessions import AGENT, Session
from eq_negotiator.training.arena.views import View
from eq_negotiator.training.learning import losses
from eq_negotiator.training.learning.policy import Answer, Policy, Question
from eq_negotiator.training.learning.rollouts import Ground
from eq_negotiator.training.learning.runs import Run

# How often the pupil strays, so that it also sees the teacher recover from other play.
_STRAYING = 0.25
# Every move keeps this much chance, or PPO would never try it.
_SMOOTHING = 0.1
_STEPS = 6
_OFFERS = Gesture.HOLD, Gesture.SMALL, Gesture.MEDIUM, Gesture.LARGE

_INFER = "they would go to"
_ANTICIPATE = "after {} they"
_AGREED, _LEFT = "agreed", "left"
_REACTIONS = Reply.REFUSED, Reply.HELD, Reply.BUDGED, Reply.CONCEDED, _AGREED, _LEFT


class _Turn(NamedTuple):
    standing: Standing
    gestures: tuple[Gesture, ...]
    # None where the teacher's move was illegal.
    taught: Gesture | None
    played: Gesture


class _Pupil(Agent):
    def __init__(self, teacher: Agent, chance: Random) -> None:
        self._teacher, self._chance = teacher, chance
        self.turns: dict[View, list[_Turn]] = defaultdict(list)

    def choose(self, views: Sequence[View]) -> Sequence[Move]:
        return list(map(self._follow, views, self._teacher.choose(views)))

    def _follow(self, view: View, answer: Move | str) -> Move:
        try:
            taught = view.gesture_for(
                read_move(answer, view) if isinstance(answer, str) else answer
            )
        except IllegalMoveError:
            taught = None
        strays = self._chance.random() < _STRAYING
        played = self._chance.choice(_OFFERS) if strays or not taught else taught
        self.turns[view].append(_Turn(view.standing, tuple(view.gestures), taught, played))
        return view.move_for(played)


def _acts(policy: Policy, turns: Sequence[_Turn]) -> Iterator[tuple[Question, int]]:
    for standing, gestures, taught, _ in turns:
        if taught:
            yield policy.question(standing, gestures), gestures.index(taught)


def _traces(
    policy: Policy, turns: Sequence[_Turn], over: Session
) -> Iterator[tuple[Question, int]]:
    """Labelled with hindsight: the opponent's secret, and what it really did next."""
    best, last = score(over.attainable), over.views[AGENT].events[-1]
    reactions: list[str] = [turn.standing.reply for turn in turns[1:]]
    if last.source is not Source.US or last.move.act is Act.OFFER:
        reactions.append(_LEFT if over.deal is None else _AGREED)
    for turn in turns:
        yield policy.question(turn.standing, SCORES, _INFER), best
    for turn, reaction in zip(turns, reactions, strict=False):
        if reaction in _REACTIONS:
            question = policy.question(turn.standing, _REACTIONS, _ANTICIPATE.format(turn.played))
            yield question, _REACTIONS.index(reaction)


def warm_up(
    run: Run, grounds: Sequence[Ground], teacher: Agent, episodes: int, traces: bool
) -> None:
    for chance in run.remaining():
        pupil, count = _Pupil(teacher, chance), run.share(episodes // len(grounds))
        pairings = [each for ground in grounds for each in ground.pairings(count, chance)]
        play(pupil, pairings, scripted)
        lessons: Counter[tuple[Question, int]] = Counter()
        for session, _ in pairings:
            turns = pupil.turns[session.views[AGENT]]
            lessons.update(_acts(run.policy, turns))
            if traces and turns:
                lessons.update(_traces(run.policy, turns, session))
        loss = _imitate(run, lessons, chance)
        run.record(", ".join(each.game.name for each in grounds), loss=loss)


def _imitate(run: Run, lessons: Counter[tuple[Question, int]], chance: Random) -> float:
    total = lessons.total()

    def loss(question: Question, answer: Answer) -> Tensor:
        shown = [lessons[question, place] for place in range(len(question.options))]
        counts = torch.tensor(shown, dtype=torch.float, device=run.policy.device)
        smoothed = (1 - _SMOOTHING) * counts + _SMOOTHING * counts.mean()
        return losses.imitation(answer.log_probabilities, smoothed) / total

    return run.learn(sorted({question for question, _ in lessons}), loss, _STEPS, chance)
