"""Guesses a reply's next tokens from approved replies, for the model to check in one step."""

from collections.abc import Iterable, Sequence

from eq_negotiator.generation.brief import Brief, ChatMessage, Role
from eq_negotiator.generation.prompt import likely_replies

MAX_DRAFT_TOKENS = 3
_LONGEST_MATCH = 4


def replies_to_draft(brief: Brief, prompt: Sequence[ChatMessage]) -> tuple[str, ...]:
    """A prompted model borrows freely from its examples, so they are drafts too."""
    examples = (message.text for message in prompt if message.role is Role.ASSISTANT)
    return (*likely_replies(brief), *examples)


class Drafts:
    def __init__(self, replies: Iterable[Sequence[int]] = ()) -> None:
        self._after: dict[tuple[int, ...], Sequence[int]] = {}
        for reply in replies:
            for stop in range(1, len(reply)):
                for start in range(max(0, stop - _LONGEST_MATCH), stop):
                    following = reply[stop : stop + MAX_DRAFT_TOKENS]
                    self._after.setdefault(tuple(reply[start:stop]), following)

    def following(self, written: Sequence[int]) -> Sequence[int]:
        """What came next where a reply best matches the end of `written`."""
        for length in range(min(len(written), _LONGEST_MATCH), 0, -1):
            if draft := self._after.get(tuple(written[-length:])):
                return draft
        return ()
