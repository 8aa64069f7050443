"""Building blocks for patterns over normalised text, in which one space parts all words.

No pattern repeats a word without a bound, so a search is linear in the length of the text.
"""

import re


def either(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def any_word(words: str) -> str:
    """In the list, * stands for any ending and _ for a space."""
    return either(*(word.replace("*", "[a-z]*").replace("_", " ") for word in words.split()))


def phrases(*alternatives: str) -> re.Pattern[str]:
    """Matches any alternative, as whole words."""
    return re.compile(rf"(?<!\S){either(*alternatives)}(?!\S)")


def up_to(count: int, word: str = r"[^\s.?!]+") -> str:
    """At most `count` words of one sentence, each with the space after it."""
    return rf"(?:(?:{word}) ){{0,{count}}}"


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())
