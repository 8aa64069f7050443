"""Keeps Unicode normalisation from multiplying the work of reading a message."""

import unicodedata

# In characters. Ellipses, fractions and ligatures in real writing add far fewer.
_MOST_GROWTH = 1_000


def with_bounded_expansion(text: str) -> str:
    """One character can stand for eighteen. In a message full of such, each becomes a symbol."""
    if len(unicodedata.normalize("NFKC", text)) <= len(text) + _MOST_GROWTH:
        return text
    expanding = (char for char in set(text) if len(unicodedata.normalize("NFKC", char)) > 1)
    return text.translate(dict.fromkeys(map(ord, expanding), "\N{REPLACEMENT CHARACTER}"))
