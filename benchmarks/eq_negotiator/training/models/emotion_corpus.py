"""What the emotion service's encoder is shown."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Self

from eq_negotiator.domain.labels import EASING_SIGNALS, Emotion, Signal
from eq_negotiator.emotion.labels import TACTICS, TOPICS
from eq_negotiator.training.models.augmentation import (
    beside,
    hastily_typed,
    in_some_setting,
    signed,
    with_company,
    with_other_values,
)
from eq_negotiator.training.models.casino import read_haggling
from eq_negotiator.training.models.examples import BUNDLED, Example, sample, split
from eq_negotiator.training.models.goemotions import read_comments
from eq_negotiator.training.models.messages import READING, read_messages

_SIGNALS = frozenset(map(str, Signal))
_EASING = frozenset(map(str, EASING_SIGNALS))
# What holds for a whole text if it holds for any part.
_CARRIED = _SIGNALS | frozenset(map(str, TACTICS))
_MESSAGES = "debtor_messages", "hard_messages"
_UNJUDGED_IN_MESSAGES = frozenset[str](
    {Signal.THIRD_PARTY, Signal.MENTAL_CAPACITY, Signal.DEBT_ADVISER, Signal.FIXED_INCOME}
)
_CONVERSATIONS = (
    "conversations",
    "hard_conversations",
    "live_conversations",
    "plans",
    "buried_questions",
    "protections",
)
# Too rare on Reddit to matter, so its comments show what harmless real text looks like.
_ABSENT_FROM_COMMENTS = (_SIGNALS - _EASING) | {
    "act.automatic",
    "act.paid",
    "act.contact_times",
    "act.propose",
}

_HELD_OUT = 0.07
# Of the comments, in each epoch. Shown as often as the rest, their raters' slips get learnt.
_COMMENT_SHARE = 0.35
_HAGGLING_SHARE = 0.15
_PAIRED_SHARE = 0.12
_SIGNED_SHARE = 0.05
_SETTING_SHARE = 0.8
_COMMENT_SETTING_SHARE = 0.4


@dataclass(frozen=True)
class Corpus:
    comments: Sequence[Example]
    haggling: Sequence[Example]
    # Judged for emotions, tactics and signals.
    messages: Sequence[Example]
    # Judged for acts, topics, roles and signals.
    conversations: Sequence[Example]
    # Judged only for the signals that halt the bargaining, of which it has none.
    chatter: Sequence[Example]
    footers: Sequence[Example]
    # The lender's, which are shown twice as often.
    own: Sequence[Example]

    @classmethod
    def read(
        cls,
        goemotions: Path,
        casino: Path | None,
        own: Sequence[Example],
        limit: int | None,
        seed: int,
    ) -> Self:
        def bundled(*names: str, unjudged: frozenset[str] = frozenset()) -> list[Example]:
            rows = sample(read_messages([BUNDLED / name for name in names]), limit, seed)
            return [replace(row, judged=row.judged - unjudged) for row in rows]

        return cls(
            sample(read_comments(goemotions, "train"), limit, seed),
            sample(read_haggling(casino), limit, seed) if casino else [],
            bundled(*_MESSAGES, unjudged=_UNJUDGED_IN_MESSAGES),
            bundled(*_CONVERSATIONS),
            bundled("chatter", unjudged=_EASING),
            bundled("footers"),
            own,
        )

    @property
    def debtors(self) -> list[Example]:
        return [*self.messages, *self.conversations, *self.chatter, *self.own]

    def split(self, seed: int) -> tuple[Self, Self]:
        """To train on, and to hold out."""
        sides = [split(rows, _HELD_OUT, seed) for rows in vars(self).values()]
        training, held_out = (type(self)(*side) for side in zip(*sides, strict=True))
        return training, held_out

    def shown(self, epochs: int, seed: int) -> list[Example]:
        """Every kind is mixed through every epoch, so that no skill is lost in learning another."""
        mixer = _Mixer(self, random.Random(seed))
        return [row for _ in range(epochs) for row in mixer.epoch()]


def as_harmless(comment: Example) -> Example:
    """A sad comment may really speak of self-harm, so it is not judged for that."""
    unsure = {Signal.SELF_HARM} if Emotion.SADNESS in comment.labels else set()
    return replace(comment, judged=comment.judged | (_ABSENT_FROM_COMMENTS - unsure))


class _Mixer:
    def __init__(self, corpus: Corpus, rng: random.Random) -> None:
        self._corpus, self._rng = corpus, rng
        self._comments = self._endless(list(map(as_harmless, corpus.comments)))
        self._haggling = self._endless(corpus.haggling)
        self._harmless = [
            row for row in (*corpus.messages, *corpus.chatter) if not row.labels & _CARRIED
        ]
        # A question or a circumstance can stand beside anything without changing its meaning.
        self._asides = [
            row
            for row in corpus.conversations
            if row.judged >= READING and not row.setting and row.labels
            if row.labels <= {*TOPICS, *_SIGNALS} - {"topic.other"}
        ]

    def epoch(self) -> list[Example]:
        corpus, rng = self._corpus, self._rng
        written = [
            *map(self._varied, (*corpus.conversations, *corpus.own, *corpus.own)),
            *map(self._in_company, (*corpus.messages, *corpus.chatter)),
            *corpus.footers,
            *islice(self._haggling, round(_HAGGLING_SHARE * len(corpus.haggling))),
        ]
        comments = islice(self._comments, round(_COMMENT_SHARE * len(corpus.comments)))
        rows = [in_some_setting(hastily_typed(row, rng), rng, _SETTING_SHARE) for row in written]
        rows += [in_some_setting(row, rng, _COMMENT_SETTING_SHARE) for row in comments]
        return rng.sample(rows, len(rows))

    def _varied(self, row: Example) -> Example:
        rng, footers = self._rng, self._corpus.footers
        row = with_other_values(row, rng)
        if "act.automatic" not in row.labels and self._asides and rng.random() < _PAIRED_SHARE:
            return beside(row, rng.choice(self._asides), rng)
        if footers and rng.random() < _SIGNED_SHARE:
            return signed(row, rng.choice(footers))
        return row

    def _in_company(self, row: Example) -> Example:
        for _ in range(2):
            row = with_company(row, self._harmless, _CARRIED, self._rng)
        return row

    def _endless(self, rows: Sequence[Example]) -> Iterator[Example]:
        return chain.from_iterable(self._rng.sample(each, len(each)) for each in repeat(rows))
