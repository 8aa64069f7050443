"""Thins out what costs an encoder much and tells it little: links, encoded data and emoji."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from eq_negotiator.inference.plain_text import normalised
from eq_negotiator.inference.shortening import both_ends

_LINK = re.compile(r"https?://[!-~]{1,2000}")
# Longer than any word. Without a digit it may be words run together, unless it is far longer.
_ENCODED = re.compile(r"(?<![\w+/=])(?=[A-Za-z_+/=]{0,99}\d|\w{100})[\w+/=]{40,}", re.ASCII)
# A text with less noise than this, in characters, is left exactly as it is.
_TOLERATED_CHARS = 1000
_EMOJI_NAME_CHARS = 20
_EMOJI_KEPT_AT_EACH_END = 12
# An emoji says about as much as a word.
_WORD_CHARS = 5
# No message is this long as written, but one character can normalise to eighteen.
_MOST_CHARS = 24_000


@dataclass(frozen=True)
class Thinned:
    text: str
    # How much the encoder will not see, in characters. Links hide nothing, and do not count.
    lost_chars: int


def thinned(text: str) -> Thinned:
    whole = normalised(text)
    kept = both_ends(whole, _MOST_CHARS, "\n")
    unlinked = _LINK.sub(" ", kept)
    words = _ENCODED.sub(" ", unlinked)
    counts = Counter(words)
    emoji = {each for each in counts if unicodedata.category(each) == "So"}
    emoji_count = sum(counts[each] for each in emoji)
    lost = len(unlinked) - len(words) + sum(counts[each] for each in counts if _is_foreign(each))
    if (
        kept == whole
        and len(kept) - len(words) + emoji_count * _EMOJI_NAME_CHARS <= _TOLERATED_CHARS
    ):
        return Thinned(text, lost)
    surplus = max(0, emoji_count - 2 * _EMOJI_KEPT_AT_EACH_END)
    lost += len(whole) - len(kept) + surplus * _WORD_CHARS
    return Thinned(_without_inner(emoji, words) if surplus else words, lost)


def _is_foreign(character: str) -> bool:
    return character.isalpha() and not unicodedata.name(character, "").startswith("LATIN")


def _without_inner(emoji: set[str], text: str) -> str:
    places = [place for place, character in enumerate(text) if character in emoji]
    start, stop = places[_EMOJI_KEPT_AT_EACH_END], places[-_EMOJI_KEPT_AT_EACH_END]
    inner = text[start:stop].translate(dict.fromkeys(map(ord, emoji), " "))
    return text[:start] + inner + text[stop:]
