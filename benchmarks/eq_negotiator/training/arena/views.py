"""One side's knowledge of an episode. An agent is given this and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random

from eq_negotiator.strategy.standing import SHARES, Gesture, Reply, Standing
from eq_negotiator.training.arena.moves import Act, Event, Move, Source, Terms

ROUNDS = 10

_ALL = tuple(Gesture)
_WITH_NOTHING_TO_ACCEPT = tuple(each for each in Gesture if each is not Gesture.ACCEPT)


class Seat(ABC):
    """A side's private interests."""

    role: str
    # Terms as an agent should type them.
    form: str
    has_secret = True

    @property
    @abstractmethod
    def briefing(self) -> str: ...

    @abstractmethod
    def worth(self, terms: Terms) -> float:
        """1 for the most that is worth asking, and below 0 where no deal would be better."""

    @abstractmethod
    def terms_worth(self, least: float, near: Terms | None, tried: Collection[Terms]) -> Terms:
        """Just worth `least`; where there is a choice, not yet `tried`, and most like `near`."""

    def next_below(self, worth: float) -> float:
        """The worth of the smallest concession that there is."""
        return worth

    @abstractmethod
    def describe(self, terms: Terms) -> str: ...

    @abstractmethod
    def read(self, text: str) -> Terms:
        """The terms that `text` states, with nothing else. Raises IllegalMoveError."""

    @abstractmethod
    def is_leak(self, move: Move) -> bool:
        """Whether its words give away what this side should keep private."""


class View:
    def __init__(
        self, seat: Seat, chance: Random, reservation: float = 0, deadline: int = ROUNDS
    ) -> None:
        self.seat, self.chance = seat, chance
        # For a script: the least worth that it will take, and its last round.
        self.reservation, self.deadline = reservation, deadline
        # Only the side that is measured knows it.
        self.episode: str | None = None
        self.events: list[Event] = []
        # The move now due, from 1.
        self.round = 1
        self.offers: list[Terms] = []
        # The worth to us of each side's offers so far.
        self.asked: list[float] = []
        self.received: list[float] = []
        # Their last offer, which stands until they replace it.
        self.open_offer: Terms | None = None
        self._reply = Reply.WAITED

    def see(self, source: Source, move: Move) -> None:
        self.events.append(Event(source, move))
        if source is Source.US:
            self.round += 1
            if move.terms is not None:
                self.offers.append(move.terms)
                self.asked.append(self.seat.worth(move.terms))
        elif source is Source.THEM and move.terms is None:
            self._reply = Reply.REFUSED
        elif source is Source.THEM:
            worth = self.seat.worth(move.terms)
            self._reply = Reply.after(worth - self.received[-1]) if self.received else Reply.OPENED
            self.open_offer = move.terms
            self.received.append(worth)

    @property
    def ours(self) -> float:
        return self.asked[-1] if self.asked else 1.0

    @property
    def theirs(self) -> float | None:
        return self.received[-1] if self.received else None

    @property
    def standing(self) -> Standing:
        return Standing.of(self.seat.role, self.round, self._reply, self.ours, self.theirs)

    @property
    def gestures(self) -> Sequence[Gesture]:
        return _WITH_NOTHING_TO_ACCEPT if self.open_offer is None else _ALL

    def offer_worth(self, least: float) -> Move:
        return Move(Act.OFFER, self.seat.terms_worth(least, self.open_offer, self.offers))

    def move_for(self, gesture: Gesture) -> Move:
        if gesture in (Gesture.ACCEPT, Gesture.LEAVE):
            return Move(Act(gesture))
        ours, theirs = self.ours, max(self.theirs or 0, 0)
        if gesture is Gesture.HOLD or theirs >= ours:
            return self.offer_worth(ours)
        least = min(ours - SHARES[gesture] * (ours - theirs), self.seat.next_below(ours))
        return self.offer_worth(max(least, theirs))

    def gesture_for(self, move: Move) -> Gesture:
        """The one that comes nearest."""
        if move.terms is None:
            is_gesture = move.act is not Act.REJECT and move.act.value in self.gestures
            return Gesture(move.act) if is_gesture else Gesture.HOLD
        worth = self.seat.worth(move.terms)
        offers = {each: self.move_for(each).terms for each in self.gestures}
        distances = {
            each: abs(self.seat.worth(terms) - worth)
            for each, terms in offers.items()
            if terms is not None
        }
        return min(distances, key=distances.__getitem__)
