"""Removing from a message what the debtor surely did not write in it."""

import re
from collections.abc import Sequence
from itertools import groupby

from eq_negotiator.domain.quotes.copies import BOILERPLATE, COPY, mark_copies
from eq_negotiator.domain.quotes.history import mark_history
from eq_negotiator.domain.quotes.markup import visible_text
from eq_negotiator.domain.quotes.reactions import is_reaction, mark_reactions, reacted_to

_MOST_PASSES = 5


def own_words(text: str, sent: Sequence[str] = ()) -> str:
    """The message as plain text, without copies of ours. Whatever might be new is kept.

    `sent` holds our messages in this negotiation. Without it, only standard collectors' wording
    is recognised. A reaction, or nothing but a quotation, gives the empty string.
    """
    words = text.strip()
    # Removing one copy can bring together the halves of another.
    for _ in range(_MOST_PASSES):
        before, words = words, visible_text(words).replace(COPY, "\ufffd")
        if is_reaction(words, sent):
            return ""
        marked = mark_copies(words.replace(BOILERPLATE, "\ufffd"), sent)
        words = _unmarked(mark_history(mark_reactions(marked))) if marked != words else words
        if words == before:
            return words
    return text.strip()


def _unmarked(text: str) -> str:
    pieces = []
    for piece in re.split(f"[{COPY}{BOILERPLATE}]", text):
        lines = piece.split("\n")
        if written := [number for number, line in enumerate(lines) if re.search(r"[^\s>|]", line)]:
            pieces.append("\n".join(lines[written[0] : written[-1] + 1]).strip())
    return "\n".join(pieces)


def quotations(text: str) -> list[str]:
    """What a text quotes by its form alone, for when we do not know what we sent."""
    runs = groupby(text.splitlines(), lambda line: line.startswith(">"))
    quoted = (" ".join(line.lstrip("> ") for line in run) for is_quoted, run in runs if is_quoted)
    return list(filter(None, [*quoted, reacted_to(text)]))
