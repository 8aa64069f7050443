"""Recognising the text that a phone sends when someone taps a reaction on our message."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from eq_negotiator.domain.quotes.copies import BOILERPLATE, COPY
from eq_negotiator.domain.quotes.history import STOP_WORD

_OURS = COPY + BOILERPLATE
_EMOJI = r"[^\w\s\x00-~“”]{1,12}"
_ENGLISH = (
    r"(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed (?:an? [a-z ]{4,20}"
    rf"|{_EMOJI}) from|(?:Reacted (?:with )?)?(?:{_EMOJI}|a sticker)(?: to)?)"
)
_FORM = re.compile(r"([^\n\"“„«「?!,\d]{1,45})[\"“„«「](.+)(?:[\"”“»」]\.?|…|\.\.\.)", re.S)
_AMONG_WORDS = re.compile(rf"^{_ENGLISH} (?:[\"“][^\"“”\n{_OURS}]*+)?[{_OURS}][^\n]*+", re.M)
_STOPS = ("stop", "unsubscribe", "basta", "pare", "alto", "baja", "cancelar", "arrêtez", "стоп")
_COMMON_WORD = 3e-6
# A phone quotes more than this. A word or two in quotation marks, such as "STOP", was typed.
_LEAST_QUOTED_LETTERS = 16


def is_reaction(text: str, sent: Sequence[str] = ()) -> bool:
    """Whether the text is a phone's few words and then one of `sent`, perhaps cut short."""
    form = _FORM.fullmatch(text.replace("\u200b", "").strip())
    if not form or len(quoted := _letters(form[2])) < _LEAST_QUOTED_LETTERS:
        return False
    verb = " ".join(form[1].split()).rstrip(" :")
    if re.fullmatch(_ENGLISH, verb):
        return any(quoted in _letters(message) for message in sent)
    return any(_letters(message).startswith(quoted) for message in sent) and _is_foreign(verb)


def reacted_to(text: str) -> str:
    """The quotation in what has the form of an English phone's reaction, or else nothing."""
    form = _FORM.fullmatch(text.strip())
    return form[2] if form and re.fullmatch(_ENGLISH, form[1].strip()) else ""


def mark_reactions(text: str) -> str:
    """Marks an English reaction that shares its message with other lines."""
    return _AMONG_WORDS.sub(_unless_followed_by_words, text)


def _unless_followed_by_words(line: re.Match[str]) -> str:
    ends_quoted = line[0].rstrip().endswith((COPY, BOILERPLATE, '"', "”"))
    return COPY if ends_quoted and not STOP_WORD.search(line[0]) else line[0]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _is_foreign(verb: str) -> bool:
    """Phones have few English verbs, all listed above, so any other English was typed."""
    from wordfreq import get_frequency_dict  # Slow to load, and seldom needed.

    words, english = re.findall(r"\w+", verb.casefold()), get_frequency_dict("en", "small")
    return (
        not (verb[:1].islower() or verb.isupper())
        and any(word not in english for word in words)
        and not any(len(word) > 3 and english.get(word, 0) > _COMMON_WORD for word in words)
        and not any(get_close_matches(word, _STOPS, cutoff=0.75) for word in words)
    )
