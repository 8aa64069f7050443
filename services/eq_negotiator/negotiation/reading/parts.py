"""Joins a text that a phone has cut into numbered parts, which may have been answered apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = r"(?P<number>[1-9]) ?(?:/|of) ?(?P<total>[2-9])"
_MARKS = [
    re.compile(form)
    for form in (
        rf"\A\s*[(\[]{_NUMBER}[)\]]:? ?",
        rf"\A\s*{_NUMBER}:? ",
        rf" ?[(\[]{_NUMBER}[)\]]\s?\Z",
    )
]
# A part this long was cut where the room ran out, which may be in the middle of a word.
_FULL_PART_CHARS = 140


class _Part(NamedTuple):
    number: int
    total: int
    words: str


def joined(text: str, before: Sequence[str]) -> list[str]:
    """`text` after its earlier parts, which end `before`. The likelier way to join them is first.

    Without such parts, "1/2" may well be half of the balance, so only a mark like "2/2" is dropped.
    """
    last = _part(text)
    if last is None or last.number == 1:
        return [text]
    earlier = [_part(each) for each in before[1 - last.number :]]
    parts = [each for each in (*earlier, last) if each and each.total == last.total]
    if [each.number for each in parts] != list(range(1, last.number + 1)):
        return [last.words if last.number == last.total else text]
    ways = [separator.join(each.words for each in parts) for separator in (" ", "")]
    return ways[::-1] if len(parts[0].words) >= _FULL_PART_CHARS else ways


def is_unfinished(text: str) -> bool:
    """Without brackets, "1/2" is as likely to be half of the balance."""
    part = _part(text)
    return bool(part and part.number < part.total and not _MARKS[1].search(text))


def _part(text: str) -> _Part | None:
    for form in _MARKS:
        if mark := form.search(text):
            return _Part(
                int(mark["number"]), int(mark["total"]), text[: mark.start()] + text[mark.end() :]
            )
    return None
