"""What became of each reply that was drafted."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from eq_negotiator.cli.results.debtor_file.entries import MISSHAPEN, Reading

_WAITING = "It had not been released when this file was made."


@dataclass
class Fate:
    # The entry that released it, unless the last check before sending then took that back.
    release: Reading | None = None
    why_unsent: str = _WAITING
    # The wordings that its turn made.
    drafts: list[str] = field(default_factory=list)

    def was_sent(self, text: str) -> bool:
        return self.release is not None and self.release.text("text") == text

    @property
    def why_not_these_words(self) -> str:
        return "Other words were sent in its place." if self.release else self.why_unsent


def fates_by_turn(readings: Iterable[Reading]) -> defaultdict[str, Fate]:
    fates = defaultdict[str, Fate](Fate)
    for reading in readings:
        fate = fates[reading.text("turn")]
        match reading.entry.kind:
            case "turn_finished":
                with suppress(*MISSHAPEN):
                    candidates = reading.content["insight"].get("candidates", ())
                    fate.drafts = [reading.text("text"), *(each["text"] for each in candidates)]
            case "reply_released":
                fate.release = reading
            case "reply_held":
                fate.release, fate.why_unsent = None, _WAITING
            case "reply_suggested":
                fate.why_unsent = "No person had approved it when this file was made."
            case "reply_cancelled":
                fate.release, fate.why_unsent = None, f"It was cancelled. {reading.text('reason')}"
    return fates
