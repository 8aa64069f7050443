"""Which requests to stop the debtor may undo by texting START."""

import re

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import either
from eq_negotiator.negotiation.reading.patterns.safeguards.keywords import (
    LONGEST_KEYWORD_MESSAGE,
    Keyword,
    read_command,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.signature import Tail
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise, plain

_MOST_WORDS = 16
_OF_MESSAGES = either(
    "stop|unsubscribe|opt(?:ing)?|remove|list|alone|number|sms|reminders|notifications|alerts",
    "(?:text|call|contact|email|bother|disturb|send|reach)(?:s|ing|ed)?|messag(?:e|es|ing|ed)",
    "hear from",
)
# A simple request needs few words. Any other word may be a refusal or an appeal to the law.
_SIMPLE_WORD = either(
    _OF_MESSAGES,
    "quit|end|cancel|take|leave|delete|lose|receive|receiving|want|need|like|wish|get",
    "said|told|am asking|blowing up|bugging|writing|longer|here|by|cell|database|system|will you",
    "i|me|my|us|you|your|this|these|them|it|the|all|any|more|anymore|again|further|phone|mailing",
    "do|not|no|never|can|could|would|to|be|from|off|of|out|with|on|at|and|or|now|enough",
    "ok|okay|yes|hi|hello|hey|thanks|thank|thx|sorry|[,.?]",
)
_SIMPLE_REQUEST = re.compile(rf"(?=.*\b{_OF_MESSAGES}\b)(?:{_SIMPLE_WORD} ){{1,{_MOST_WORDS}}}")
_SIGNATURE_MARK = re.compile(r"\n|\s[-–—~*|]|\bsent from\b", re.I)
_MAY_REFUSE = re.compile(
    r"\b(?:not|no|never|nothing|refus\w+|(?:re)?pay(?:ing|ments?)?|paid|owe|debt|money|penny|dime"
    r"|cent|cease|desist)\b"
)
_INVOKES_THE_LAW = re.compile(
    r"\b(?:fdcpa|tcpa|cfpb|usc|1692\w*|notice|rights?|court|(?:il)?legal\w*|harass\w*|consent)\b",
    re.I,
)


def is_plain_opt_out(text: str) -> bool:
    """For a message known to ask for a stop: whether it only opts out of messages.

    A refusal to pay or a legal demand binds us until a person lifts it, so doubt gives False.
    """
    if len(text) > LONGEST_KEYWORD_MESSAGE or _INVOKES_THE_LAW.search(text := plain(text)):
        return False
    command = read_command(text)
    if command and command.keyword is Keyword.STOP and _only_signs(command.tail):
        return True
    mark = _SIGNATURE_MARK.search(text)
    if mark and (tail := Tail(text[mark.start() :])).is_nameplate and _only_signs(tail):
        text = text[: mark.start()]
    return bool(_SIMPLE_REQUEST.fullmatch(normalise(text) + " "))


def _only_signs(tail: Tail) -> bool:
    return not _MAY_REFUSE.search(tail.words) and (tail.is_signature or not tail.speaks)
