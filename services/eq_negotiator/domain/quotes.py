"""Separating what a debtor wrote from quoted copies of what we sent.

Position proves nothing: people answer above, below and inside a quotation, and some start their
own lines with ">". Text is therefore removed only when its wording shows that it is ours.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eq_negotiator.domain.sentences import split_sentences

_Span = tuple[int, int]

# A debtor may well repeat a few of our words, so a copy needs more of them if nothing marks it.
_SHORTEST_MARKED_COPY = 4
_SHORTEST_UNMARKED_COPY = 9
_MOST_CANDIDATES = 8
_MOST_PASSES = 4

_OPENING_QUOTES = "\"“„«'‘"
_WORD = re.compile(r"[$£€]?[^\W_]+(?:(?:['’]|(?<=\d)[.,](?=\d))[^\W_]+)*")
_CLOSING_MARKS = re.compile(r"(?:\.\.\.|[.!?…,:])?[\"”“»'’)\]]?")
_CUT_SHORT = re.compile(r"[^\W_]{0,20} ?(?:…|\.\.\.)| [^\W_]{1,20}(?:…|\.\.\.)|[.,]?[\"”»]")
_PADDING = re.compile(r"[\s>|]*+")

_KEYWORD = "(?:stop|stopall|end|quit|cancel|unsubscribe|human|agent|help)"
_LEAVE = (
    "(?:opt(?:-| )?out|unsubscribe|cancel|quit|end|stop)"
    "(?: (?:of|from))?(?: receiving)?(?: (?:these|all|further|future))?"
    "(?: (?:text messages|messages|msgs|texts|e-?mails))?(?: at any time)?"
)
_PERSON = "(?:reach|ask|(?:speak|talk) (?:to|with)) an? (?:person|agent)"
_PURPOSE = f"(?:{_LEAVE}|help|(?:more )?info|{_PERSON})"
_SEND = "(?:reply|text|txt|send|respond)(?: with)?"
_INSTRUCTION = f"{_KEYWORD}(?: or {_KEYWORD})?(?: to \\d{{5,6}})?(?: at any time)? (?:to|2|for)"
_NAME = r"(?-i:[A-Z])[\w&'’-]{0,30}(?: (?:of|and|&|(?-i:[A-Z])[\w&'’-]{0,30})){0,5}"
_AMOUNT = r"[$£€]\d[\d,]{0,20}(?:\.\d\d)?"
_DATE = r"[a-z]{3,9} \d{1,2} \d{4}"
_WHEN = rf"(?:within \d{{1,4}} days? )?by {_DATE}"
_OFFER = r"we can give you (?:more time|\d{1,4} days):"
_FOOTERS = (
    f"(?:you (?:can|may) )?{_SEND} {_INSTRUCTION} {_PURPOSE}"
    f"(?:(?: or| and)?(?: {_SEND})? {_INSTRUCTION} {_PURPOSE}){{0,2}}",
    f"to {_LEAVE} (?:please )?{_SEND} {_KEYWORD}(?: at any time)?",
    "(?:msg|message) (?:&|and) data rates may apply",
)
_DISCLOSURES = (
    "this (?:(?:message|communication|text|e-?mail|letter) is|is a (?:message|communication))"
    " from a debt collector(?: attempting to collect a debt)?",
    "this (?:(?:message|communication) )?is an attempt (?:by a debt collector )?to collect a debt"
    "(?: by a debt collector)?",
    "(?:and )?any information obtained (?:will|may) be used for (?:that|this) purpose",
)
_TEMPLATES = (
    f"(?:(?:hello|hi|dear) {_NAME}\\.? )?I am an automated (?:AI )?assistant"
    f"(?: writing for {_NAME}(?=\\.))?",
    f"the overdue balance is {_AMOUNT}(?=\\. can you pay)",
    f"can you pay it in full {_WHEN}",
    f"{_OFFER} {_AMOUNT} in full {_WHEN}\\. does that work for you",
    r"before we go on: [^?\n]{10,120}+\? please reply yes or no",
    f"to confirm: you would pay {_AMOUNT} in full {_WHEN}\\. reply yes to agree",
)
# Notices of rights vary too much to list. They open in a few ways and keep to a small vocabulary,
# so one word of the debtor's ("I", "my", "mine") breaks the match.
_NOTICE_OPENING = (
    "(?:unless you (?:notify|dispute|tell|contact)"
    "|if you (?:dispute|notify|request|(?:wish|want|would like) to (?:dispute|stop|opt)"
    "|(?:do not|don['’]t) (?:dispute|owe|recogni[sz]e)|(?:believe|think) (?:this|you|the)"
    "|are (?:not the|represented|in bankruptcy)|have (?:filed|an attorney))"
    "|you (?:may|can) ask us to (?:stop|cease)"
    "|you (?:may|can|have (?:the right|(?:30|thirty) days) to) (?:dispute|request)"
    "|to dispute (?:this|the) debt (?=reply|call|write|contact))"
)
_NOTICE_WORD = (
    "(?:30|thirty|a|address|after|all|amount|an|and|any|are|ask|assume|assumed|at|attorney"
    "|bankruptcy|be|by|call|collection|communication|contact|contacting|copy|correct|creditor"
    "|current|days|debt|delete"
    "|different|dispute|disputed|do|error|for|from|if|in|incorrect|information|intended|is|it|its"
    "|judgment|know|let|letter|mail|may|message|messages|must|name|not|notice|notify|obtain|of"
    "|office|or|original|our|out|owe|part|period|please|portion|provide|receipt|receive|receiving"
    "|recipient|reply|request|right|send|such|tell|texts|that|the|thereof|this|time|to|until|us"
    "|valid|validation|validity|verification|we|will|with|within|write|writing|you|your|yours"
    "|represented|lawyer|solicitor|counsel|filed|have|has|been|paid|already|believe|think|wish"
    "|(?<=reply.)(?:stop|wrong))"
)
_NOTICE = f'{_NOTICE_OPENING}(?: {_NOTICE_WORD}){{2,70}}(?=\\.|["”]|\\Z)'
# Each space above stands for whatever re-wrapping and punctuation can put between two words.
_BETWEEN_WORDS = r"[\s>,\"'“”‘’]{1,12}+"
_BOILERPLATE = re.compile(
    r"\b(?:{})\b".format("|".join((*_FOOTERS, *_DISCLOSURES, *_TEMPLATES, _NOTICE))).replace(
        " ", _BETWEEN_WORDS
    ),
    re.I,
)

_LINE_START = r"^[> \t]{0,12}+"
_ATTRIBUTION = r"On (?=[^\n]{0,80}\d)[^\n]{5,160}?(?:\n[^\n]{0,80}?)??\bwrote:"
_DIVIDER = r"(?:-{2,20} ?(?:Original|Forwarded) [Mm]essage ?-{2,20}|_{8,80})"
_FIELD = r"\r?\n[> \t]{0,12}+\*?(?:Sent|Date|To|Cc|Reply-To|Subject):[^\r\n]{0,200}+"
_FIELDS = rf"(?:{_DIVIDER}[\s>]{{1,12}}+)?\*?From:[^\r\n]{{1,200}}+(?:{_FIELD}){{1,5}}"
_HEADER = re.compile(rf"{_LINE_START}(?:{_ATTRIBUTION}|{_FIELDS}|{_DIVIDER})", re.M)
_MACHINE_STAMP = re.compile(r"\d:\d\d|\w@\w")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Oo]ur)\b")
_REACTION = re.compile(
    r"^(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed an? [a-z ]{4,20} from"
    r"|(?:Reacted )?[^\w\s]{1,8} to) [\"“][^\"“”]{1,2000}+[\"”]",
    re.M,
)


@dataclass(frozen=True)
class _Sent:
    """Our messages as one run of words, with `None` after each message."""

    words: list[str | None]
    sentence_edges: set[int]
    places: dict[tuple[str | None, ...], list[int]]


def own_words(message: str, sent: Sequence[str] = ()) -> str:
    """The message without quoted copies of ours. Whatever might be the debtor's is kept.

    `sent` holds our messages in this negotiation. Without it, only standard collectors' wording
    is recognised. A message that is nothing but a quotation gives the empty string.
    """
    ours = _index(sent)
    text = message.strip()
    # Removing one copy can bring together the halves of another.
    for _ in range(_MOST_PASSES):
        spans = _quoted_spans(text, ours)
        if not spans:
            return text
        text = _without(text, spans)
    return message.strip()


def _quoted_spans(text: str, ours: _Sent) -> list[_Span]:
    spans = sorted([*_copies(text, ours), *_boilerplate(text)])
    starts = [start for start, _ in spans]
    return sorted([*spans, *_headers(text, starts), *_reactions(text, starts)])


def _without(text: str, spans: list[_Span]) -> str:
    pieces, position = [], 0
    for start, end in [*spans, (len(text), len(text))]:
        piece = text[position:start]
        if not _PADDING.fullmatch(piece):
            pieces.append(_trim(piece))
        position = max(position, end)
    return "\n".join(pieces)


def _trim(piece: str) -> str:
    """Drops the lines at either end that hold only quotation marks."""
    lines = piece.split("\n")
    written = [number for number, line in enumerate(lines) if not _PADDING.fullmatch(line)]
    return "\n".join(lines[written[0] : written[-1] + 1]).strip()


def _fold(word: str) -> str:
    return word.casefold().replace("’", "'")


def _index(sent: Sequence[str]) -> _Sent:
    words: list[str | None] = []
    edges = set()
    for message in sent:
        for sentence in split_sentences(message):
            edges.add(len(words))
            words += map(_fold, _WORD.findall(sentence))
        edges.add(len(words))
        words.append(None)
    places: dict[tuple[str | None, ...], list[int]] = {}
    for place in reversed(range(len(words))):
        found = places.setdefault(tuple(words[place : place + _SHORTEST_MARKED_COPY]), [])
        if len(found) < _MOST_CANDIDATES:
            found.append(place)
    return _Sent(words, edges, places)


def _copies(text: str, ours: _Sent) -> Iterator[_Span]:
    if not ours.words:
        return
    found = list(_WORD.finditer(text))
    words = [_fold(word[0]) for word in found]
    first = resume = 0
    while first < len(words):
        opening = tuple(words[first : first + _SHORTEST_MARKED_COPY])
        length = 0
        for place in (resume, *ours.places.get(opening, ())):
            resumed = 0 < place == resume
            if (size := _copy_length(text, found, first, ours, place, resumed)) > length:
                length, best = size, place
        if length:
            yield _with_marks(text, found[first].start(), found[first + length - 1].end())
            resume = best + length
        first += length or 1


def _copy_length(
    text: str, found: list[re.Match[str]], first: int, ours: _Sent, place: int, resumed: bool
) -> int:
    """How many words from `first` are surely a copy of ours from `place`.

    `resumed` means that the last copy broke off at `place`, as when a reply is interleaved.
    """
    start = found[first].start()
    if ours.words[place : place + 1] != [_fold(found[first][0])] or not _opens(text, start):
        return 0
    lead = text[max(0, start - 12) : start].rstrip(" \t")
    on_quoted_line = lead.endswith((">", "|"))
    marked = on_quoted_line or lead.endswith(tuple(_OPENING_QUOTES))
    if not marked and place not in ours.sentence_edges:
        return 0

    length = 0
    for count in range(1, len(found) - first + 1):
        word = found[first + count - 1]
        if _fold(word[0]) != ours.words[place + count - 1]:
            break
        if place + count in ours.sentence_edges or (marked and _breaks_off(text, word.end())):
            length = count

    if on_quoted_line and resumed and length > 1:
        return length
    whole_sentences = {place, place + length} <= ours.sentence_edges
    shortest = _SHORTEST_MARKED_COPY if marked and whole_sentences else _SHORTEST_UNMARKED_COPY
    if marked and place in ours.sentence_edges and length > _SHORTEST_MARKED_COPY + 1:
        return length
    return length if length >= shortest else 0


def _breaks_off(text: str, end: int) -> bool:
    """Whether a quotation could stop here: at a wrapped line's end, an ellipsis or a quote mark."""
    rest_of_line = text[end : end + 8].lstrip(" \t\r,:")
    return rest_of_line[:1] in ("", "\n") or bool(_CUT_SHORT.match(text, end))


