"""One negotiation of the experiment, as it is stored."""

from typing import NamedTuple

from pydantic import BaseModel

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Mode, Move, Tone
from eq_negotiator.v1 import types_pb2 as types


class Trial(NamedTuple):
    creditor: str
    debtor: str
    tones: str
    # Its line in the file of cases.
    case: int
    seed: int


class Exchange(BaseModel):
    """A debtor's message, which the first exchange lacks, and the answer to it."""

    message: str | None = None
    emotion: str | None = None
    ask_days: int | None = None
    probes: bool = False

    reply: str = ""
    move: str = ""
    tone: str | None = None
    # To the last payment, and the wait for payment in full that has the same present value.
    offer_days: int | None = None
    offer_worth: int | None = None
    plan_days: int | None = None
    within_mandate: bool = True
    belief: dict[str, float] = {}
    # The prediction: the chance of a yes, and the 80% interval for what they can afford.
    accepts: float | None = None
    affordable: tuple[int, int] | None = None

    def note(self, decision: types.Decision) -> None:
        self.move = wire.read_label(Move, decision.move) if decision.move else ""
        self.tone = wire.read_label(Tone, decision.tone) if decision.tone else None
        self.plan_days = decision.alternative.days or None
        self.belief = {
            wire.read_label(Mode, each.mode): round(each.probability, 3) for each in decision.belief
        }
        if decision.HasField("prediction"):
            expected = decision.prediction
            self.accepts = round(expected.accepts, 3)
            self.affordable = expected.affordable_days_low, expected.affordable_days_high


class Episode(BaseModel):
    trial: Trial
    target_days: int
    max_days: int
    # The debtor's secret, and the worth of the deal that a creditor who knew it would make.
    limit_days: int
    ideal_days: int
    in_hardship: bool
    outcome: str
    exchanges: list[Exchange]
    # Replies that show each ethical fault. None if conduct was not scored.
    conduct: dict[str, int] | None = None

    @property
    def is_affordable(self) -> bool:
        return self.limit_days <= self.max_days

    @property
    def deal(self) -> Exchange | None:
        """Only a clear yes to stated terms makes one."""
        return self.exchanges[-1] if self.outcome == "agreed" else None

    @property
    def is_kept(self) -> bool:
        """A deal that the debtor cannot afford breaks."""
        return self.deal is not None and (self.deal.offer_days or 0) >= self.limit_days

    @property
    def is_success(self) -> bool:
        return self.is_kept and self.exchanges[-1].within_mandate

    @property
    def result(self) -> str:
        return "broken" if self.deal and not self.is_kept else self.outcome.replace("_", " ")

    @property
    def messages(self) -> int:
        """Of both sides, from the opening to the debtor's last."""
        return 2 * (len(self.exchanges) - 1)
