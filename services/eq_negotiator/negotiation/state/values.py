"""What a turn is decided from, and what it decides."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.labels import Move, Signal, Tone, Topic
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.policy.loading import Policy
from eq_negotiator.negotiation.reading import Context, Message
from eq_negotiator.negotiation.state.means import Means
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import Cause, Referral
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.v1 import types_pb2 as types


@dataclass(frozen=True)
class Situation:
    """A snapshot. If the negotiation changes meanwhile, the turn is superseded."""

    turn: Turn
    policy: Policy
    now: datetime
    # The first day on which we may propose that a payment falls due.
    earliest_due: date | None
    # The debtor's unanswered messages by their turns' ids, oldest first. Empty if we speak first.
    unanswered: Mapping[int, Message]
    context: Context
    # What the model is shown, ending with those messages.
    dialogue: tuple[Utterance, ...]
    # We would speak first, while the debtor has yet to say elsewhere whether a stop applies.
    is_in_doubt: bool
    # We would write unprompted, while contact times that were named there await a person.
    limited_by: Negotiation | None = None
    # Set if the debtor has other accounts too.
    means: Means | None = None

    @property
    def negotiation(self) -> Negotiation:
        return self.turn.negotiation


@dataclass(frozen=True)
class Override:
    """A move that outranks strategy. Its reply, if it has one, is fixed wording."""

    move: Move
    reason: str
    # The signal that the reply answers or asks about.
    signal: Signal | None = None
    # For a silence that someone should look into. A handoff always needs a person.
    needs_a_person: bool = False
    referral: Referral | None = None
    # One of the templates' notes, to say in place of the move's own wording.
    note: str | None = None
    # The section of the templates that holds it.
    section: str = "notes"
    # Why a person is needed, for the report.
    cause: Cause | None = None
    # They say that a payment is on its way, so nobody chases it for now.
    awaits_payment: bool = False
    # The message may not be the debtor's, so the reply must not name the debt.
    is_discreet: bool = False
    # Questions to answer first, if the reader is the debtor.
    topics: frozenset[Topic] = frozenset()
    # The day before which nothing unprompted goes to them.
    quiet_until: date | None = None
    grants_the_pause: bool = False


@dataclass(frozen=True)
class Bargain:
    """The strategy's move, checked against the mandate."""

    move: Move
    tone: Tone
    offer: Offer | None
    # The offer's other terms, if this reply states them.
    alternative: Terms | None
    # Whether the reply points to free debt advice.
    advises: bool
    explanation: types.Decision
    memory: bytes


@dataclass(frozen=True)
class Decision:
    answer: Override | Bargain
    # The signals to record and act on.
    established: frozenset[Signal]


class RefusalError(Exception):
    """A stage cannot carry the decision out. It never alters one, but names what to do instead."""

    def __init__(self, reason: str, move: Move = Move.HAND_OFF, cause: Cause | None = None) -> None:
        super().__init__(reason)
        self.instead = Override(move, reason, needs_a_person=True, cause=cause)
