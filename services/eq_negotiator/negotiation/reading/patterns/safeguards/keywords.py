"""The one-word commands: the carriers' keywords, and HUMAN."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import either
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Strength
from eq_negotiator.negotiation.reading.patterns.safeguards.rulebook import apply_rules
from eq_negotiator.negotiation.reading.patterns.safeguards.signature import Tail
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise, plain

# Room for a keyword and an e-mail's signature block.
LONGEST_KEYWORD_MESSAGE = 600
_MOST_COMMAND_WORDS = 10

_COURTESY = either(
    "ok|okay|no|yes|hi|hello|hey|oh|omg|so|and|now|right now|then|thanks?|thank you|thx|ty|ta",
    "cheers|sir|madam|mate|man|dude|bro|god|asap|reply|i said|i say|again|already|enough|por favor",
    "bitte|merci|gracias|for the last time|for the love of god|for god s sake|i am begging you",
)
# These mean nothing else, even as one sentence among many.
_PLAIN_STOP = "(?:stop ?all|stop|unsubscribe|opt(?:ing)? (?:me )?out|revoke)(?: me| it all)?"
# These are also everyday words, so they count on a line of their own, or in capitals.
_EVERYDAY_STOP = "(?:stop it|stop this|quit it|quit|end|cancel|cease|remove)(?: me| all)?"
_START = either(
    "(?:(?:re ?)?(?:start|subscribe)|resume)(?: me| (?:the )?(?:texts|messages|texting))?",
    "un ?stop|undo (?:my |the )?(?:stop|opt out)",
    "(?:i (?:want|would like) to )?(?:opt ?(?:me )?(?:back )?in|re ?subscribe)",
)
# "No, start" and "oh God, help" are not commands, so these keywords take less around them.
_POLITENESS = "ok|okay|yes|hi|hello|hey|thanks?|thank you|thx|ty"
_PERSON = (
    "(?:an? )?(?:real |live |actual )?"
    "(?:human(?: being| agent)?|agent|operator|representative|rep|person|advis[eo]r|supervisor"
    "|manager|customer services?)"
)


class Keyword(StrEnum):
    STOP = "stop"
    START = "start"
    HELP = "help"


@dataclass(frozen=True)
class Command:
    """A message that is only a keyword, with whatever the writer signs it with."""

    keyword: Keyword
    tail: Tail


def _alone(command: str, courtesy: str = _COURTESY) -> re.Pattern[str]:
    """A command is never read a second way, so its longer forms must come first."""
    padding = f"(?:(?:{courtesy}|[,.?]) ){{0,8}}"
    return re.compile(f"{padding}(?:(?>{command} ){padding}){{1,20}}")


_STOP_SENTENCE = _alone(_PLAIN_STOP)
_STOP_LINE = _alone(either(_EVERYDAY_STOP, _PLAIN_STOP))
_PERSON_SENTENCE = _alone(_PERSON)
_START_LINE = _alone(_START, _POLITENESS)
_HELP_LINE = _alone("(?:help|info)", _POLITENESS)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_SENTENCE = re.compile(r"(?:^|(?<=[.?])|(?<=[.?] ))[^.?]++[.?] ")
# A run of symbols, or of letters too long for a word, parts what follows it as a new line would.
_JUNK = re.compile(r"(?:[^\w\s] ?){12,}|[\w+/=]{40,}?(?=STOP\b|[^\w+/=])")
_SHOUTED = re.compile(
    r"(?:^|[.!?,:-] ?)(?:STOP(?:ALL)?|QUIT|END|REVOKE|CANCEL|UNSUBSCRIBE|OPT[ -]?OUT) ?(?:[.!,]|$)"
    r"|^(?:STOP(?:ALL)?|UNSUBSCRIBE) (?=[Ii]m?\b|[Yy]ou\b|[Tt]his is\b)"
    r"|[.!?] {1,4}(?:STOP(?:ALL)?|UNSUBSCRIBE) [-–—~]"
    # A signature can say anything, such as a firm's prices.
    r"|^(?:(?i:stop(?:all)?|unsubscribe)|QUIT|END|CANCEL|REVOKE) [-–—~]+ ?(?!I\b)[A-Z]"
    r"|^(?:STOP(?:ALL)?|UNSUBSCRIBE) [-–—~]"
)
_OPENS_ON_STOP = re.compile(r"\W*+(?:stop|unsub|opt)", re.I)
_ENDS_ON_STOP = re.compile(r"(\w+)\W{1,4}(?:STOP(?:ALL)?|UNSUBSCRIBE)\W{0,8}$")
_TAKES_STOP_AS_A_WORD = re.compile(
    "to|t|not|cant|wont|dont|never|non|full|bus|pit|truck|a|the|will|must|would|can|should|it"
    "|reply|text|say|says|type|send|word|payments|wages|benefits|they|ever|gonna|next|last|one",
    re.I,
)


def find_keyword(text: str) -> Keyword | None:
    """The carrier keyword that a whole message is, apart from courtesy and a signature."""
    command = read_command(text)
    return command.keyword if command else None


def read_command(text: str) -> Command | None:
    if len(text) > LONGEST_KEYWORD_MESSAGE:
        return None
    text = plain(text)
    for word in reversed(list(islice(_WORD.finditer(text), _MOST_COMMAND_WORDS))):
        head = text[: word.end()]
        tail = Tail(text[word.end() :], follows_capitals=word[0].isupper())
        if keyword := _keyword(normalise(head) + " ", tail):
            return Command(keyword, tail)
    return None


def _keyword(head: str, tail: Tail) -> Keyword | None:
    """The more harm a mistaken keyword would do, the surer its signature must be."""
    if _STOP_SENTENCE.fullmatch(head):
        return Keyword.STOP if tail.may_be_signature else None
    if _STOP_LINE.fullmatch(head):
        return Keyword.STOP if tail.is_signature else None
    if _HELP_LINE.fullmatch(head):
        is_signed = tail.is_nameplate or tail.is_quotation
        return Keyword.HELP if is_signed and not _may_mean_more(tail) else None
    if _START_LINE.fullmatch(head):
        return Keyword.START if tail.is_only_a_name and not _may_mean_more(tail) else None
    return None


def _may_mean_more(tail: Tail) -> bool:
    if not tail.words:
        return False
    found = apply_rules(tail.words)
    found |= dict.fromkeys(_signals_in_lines(tail.text), Strength.CERTAIN)
    return bool(found[Signal.CEASE_CONTACT]) or Strength.CERTAIN in found.values()


def signals_by_keyword(text: str) -> set[Signal]:
    """`text` must be `plain`, and keep its case and lines."""
    found = _signals_in_lines(text)
    *junk, after_junk = _JUNK.split(text[-LONGEST_KEYWORD_MESSAGE:])
    # A signed stop may open or close a message that is too long to be a keyword.
    edges = {text.partition("\n")[0], text.rpartition("\n")[2]} - {text}
    parts = [*filter(_OPENS_ON_STOP.match, edges), *([after_junk] if junk else [])]
    if Keyword.STOP in map(find_keyword, parts):
        found.add(Signal.CEASE_CONTACT)
    return found


def _signals_in_lines(text: str) -> set[Signal]:
    found = set()
    for line in set(text.splitlines()):
        words = normalise(line) + " "
        sentences = _SENTENCE.findall(words)
        if (
            _STOP_LINE.fullmatch(words)
            or any(map(_STOP_SENTENCE.fullmatch, sentences))
            or _shouts_stop(line)
        ):
            found.add(Signal.CEASE_CONTACT)
        requests = [part for part in sentences if part.endswith(". ") and "manager" not in part]
        if _PERSON_SENTENCE.fullmatch(words) or any(map(_PERSON_SENTENCE.fullmatch, requests)):
            found.add(Signal.HUMAN_REQUESTED)
    return found


def _shouts_stop(line: str) -> bool:
    ending = _ENDS_ON_STOP.search(line[-60:])
    return bool(
        _SHOUTED.search(line) or (ending and not _TAKES_STOP_AS_A_WORD.fullmatch(ending[1]))
    )
