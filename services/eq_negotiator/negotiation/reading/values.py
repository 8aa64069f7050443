"""What goes into the reader, and what comes out."""

from dataclasses import dataclass, field
from datetime import date

from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.labels import STOP_SIGNALS, DialogueAct, Fact, Signal, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.terms import Proposal, Terms
from eq_negotiator.negotiation.reading.floor import Keyword, Representation


@dataclass(frozen=True)
class Reach:
    """How far a stop in a message goes."""

    # A request to stop messages and nothing more, which START may lift.
    is_plain_opt_out: bool = False
    representation: Representation = Representation.UNSAID


@dataclass(frozen=True)
class Message:
    """A debtor's message, masked."""

    # The text without quoted copies of our messages.
    own_words: str
    # Empty for a message from an earlier turn.
    text: str = ""
    answered_offer_id: str | None = None
    # What the rules found in it, if this process has screened it already.
    signals: Signals | None = None
    reach: Reach = Reach()

    @property
    def stops(self) -> frozenset[Signal]:
        return self.signals.certain & STOP_SIGNALS if self.signals else frozenset()

    @property
    def may_be_a_stop(self) -> bool:
        return bool(self.stops or (self.signals and self.signals.uncertain & STOP_SIGNALS))


@dataclass(frozen=True)
class OpenOffer:
    id: str
    terms: Terms
    alternative: Terms | None
    has_expired: bool


@dataclass(frozen=True)
class Context:
    today: date
    balance: Money
    # The days left of the offer that our last message stated. If None, a yes accepts nothing.
    last_offer_days: int | None = None
    offer: OpenOffer | None = None
    # The uncertain signal that our last message asked about.
    question: Signal | None = None
    dialogue: tuple[Utterance, ...] = ()


@dataclass(frozen=True)
class Reading:
    """All that the debtor has written since we last answered, read as one message."""

    text: str
    signals: Signals
    reach: Reach = Reach()
    # An act of ACCEPT that is not ambiguous is a clear yes to the live offer.
    proposal: Proposal = field(default_factory=Proposal)
    acts: frozenset[DialogueAct] = frozenset()
    topics: frozenset[Topic] = frozenset()
    keyword: Keyword | None = None
    facts_asked_for: tuple[Fact, ...] = ()
    limits_contact: bool = False
    # It only thanks or says goodbye; or it does so with a "great", as people do after a deal.
    is_goodbye: bool = False
    is_goodbye_after_a_deal: bool = False
    is_foreign: bool = False
    # Some of it was too long, too much or too odd for the model.
    incomplete: bool = False
    # Of the newest message. None if the emotion service did not answer.
    perception: Perception | None = None
    # How many of the messages the model read, counted from the newest.
    messages_read: int = 0

    @property
    def doubts(self) -> frozenset[Signal]:
        """Uncertain signals that must be settled. Hardship just gets the benefit of the doubt."""
        return self.signals.uncertain - {Signal.HARDSHIP}

    @property
    def halts(self) -> frozenset[Signal]:
        """Certain signals that end the bargaining."""
        return self.signals.certain - {Signal.HARDSHIP}

    @property
    def needs_a_look(self) -> bool:
        """It holds something, short of a stop, that must not be bargained past."""
        is_unusual = self.limits_contact or self.is_foreign or self.incomplete
        return bool(self.doubts or self.halts - STOP_SIGNALS or is_unusual)

    @property
    def hardship(self) -> bool:
        return Signal.HARDSHIP in self.signals.certain | self.signals.uncertain
