"""Takes the greeting and signature off a letter, whose names no word list could hold."""

import re

from wordfreq import zipf_frequency

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, vocabulary
from eq_negotiator.negotiation.reading.patterns.proposals.reservations import (
    PRESENT_RESERVATION,
    RESERVATION,
)

_NAME = either(
    r"[A-ZÀ-Þ][a-zß-ÿ'’]{0,20}(?:-?[A-Z][a-z]{1,20})?\.?", "LLC|LTD|PLC|CFO|CEO|AP|UK|&|of|and"
)
_GREETING = re.compile(
    rf"\s{{0,9}}(?i:dear|hi|hello|hey|good (?:morning|afternoon|evening))"
    rf"(?P<names>(?: {_NAME}){{1,4}}) ?[,:\n]"
)
_CLOSING = either(
    r"(?:(?:kind|best|warm|warmest|with) )?regards|(?:yours )?(?:sincerely|faithfully|truly)",
    r"best(?: wishes)?|(?:many )?thanks|thank you|cheers|respectfully|signed",
)
_CONTACT = r"(?:[+(]?\d[\d ()-]{6,18}\d|[\w.]{1,40}@[\w.]{1,40})"
_SIGNATURE = re.compile(
    rf"(?:\b(?P<closing>(?i:{_CLOSING}))[,.!]?\s{{1,4}}|\s[-–—] ?|\n\n)"
    rf"(?P<names>{_NAME}(?:[\s,|]{{1,3}}(?:{_NAME}|{_CONTACT})){{0,12}})\Z"
)
_DEVICE_FOOTER = re.compile(r"\b(?:Sent from my|Get Outlook for) \w{1,12}(?: phone)?\.?\Z")
_LONGEST_SIGNATURE = 200
_GRAMMAR = vocabulary(
    """no not never nope nah nothing but i me my you your it is are am be go get got dont cant wont
    im under over still very later lol bye goodbye forever sorry sherlock esq who that nobody
    someone everybody santa god life nada nyet mañana today tomorrow monday tuesday wednesday
    thursday friday saturday sunday christmas week month year wife husband mum mom dad"""
)
# Everyday words that are common names too, or the titles that go before one.
_ALSO_NAMES = vocabulary(
    """mark bill bob rob pat sue jack grace rose hope faith joy dawn frank nick chase hunter carol
    ray jen holly penny rich price king stone may april june mr mrs ms miss dr accounts sir team"""
)
_JOB_WORDS = vocabulary("manager supervisor credit assistant admin administrator funds account")
# On the Zipf scale, where 3 is once in a million words and each step is tenfold.
_RARE = 2.2
_POSSESSIVE_GAP = 2.0
_PLURAL_GAP = 0.9
_SINGULAR_GAP = 1.5


def letter_body(text: str) -> str:
    text = text.strip()
    if (greeting := _GREETING.match(text)) and _says_nothing(greeting["names"]):
        text = text[greeting.end() :]
    if footer := _DEVICE_FOOTER.search(text, max(0, len(text) - _LONGEST_SIGNATURE)):
        text = text[: footer.start()].rstrip()
    signature = _SIGNATURE.search(text, max(0, len(text) - _LONGEST_SIGNATURE))
    if signature and _is_signature(signature["names"]):
        text = text[: signature.start()] + (signature["closing"] or "")
    return text


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"['’]|\S+@\S+", "", text.lower()))


def _says_nothing(names: str) -> bool:
    words = [word for word in _words(names) if word not in _ALSO_NAMES | _JOB_WORDS]
    text = " ".join(words)
    is_reserved = RESERVATION.search(text) or PRESENT_RESERVATION.search(text)
    return _GRAMMAR.isdisjoint(words) and not is_reserved


def _is_signature(names: str) -> bool:
    """Capitals alone make no name: one of the first words must look like one."""
    return _says_nothing(names) and any(map(_looks_like_a_name, _words(names)[:3]))


def _looks_like_a_name(word: str) -> bool:
    """A name is rare, or is often written with "'s" and seldom as a plural."""
    usage = zipf_frequency(word, "en")
    if word in _ALSO_NAMES or len(word) == 1 or usage < _RARE:
        return True
    if word.endswith("s"):
        return zipf_frequency(word[:-1], "en") < usage - _SINGULAR_GAP
    possessive, plural = (zipf_frequency(word + ending, "en") for ending in ("'s", "s"))
    return possessive >= usage - _POSSESSIVE_GAP and plural < usage - _PLURAL_GAP
