"""Doubts that the rest of a message explains, so that asking would only get in the way."""

import re
from dataclasses import replace

from eq_negotiator.domain.labels import DialogueAct, Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.understanding import Understanding

# Whoever is lent the money, or has the bill paid for them, is the debtor.
_IS_HELPED = re.compile(
    r"\b(?:(?:lend|loan|spot)\w*|lent) me\b|\bpay\w* (?:\w+ ){0,2}(?:for me|on my behalf)\b", re.I
)


def without_explained_doubts(signals: Signals, heard: Understanding, text: str) -> Signals:
    """For a single message. Certain signals always stay."""
    explained = {Signal.THIRD_PARTY} if _IS_HELPED.search(text) else set()
    carries_on = heard.does(DialogueAct.PROPOSE, DialogueAct.ACCEPT)
    if carries_on and heard.does(DialogueAct.CONTACT_TIMES):
        # A person will read the limit, and nothing goes unprompted until then.
        explained.add(Signal.CEASE_CONTACT)
    return replace(signals, uncertain=signals.uncertain - explained)
