"""Finding copies of what we sent.

Position proves nothing: people answer above, below and inside a quotation, and some start their
own lines with ">". Text is therefore a copy only when its wording shows that it is ours.
"""

import re
from collections.abc import Iterator, Sequence

from eq_negotiator.domain.sentences import split_sentences

# These stand in for what was found, so that later steps can see where it was.
COPY, BOILERPLATE = "\0", "\1"

# A debtor may well repeat a few of our words, so a copy needs more of them if nothing marks it.
_SHORTEST_MARKED, _SHORTEST_UNMARKED = 4, 9
_MOST_CANDIDATES = 8

_MARKS = "\"“„«'‘>|"
_WORD = re.compile(r"[$£€]?[^\W_]+(?:(?:['’]|(?<=\d)[.,](?=\d))[^\W_]+)*")
_BREAKS_OFF = re.compile(r"[ \t\r,:]{0,8}(?:\n|\Z)| ?[^\W_]{0,20} ?(?:…|\.\.\.)|[.,]?[\"”»]")
_PUNCTUATED = re.compile(rf"[\"“„«'‘(\[]?([{COPY}{BOILERPLATE}])(?:\.\.\.|[.!?…,:])?[\"”“»'’)\]]?")

# Carriers and lenders add these lines, so they need not be among our messages.
_KEYWORD = "(?:stop|stopall|end|quit|cancel|unsubscribe|human|agent|help)"
_LEAVE = (
    "(?:opt(?:-| )?out|unsubscribe|cancel|quit|end|stop)(?: (?:of|from|receiving|these|our|all"
    "|further|future)){0,3}(?: (?:text messages|messages|msgs|texts|e-?mails))?(?: at any time)?"
)
_SEND = "(?:reply|text|txt|send|respond)(?: with)?"
_INSTRUCTION = (
    rf"{_KEYWORD}(?: or {_KEYWORD})?(?: to \d{{5,6}})?(?: at any time)? (?:to|2|for)"
    f" (?:{_LEAVE}|help|(?:more )?info|(?:reach|ask|speak to|talk to) an? (?:person|agent))"
)
_STANDARD_LINES = (
    f"(?:you (?:can|may) )?{_SEND} {_INSTRUCTION}(?:(?: or| and)?(?: {_SEND})? {_INSTRUCTION})*",
    f"to {_LEAVE} (?:please )?{_SEND} {_KEYWORD}(?: at any time)?",
    "(?:msg|message) (?:&|and) data rates may apply",
    r"this (?:\w+ is|is a \w+) from a debt collector",
    "this is an attempt to collect a debt",
    "(?:and )?any information obtained will be used for that purpose",
    r"(?:(?:unless|if) you (?:dispute|notify)|you (?:may|have the right to) dispute)"
    r"(?=[^.]{0,300}\b(?:30|thirty) days)(?: (?!(?:i|me|my|mine|stop)\b)\w++){2,70}(?=\.|\Z)",
)
# Each space above stands for whatever re-wrapping and punctuation can put between two words.
_STANDARD = re.compile(
    r"(?<![\w,])(?<![\w,][^\S\n])(?:{0})\b(?: (?:{0})\b)*".format(
        "|".join(_STANDARD_LINES)
    ).replace(" ", r"[\s>,\"'“”‘’]{1,12}+"),
    re.I,
)


def mark_copies(text: str, sent: Sequence[str]) -> str:
    """Puts COPY for each copy of `sent`, and BOILERPLATE for collectors' standard lines."""
    found = list(_WORD.finditer(text))
    has_marks = any(mark in text for mark in _MARKS)
    pieces, position = [], 0
    if sent and len(found) >= (_SHORTEST_MARKED if has_marks else _SHORTEST_UNMARKED):
        for start, end in _Ours(sent).copies(text, found):
            pieces.append(text[position:start])
            position = end
    marked = _STANDARD.sub(BOILERPLATE, COPY.join([*pieces, text[position:]]))
    return _PUNCTUATED.sub(r"\1", marked)


def _fold(word: str) -> str:
    return word.casefold().replace("’", "'")


class _Ours:
    """Our messages as one run of words, with an empty word after each message."""

    def __init__(self, sent: Sequence[str]) -> None:
        self._words: list[str] = []
        self._sentence_edges = {0}
        for message in sent:
            for sentence in split_sentences(message):
                self._words += map(_fold, _WORD.findall(sentence))
                self._sentence_edges.add(len(self._words))
            self._words.append("")
            self._sentence_edges.add(len(self._words))
        self._places: dict[tuple[str, ...], list[int]] = {}
        for place in range(len(self._words)):
            opening = tuple(self._words[place : place + _SHORTEST_MARKED])
            self._places.setdefault(opening, []).append(place)

    def copies(self, text: str, found: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
        words = [_fold(word[0]) for word in found]
        first = resume = 0
        while first < len(words):
            places = self._places.get(tuple(words[first : first + _SHORTEST_MARKED]), [])
            length, place = max(
                (self._length(text, found, first, place, resumed=0 < place == resume), place)
                for place in (resume, *places[-_MOST_CANDIDATES:])
            )
            if length:
                yield found[first].start(), found[first + length - 1].end()
                resume = place + length
            first += length or 1

    def _length(
        self, text: str, found: list[re.Match[str]], first: int, place: int, resumed: bool
    ) -> int:
        """How many words from `first` are surely a copy of ours from `place`.

        `resumed` means that the last copy broke off at `place`, as when a reply is interleaved.
        """
        start, edges = found[first].start(), self._sentence_edges
        lead = text[max(0, start - 12) : start].rstrip(" \t")[-1:] or "\n"
        marked = lead in _MARKS
        # In the middle of a sentence our wording is the debtor's own, unless a message opens so.
        if (lead.isalnum() or lead == ",") and self._words[place - 1]:
            return 0
        if not marked and place not in edges:
            return 0

        length = 0
        for count in range(1, len(found) - first + 1):
            word = found[first + count - 1]
            if _fold(word[0]) != self._words[place + count - 1]:
                break
            may_break = marked or length >= _SHORTEST_UNMARKED
            if place + count in edges or (may_break and _BREAKS_OFF.match(text, word.end())):
                length = count

        shortest = _SHORTEST_UNMARKED
        if resumed and lead in ">|":
            shortest = 2
        elif marked and place in edges:
            shortest = _SHORTEST_MARKED if place + length in edges else _SHORTEST_MARKED + 2
        return length if length >= shortest else 0
