"""The terms on which a chat model sits the test, and how much of a long dialogue it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.bench.attune.closed_questions import Asker


class Mode(StrEnum):
    DEFAULT = auto()
    VERBOSE = auto()
    OMNISCIENT = auto()
    VERBOSE_OMNISCIENT = auto()

    @property
    def reasons_first(self) -> bool:
        return self in (Mode.VERBOSE, Mode.VERBOSE_OMNISCIENT)

    @property
    def knows_participant(self) -> bool:
        return self in (Mode.OMNISCIENT, Mode.VERBOSE_OMNISCIENT)


class PanasStrategy(StrEnum):
    ABSOLUTE = auto()
    DELTA = auto()
    BLIND_DELTA = auto()


@dataclass(frozen=True)
class Sitting:
    asker: Asker
    judge: Asker | None = None
    mode: Mode = Mode.DEFAULT
    strategy: PanasStrategy = PanasStrategy.ABSOLUTE
    # Of quoted text in one prompt. None for no limit.
    max_chars: int | None = None

    def clipped(self, text: str) -> str:
        """One message may take a quarter of the room. A longer one keeps both its ends."""
        line = " ".join(text.split())
        if self.max_chars is None or len(line) <= self.max_chars // 4:
            return line
        half = self.max_chars // 8
        return f"{line[:half]} … {line[len(line) - half :]}"

    def transcript(self, lines: Sequence[tuple[str, str]], *, keep_free: int = 0) -> str:
        """The latest speakers and words that fit, with room for `keep_free` more messages."""
        shown = [self.clipped(f"{speaker}: {text}") for speaker, text in lines]
        if self.max_chars is not None:
            room = self.max_chars * (4 - keep_free) // 4
            while len(shown) > 2 and sum(map(len, shown)) > room:
                del shown[0]
        return "\n".join(shown)
