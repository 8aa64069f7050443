"""One spelling for digits, dashes, spaces and apostrophes, with the way back to the original."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from eq_negotiator.domain.number_words import NUMBER_WORDS, TENS, UNDER_TWENTY

_SPANISH = "cero uno dos tres cuatro cinco seis siete ocho nueve"
_VALUES = {
    **NUMBER_WORDS,
    **{word: value for value, word in enumerate(_SPANISH.split())},
    **dict.fromkeys(("oh", "o", "nought"), 0),
}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}

_SPOKEN = (
    rf"\b(?:(?:{'|'.join(_REPEATS)}) )?"
    rf"(?:(?:{'|'.join(TENS)})[ -](?:{'|'.join(UNDER_TWENTY[1:10])})"
    rf"|{'|'.join(_VALUES)}|(?<![$/.:])\d(?![/:]|[.,]\d\d))\b"
)
_SPOKEN_PART = re.compile(_SPOKEN, re.IGNORECASE | re.ASCII)
_DICTATED = re.compile(
    rf"(?>{_SPOKEN})(?:(?:[ ,\n-]|\. | dash ){{1,3}}(?>{_SPOKEN}))++", re.IGNORECASE | re.ASCII
)
# "Twelve fifty" is an amount.
_FEWEST_DICTATED_DIGITS = 3


@dataclass(frozen=True)
class Respelled:
    text: str
    # Where each character of `text` starts and ends in the original.
    starts: list[int]
    ends: list[int]


def respell(original: str) -> Respelled:
    """Digits given one at a time, as "four one one" or "4 1 1", are joined up too."""
    plain = {character: _plain(character) for character in set(original)}
    origins = [at for at, character in enumerate(original) if plain[character]]
    text = "".join(plain[character] for character in original)
    parts, starts, ends = list[str](), list[int](), list[int]()
    for part, start, end in _joined_up(text):
        parts.append(part)
        starts += [origins[start]] * len(part)
        ends += [origins[end - 1] + 1] * len(part)
    return Respelled("".join(parts), starts, ends)


def _plain(character: str) -> str:
    """One character, or none for what cannot be seen."""
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me"):
        return ""
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    if category == "Pd" or character == "−":
        return "-"
    if character in "‘’ʼ`´":
        return "'"
    if character.isspace() and character != "\n":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 else character


def _joined_up(text: str) -> Iterator[tuple[str, int, int]]:
    """Each piece of the new text, with the span of `text` that it stands for."""
    done = 0
    for dictated in _DICTATED.finditer(text):
        parts = [
            (_digits(part[0]), *part.span())
            for part in _SPOKEN_PART.finditer(text, *dictated.span())
        ]
        are_tens = all(re.fullmatch("[1-9][05]", digits) for digits, _, _ in parts)
        if sum(len(digits) for digits, _, _ in parts) >= _FEWEST_DICTATED_DIGITS and not are_tens:
            yield from ((text[at], at, at + 1) for at in range(done, dictated.start()))
            yield from parts
            done = dictated.end()
    yield from ((text[at], at, at + 1) for at in range(done, len(text)))


def _digits(spoken: str) -> str:
    words = re.split("[ -]", spoken.lower())
    repeats = _REPEATS[words.pop(0)] if words[0] in _REPEATS else 1
    return str(sum(int(_VALUES.get(word, word)) for word in words)) * repeats
