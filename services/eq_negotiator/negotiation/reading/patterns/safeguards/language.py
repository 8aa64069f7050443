"""Whether a message is in English, the only language that the agent can read.

Character n-gram identifiers call many short English messages foreign. Comparing how common the
words are in each language does not, because wordfreq's English includes social-media spelling.
"""

import re
import unicodedata
from functools import cache
from math import log10
from statistics import median

from wordfreq import get_frequency_dict

from eq_negotiator.domain.sentences import split_sentences

_OTHER_LANGUAGES = ("es", "fr", "de", "pt", "it", "pl", "ro", "nl", "fil", "vi", "tr", "id")
_UNLISTED_FREQUENCY = 3e-7
# Another language must be this many powers of ten likelier than English.
_MARGIN = 3.0
# One sentence of a longer message is judged only if it is more than a greeting or a motto.
_SUBSTANTIAL_WORDS = 3
_SUBSTANTIAL_LETTERS = 6
# Languages without a list are caught when this many words are nearly all unknown to English.
_UNKNOWN_WORDS = 5
# Writers of these languages mention the same people as English writers, but use other words.
_NEIGHBOURS = ("de", "nl", "fr", "it", "es")
_RAREST_LISTED = 1e-6
_NAME_MARGIN = 0.75

_WORD = re.compile(r"(?<![\w'])[^\W\d_]++(?:'[^\W\d_]+)?(?!\w)")
_ADDRESS = re.compile(r"@|://|www\.")


def is_readable(text: str) -> bool:
    """False if the message, or a substantial sentence of it, is not English."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    sentences = split_sentences(text)
    if _is_another_script(text, fewest=2):
        return False
    if any(_is_another_script(sentence, _SUBSTANTIAL_LETTERS) for sentence in sentences):
        return False
    worded = [_common_words(sentence) for sentence in sentences]
    passages = [words for words in worded if len(words) >= _SUBSTANTIAL_WORDS]
    passages.append([word for words in worded for word in words])
    return not any(map(_is_another_language, passages))


def could_be_a_name(word: str) -> bool:
    """Whether a lower-case word is unknown, or about as common abroad as it is in English."""
    abroad = median(_frequencies(other).get(word, _RAREST_LISTED) for other in _NEIGHBOURS)
    return log10(_frequencies("en").get(word, _RAREST_LISTED) / abroad) < _NAME_MARGIN


def _is_another_script(text: str, fewest: int) -> bool:
    """Letters count only in runs, since emoticons borrow single ones."""
    latin = other = run = 0
    for char in text:
        if not char.isalpha() and not unicodedata.category(char).startswith("M"):
            run = 0
        elif unicodedata.name(char, "").startswith(("LATIN", "VARIATION", "COMBINING")):
            latin, run = latin + char.isalpha(), 0
        else:
            run += 1
            other += 2 if run == 2 else run > 2
    return other >= fewest and 3 * other > latin


def _common_words(sentence: str) -> list[str]:
    """The words in lower case, without addresses and the capitalised ones that may be names."""
    words = _WORD.findall(" ".join(part for part in sentence.split() if not _ADDRESS.search(part)))
    if words[1:] and words[0].istitle() and words[1].istitle():
        words = words[1:]
    elif words:
        words[0] = words[0].lower()
    return [word.casefold() for word in words if not word.istitle() or word.startswith("I")]


def _is_another_language(words: list[str]) -> bool:
    distinct = set(words)
    if len(distinct) < 2:
        return False
    known = sum(word in _frequencies("en") for word in distinct)
    if len(distinct) >= _UNKNOWN_WORDS and 5 * known <= len(distinct):
        return True
    likeliest = max(_log_likelihood(distinct, language) for language in _OTHER_LANGUAGES)
    return likeliest - _log_likelihood(distinct, "en") > _MARGIN


def _log_likelihood(words: set[str], language: str) -> float:
    frequencies = _frequencies(language)
    return sum(log10(frequencies.get(word, _UNLISTED_FREQUENCY)) for word in words)


@cache
def _frequencies(language: str) -> dict[str, float]:
    frequencies: dict[str, float] = get_frequency_dict(language, wordlist="small")
    return frequencies
