"""A person at the terminal."""

import sys
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.arena.batches import Agent
from eq_negotiator.training.arena.moves import IllegalMoveError, Move, Source
from eq_negotiator.training.arena.notation import read_move, rules, write_event
from eq_negotiator.training.arena.views import View


class Person(Agent):
    """A slip of the finger is explained, and costs no turn."""

    abreast, speaks = 1, True

    def __init__(self) -> None:
        self._shown = WeakKeyDictionary[View, int]()

    def choose(self, views: Sequence[View]) -> Sequence[Move]:
        return list(map(self._ask, views))

    def finish(self, view: View, reward: float) -> None:
        self._catch_up(view)
        _tell(f"Your reward is {reward:.2f}.\n")

    def part(self, view: View) -> None:
        self._catch_up(view)
        _tell("The episode is over.\n")

    def _ask(self, view: View) -> Move:
        self._catch_up(view)
        while True:
            print(f"Move {view.round}> ", end="", file=sys.stderr, flush=True)
            if not (line := sys.stdin.readline()):
                raise InputError("the input ended in the middle of an episode")
            try:
                return read_move(line, view)
            except IllegalMoveError as error:
                _tell(f"Try again: {error}")

    def _catch_up(self, view: View) -> None:
        if view not in self._shown:
            _tell(rules(view))
        for event in view.events[self._shown.get(view, 0) :]:
            if event.source is not Source.US or event.move.terms is not None:
                _tell(write_event(event, view))
        self._shown[view] = len(view.events)


def _tell(text: str) -> None:
    """An opponent's words and a file's titles must not steer the terminal."""
    print("".join(each for each in text if each.isprintable() or each == "\n"), file=sys.stderr)
