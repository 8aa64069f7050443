"""Masks card, bank and ID numbers, so that neither storage nor any model sees them.

Numbers whose shape or checksum gives them away go first (`shapes`). Every other number is judged
by its length and the words near it (`context`). Both read a copy in plain spelling (`spelling`).
"""

import re
from collections.abc import Callable, Iterable, Iterator

from eq_negotiator.domain.masking import context, shapes
from eq_negotiator.domain.masking.masks import Mask, Secret
from eq_negotiator.domain.masking.spelling import respell

_Finder = Callable[[str], Iterable[Secret]]

_FINDERS: tuple[_Finder, ...] = (
    shapes.ibans,
    shapes.cards,
    shapes.miscounted_cards,
    shapes.fixed_layouts,
    context.secrets,
)
_MAX_ROUNDS = 4


def masked(text: str, public: str = "") -> str:
    """Masking the result again changes nothing. Numbers that stand in `public` are kept."""
    # PostgreSQL cannot store a NUL.
    text = text.replace("\0", "\ufffd")
    # A mask changes what is near the next number, so read again until nothing more is found.
    for _ in range(_MAX_ROUNDS):
        before, text = text, _without(_FINDERS, text, _digits(public))
        if text == before:
            return text
    # Only a contrived text gets here, and reading it to the end could take quadratic time.
    return _without([_all_digits], text)


def _without(finders: Iterable[_Finder], text: str, public: str = "") -> str:
    plain = respell(text)
    for find in finders:
        parts, kept_from = list[str](), 0
        for secret in find(plain.text):
            if public and _digits(plain.text[secret.start : secret.end]) in public:
                continue
            parts += text[kept_from : plain.starts[secret.start]], secret.mask
            kept_from = plain.ends[secret.end - 1]
        if parts:
            text = "".join(parts) + text[kept_from:]
            plain = respell(text)
    return text


def _all_digits(text: str) -> Iterator[Secret]:
    return (Secret(*match.span(), Mask.ID) for match in re.finditer(r"\d+", text))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
