"""Reducing text to one spelling, so that typography cannot hide a fault or a name cause one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from eq_negotiator.domain.sentences import split_sentences

# Stands in for a name. It suits a person or a firm, and means nothing to a rule or the model.
STAND_IN = "Morgan"

_MASK = "\ufffc"
_MASKED = re.compile(f"{_MASK}+")
_INVISIBLE_CATEGORIES = frozenset({"Cf", "Cc", "Cs", "Co", "Mn", "Me"})
_BLANK_LETTERS = "\u115f\u1160\u2800"
_TYPOGRAPHY = str.maketrans("‘’‛ʼ′`´“”„‐‑‒–−⁄", "'''''''\"\"\"-----/")
_LOOKALIKES = str.maketrans("аеорсухіјѕοαιν", "aeopcyxijsoaiv")
_WRAPPED_LINE = re.compile(r"(?<=[\w,\r])\n(?=[a-z])")
# A name that is also one of these words is left alone: hiding it would change what is said.
_GRAMMAR = frozenset({"a", "an", "and", "i", "no", "not", "of", "the", "to", "we", "will", "you"})

_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:'[a-z]+)?|(?<= )-(?= )|[,.;:!?%$£€*—]")
_SHORT_FORMS = {
    "can't": "can not",
    "cant": "can not",
    "cannot": "can not",
    "won't": "will not",
    "wont": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "dont": "do not",
    "doesnt": "does not",
    "isnt": "is not",
    "let's": "let us",
    "im": "i am",
    "ive": "i have",
    "youre": "you are",
    "youll": "you will",
    "u": "you",
    "ur": "your",
    "gonna": "going to",
    "—": "-",
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "here", "what", "he", "she")},
}
_ENDINGS = {
    "n't": " not",
    "'ll": " will",
    "'re": " are",
    "'ve": " have",
    "'m": " am",
    "'d": " would",
    "'s": " s",
}


@dataclass(frozen=True)
class Sentence:
    written: str
    # As written, but with the stand-in for each name.
    anonymous: str
    # What rules read: see `tokenise`.
    tokens: str

    @property
    def words(self) -> list[str]:
        return [token for token in self.tokens.split() if token[0].isalnum()]


def plain(text: str) -> str:
    """The text without accents, invisible characters, curly quotes, wide forms or extra spaces."""
    if not (text.isascii() and text.isprintable()):
        decomposed = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))
        text = "".join(filter(_is_visible, decomposed)).translate(_TYPOGRAPHY)
    return " ".join(text.split())


def tokenise(text: str) -> str:
    """Lower-case words and marks with a space on each side, contractions spelled out."""
    tokens = _TOKEN.findall(plain(text).lower().translate(_LOOKALIKES))
    return f" {' '.join(map(_spell_out, tokens))} "


def read_sentences(text: str, names: Iterable[str] = ()) -> list[Sentence]:
    """Split the text, hiding each of `names` wherever it appears exactly as given."""
    # Both substitutions keep the length, so an offset in `masked` is an offset in `text`.
    characters = list(_WRAPPED_LINE.sub(" ", text))
    for name in names:
        if name.lower() not in _GRAMMAR:
            for start, end in occurrences(name, text):
                characters[start:end] = _MASK * (end - start)
    masked = "".join(characters)

    sentences, end = [], 0
    for part in split_sentences(masked):
        start = masked.index(part, end)
        end = start + len(part)
        anonymous = _MASKED.sub(STAND_IN, part)
        sentences.append(Sentence(text[start:end], anonymous, tokenise(anonymous)))
    return sentences


def occurrences(phrase: str, text: str) -> Iterator[tuple[int, int]]:
    """The span of each appearance of the phrase that is not part of a longer word."""
    end = 0
    while phrase and (start := text.find(phrase, end)) >= 0:
        end = start + len(phrase)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end


def _is_visible(character: str) -> bool:
    return character.isspace() or not (
        unicodedata.category(character) in _INVISIBLE_CATEGORIES or character in _BLANK_LETTERS
    )


def _spell_out(token: str) -> str:
    if token in _SHORT_FORMS:
        return _SHORT_FORMS[token]
    if "'" in token:
        for ending, word in _ENDINGS.items():
            if token.endswith(ending):
                return token.removesuffix(ending) + word
    return token
