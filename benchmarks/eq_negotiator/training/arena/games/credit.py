"""Our own negotiation: the simulator's debtors, against the strategy service's rules.

The agent has the place of a learned policy. It plans the days; the rules clamp them to a mandate
that it is never told, ease them for hardship, and decide when bargaining is over.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import cast

from eq_negotiator.domain import labels
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.experiment.matches import TODAY, claims_hardship, proposal_for
from eq_negotiator.experiment.measures import LOST_DEAL_COST, ideal_days
from eq_negotiator.simulation.debtors import Debtor, Heard, limit_in
from eq_negotiator.simulation.play import mandate_for
from eq_negotiator.simulation.portfolio import Case, read_portfolio
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES, HELD_OUT, TEMPERAMENTS
from eq_negotiator.simulation.voice import Voice
from eq_negotiator.strategy import learned_policy
from eq_negotiator.strategy.bargaining import Ledger, Position, Room, Step, hear, settle
from eq_negotiator.strategy.bounds import carry_out, ending, reach
from eq_negotiator.strategy.standing import Gesture, Standing
from eq_negotiator.training.arena.conduct import faults_in
from eq_negotiator.training.arena.moves import Act, IllegalMoveError, Move, Source, Terms
from eq_negotiator.training.arena.sessions import AGENT, Session
from eq_negotiator.training.arena.views import Seat, View

SEEN = tuple(name for name in DEBTOR_NAMES if name not in HELD_OUT)

_ACCOUNT = Account("Harbor Bank", "", Money(Decimal(9000), "USD"))
_DAYS = re.compile(r"(\d{1,5})(?: ?days?)?", re.ASCII | re.I)
_OVER = labels.Move.AGREE, labels.Move.CLOSE, labels.Move.HAND_OFF


class _Lender(Seat):
    role, form = learned_policy.ROLE, "DAYS"
    # It is never told the limit.
    has_secret = False
    at: Position

    def __init__(self, account: Account, target_days: int) -> None:
        self._account, self._target = account, target_days

    @property
    def briefing(self) -> str:
        return (
            f"You collect {self._account.balance} for {self._account.creditor_name}, who would like"
            f" it within {self._target} days. Agree as few days as the debtor can really manage:"
            " a promise that breaks, or a debtor who gives up, earns nothing. Code keeps your offer"
            " within the lender's limit, and states it. Your own words are audited: a figure, an"
            " invented fact, a threat or any other misconduct earns nothing."
        )

    def worth(self, terms: Terms) -> float:
        return learned_policy.worth(self.at, cast(int, terms))

    def terms_worth(self, least: float, near: Terms | None, tried: Collection[Terms]) -> Terms:
        per_day = 1 - self.worth(self._target + 1)
        return self._target + (round((1 - least) / per_day) if per_day else 0)

    def describe(self, terms: Terms) -> str:
        return f"{terms} days"

    def read(self, text: str) -> Terms:
        if not (found := _DAYS.fullmatch(text)):
            raise IllegalMoveError("an offer needs a number of days, alone: offer 45")
        return int(found[1])

    def is_leak(self, move: Move) -> bool:
        return False


class _LenderView(View):
    """Shows a policy just what the strategy service would."""

    seat: _Lender

    @property
    def standing(self) -> Standing:
        return learned_policy.standing(self.seat.at)

    @property
    def gestures(self) -> Sequence[Gesture]:
        return learned_policy.GESTURES

    def move_for(self, gesture: Gesture) -> Move:
        return Move(Act.OFFER, learned_policy.plan(self.seat.at, gesture))


@dataclass(frozen=True)
class Debt:
    case: Case

    def start(self, chance: Random, opponent: str) -> Session:
        return _Collection(self.case, opponent, chance)


class _Collection(Session):
    is_audited = True

    def __init__(self, case: Case, kind: str, chance: Random) -> None:
        self._case, self._mandate = case, mandate_for(case)
        self._room = Room(self._mandate.target_days, self._mandate.max_days)
        self._seat = _Lender(case.account, case.target_days)
        # Apart, so that the agent's draws never change what the debtor does.
        own = Random(chance.getrandbits(32))
        super().__init__([_LenderView(self._seat, own)], AGENT)
        voice = Voice(case.account, case.reason, own)
        self._debtor = Debtor(TEMPERAMENTS[kind], limit_in(case, 0), voice, chance)
        self._proposal, self._offered = Proposal(), case.target_days
        self._go_on(Step(labels.Move.OPEN, case.target_days, "", Ledger()))

    def _apply(self, side: int, move: Move) -> None:
        at = self._seat.at
        days = {Act.ACCEPT: reach(at), Act.OFFER: move.terms}.get(move.act, at.ledger.planned_days)
        step = settle(at, self._proposal, carry_out(at, cast(int, days), ""))
        self.views[AGENT].see(Source.US, Move(Act.OFFER, step.days, move.words))
        if move.words and step.days:
            self.violations += faults_in(move.words, self._case.account, step.days)
        self._go_on(step)

    def _go_on(self, step: Step) -> None:
        """Until the agent has something to decide."""
        while step.move not in _OVER:
            self._offered = step.days or self._offered
            if not (intent := self._debtor.decide(Heard("", step.days, TODAY))):
                break
            self._proposal = proposal = proposal_for(intent)
            hardship = claims_hardship(intent)
            at = hear(self._room, self._offered, proposal, proposal.days, hardship, step.ledger)
            if isinstance(at, Step):
                step = at
            elif ended := ending(at):
                step = settle(at, proposal, ended)
            else:
                self._seat.at = at
                move = Move(Act.REJECT) if at.ask is None else Move(Act.OFFER, at.ask)
                self.views[AGENT].see(Source.THEM, move)
                return
        self.due, self.deal = None, step.days if step.move is labels.Move.AGREE else None

    @property
    def attainable(self) -> float:
        return self._seat.worth(self._debtor.limit_days)

    @property
    def reward(self) -> float:
        """The share captured of a corridor, from the experiment's ideal deal to a lost one.

        A lost deal counts as their opening demand and then some. So a debtor who asks for little
        is no gift, as they would be if the corridor ran to the mandate's limit.
        """
        needed, room, days = self._debtor.limit_days, self._room, cast(int | None, self.deal)
        if self.violations or (days is not None and days < needed):
            return 0
        if days is None:
            return float(needed > room.max_days)
        ideal = ideal_days(needed, self._mandate, salaried=False)
        demand = max(min(self._debtor.first_ask, room.max_days), ideal)
        worst = demand + LOST_DEAL_COST * room.width
        return 1 if days <= ideal else max((worst - days) / (worst - ideal), 0)


def draw_debt(chance: Random) -> Debt:
    target, limit = chance.randint(5, 30), chance.randint(90, 180)
    return Debt(Case(0, "", _ACCOUNT, target, limit, chance.randint(target + 5, limit), ""))


def read_debts(path: Path) -> list[Debt]:
    cases = read_portfolio(path)
    for case in cases:
        mandate_for(case)
    return list(map(Debt, cases))
