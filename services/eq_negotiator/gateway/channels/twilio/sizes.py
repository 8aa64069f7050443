"""How a message is cut into the provider's texts, and what those cost of its rate."""

import math

import gsm0338

_LONGEST_BODY = 1600
_BREAKS = "\n\n", "\n", ". ", " "
_GSM = gsm0338.Codec()


def split(text: str) -> list[str]:
    """Into bodies that the provider takes, at the strongest break that there is."""
    parts, rest = [], text.strip()
    while _ucs2_units(rest) > _LONGEST_BODY:
        head = rest[:_LONGEST_BODY]
        while (excess := _ucs2_units(head) - _LONGEST_BODY) > 0:
            head = head[: -math.ceil(excess / 2)]
        end = next((head.rindex(each) + len(each) for each in _BREAKS if each in head), len(head))
        parts.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*parts, rest]


def count_segments(body: str) -> int:
    """The provider's own count is 0 at first, when a Messaging Service sends."""
    septets = [len(_GSM.encode(character, "ignore")[0]) for character in body]
    size, alone, each = (sum(septets), 160, 153) if all(septets) else (_ucs2_units(body), 70, 67)
    return 1 if size <= alone else math.ceil(size / each)


def _ucs2_units(text: str) -> int:
    return sum(1 + (ord(character) > 0xFFFF) for character in text)
