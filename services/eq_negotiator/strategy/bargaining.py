"""The rules of bargaining that hold under every policy. A policy chooses only how to concede.

Days here measure present value, whatever the shape of the terms: see `offers.py`.
Emotion and tactic are not inputs, and what ends the bargaining depends on the debtor's messages
alone, so showing distress can never lead to worse terms.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.proposal import Proposal

# Giving up less than this share of an ask is a token, and earns nothing.
TOKEN_CONCESSION = 0.03
# A gap this small is not worth another message.
CLOSING_GAP_DAYS = 3
# An ask up to this multiple of the mandate is near enough to be worth a last offer.
WITHIN_REACH = 1.5

MAX_IDLE = 6
MAX_MESSAGES = 30


@dataclass(frozen=True)
class Room:
    """The mandate, for terms of one shape."""

    target_days: int
    max_days: int

    @property
    def width(self) -> int:
        return self.max_days - self.target_days


class Round(NamedTuple):
    """An offer that was not accepted, and what was asked for instead."""

    offer_days: int
    ask_days: int | None


class Ledger(NamedTuple):
    """`BargainingMemory` in strategy_service.proto explains each field."""

    messages: int = 0
    lowest_ask_days: int | None = None
    last_ask_days: int | None = None
    rounds: int = 0
    stalls: int = 0
    idle: int = 0
    exhausted: bool = False
    best_offer_days: int = 0
    planned_days: int = 0
    choices: int = 0
    history: tuple[Round, ...] = ()
    requested_plan_days: int = 0


class Step(NamedTuple):
    move: Move
    days: int | None
    reason: str
    ledger: Ledger


class Position(NamedTuple):
    """Where things stand once the debtor has made an ask, or refused. `ledger` includes that."""

    room: Room
    offered: int
    ask: int | None
    is_first_ask: bool
    # The days by which they have come down.
    ground: int
    hardship: bool
    ledger: Ledger

    @property
    def has_moved(self) -> bool:
        return self.is_first_ask or self.ground > 0

    @property
    def ceiling(self) -> int:
        """No offer need go beyond it."""
        return min(self.ledger.last_ask_days or self.room.max_days, self.room.max_days)

    def offer(self, days: int, reason: str) -> Step:
        """Never takes back what was offered, and never gives more than was asked."""
        days = min(max(days, self.ledger.best_offer_days), self.room.max_days)
        if self.ask is not None and self.ask <= min(days + CLOSING_GAP_DAYS, self.room.max_days):
            reason = f"{reason} {self.ask} days is close enough to close."
            return Step(Move.READ_BACK, self.ask, reason, self.ledger)
        if days == self.offered:
            at_limit = days == self.room.max_days
            return self.hold("There is no room left to move." if at_limit else reason)
        return Step(Move.COUNTER, days, reason, self.ledger)

    def hold(self, reason: str) -> Step:
        return Step(Move.HOLD, self.offered, reason, self.ledger)

    def finish(self) -> Step:
        """Takes an ask within the mandate; or makes one last offer; or hands off, or closes."""
        room, ask, ledger = self.room, self.ask, self.ledger
        if ask is not None and ask <= room.max_days:
            reason = f"Bargaining has run its course, and {ask} days is within the mandate."
            return Step(Move.READ_BACK, ask, reason, ledger)
        wanted = ledger.last_ask_days
        if wanted is not None and wanted <= WITHIN_REACH * room.max_days and not ledger.exhausted:
            days = max(self.ceiling, ledger.best_offer_days)
            reason = "Bargaining has run its course; this is the nearest that we can come."
            move = Move.COUNTER if days > self.offered else Move.HOLD
            return Step(move, days, reason, ledger._replace(exhausted=True))
        if wanted is not None and wanted > room.max_days:
            return Step(Move.HAND_OFF, None, "What they ask for is beyond the mandate.", ledger)
        if self.hardship:
            return Step(Move.HAND_OFF, None, "No deal, and hardship needs a person.", ledger)
        return Step(Move.CLOSE, None, "They refused every offer.", ledger)


Concede = Callable[[Position], Step]


def bargain(
    concede: Concede,
    room: Room,
    offered: int | None,
    proposal: Proposal,
    ask: int | None,
    hardship: bool,
    ledger: Ledger,
) -> Step:
    """The answer to a proposal that is worth `ask` days, when ours is worth `offered`."""
    at = hear(room, offered, proposal, ask, hardship, ledger)
    # The policy hears every round, even one that the rules then settle.
    return at if isinstance(at, Step) else settle(at, proposal, concede(at))


def hear(
    room: Room,
    offered: int | None,
    proposal: Proposal,
    ask: int | None,
    hardship: bool,
    ledger: Ledger,
) -> Step | Position:
    """The answer, if no policy is needed for it."""
    if offered is None and proposal.open_question:
        ledger = ledger._replace(messages=ledger.messages + 1, idle=ledger.idle + 1)
        return _without_an_answer(None, proposal, ledger)
    if offered is None:
        # After a new balance, what was conceded before still stands.
        opening = min(max(room.target_days, ledger.best_offer_days), room.max_days)
        if ask is not None and ask <= opening:
            return Step(Move.READ_BACK, ask, f"{ask} days meets the target.", ledger)
        return Step(Move.OPEN, opening, "Anchoring at the target.", ledger)

    offered = min(offered, room.max_days)
    # Reading back a debtor's own shorter ask does not withdraw what we had offered.
    best = min(max(offered, ledger.best_offer_days, room.target_days), room.max_days)
    ledger = ledger._replace(messages=ledger.messages + 1, best_offer_days=best)
    if proposal.act is Act.ACCEPT and not proposal.ambiguous:
        return Step(Move.AGREE, offered, "A clear yes to the current offer.", ledger)
    if ledger.messages >= MAX_MESSAGES:
        return Step(Move.HAND_OFF, None, f"No agreement in {MAX_MESSAGES} messages.", ledger)
    planned = min(max(ledger.planned_days, room.target_days), room.max_days)
    ledger = ledger._replace(planned_days=planned, history=(*ledger.history, Round(planned, ask)))
    if ask is None and (proposal.act is not Act.REJECT or proposal.ambiguous):
        return _without_an_answer(offered, proposal, ledger._replace(idle=ledger.idle + 1))

    ground = _ground_given(ask, ledger)
    is_first_ask = ask is not None and ledger.lowest_ask_days is None
    ledger = _note_round(ledger, ask, stalled=not (ground or is_first_ask))
    return Position(room, offered, ask, is_first_ask, ground, hardship, ledger)


def settle(at: Position, proposal: Proposal, step: Step) -> Step:
    """The policy's `step`, unless the ask must be taken or passed to a person."""
    ask, room, ledger = at.ask, at.room, at.ledger
    if ask is not None and ask <= ledger.best_offer_days:
        return Step(Move.READ_BACK, ask, f"{ask} days is as good as our own offer.", step.ledger)
    if ask is not None and proposal.at_limit:
        if ask <= room.max_days:
            return Step(Move.READ_BACK, ask, "It is the most that they can afford.", step.ledger)
        return Step(Move.HAND_OFF, None, "What they can afford is beyond the mandate.", ledger)
    return step


