"""The carriers' one-word commands."""

import re
from enum import StrEnum
from itertools import islice

from eq_negotiator.negotiation.reading.floor.cues import find_cues
from eq_negotiator.negotiation.reading.floor.rules import apply_rules
from eq_negotiator.negotiation.reading.floor.signature import LIKE_A_SIGNATURE, Tail
from eq_negotiator.negotiation.reading.floor.spelling import normalise, plain

# Room for a keyword and an e-mail's signature block.
LONGEST_KEYWORD_MESSAGE = 600
_MOST_COMMAND_WORDS = 10
# "No, start" and "oh God, help" are not commands, so those keywords take less around them.
_POLITENESS = "ok|okay|yes|hi|hello|hey|thanks?|thank you|thx|ty"
_COURTESY = f"{_POLITENESS}|no|oh|omg|so|and|now|then|sir|mate|man|bro|god|reply|i said|enough"


class Keyword(StrEnum):
    STOP = "stop"
    START = "start"
    HELP = "help"


def _alone(command: str, courtesy: str = _COURTESY) -> re.Pattern[str]:
    """A command is never read a second way, so its longer forms must come first."""
    padding = f"(?:(?:{courtesy}|[,.?]) ){{0,8}}"
    return re.compile(f"{padding}(?:(?>{command}) {padding}){{1,20}}")


# These mean nothing else, even as one sentence among many.
_PLAIN = "(?:stop ?all|stop|unsubscribe|opt(?:ing)? (?:me )?out|revoke)(?: me| it all)?"
_STOP_SENTENCE = _alone(_PLAIN)
# These are also everyday words, so they count on a line of their own, or in capitals.
_STOP_LINE = _alone(f"(?:stop it|stop this|quit it|quit|end|cancel|cease|remove)(?: me)?|{_PLAIN}")
_HELP_LINE = _alone("help|info", _POLITENESS)
_START_LINE = _alone(
    "(?:i (?:want|would like) to )?(?:opt ?(?:me )?(?:back )?in|(?:re ?)?subscribe(?: me)?)"
    "|(?:(?:re ?)?start|resume)(?: (?:the )?(?:texts|messages))?|un ?stop|undo (?:my )?stop",
    _POLITENESS,
)
_SHOUTED = re.compile(
    r"(?:^|[.!?,:-] ?)(?:STOP(?:ALL)?|QUIT|END|REVOKE|CANCEL|UNSUBSCRIBE|OPT[ -]?OUT) ?(?:[.!,]|$)"
    r"|(?:^|[.!?] +)(?:STOP(?:ALL)?|UNSUBSCRIBE) (?=[-–—~]|[Ii]m?\b|[Yy]ou\b|[Tt]his is\b)"
    r"|^(?:(?i:stop|unsubscribe)|QUIT|END|CANCEL|REVOKE) [-–—~]+ ?(?!I\b)[A-Z]"
    # In capitals at the end, unless the word before makes it a verb or a noun.
    r"|\b(?!(?i:to|t|not|\w+nt|never|non|full|bus|a|the|will|must|can|\w+ld|it|says?|they|gonna)\b)"
    r"\w++\W{1,4}(?:STOP(?:ALL)?|UNSUBSCRIBE)\W{0,8}$"
)
# A run of symbols, or of letters too long for a word, parts what follows it as a new line would.
_JUNK = re.compile(r"(?:[^\w\s] ?){12,}|[\w+/=]{40,}?(?=STOP\b|[^\w+/=])")


def find_keyword(text: str) -> Keyword | None:
    """The carrier keyword that a whole message is, apart from courtesy and a signature."""
    return read_command(text)[0]


def read_command(text: str) -> tuple[Keyword | None, Tail]:
    text = plain(text) if len(text) <= LONGEST_KEYWORD_MESSAGE else ""
    for word in reversed(list(islice(re.finditer(r"[^\W_]+(?:'\w+)?", text), _MOST_COMMAND_WORDS))):
        head = normalise(text[: word.end()]) + " "
        if any(line.fullmatch(head) for line in (_STOP_LINE, _HELP_LINE, _START_LINE)):
            tail = Tail(text[word.end() :], follows_capitals=word[0].isupper())
            if keyword := _keyword(head, tail):
                return keyword, tail
    return None, Tail("")


def _keyword(head: str, tail: Tail) -> Keyword | None:
    """The more harm a mistaken keyword would do, the surer its signature must be."""
    if _STOP_LINE.fullmatch(head):
        is_signed = tail.may_be_signature if _STOP_SENTENCE.fullmatch(head) else tail.is_signature
        return Keyword.STOP if is_signed else None
    found = apply_rules(tail.words)
    says_more = found.certain or found.uncertain or find_cues(tail.words) - LIKE_A_SIGNATURE
    if says_more or any(map(_stops, tail.text.splitlines())):
        return None
    if _HELP_LINE.fullmatch(head):
        return Keyword.HELP if tail.is_nameplate or tail.is_quotation else None
    return Keyword.START if tail.is_only_a_name else None


def has_stop_keyword(text: str) -> bool:
    """Whether one stands apart anywhere in `plain` text, or is signed at either end of it."""
    lines = text.splitlines() or [""]
    *junk, ending = _JUNK.split(text[-LONGEST_KEYWORD_MESSAGE:])
    edges = [edge for edge in (lines[0], lines[-1]) if re.match(r"(?i)\W*+(stop|unsub|opt)", edge)]
    is_signed = Keyword.STOP in map(find_keyword, {*edges, ending if junk else ""})
    return is_signed or any(map(_stops, set(lines)))


def _stops(line: str) -> bool:
    words = normalise(line) + " "
    is_sentence = any(map(_STOP_SENTENCE.fullmatch, re.split(r"(?<=[.?] )", words)))
    return is_sentence or bool(_STOP_LINE.fullmatch(words) or _SHOUTED.search(line))
