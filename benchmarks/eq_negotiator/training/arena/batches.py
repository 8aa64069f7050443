"""Plays many episodes abreast, so that a model can choose all their moves in one batch."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eq_negotiator.training.arena.moves import Move
from eq_negotiator.training.arena.scripts import Script
from eq_negotiator.training.arena.sessions import AGENT, OPPONENT, Session
from eq_negotiator.training.arena.views import View


class Agent:
    """Anything that can take a seat."""

    # The most episodes to play at once, and whether its moves may carry words.
    abreast, speaks = 512, False

    def choose(self, views: Sequence[View]) -> Sequence[Move | str]:
        """A move for each view: a legal one, or any text for the referee to read."""
        raise NotImplementedError

    def finish(self, view: View, reward: float) -> None:
        """Tells the measured side how an episode ended."""

    def part(self, view: View) -> None:
        """Tells the opponent that it has ended."""


@dataclass(frozen=True)
class Scripted(Agent):
    script: Script

    def choose(self, views: Sequence[View]) -> Sequence[Move]:
        return [self.script(view) for view in views]


class Pairing(NamedTuple):
    session: Session
    opponent: str


def play(agent: Agent, pairings: Iterable[Pairing], opponents: Callable[[str], Agent]) -> None:
    """Until every session is over."""
    live = everything = list(pairings)
    while live:
        waiting = defaultdict(list)
        for session, opponent in live:
            if session.due == OPPONENT:
                waiting[opponent].append(session)
        for name, sessions in waiting.items():
            _ask(opponents(name), OPPONENT, sessions)
        _ask(agent, AGENT, [session for session, _ in live if session.due == AGENT])
        live = [each for each in live if each.session.due is not None]
    for session, opponent in everything:
        agent.finish(session.views[AGENT], session.reward)
        for view in session.views[OPPONENT:]:
            opponents(opponent).part(view)


def _ask(agent: Agent, side: int, sessions: Sequence[Session]) -> None:
    answers = agent.choose([session.views[side] for session in sessions]) if sessions else ()
    for session, answer in zip(sessions, answers, strict=True):
        session.submit(answer)
