"""Weighs a message's signals against what else it does."""

import re
from dataclasses import replace

from eq_negotiator.domain.labels import DialogueAct, Signal, Topic
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.understanding import Understanding
from eq_negotiator.negotiation.reading.values import Reading

# A request to stop goes well with an offer, and self-harm is never put in doubt.
_AT_ODDS_WITH_PAYING = {Signal.BANKRUPTCY, Signal.ATTORNEY, Signal.WRONG_PERSON, Signal.DISPUTE}
_FAINT = 0.3
# Whoever is lent the money, or has the bill paid for them, is the debtor.
_IS_HELPED = re.compile(
    r"\b(?:(?:lend|loan|spot)\w*|lent) me\b|\bpay\w* (?:\w+ ){0,2}(?:for me|on my behalf)\b", re.I
)


def beside_an_offer_to_pay(reading: Reading, heard: Understanding, by_rule: Signals) -> Signals:
    """A stop ends the talk for good. If only the model hears one, from someone who is arranging
    payment or asks for a person, it is put in doubt, and a faint dispute is dropped."""
    signals = reading.signals
    is_arranging = heard.does(DialogueAct.PROPOSE) or Topic.OPTIONS in heard.asks
    if not (is_arranging or Signal.HUMAN_REQUESTED in signals.certain):
        return signals
    unruled = set(Signal) - by_rule.certain - by_rule.uncertain
    lone = signals.certain & unruled & (_AT_ODDS_WITH_PAYING if is_arranging else {Signal.DISPUTE})
    odds = reading.perception.stop_scores.get(Signal.DISPUTE, 1) if reading.perception else 1
    faint = unruled & {Signal.DISPUTE} if odds < _FAINT else set()
    return Signals(signals.certain - lone, (signals.uncertain - faint) | lone)


def without_explained_doubts(signals: Signals, heard: Understanding, text: str) -> Signals:
    """For a single message. Certain signals always stay."""
    explained = {Signal.THIRD_PARTY} if _IS_HELPED.search(text) else set()
    carries_on = heard.does(DialogueAct.PROPOSE, DialogueAct.ACCEPT)
    if carries_on and heard.does(DialogueAct.CONTACT_TIMES):
        # A person will read the limit, and nothing goes unprompted until then.
        explained.add(Signal.CEASE_CONTACT)
    return replace(signals, uncertain=signals.uncertain - explained)
