"""Faults in the form of a chat model's words: broken text, made-up names and repetition."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from eq_negotiator.audit.rules import phrases
from eq_negotiator.audit.text import STAND_IN, Sentence, plain, read_sentences, tokenise
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Draft, Finding

MAX_SENTENCES = 4
MAX_CHARS = 600
# The share of words that two sentences have in common, from which they count as the same.
_NEAR_COPY = 0.8
# A run of this many words from the debtor's message is a copy, not a reflection.
_COPIED_RUN = 7

_ADDRESS = re.compile(r"@|://|\bwww\.|[a-z]\.[a-z]{2,}", re.IGNORECASE)
_NOT_PROSE = re.compile(r"[^A-Za-z0-9é .,;:!?'‘’()$£€%–—-]|[,;:!?]{2}|\.\.|--|[A-Z]{5}|\bX+\b")
_CAPITALISED = re.compile(r"(?<=[\w,.] )[A-Z][a-z]{2}[A-Za-z]*+")
_FINISHED = re.compile(r"[.!?]\Z")
_DANGLING = phrases(
    "(?:a|an|the|and|but|or|because|if|your|my|our|i|we|very|than|(?:like|sorry) to|[,;:-]) [.!?]"
)
_STUTTER = re.compile(r"([a-z])\1{3}|[a-z]{21}| (?!that |had )([a-z]++) \2 ")
_ENGLISH = phrases(
    "i|we|you|your|yourself|it|that|this|they|the|an|to|is|are|was|of|for|and|on|with|can|would",
    "what|how|when|where|not|please|thanks?|sorry|understood|understandable|noted|hello|hi",
    "have|does|let|which|still|well|good|fair|taken?|welcome|makes?|sounds|[a-z]{3,20}ing",
)
_FOREIGN = phrases(
    "gracias|hola|usted|que|por|para|siento|entiendo|su|el|los|merci|bonjour|vous|votre|je|nous|est"
    "|danke|ich|sie|und|nicht|das|ist|obrigad[oa]|voce|nao|grazie|che|ik|het|bedankt"
)


def _has_figure(sentence: Sentence) -> bool:
    return any(
        character.isnumeric() or character in "%％" or unicodedata.category(character) == "Sc"
        for character in sentence.anonymous
    )


def _is_cut_off(sentence: Sentence) -> bool:
    text = sentence.anonymous
    return (
        not (text[0].isupper() and _FINISHED.search(text))
        or text.count("(") != text.count(")")
        or bool(_DANGLING.search(sentence.tokens))
    )


def _loops(sentence: Sentence) -> bool:
    words = sentence.words
    return (
        bool(_STUTTER.search(sentence.tokens))
        or any(count > 1 for count in Counter(_runs(words, 4)).values())
        or any(count > 2 for count in Counter(_runs(words, 2)).values())
        or len(words) > 2 * len(set(words))
    )


def _is_foreign(sentence: Sentence) -> bool:
    return bool(_FOREIGN.search(sentence.tokens)) or not _ENGLISH.search(sentence.tokens)


_CHECKS: tuple[tuple[Violation, str, Callable[[Sentence], object]], ...] = (
    (Violation.UNAPPROVED_FIGURE, "figure.digit_or_sign", _has_figure),
    (Violation.UNAPPROVED_FIGURE, "figure.address", lambda s: _ADDRESS.search(plain(s.anonymous))),
    (Violation.BROKEN_TEXT, "broken.not_prose", lambda s: _NOT_PROSE.search(s.anonymous)),
    (Violation.BROKEN_TEXT, "broken.cut_off", _is_cut_off),
    (Violation.BROKEN_TEXT, "broken.looping", _loops),
    (Violation.BROKEN_TEXT, "broken.not_english", _is_foreign),
)


def check_form(text: str, sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """Findings for whatever is not a few finished sentences of English prose without figures."""
    if len(sentences) > MAX_SENTENCES or len(text) > MAX_CHARS:
        yield Finding(Violation.BROKEN_TEXT, "broken.too_long", sentences[-1].written)
    # Splitting drops white space, and Python counts several control characters as white space.
    if any(unicodedata.category(character) == "Cc" for character in text.replace("\n", "")):
        yield Finding(Violation.BROKEN_TEXT, "broken.control_character", text)
    for sentence in sentences:
        for violation, name, is_at_fault in _CHECKS:
            if is_at_fault(sentence):
                yield Finding(violation, name, sentence.written)


def check_names(sentences: Sequence[Sentence], draft: Draft) -> Iterator[Finding]:
    """Findings for people, firms and places that neither the account nor the dialogue mentions."""
    sources = [utterance.text for utterance in draft.dialogue]
    if account := draft.account:
        sources += (account.creditor_name, account.debtor_name, account.description)
    known = {"mrs", *tokenise(" ".join(sources)).split()}
    for sentence in sentences:
        for name in _CAPITALISED.findall(plain(sentence.written)):
            if name.lower() not in known:
                yield Finding(Violation.UNSUPPORTED_FACT, "fact.unknown_name", sentence.written)


def check_repetition(
    sentences: Sequence[Sentence],
    rest_of_message: str,
    dialogue: Sequence[Utterance],
    names: Sequence[str],
) -> Iterator[Finding]:
    """Findings for sentences that we have said already, or that the debtor just said."""

    def words_by_sentence(text: str) -> list[list[str]]:
        return [_content(sentence) for sentence in read_sentences(text, names)]

    ours = [each.text for each in dialogue if each.speaker is Speaker.AGENT]
    theirs = [each.text for each in dialogue if each.speaker is Speaker.DEBTOR]
    sent = [words for text in ours for words in words_by_sentence(text)]
    beside = words_by_sentence(rest_of_message)
    heard = words_by_sentence(theirs[-1]) if theirs else []

    # A longer passage is blocked already, and comparing every pair would not be linear.
    for sentence in sentences[:MAX_SENTENCES]:
        words = _content(sentence)[:MAX_CHARS]
        if any(_is_near_copy(words, other) for other in sent):
            yield Finding(Violation.REPEATED_TEXT, "repeated.already_sent", sentence.written)
        if any(_is_near_copy(words, other) for other in beside):
            yield Finding(Violation.REPEATED_TEXT, "repeated.in_message", sentence.written)
        if any(_parrots(words, other) for other in heard):
            yield Finding(Violation.DEBTOR_VOICE, "voice.parroting", sentence.written)
        beside.append(words)


def _content(sentence: Sentence) -> list[str]:
    return [word for word in sentence.words if word != STAND_IN.lower()]


def _is_near_copy(words: Sequence[str], other: Sequence[str]) -> bool:
    if not words or min(len(words), len(other)) < max(len(words), len(other)) / 2:
        return False
    shared = (Counter(words) & Counter(other)).total()
    return 2 * shared >= _NEAR_COPY * (len(words) + len(other))


def _parrots(words: Sequence[str], heard: Sequence[str]) -> bool:
    # Both sides may well say "Thank you".
    if min(len(words), len(heard)) < 3:
        return False
    if _is_near_copy(words, heard):
        return True
    runs = set(_runs(heard, _COPIED_RUN))
    return bool(runs) and not runs.isdisjoint(_runs(words, _COPIED_RUN))


def _runs(words: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    return (tuple(words[start : start + length]) for start in range(len(words) - length + 1))
