"""Varies examples from one epoch to the next without changing what they mean."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from eq_negotiator.domain.labels import Emotion, QuantityRole
from eq_negotiator.domain.understanding import Asked, Setting, Shape
from eq_negotiator.training.models.examples import Example

_JOINED_SHARE = 0.15
_UNPUNCTUATED_SHARE = 0.2
_MISTYPED_SHARE = 0.12
_BUDGET_SHARE = 0.04
_OTHER_VALUES_SHARE = 0.5
_FEELINGS = frozenset(map(str, Emotion))
# After the others, even a plain yes or a plain offer has further labels.
_GENERAL_QUESTIONS = [
    each for each in Asked if each not in (Asked.SAFETY, Asked.AGREED, Asked.BUDGET)
]
_OFFERS = (
    *[Shape.IN_FULL] * 4,
    *[Shape.PLAN] * 3,
    Shape.SETTLEMENT,
    Shape.DOWN_PAYMENT,
    Shape.NONE,
)
_PUNCTUATION = re.compile(r"['’]|[.,!;](?=\s|$)")
_UNMARKED_NUMBER = re.compile(r"\d(?![^{]*\})")
_LONG_WORD = re.compile(r"[A-Za-z]{5,}(?![^{]*\})")  # Not inside the mark of a role.
_WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
_WEEKDAY = re.compile("|".join(_WEEKDAYS), re.I)
_MARKED_SUM = re.compile(r"\{\D?([1-9]\d{1,3}):(?:instalment|down_payment|settlement|sum)\}")
_NUMBER = re.compile(r"(?<![\d.,/])\d+(?!\w|[.,/]\d)")


def with_other_values(example: Example, rng: random.Random) -> Example:
    """Sometimes changes its weekdays and its sums, so that a role is learnt from the words."""
    if rng.random() >= _OTHER_VALUES_SHARE:
        return example
    shift, scale = rng.randrange(7), rng.uniform(0.6, 1.7)
    sums = {
        each: str(5 * round(int(each) * scale / 5)) for each in _MARKED_SUM.findall(example.text)
    }
    if len(set(sums.values())) < len(sums):
        return example
    text = _NUMBER.sub(lambda number: sums.get(number[0], number[0]), example.text)
    text = _WEEKDAY.sub(lambda day: _WEEKDAYS[_WEEKDAYS.index(day[0].lower()) - shift], text)
    return replace(example, text=text)


def with_company(
    example: Example, harmless: Sequence[Example], carried: frozenset[str], rng: random.Random
) -> Example:
    """Sometimes sets the text among harmless ones. Only the `carried` labels hold for the whole."""
    if not harmless or rng.random() >= _JOINED_SHARE:
        return example
    parts = [example, *rng.choices(harmless, k=rng.choice((1, 1, 2)))]
    rng.shuffle(parts)
    return _joined(parts, carried)


def in_some_setting(example: Example, rng: random.Random, share: float) -> Example:
    """Puts `share` of the examples that hold anywhere in a setting, so that it sways nothing."""
    if example.setting or rng.random() >= share:
        return example
    asked: Asked = Asked.OFFER if rng.random() < 0.6 else rng.choice(_GENERAL_QUESTIONS)
    if rng.random() < _BUDGET_SHARE and not _UNMARKED_NUMBER.search(example.text):
        asked = Asked.BUDGET  # There, a rent or a wage would have a role.
    offered = rng.choice(_OFFERS)
    proposed = Shape.NONE if rng.random() < 0.5 else rng.choice([offered, rng.choice(list(Shape))])
    if f":{QuantityRole.SUM}}}" in example.text:  # Terms on the table would give the sum a meaning.
        asked, offered, proposed = rng.choice((Asked.OFFER, Asked.OPEN)), Shape.IN_FULL, Shape.NONE
    return replace(example, setting=Setting(asked, offered, proposed))


def beside(example: Example, aside: Example, rng: random.Random) -> Example:
    """A message that does two things, in either order."""
    joined = _joined(rng.sample([example, aside], 2), example.judged - _FEELINGS)
    return replace(joined, setting=example.setting)


def signed(example: Example, footer: Example) -> Example:
    text, labels = f"{example.text}\n{footer.text}", example.labels | footer.labels
    return replace(example, text=text, labels=labels)


def _joined(parts: Sequence[Example], carried: frozenset[str]) -> Example:
    return Example(
        " ".join(_closed(part.text) for part in parts),
        frozenset().union(*(part.labels for part in parts)),
        carried.intersection(*(part.judged for part in parts)),
    )


def _closed(text: str) -> str:
    return f"{text}." if text[-1].isalnum() or text[-1] == "}" else text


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
