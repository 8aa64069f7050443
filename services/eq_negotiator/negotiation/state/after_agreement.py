"""What a debtor who has agreed is told, when they want no change."""

from datetime import date

from eq_negotiator.domain.labels import Act, DialogueAct, Move, Topic
from eq_negotiator.domain.standing import Standing
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.state.values import Override
from eq_negotiator.negotiation.storage.tables import Negotiation

_WANTS_A_CHANGE = {DialogueAct.CHANGE, DialogueAct.PAUSE, DialogueAct.REJECT, DialogueAct.LIMIT}
# Beside any other question, "no" is about our answer.
_OF_THE_PLAN = set(Topic) - {Topic.WAIVER, Topic.BREAKDOWN, Topic.AFTERWARDS, Topic.OTHER}
_COURTESIES = {DialogueAct.GREET, DialogueAct.ACCEPT}


def after_agreement(negotiation: Negotiation, reading: Reading, today: date) -> Override | None:
    """None if it is for the strategy: they want a change, or answer one that we put to them."""
    acts, topics, owed = reading.acts, reading.questions, negotiation.left_to_pay
    if Topic.DISCOUNT in topics:
        return Override(Move.HAND_OFF, "The debtor has an agreement, and asks to pay less.")
    is_offer = reading.proposal.act is Act.OFFER and Topic.PAYING_EARLY not in topics
    only_repeats = is_offer and owed and reading.standing == Standing.of(owed).as_of(today)
    is_in_trouble = reading.easing - negotiation.signals and not acts & _COURTESIES
    is_about_the_plan = acts & _WANTS_A_CHANGE and topics <= _OF_THE_PLAN
    wants_a_change = is_about_the_plan or is_in_trouble or Topic.OPTIONS in topics
    if only_repeats and not wants_a_change:
        return _acknowledging("They repeat the agreement.", "confirmed", topics - {Topic.SCHEDULE})
    if DialogueAct.WITHDRAW in acts and negotiation.open_offer and not is_offer:
        return _acknowledging("They no longer want the change.", "noted", topics)
    if DialogueAct.WITHDRAW in acts and not is_offer:
        return Override(Move.HAND_OFF, "The debtor takes back their yes.")
    if is_offer or wants_a_change:
        return None
    if DialogueAct.PAID in acts:
        reason = "They say that they have made a payment."
        return _acknowledging(reason, "paid_as_agreed", topics - {Topic.PAYMENT_RECEIVED})
    if DialogueAct.THINK in acts:
        return _acknowledging("They want time to think.", "think", topics)
    if negotiation.open_offer:
        return None
    # A question that the reader cannot place is for a person, and must not meet silence.
    if topics or "?" in reading.text:
        topics = topics or frozenset({Topic.OTHER})
        return Override(Move.ANSWER, "A question about the agreement.", topics=topics)
    if reading.limits_contact:
        return _acknowledging(
            "They named times, places or ways not to be contacted.", "contact_times"
        )
    # A yes to a change that has lapsed must not be met with a silence that seems to grant it.
    # A new balance clears the offer, and leaves us unable to tell.
    may_have_lapsed = negotiation.offer is None and DialogueAct.GREET not in acts
    is_late_yes = DialogueAct.ACCEPT in acts and (
        negotiation.last_offer_is_a_change or may_have_lapsed
    )
    has_words = any(map(str.isalnum, reading.text))
    if is_late_yes or (has_words and not acts & _COURTESIES):
        return _acknowledging("They ask for nothing.", "noted")
    if negotiation.empty_replies or DialogueAct.GREET not in acts:
        return Override(Move.STAY_SILENT, "The agreement stands; nothing needs an answer.")
    return _acknowledging("They thank us.", "welcome")


def wants_more(reading: Reading) -> bool:
    """Beside news of a payment, they offer terms or ask for a change."""
    return reading.proposal.act is Act.OFFER or bool(reading.acts & _WANTS_A_CHANGE)


def _acknowledging(reason: str, note: str, topics: frozenset[Topic] = frozenset()) -> Override:
    return Override(Move.ACKNOWLEDGE, reason, note=note, topics=topics)
