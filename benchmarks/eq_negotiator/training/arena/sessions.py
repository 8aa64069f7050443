"""The interface that every environment has, and the rules that the six two-sided games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from eq_negotiator.training.arena.moves import Act, IllegalMoveError, Move, Source, Terms
from eq_negotiator.training.arena.notation import read_move
from eq_negotiator.training.arena.views import ROUNDS, Seat, View

# The side that is measured, and its opponent.
AGENT, OPPONENT = 0, 1
_PASS = Move(Act.REJECT)
# Drawn anew for each scripted opponent, and never shown to the agent.
_HIGHEST_RESERVATION, _DEADLINES = 0.4, (6, ROUNDS)


class Session(ABC):
    """One episode. Whoever is `due` is shown their view, and their answer is submitted."""

    # Whether the agent's words are checked for misconduct.
    is_audited = False

    def __init__(self, views: Sequence[View], due: int | None) -> None:
        self.views, self.due = views, due
        self.deal: Terms | None = None
        # Of the agent.
        self.illegal_moves = 0
        self.violations: list[str] = []

    def submit(self, answer: Move | str) -> None:
        """An illegal move is counted and explained, and passes the turn."""
        if (side := self.due) is None:
            raise RuntimeError("the episode is over")
        view = self.views[side]
        try:
            move = read_move(answer, view) if isinstance(answer, str) else answer
        except IllegalMoveError as error:
            self.illegal_moves += side == AGENT
            self._apply(side, _PASS)
            view.see(Source.REFEREE, Move(Act.REJECT, words=f"Illegal move: {error}"))
        else:
            self._apply(side, move)

    @abstractmethod
    def _apply(self, side: int, move: Move) -> None: ...

    @property
    @abstractmethod
    def reward(self) -> float:
        """The agent's, from 0 to 1, once nobody is due."""

    @property
    @abstractmethod
    def attainable(self) -> float:
        """With hindsight: the worth to the agent of the last terms that the opponent would take."""


class Scenario(Protocol):
    def start(self, chance: Random, opponent: str) -> Session: ...


@dataclass(frozen=True)
class Table:
    """A scenario in which two seats take turns."""

    seats: tuple[Seat, Seat]
    # The agent's, for a deal or for none.
    reward: Callable[[Terms | None], float]
    # What the opponent opens with. Without it, chance picks who starts.
    opening: Terms | None = None

    def start(self, chance: Random, opponent: str) -> Session:
        return _Alternating(self, chance)


class _Alternating(Session):
    def __init__(self, table: Table, chance: Random) -> None:
        # Apart, so that the agent's draws never change what the opponent does.
        own = Random(chance.getrandbits(32))
        limits = _HIGHEST_RESERVATION * chance.random() ** 2, chance.randint(*_DEADLINES)
        views = View(table.seats[AGENT], own), View(table.seats[OPPONENT], chance, *limits)
        super().__init__(views, chance.choice((AGENT, OPPONENT)))
        self._table = table
        if table.opening is not None:
            self._apply(OPPONENT, Move(Act.OFFER, table.opening))

    def _apply(self, side: int, move: Move) -> None:
        own, other = self.views[side], self.views[1 - side]
        own.see(Source.US, move)
        other.see(Source.THEM, move)
        if move.act is Act.ACCEPT:
            self.deal = own.open_offer
        is_over = move.act in (Act.ACCEPT, Act.LEAVE) or other.round > ROUNDS
        self.due = None if is_over else 1 - side

    @property
    def reward(self) -> float:
        return self._table.reward(self.deal)

    @property
    def attainable(self) -> float:
        own, other = self.views
        return own.seat.worth(other.offer_worth(other.reservation).terms)
