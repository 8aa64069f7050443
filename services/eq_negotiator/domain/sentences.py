"""Splitting text into sentences."""

import re

_BOUNDARY = re.compile(r"(?<=[.!?…])[\"'”’)]?(?=\s)|\n")
_ABBREVIATION = re.compile(r"\b(?:mrs?|ms|dr|st|inc|ltd|co|corp|vs|e\.g|i\.e|[ap]\.m)\.\Z", re.I)


def split_sentences(text: str) -> list[str]:
    """Each sentence or line, stripped. Every other character is kept."""
    sentences, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.end()
        if not _ABBREVIATION.search(text, max(start, end - 5), end):
            sentences.append(text[start:end].strip())
            start = end
    sentences.append(text[start:].strip())
    return [sentence for sentence in sentences if sentence]
