"""Ends streamed text at a stop sequence."""

from collections.abc import Sequence

from eq_negotiator.generation.chat import PART_OF_A_CHARACTER


def before_stop(text: str, stops: Sequence[str]) -> str:
    return text[: min((text.index(stop) for stop in stops if stop in text), default=None)]


def settled(text: str, stops: Sequence[str]) -> str:
    """What can be sent of unfinished text: not the start of a character, or of a stop sequence."""
    text = before_stop(text, stops).rstrip(PART_OF_A_CHARACTER)
    longest = max(map(len, stops), default=0)
    for start in range(max(0, len(text) - longest), len(text)):
        if any(stop.startswith(text[start:]) for stop in stops):
            return text[:start]
    return text
