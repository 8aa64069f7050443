"""Rewrites text into characters that an English encoder has tokens for."""

import re
import unicodedata

_QUOTES = str.maketrans("‘’ʼ`“”⁄", "''''\"\"/")
# Normalising a run of accents takes time that grows with its square, and holds up every thread.
_PIECE = re.compile(r".{1,500}[^\x00-\x7f]{0,30}", re.DOTALL)
_LONG_RUN = re.compile(r"(\D)\1{3,}", re.DOTALL)
_SYMBOL_RUN = re.compile(r"([^\x00-\x7f\w])\1+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def plain_text(text: str) -> str:
    """Emoji become their names, other alphabets are dropped, and "nooooooo" is cut short."""
    return _BEYOND_ASCII.sub(lambda match: _spelling(match[0]), normalised(text))


def normalised(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text))
    return _SYMBOL_RUN.sub(r"\1", _LONG_RUN.sub(r"\1\1\1", text.translate(_QUOTES)))


def _spelling(character: str) -> str:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "So":
        return f" ({name.lower()}) "
    if category in ("Sc", "Pd") or name.startswith("LATIN"):
        return character
    # Invisible marks sit inside words, so a space would split them.
    return "" if category in ("Cf", "Mn") else " "
