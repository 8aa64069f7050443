"""What goes into the reader, and what comes out."""

import re
from dataclasses import dataclass, field, replace
from datetime import date

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.labels import (
    EASING_SIGNALS,
    STOP_SIGNALS,
    DialogueAct,
    Gap,
    Signal,
    Topic,
)
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import FOREVER_DAYS, Terms
from eq_negotiator.domain.understanding import Asked, Mention, Setting, Shape
from eq_negotiator.negotiation.reading.floor import Findings, Keyword, Representation
from eq_negotiator.negotiation.reading.plain_answers import plain_answer
from eq_negotiator.negotiation.reading.wages import speaks_of_wages

# A longer message says more than thanks, even if it asks and offers nothing.
_GOODBYE_WORDS = 12
_QUESTION_WORDS = 3
_PAPER = re.compile(r"(?<!your )(?<!last )\bletter\b", re.I)
_AS_AN_OFFER = {Shape.PART: Shape.DOWN_PAYMENT, Shape.COUNT: Shape.PLAN}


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
    # What the floor found in it, if this process has screened it already.
    found: Findings | None = None
    reach: Reach = Reach()

    @property
    def stops(self) -> frozenset[Signal]:
        return self.found.by_rule.certain & STOP_SIGNALS if self.found else frozenset()

    @property
    def may_be_a_stop(self) -> bool:
        signals = self.found.without_the_model if self.found else Signals()
        return bool((signals.certain | signals.uncertain) & STOP_SIGNALS)


@dataclass(frozen=True)
class OpenOffer:
    id: str
    terms: Terms
    alternative: Terms | None
    has_expired: bool
    # Our last message left it standing without stating it, so a yes has it read back.
    was_set_aside: bool = False
    # Only outlined, so that the one which they pick is read back.
    options: tuple[Terms, ...] = ()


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
    standing: Standing = field(default_factory=Standing)
    # The options that we last outlined, even if a later offer has replaced them.
    outlined: tuple[Terms, ...] = ()
    # What is left to pay of their agreement. `offer` is then a change that awaits a yes.
    agreement: Terms | None = None
    # What they have told us of their budget. None unless our last message asked about it.
    budget: Budget | None = None
    # Outside a negotiation, the debtor's own terms stand in for an offer once they have some.
    read_back: Standing | None = None
    debtor_name: str = ""

    @property
    def terms(self) -> Terms | None:
        """On the table. Outside a negotiation, only the days of an offer are known."""
        if self.offer:
            return self.offer.terms
        if self.last_offer_days is None:
            return self.agreement
        return Terms.in_full(self.balance, min(self.last_offer_days, FOREVER_DAYS), self.today)

    @property
    def offered(self) -> Standing:
        if self.read_back or not self.terms:
            return self.read_back or Standing()
        ours, theirs = Standing.of(self.terms), self.standing
        is_our_figure = theirs.is_our_figure or ours.instalment != theirs.instalment
        return replace(ours, is_our_figure=is_our_figure)

    @property
    def setting(self) -> Setting:
        offered = self.offered.shape
        return Setting(self._asked, _AS_AN_OFFER.get(offered, offered), self.standing.shape)

    @property
    def _asked(self) -> Asked:
        if self.question:
            return Asked.SAFETY if self.question is Signal.SELF_HARM else Asked.CHECK
        if self.agreement and not self.offer:
            return Asked.AGREED
        if self.budget:
            return Asked.BUDGET
        if self.last_offer_days is not None:
            has_choice = self.offer and (self.offer.alternative or self.offer.options)
            return Asked.CHOICE if has_choice else Asked.OFFER
        if gap := self.standing.gap:
            return Asked.DATE if gap is Gap.REMAINDER else Asked(gap.value)
        return Asked.OPEN if self.dialogue else Asked.NOTHING


@dataclass(frozen=True)
class Reading:
    """All that the debtor has written since we last answered, read as one message."""

    text: str
    signals: Signals
    reach: Reach = Reach()
    # An act of ACCEPT that is not ambiguous is a clear yes to the live offer.
    proposal: Proposal = field(default_factory=Proposal)
    # What the next message is merged into. None if this one was not read for terms.
    standing: Standing | None = None
    # AUTOMATIC is among them only if every one of the messages is automatic.
    acts: frozenset[DialogueAct] = frozenset()
    topics: frozenset[Topic] = frozenset()
    mentions: tuple[Mention, ...] = ()
    confidence: float = 0
    # All that is known of their budget, if this message adds to it.
    budget: Budget | None = None
    # The end of the pause, or of the time to think, if they named it.
    until: date | None = None
    keyword: Keyword | None = None
    is_foreign: bool = False
    # Some of it was too long, too much or too odd for the model.
    incomplete: bool = False
    # Of the newest message. None if the emotion service did not answer.
    perception: Perception | None = None
    # How many of the messages the model read, counted from the newest.
    messages_read: int = 0

    @property
    def limits_contact(self) -> bool:
        return DialogueAct.CONTACT_TIMES in self.acts

    @property
    def questions(self) -> frozenset[Topic]:
        """Our own messages serve as writing, but a letter is for a person to send."""
        wants_paper = Topic.IN_WRITING in self.topics and _PAPER.search(self.text)
        return self.topics | {Topic.RECEIPT} if wants_paper else self.topics

    @property
    def has_a_question(self) -> bool:
        """Even one that the model cannot place. A tag such as "happy now?" is none."""
        asked = (each for each in split_sentences(self.text) if "?" in each)
        return any(len(each.split()) >= _QUESTION_WORDS for each in asked)

    @property
    def is_a_reproach(self) -> bool:
        return bool(self.topics & {Topic.COMPLAINT, Topic.UNANSWERED})

    @property
    def is_about_wages(self) -> bool:
        return speaks_of_wages(self.text)

    @property
    def is_goodbye(self) -> bool:
        """It only thanks or says goodbye, perhaps with an "ok", and needs no answer."""
        is_plain_yes = plain_answer(self.text) is not None
        return (
            self.is_goodbye_after_a_deal
            and not is_plain_yes
            and (DialogueAct.GREET in self.acts or len(self.text) <= len("okay."))
        )

    @property
    def is_goodbye_after_a_deal(self) -> bool:
        is_courtesy = self.acts and self.acts <= {DialogueAct.GREET, DialogueAct.ACCEPT}
        says_more = self.signals != Signals() or len(self.text.split()) > _GOODBYE_WORDS
        return bool(is_courtesy and not says_more)

    @property
    def doubts(self) -> frozenset[Signal]:
        """Uncertain signals that must be settled. Easing ones just get the benefit of the doubt."""
        doubts = self.signals.uncertain - EASING_SIGNALS
        if Signal.THIRD_PARTY in self.signals.certain | doubts:
            # Someone who writes for the debtor also sounds like the wrong person.
            return doubts - {Signal.WRONG_PERSON}
        return doubts

    @property
    def halts(self) -> frozenset[Signal]:
        """Certain signals that end the bargaining."""
        return self.signals.certain - EASING_SIGNALS

    @property
    def needs_a_look(self) -> bool:
        """It holds something, short of a stop, that must not be bargained past."""
        is_for_a_person = self.acts & {DialogueAct.PAID, DialogueAct.PAUSE}
        is_unusual = is_for_a_person or self.is_foreign or self.incomplete
        return bool(self.doubts or self.halts - STOP_SIGNALS or is_unusual)

    @property
    def easing(self) -> frozenset[Signal]:
        """Signals, certain or not, that make the terms and the tone easier."""
        return (self.signals.certain | self.signals.uncertain) & EASING_SIGNALS
