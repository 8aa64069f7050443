"""What a message answers: our offer, or our question. This is the one place that decides a yes."""

from collections.abc import Sequence
from dataclasses import replace

from eq_negotiator.domain.labels import EASING_SIGNALS, Act, Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.terms import Proposal, Terms
from eq_negotiator.negotiation.reading.patterns.choices import (
    names_a_plan,
    names_one_sum,
    picks_the_plan,
)
from eq_negotiator.negotiation.reading.patterns.short_answers import (
    is_bare_yes,
    is_no,
    is_reassuring_no,
    is_yes,
)
from eq_negotiator.negotiation.reading.values import Context, Message


def weigh_yes(
    said: Proposal, text: str, signals: Signals, messages: Sequence[Message], context: Context
) -> Proposal:
    """A yes stands only for the live offer, and only if it leaves no doubt of which terms it is
    for. Any other yes becomes a request to hear terms again, or nothing."""
    if said.act is Act.ACCEPT and (signals.certain | signals.uncertain) - EASING_SIGNALS:
        said = Proposal()
    offer, accepts = context.offer, said.act is Act.ACCEPT
    if offer and offer.alternative and said.act is not Act.REJECT:
        has_figures = said.days is not None or said.instalments or said.lump_sum
        if (accepts or not has_figures) and picks_the_plan(text):
            return Proposal.of(offer.alternative)
        # Whatever they quoted might show which of the two they meant.
        if accepts and not (text == messages[-1].text.strip() and is_bare_yes(text)):
            return Proposal.of(offer.terms)
    if accepts and context.last_offer_days is None:
        return Proposal()
    if not (accepts and offer):
        return said
    if offer.has_expired or offer.was_set_aside or _answered_offers(messages) - {offer.id}:
        return Proposal.of(offer.terms)
    return Proposal(Act.ACCEPT, ambiguous=True) if _names_another_shape(text, offer.terms) else said


def answer_about(
    signal: Signal, text: str, signals: Signals, said: Proposal, messages: Sequence[Message]
) -> tuple[Signals, Proposal]:
    """Reads the reply to our question whether `signal` applies. Unless it settles that, the
    signal stays uncertain."""
    is_offer = said.act is Act.OFFER
    if is_yes(text) and not (is_offer or _answered_offers(messages)):
        return signals | Signals(certain=frozenset({signal})), said
    if signal is Signal.SELF_HARM:
        denies = is_reassuring_no(text)
    elif signal in signals.uncertain:  # "No, I have no lawyer" raises the doubt that it settles.
        denies = is_no(text) and "\n" not in text
    else:
        denies = is_no(text) or (is_offer and not is_yes(text))
    if not denies:
        return signals | Signals(uncertain=frozenset({signal})), said
    # This "no" answers our question; it does not refuse our offer.
    return replace(
        signals, uncertain=signals.uncertain - {signal}
    ), said if is_offer else Proposal()


def _answered_offers(messages: Sequence[Message]) -> set[str]:
    return {each.answered_offer_id for each in messages if each.answered_offer_id}


def _names_another_shape(text: str, terms: Terms) -> bool:
    if terms.every:
        return names_one_sum(text)
    return not terms.down_payment and names_a_plan(text)
