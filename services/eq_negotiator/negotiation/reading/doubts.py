"""Weighs a message's signals against what else it does."""

import re
from dataclasses import replace

from eq_negotiator.domain.labels import DialogueAct, Signal, Topic
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.understanding import Understanding

# A request to stop, or a dispute, goes well with an offer. These do not.
_FACTS_OF_LIFE = {Signal.BANKRUPTCY, Signal.ATTORNEY, Signal.WRONG_PERSON}
# Whoever is lent the money, or has the bill paid for them, is the debtor.
_IS_HELPED = re.compile(
    r"\b(?:(?:lend|loan|spot)\w*|lent) me\b|\bpay\w* (?:\w+ ){0,2}(?:for me|on my behalf)\b", re.I
)


def with_lone_stops_in_doubt(signals: Signals, heard: Understanding, by_floor: Signals) -> Signals:
    """A stop ends the talk for good. Someone who is arranging payment is asked first, if only the
    model hears one."""
    if not (heard.does(DialogueAct.PROPOSE) or Topic.OPTIONS in heard.asks):
        return signals
    lone = (signals.certain & _FACTS_OF_LIFE) - by_floor.certain - by_floor.uncertain
    return Signals(signals.certain - lone, signals.uncertain | lone)


def without_explained_doubts(signals: Signals, heard: Understanding, text: str) -> Signals:
    """For a single message. Certain signals always stay."""
    explained = {Signal.THIRD_PARTY} if _IS_HELPED.search(text) else set()
    carries_on = heard.does(DialogueAct.PROPOSE, DialogueAct.ACCEPT)
    if carries_on and heard.does(DialogueAct.CONTACT_TIMES):
        # A person will read the limit, and nothing goes unprompted until then.
        explained.add(Signal.CEASE_CONTACT)
    return replace(signals, uncertain=signals.uncertain - explained)
