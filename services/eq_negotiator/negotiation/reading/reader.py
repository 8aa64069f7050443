"""Understanding a debtor: the rules' reading, united with the emotion service's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.labels import Act, Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.terms import Proposal
from eq_negotiator.negotiation.reading.patterns.proposals import read_proposal
from eq_negotiator.negotiation.reading.patterns.safeguards import (
    Keyword,
    find_keyword,
    find_signals,
    is_readable,
    limits_contact,
)
from eq_negotiator.negotiation.reading.patterns.short_answers import is_no, is_reassuring_no, is_yes
from eq_negotiator.negotiation.reading.patterns.sum_meanings import qualified


@dataclass(frozen=True)
class Reading:
    """All that the debtor has written since we last answered, read as one message."""

    text: str
    proposal: Proposal
    signals: Signals
    unreadable: bool
    # None until the emotion service has answered.
    perception: Perception | None = None
    # Some of it was too long, too much or too odd for the model.
    incomplete: bool = False
    keyword: Keyword | None = None
    limits_contact: bool = False

    @property
    def doubts(self) -> frozenset[Signal]:
        """Uncertain signals that must be settled. Hardship just gets the benefit of the doubt."""
        return self.signals.uncertain - {Signal.HARDSHIP}

    @property
    def halts(self) -> frozenset[Signal]:
        """Certain signals that end the bargaining."""
        return self.signals.certain - {Signal.HARDSHIP}

    @property
    def hardship(self) -> bool:
        return Signal.HARDSHIP in self.signals.certain | self.signals.uncertain


def read_by_rules(
    messages: Sequence[str],
    found: Mapping[str, Signals],
    *,
    today: date,
    balance: Money,
    last_offer_days: int | None,
) -> Reading:
    """`found` has the signals of any message that the rules have read already."""
    signals = Signals()
    for message in messages:
        signals |= found[message] if message in found else find_signals(message)
    # Read together, "yes" followed by "wait, no" is not a yes.
    text = "\n".join(messages)
    proposal = Proposal(ambiguous=True)
    if not balance.amount:
        proposal = Proposal()
    elif len(text) <= MAX_MESSAGE_CHARS:
        proposal = qualified(
            read_proposal(text, today=today, balance=balance, last_offer_days=last_offer_days), text
        )
    keywords = set(map(find_keyword, messages))
    keyword = keywords.pop() if len(keywords) == 1 else None
    unreadable = not (keyword or all(map(is_readable, messages)))
    return Reading(
        text, proposal, signals, unreadable, keyword=keyword, limits_contact=limits_contact(text)
    )


def warm_up() -> None:
    """Loads the word lists and compiles the rules now, not during the first turn."""
    balance, today = Money(Decimal(900), "USD"), date(2026, 3, 2)
    read_by_rules(["I can pay 50 a week"], {}, today=today, balance=balance, last_offer_days=14)


def with_perceptions(reading: Reading, perceptions: Sequence[Perception]) -> Reading:
    """Signals count from every message; the mood is the last one's."""
    signals = reading.signals
    if perceptions:
        # The rules' hints are a wide net, and most of their false alarms go here.
        dismissed = frozenset.intersection(*(each.unlikely for each in perceptions))
        signals = replace(signals, uncertain=signals.uncertain - (dismissed - {Signal.SELF_HARM}))
    for perception in perceptions:
        signals |= perception.signals
    if reading.keyword in (Keyword.HELP, Keyword.START):
        # The model knows no keywords, and takes "undo stop" for a stop.
        certain = signals.certain - {Signal.CEASE_CONTACT, Signal.HUMAN_REQUESTED}
        is_signed = len(reading.text.split()) > 2
        signals = Signals(certain, signals.uncertain & ({Signal.SELF_HARM} if is_signed else set()))
    reading = replace(reading, signals=signals, perception=perceptions[-1] if perceptions else None)
    if reading.proposal.act is Act.ACCEPT and (reading.halts or reading.doubts):
        return replace(reading, proposal=Proposal())
    return reading


def as_answer_about(signal: Signal, reading: Reading, *, answers_an_offer: bool) -> Reading:
    """Reads the reply to our question whether `signal` applies. Unless it settles that, the
    signal stays uncertain."""
    is_offer = reading.proposal.act is Act.OFFER
    if is_yes(reading.text) and not (is_offer or answers_an_offer):
        return replace(reading, signals=reading.signals | Signals(certain=frozenset({signal})))
    if _denies(signal, reading):
        signals = replace(reading.signals, uncertain=reading.signals.uncertain - {signal})
        # This "no" answers our question; it does not refuse our offer.
        proposal = reading.proposal if is_offer else Proposal()
        return replace(reading, signals=signals, proposal=proposal)
    return replace(reading, signals=reading.signals | Signals(uncertain=frozenset({signal})))


def _denies(signal: Signal, reading: Reading) -> bool:
    if signal is Signal.SELF_HARM:
        return is_reassuring_no(reading.text)
    if signal in reading.doubts:  # "No, I have no lawyer" raises the doubt that it settles.
        return is_no(reading.text) and "\n" not in reading.text
    went_back_to_bargaining = reading.proposal.act is Act.OFFER and not is_yes(reading.text)
    return is_no(reading.text) or went_back_to_bargaining
