"""Shortens a text for a model. Both ends are kept, since the point tends to come first or last."""

# Ordinary prose has a few curly quotes and accents.
_BYTES_A_CHARACTER = 1.25


def both_ends(text: str, chars: int, gap: str) -> str:
    return text if len(text) <= chars else text[: chars // 2] + gap + text[-chars // 2 :]


def prompt_line(text: str, chars: int, gap: str) -> str:
    """One line, bounded in bytes too: a chat model may spend a token on each byte of an emoji."""
    line = " ".join(text.split())
    limit = int(chars * _BYTES_A_CHARACTER)
    short = both_ends(line, chars, gap)
    if len(data := short.encode(errors="replace")) <= limit:
        return short
    return (data[: limit // 2] + gap.encode() + data[-limit // 2 :]).decode(errors="ignore")
