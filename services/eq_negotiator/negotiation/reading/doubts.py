"""Weighs a message's signals against what else it does."""

import re
from dataclasses import replace

from eq_negotiator.domain.labels import DialogueAct, Signal, Topic
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.understanding import Understanding
from eq_negotiator.negotiation.reading.floor import Findings
from eq_negotiator.negotiation.reading.values import Reading

# A request to stop goes well with an offer, and self-harm is never put in doubt.
_AT_ODDS_WITH_PAYING = {Signal.BANKRUPTCY, Signal.ATTORNEY, Signal.WRONG_PERSON, Signal.DISPUTE}
_FAINT_DISPUTE, _SURE_DISPUTE = 0.3, 0.999
# In log odds, from the wording alone.
_FIRM_CUES = 4
# Whoever is lent the money, or has the bill paid for them, is the debtor.
_IS_HELPED = re.compile(
    r"\b(?:(?:lend|loan|spot)\w*|lent) me\b|\bpay\w* (?:\w+ ){0,2}(?:for me|on my behalf)\b", re.I
)


def with_lone_stops_in_doubt(reading: Reading, heard: Understanding, found: Findings) -> Signals:
    """A stop ends the talk for good, so one that only the model hears may need a question first."""
    signals = reading.signals
    unruled = set(Signal) - found.by_rule.certain - found.by_rule.uncertain
    odds = reading.perception.stop_scores.get(Signal.DISPUTE, 1) if reading.perception else 1
    is_arranging = heard.does(DialogueAct.PROPOSE) or Topic.OPTIONS in heard.asks
    # The model takes old grievances and broken English for disputes, which the cues seldom do.
    is_uncorroborated = odds < _SURE_DISPUTE and found.support.get(Signal.DISPUTE, 0) < _FIRM_CUES
    doubted = set(_AT_ODDS_WITH_PAYING) if is_arranging else set()
    if is_uncorroborated or Signal.HUMAN_REQUESTED in signals.certain:
        doubted.add(Signal.DISPUTE)
    lone = signals.certain & unruled & doubted
    faint = unruled & {Signal.DISPUTE} if is_arranging and odds < _FAINT_DISPUTE else set()
    return Signals(signals.certain - lone, (signals.uncertain - faint) | lone)


def without_explained_doubts(signals: Signals, heard: Understanding, text: str) -> Signals:
    """For a single message. Certain signals always stay."""
    explained = {Signal.THIRD_PARTY} if _IS_HELPED.search(text) else set()
    carries_on = heard.does(DialogueAct.PROPOSE, DialogueAct.ACCEPT)
    if carries_on and heard.does(DialogueAct.CONTACT_TIMES):
        # A person will read the limit, and nothing goes unprompted until then.
        explained.add(Signal.CEASE_CONTACT)
    return replace(signals, uncertain=signals.uncertain - explained)
