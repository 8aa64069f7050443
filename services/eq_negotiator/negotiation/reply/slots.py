"""A reply's outline as slots for a model to write around, and the checks on what it writes.

    approved:  Thanks for asking. [A] [B] Which suits you?
    written:   Good to check that. [A] Now for the plans. [B] Which is easiest for you?

The model's words open the message, may join two slots, and reword one open question.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple, Self

from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.number_words import NUMBER_WORDS
from eq_negotiator.domain.paydays import WEEKDAYS
from eq_negotiator.domain.review import Author, Finding, Passage
from eq_negotiator.domain.sentences import split_sentences

MAX_OWN_CHARS = 200

# A full stop after a mark would only double the slot's own.
_MARK = re.compile(r"(\[[^\[\]]*\])\.?")
_ASKING = frozenset({"what", "which", "when", "where", "who", "why", "how"})
# With a figure, a name in capitals or a list of choices, a question states something too.
_PLAIN_QUESTION = re.compile(r"[A-Z](?:[a-z ,']|\bI\b)+\?")
_CLAUSE_START = re.compile(r"(?:^|,|\b(?:and|or)\b)(?: *(?:and|or|so)\b)? *([a-z]+)")
_AUXILIARY = re.compile("is|are|was|do|does|did|can|could|will|would|shall|should|have|has")
# "May" is left to the audit, which can tell the month from the verb.
_MONTHS = "january february march april june july august september october november december"
_FIGURES = frozenset({*NUMBER_WORDS, *WEEKDAYS, *_MONTHS.split()} - {"one"})
_KEYWORD = re.compile(r"(?i:\b(?:yes|reply)\b)|\b[A-Z]{2,}\b")
_NEGATION = re.compile(r"\b(?:no|not|never|none|nothing|cannot)\b|n['’]t\b", re.IGNORECASE)


class Written(NamedTuple):
    lead: Passage
    # Code's passages, with the model's other words among them.
    body: tuple[Passage, ...]


@dataclass(frozen=True)
class Slots:
    # By mark, in the order of the message.
    passages: dict[str, tuple[Passage, ...]]
    # The approved question that the model rewords, if any, and how many slots come before it.
    question: str = ""
    question_place: int = 0

    @classmethod
    def of(cls, body: Sequence[Passage]) -> Self:
        slots: list[tuple[Passage, ...]] = []
        question, place = "", 0
        for passage in body:
            if not question and (question := _open_question(passage)):
                before, _, after = passage.text.partition(question)
                slots += _as_slot(passage, before)
                place = len(slots)
                slots += _as_slot(passage, after)
            elif passage.text.startswith("Or ") and len(slots) > place:
                slots[-1] += (passage,)  # Nothing may come between a choice and its alternative.
            else:
                slots.append((passage,))
        marks = (f"[{letter}]" for letter in ascii_uppercase)
        return cls(dict(zip(marks, slots, strict=False)), question, place)

    def text(self, mark: str) -> str:
        return " ".join(each.text for each in self.passages[mark])

    def approved(self, lead: str) -> str:
        """The approved reply, in the form that the model is to write."""
        parts = list(self.passages)
        parts.insert(self.question_place, self.question)
        return " ".join(filter(None, [lead, *parts]))

    def faults(self, draft: str) -> list[Finding]:
        gaps, marks = _split(draft)
        if misplaced := list(self._misplaced(marks)):
            return [Finding(Violation.BROKEN_TEXT, f"slots.{name}", at) for name, at in misplaced]
        found = [each for place, gap in enumerate(gaps) for each in self._faults_in(place, gap)]
        if sum(map(len, gaps)) > MAX_OWN_CHARS:
            found.append(("too_long", max(gaps, key=len)))
        return [
            Finding(
                Violation.UNAPPROVED_FIGURE if name == "figure" else Violation.BROKEN_TEXT,
                f"slots.{name}",
                sentence,
            )
            for name, sentence in found
        ]

    def fill(self, draft: str) -> Written:
        """For a draft that has no faults."""
        gaps, _ = _split(draft)
        passages: list[Passage] = []
        for place, slot in enumerate([*self.passages.values(), ()]):
            said, asked = self._parted(place, gaps[place])
            passages += (Passage(Author.MODEL, each) for each in (" ".join(said), asked) if each)
            passages += slot
        return Written(passages[0], tuple(passages[1:]))

    def _misplaced(self, marks: Sequence[str]) -> Iterator[tuple[str, str]]:
        yield from (("unknown", mark) for mark in dict.fromkeys(marks) if mark not in self.passages)
        for mark in self.passages:
            if (count := marks.count(mark)) != 1:
                yield "repeated" if count else "missing", mark
        if sorted(marks) == list(self.passages) != marks:
            yield "out_of_order", " ".join(marks)

    def _parted(self, place: int, gap: str) -> tuple[list[str], str]:
        """A gap's statements, and the sentence that should be the question."""
        sentences = split_sentences(gap)
        if sentences and self.question and place == self.question_place:
            return sentences[:-1], sentences[-1]
        return sentences, ""

    def _faults_in(self, place: int, gap: str) -> Iterator[tuple[str, str]]:
        said, asked = self._parted(place, gap)
        if self.question and place == self.question_place and not _asks_as(asked, self.question):
            yield "question_changed", asked
        if place == 0 and not said:
            yield "no_opening", gap
        if said and place == len(self.passages) > 0 and not asked:
            yield "last_word", gap  # Whatever follows the terms could take them back.
        for sentence in said:
            if "?" in sentence:
                yield "extra_question", sentence  # A yes to it would be read as a yes to the offer.
            elif not sentence.endswith((".", "!")):
                yield "runs_into_slot", sentence
            if place and _NEGATION.search(sentence):
                yield "negation", sentence
        for sentence in split_sentences(gap):
            if _has_figure(sentence):
                yield "figure", sentence
            if _KEYWORD.search(sentence):
                yield "keyword", sentence
            if "[" in sentence or "]" in sentence:
                yield "unknown", sentence


def _split(draft: str) -> tuple[list[str], list[str]]:
    """The model's words before, between and after the marks; and the marks."""
    pieces = _MARK.split(" ".join(draft.split()))
    return [each.strip() for each in pieces[::2]], pieces[1::2]


def _as_slot(passage: Passage, text: str) -> list[tuple[Passage, ...]]:
    return [(replace(passage, text=text.strip(" ")),)] if text.strip() else []


def _open_question(passage: Passage) -> str:
    """A question that a yes could answer may bind, so it stays in its slot."""
    sentences = split_sentences(passage.text) if passage.author is Author.TEMPLATE else []
    plain = filter(_PLAIN_QUESTION.fullmatch, sentences)
    return next((each for each in plain if _is_open(each) and not _has_figure(each)), "")


def _is_open(question: str) -> bool:
    first, *others = _CLAUSE_START.findall(question.lower()) or [""]
    is_one = question.find("?") == len(question) - 1
    return is_one and first in _ASKING and not any(map(_AUXILIARY.fullmatch, others))


def _asks_as(asked: str, approved: str) -> bool:
    """The next message is read as an answer to the approved question."""
    return _is_open(asked) and _words(asked) & _ASKING == _words(approved) & _ASKING


def _has_figure(text: str) -> bool:
    if any(each.isnumeric() or each == "%" or unicodedata.category(each) == "Sc" for each in text):
        return True
    return not _words(text).isdisjoint(_FIGURES)


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z]+", text.lower()))
