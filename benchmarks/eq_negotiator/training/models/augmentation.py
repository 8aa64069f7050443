"""Varies examples from one epoch to the next without changing what they mean."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from eq_negotiator.training.models.examples import Example

_JOINED_SHARE = 0.15
_UNPUNCTUATED_SHARE = 0.2
_MISTYPED_SHARE = 0.12
_PUNCTUATION = re.compile(r"['’]|[.,!;](?=\s|$)")
_LONG_WORD = re.compile(r"[A-Za-z]{5,}")


def with_company(
    example: Example, harmless: Sequence[Example], carried: frozenset[str], rng: random.Random
) -> Example:
    """Sometimes sets the text among harmless ones. Only the `carried` labels hold for the whole."""
    if not harmless or rng.random() >= _JOINED_SHARE:
        return example
    parts = [example, *rng.choices(harmless, k=rng.choice((1, 1, 2)))]
    rng.shuffle(parts)
    return Example(
        " ".join(_closed(part.text) for part in parts),
        frozenset().union(*(part.labels for part in parts)),
        carried.intersection(*(part.judged for part in parts)),
    )


def _closed(text: str) -> str:
    return f"{text}." if text[-1].isalnum() else text


def hastily_typed(example: Example, rng: random.Random) -> Example:
    """Sometimes drops the punctuation, and sometimes loses or swaps a letter."""
    text = example.text
    if rng.random() < _UNPUNCTUATED_SHARE:
        text = _PUNCTUATION.sub("", text) or text
    words = list(_LONG_WORD.finditer(text))
    if words and rng.random() < _MISTYPED_SHARE:
        word = rng.choice(words)
        at = rng.randrange(word.start() + 1, word.end() - 1)
        slip = rng.choice((text[at + 1], text[at + 1] + text[at]))
        text = text[:at] + slip + text[at + 2 :]
    return replace(example, text=text)