def _opens(text: str, start: int) -> bool:
    """False in the middle of a sentence, where even our wording is the debtor's own."""
    lead = text[max(0, start - 12) : start].rstrip(" \t")
    return not lead or not (lead[-1].isalnum() or lead[-1] == ",")


def _with_marks(text: str, start: int, end: int) -> _Span:
    """Widens a span over the punctuation that belongs to it."""
    if start and text[start - 1] in _OPENING_QUOTES + "([":
        start -= 1
    marks = _CLOSING_MARKS.match(text, end)
    return start, marks.end() if marks else end


def _boilerplate(text: str) -> Iterator[_Span]:
    position = last_end = 0
    while match := _BOILERPLATE.search(text, position):
        start = match.start()
        follows_boilerplate = start - last_end <= 2
        if follows_boilerplate or _opens(text, start):
            yield _with_marks(text, *match.span())
            position = last_end = match.end()
        else:
            position = start + 1


def _headers(text: str, starts: list[int]) -> Iterator[_Span]:
    """Mail headers above a copy. A debtor's own letterhead, or "my lawyer wrote:", stays."""
    for header in _HEADER.finditer(text):
        following = bisect_left(starts, header.end())
        if following == len(starts) or _FIRST_PERSON.search(header[0]):
            continue
        adjacent = _PADDING.fullmatch(text, header.end(), starts[following])
        if adjacent or _MACHINE_STAMP.search(header[0]):
            yield header.span()


def _reactions(text: str, starts: list[int]) -> Iterator[_Span]:
    """A phone writes the whole of a reaction, so all of it goes if any of it is ours."""
    for reaction in _REACTION.finditer(text):
        if bisect_left(starts, reaction.start()) < bisect_left(starts, reaction.end()):
            yield reaction.span()
