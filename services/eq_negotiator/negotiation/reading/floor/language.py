"""Whether a message is in English, the only language that the agent can read.

Character n-gram identifiers call many short English messages foreign. Comparing how common the
words are in each language does not, because wordfreq's English includes social-media spelling.
"""

import re
import unicodedata
from math import log10
from statistics import median

from wordfreq import get_frequency_dict

from eq_negotiator.domain.sentences import split_sentences

# What a phone or a mail program adds, in its owner's language: "Enviado desde mi iPhone".
DEVICE_LINE = (
    r"\b(?:sent|get|envoy[eé]|enviado|inviato|verzonden|verstuurd|wys[lł]ane|trimis|von|obte\w+)"
    r"(?: \w{1,9},?){0,4} (?:i?phone|ipad|android|samsung|galaxy|huawei|outlook|yahoo|t-mobile)\b"
    r"(?:,? (?:for|on|para|pour|an?|ios|mail|\w*phone|device|gesendet|(?-i:[A-Z\d][\w&]*))\b){0,8}"
)
# Writers of the first five mention the same people as English writers, but use other words.
_OTHER_LANGUAGES = ("de", "nl", "fr", "it", "es", "pt", "pl", "ro", "fil", "vi", "tr", "id")
# Another language must be this many powers of ten likelier than English.
_MARGIN = 3.0
_NAME_MARGIN = 0.75
_WORD = re.compile(r"(?<![\w'])[^\W\d_]++(?:'[^\W\d_]+)?(?!\w)")
_PHONE = "phone|tel[eé]fon|c[eé]lular|mobil|m[oó]vil|手机|телефон|휴대폰|điện thoại"
_NOT_PROSE = re.compile(
    rf"(?i){DEVICE_LINE}|\n.{{0,50}}(?:{_PHONE}).{{0,20}}\Z|(?<!\S)(?=\S*?(?:@|://|www\.))\S+"
)
# Texters' English and Singlish, which the frequency lists take for other languages.
_TEXTING = frozenset(("u", "ur", "r", "wiv", "wan", "dun", "lah", "lor", "leh", "liao", "sia"))
# Letters count only in runs, since emoticons borrow single ones.
_OTHER_SCRIPT = re.compile(r"(?:[^\W\d_a-zA-Z\xaa-\u02ff\u1e00-\u1eff][\u0900-\u0dff]?){2,}")


def is_readable(text: str) -> bool:
    """False if the message, or a sentence of it that is more than a greeting, is not English."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").strip()
    text = _NOT_PROSE.sub("\n", "".join(c for c in text if unicodedata.category(c) != "Cf"))
    sentences = split_sentences(text)
    if _is_another_script(text, 2) or any(_is_another_script(each, 6) for each in sentences):
        return False
    worded = [_common_words(sentence) for sentence in sentences]
    passages = [words for words in worded if len(words) >= 3]
    return not any(map(_is_another_language, [*passages, set().union(*worded)]))


def could_be_a_name(word: str) -> bool:
    """Whether a lower-case word is unknown, or about as common abroad as it is in English."""
    abroad = median(_log_frequency(word, other, 1e-6) for other in _OTHER_LANGUAGES[:5])
    return _log_frequency(word, "en", 1e-6) - abroad < _NAME_MARGIN


def _is_another_script(text: str, fewest: int) -> bool:
    other = sum(map(len, _OTHER_SCRIPT.findall(text)))
    return other >= fewest and 4 * other > sum(map(str.isalpha, text))


def _common_words(sentence: str) -> set[str]:
    """The words in lower case, without the capitalised ones that may be names."""
    words = _WORD.findall(sentence)
    if words and not "".join(words[1:2]).istitle():
        words[0] = words[0].lower()
    return {word.casefold() for word in words if not word.istitle() or word.startswith("I")}


def _is_another_language(words: set[str]) -> bool:
    # A language that has no list shows as words that English does not know. So does shorthand.
    spelt_out = {word for word in words if len(word) > 3 and re.search("[aeiou].*[aeiou]", word)}
    known = words & get_frequency_dict("en", "small").keys()
    if len(words) >= 5 and 5 * len(known) <= len(words) < 2 * len(spelt_out):
        return True
    english, *others = (
        sum(_log_frequency(word, language, 3e-7) for word in words)
        for language in ("en", *_OTHER_LANGUAGES)
    )
    return len(words) > 1 and max(others) - english > _MARGIN * (1 + len(words & _TEXTING))


def _log_frequency(word: str, language: str, if_unlisted: float) -> float:
    return log10(get_frequency_dict(language, "small").get(word, if_unlisted))