def _without_an_answer(offered: int | None, proposal: Proposal, ledger: Ledger) -> Step:
    if ledger.idle >= MAX_IDLE:
        return Step(Move.HAND_OFF, None, f"{MAX_IDLE} messages in a row led nowhere.", ledger)
    if gap := proposal.open_question:
        return Step(Move.CLARIFY, None, f"Their offer leaves the {gap} open.", ledger)
    if proposal.ambiguous and proposal.act is Act.OFFER:
        return Step(Move.CLARIFY, None, "Their offer can be read in several ways.", ledger)
    if proposal.ambiguous:
        return Step(Move.CLARIFY, offered, "That may be a yes, but not a clear one.", ledger)
    if proposal.act is Act.QUESTION:
        return Step(Move.ANSWER, offered, "A question earns an answer, not a concession.", ledger)
    return Step(Move.INVITE, offered, "They named no date, so we ask for one.", ledger)


def _ground_given(ask: int | None, ledger: Ledger) -> int:
    """Measured from their lowest ask, so that raising it and coming back earns nothing."""
    if ask is None or ledger.lowest_ask_days is None:
        return 0
    ground = ledger.lowest_ask_days - ask
    return ground if ground >= TOKEN_CONCESSION * ledger.lowest_ask_days else 0


def _note_round(ledger: Ledger, ask: int | None, *, stalled: bool) -> Ledger:
    ledger = ledger._replace(rounds=ledger.rounds + 1, stalls=ledger.stalls + stalled, idle=0)
    if ask is None:
        return ledger
    lowest = ask if ledger.lowest_ask_days is None else min(ask, ledger.lowest_ask_days)
    return ledger._replace(lowest_ask_days=lowest, last_ask_days=ask)
