"""What the emotion service's encoder is shown, and in what order."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Self

from eq_negotiator.domain.labels import EASING_SIGNALS, STOP_SIGNALS, Emotion, Signal
from eq_negotiator.domain.understanding import Asked
from eq_negotiator.emotion.labels import LABELS, TACTICS, TOPICS
from eq_negotiator.training.models.augmentation import (
    beside,
    hastily_typed,
    in_some_setting,
    signed,
    with_company,
)
from eq_negotiator.training.models.casino import read_haggling
from eq_negotiator.training.models.examples import BUNDLED, Example, sample, split
from eq_negotiator.training.models.fitting import Stage
from eq_negotiator.training.models.goemotions import read_comments, rebalanced, thinned
from eq_negotiator.training.models.messages import READING, read_messages

_SIGNALS = frozenset(map(str, Signal))
_TACTICS = frozenset(map(str, TACTICS))
# The folders of single messages are not labelled for these.
_UNJUDGED_IN_MESSAGES = frozenset[str](
    {Signal.THIRD_PARTY, Signal.MENTAL_CAPACITY, Signal.DEBT_ADVISER, Signal.FIXED_INCOME}
)
# Too rare on Reddit to matter, so its comments show what harmless real text looks like.
_ABSENT_FROM_COMMENTS = (_SIGNALS - EASING_SIGNALS) | {
    "act.automatic",
    "act.paid",
    "act.contact_times",
    "act.propose",
}

# A missed stop or a false yes costs far more than a mistaken topic.
_STRESSED = dict.fromkeys(sorted([*map(str, STOP_SIGNALS), "act.accept"]), 2.5)
_RARE_TOPICS = {
    "topic.reminders",
    "topic.flexibility",
    "topic.afterwards",
    "topic.waiver",
    "topic.other",
}
_BALANCED = dict.fromkeys([*_STRESSED, *map(str, Emotion)], 1.5)

_HELD_OUT = 0.07
# Comments mixed in for each debtor's message, so that GoEmotions is not forgotten.
_REPLAY = 0.35
_MESSAGES_PER_HARD = 2
_PAIRED_SHARE = 0.12
_SIGNED_SHARE = 0.05
_SETTING_SHARE = 0.8


@dataclass(frozen=True)
class Corpus:
    comments: Sequence[Example]
    haggling: Sequence[Example]
    # Judged for emotions, tactics and signals.
    messages: Sequence[Example]
    hard_messages: Sequence[Example]
    # Judged for acts, topics, roles and signals too.
    conversations: Sequence[Example]
    hard_conversations: Sequence[Example]
    live_conversations: Sequence[Example]
    plans: Sequence[Example]
    buried_questions: Sequence[Example]
    protections: Sequence[Example]
    # Judged only for the signals that halt the bargaining, of which it has none.
    chatter: Sequence[Example]
    footers: Sequence[Example]

    @classmethod
    def read(
        cls,
        goemotions: Path,
        casino: Path | None,
        own: Sequence[Example],
        limit: int | None,
        seed: int,
    ) -> Self:
        def bundled(name: str, unjudged: frozenset[str] = frozenset()) -> list[Example]:
            rows = sample(read_messages([BUNDLED / name]), limit, seed)
            return [replace(row, judged=row.judged - unjudged) for row in rows]

        return cls(
            sample(read_comments(goemotions, "train"), limit, seed),
            sample(read_haggling(casino), limit, seed) if casino else [],
            bundled("debtor_messages", _UNJUDGED_IN_MESSAGES),
            bundled("hard_messages", _UNJUDGED_IN_MESSAGES),
            [*bundled("conversations"), *own],
            [*bundled("hard_conversations"), *own],
            bundled("live_conversations"),
            bundled("plans"),
            bundled("buried_questions"),
            bundled("protections"),
            bundled("chatter", frozenset(map(str, EASING_SIGNALS))),
            bundled("footers"),
        )

    @property
    def debtors(self) -> list[Example]:
        return [
            *self.messages,
            *self.hard_messages,
            *self.conversations,
            *self.hard_conversations,
            *self.live_conversations,
            *self.plans,
            *self.buried_questions,
            *self.protections,
            *self.chatter,
        ]

    def split(self, seed: int) -> tuple[Self, Self]:
        """To train on, and to hold out."""
        sides = [split(rows, _HELD_OUT, seed) for rows in vars(self).values()]
        training, held_out = (type(self)(*side) for side in zip(*sides, strict=True))
        hard = [*training.hard_messages, *held_out.hard_messages]
        return replace(training, hard_messages=hard), replace(held_out, hard_messages=[])


def as_harmless(comment: Example) -> Example:
    """A sad comment may really speak of self-harm, so it is not judged for that."""
    unsure = {Signal.SELF_HARM} if Emotion.SADNESS in comment.labels else set()
    return replace(comment, judged=comment.judged | (_ABSENT_FROM_COMMENTS - unsure))


def feeling_stages(corpus: Corpus, epochs: int, seed: int) -> list[Stage]:
    """Emotions, tactics and signals, in messages with no setting."""
    rng, comments, messages, hard = (
        random.Random(seed),
        corpus.comments,
        corpus.messages,
        corpus.hard_messages,
    )
    first = rebalanced(comments, rng)
    # The end of `first` is never reached in its own stage, so it is fresh in the later ones.
    replay = cycle(reversed(first))
    carried = (_SIGNALS - _UNJUDGED_IN_MESSAGES) | _TACTICS
    harmless = [row for row in messages if carried <= row.judged - row.labels]

    def epoch(rows: Sequence[Example], reminders: Iterable[Example]) -> list[Example]:
        mixed = list(reminders)
        for row in rows:
            short = with_company(row, harmless, carried, rng)
            mixed.append(hastily_typed(with_company(short, harmless, carried, rng), rng))
        return rng.sample(mixed, len(mixed))

    def with_replay(rows: Sequence[Example]) -> list[Example]:
        return epoch(rows, islice(replay, round(_REPLAY * len(rows))))

    second = [row for _ in range(epochs) for row in with_replay(messages)]
    third = epoch(messages, thinned(comments, rng))
    ordinary = sample(messages, _MESSAGES_PER_HARD * len(hard), seed)
    reminders = rebalanced(comments, rng)[: len(ordinary) + 2 * len(hard)]
    last = epoch([*hard, *hard, *ordinary], reminders)
    return [
        Stage("GoEmotions", first, 24, learning_rate=4e-4, head_learning_rate=3e-4, share_run=0.6),
        Stage("Messages", second, 16, learning_rate=8e-4, head_learning_rate=2.5e-3),
        Stage("Everything", third, 32, learning_rate=6e-4, head_learning_rate=8e-4),
        Stage("Hard messages", last, 24, learning_rate=3e-4, head_learning_rate=5e-4),
    ]


def reading_stages(corpus: Corpus, epochs: int, seed: int) -> list[Stage]:
    """Everything else, with reminders of what came before."""
    mixer = _Mixer(corpus, random.Random(seed))
    first = [
        row for _ in range(2 * epochs) for row in mixer.epoch(corpus.conversations, comments=0.33)
    ]

    def with_hard() -> list[Example]:
        halves = corpus.conversations[::2], corpus.conversations[1::2]
        epochs = (mixer.epoch([*corpus.hard_conversations, *half], comments=0.5) for half in halves)
        return [row for epoch in epochs for row in epoch]

    def with_live() -> list[Example]:
        live, rest = corpus.live_conversations, [*corpus.conversations, *corpus.hard_conversations]
        passes = (
            mixer.epoch([*live, *sample(rest, 2 * len(live), seed + n)], comments=1)
            for n in range(2)
        )
        return [row for epoch in passes for row in epoch]

    def with_protections() -> list[Example]:
        rest = random.Random(seed).sample(earlier, len(earlier))
        new = [*corpus.protections, *corpus.plans, *corpus.chatter]
        passes = (mixer.epoch([*new, *rest[n::4]], comments=0.5) for n in range(3))
        return [row for epoch in passes for row in epoch]

    def with_real_text(own: Sequence[Example], seed: int) -> list[Example]:
        """Comments as they come, half of them in a setting, so that one alone raises no alarm."""
        rng = random.Random(seed + 1)
        comments = sample(thinned(corpus.comments, rng), round(1.4 * len(own)), seed)
        rows = [in_some_setting(as_harmless(each), rng, 0.5) for each in comments]
        rows += mixer.epoch(own, comments=0)
        return rng.sample(rows, len(rows))

    earlier = [*corpus.conversations, *corpus.hard_conversations, *corpus.live_conversations]
    guarded = [*corpus.protections, *corpus.chatter, *corpus.plans[::2]]
    guarded += sample(earlier, len(earlier) // 6, seed + 1)
    in_budget = [row for row in corpus.plans if row.setting and row.setting.asked is Asked.BUDGET]
    rare = [*in_budget, *in_budget, *corpus.plans[::2], *corpus.buried_questions]
    rare += [row for row in corpus.plans if row.labels & _RARE_TOPICS]
    rare += sample([*earlier, *guarded], len(rare), seed + 3)
    unjudged = dict.fromkeys(sorted(corpus.comments[0].judged | set(LABELS) - _RARE_TOPICS), 0.0)
    questions = [*corpus.buried_questions] * 2
    questions += sample([*earlier, *guarded], round(1.5 * len(questions)), seed + 2)
    return [
        Stage(
            "Conversations", first, 24, learning_rate=8e-4, head_learning_rate=1.5e-3, share_run=0.9
        ),
        Stage("Hard conversations", with_hard(), 32, learning_rate=4e-4, head_learning_rate=5e-4),
        Stage("Settling", with_hard(), 32, learning_rate=3.5e-4, head_learning_rate=3e-4),
        Stage("Live conversations", with_live(), 32, learning_rate=2e-4, head_learning_rate=2e-4),
        Stage("Protections", with_protections(), 32, 4.5e-4, 4e-4, weights=_STRESSED),
        Stage("Real text", with_real_text(guarded, seed), 32, 2.5e-4, 2.5e-4, weights=_BALANCED),
        Stage("Questions", with_real_text(questions, seed + 1), 32, 2e-4, 6e-4, weights=_BALANCED),
        # Those three overfit the rare emotions. A blend undoes that, but blurs the roles and the
        # rare topics, whose heads alone then learn again.
        Stage(
            "Blend",
            mixer.epoch(rare, comments=0),
            32,
            0,
            1.2e-3,
            weights=unjudged,
            blend=("Protections", 0.45),
        ),
    ]


class _Mixer:
    def __init__(self, corpus: Corpus, rng: random.Random) -> None:
        self._rng, self._footers = rng, corpus.footers
        comments = rebalanced(corpus.comments, rng)
        self._comments = cycle(map(as_harmless, comments))
        self._messages = self._endless([*corpus.messages, *corpus.hard_messages])
        self._haggling = self._endless(corpus.haggling)
        # A question or a circumstance can stand beside anything without changing its meaning.
        self._asides = [
            row
            for row in (*corpus.conversations, *corpus.protections)
            if row.judged >= READING and not row.setting and row.labels
            if row.labels <= {*TOPICS, *_SIGNALS} - {"topic.other"}
        ]

    def epoch(self, rows: Sequence[Example], *, comments: float) -> list[Example]:
        """`comments` is the number of them for each row."""
        rng = self._rng
        own = [*map(self._varied, rows), *islice(self._messages, len(rows) // 6), *self._footers]
        own += islice(self._haggling, len(rows) // 30)
        mixed = [in_some_setting(hastily_typed(row, rng), rng, _SETTING_SHARE) for row in own]
        reminders = islice(self._comments, round(comments * len(rows)))
        mixed += [in_some_setting(row, rng, 1 - _SETTING_SHARE) for row in reminders]
        return rng.sample(mixed, len(mixed))

    def _varied(self, row: Example) -> Example:
        rng = self._rng
        if "act.automatic" not in row.labels and self._asides and rng.random() < _PAIRED_SHARE:
            return beside(row, rng.choice(self._asides), rng)
        if self._footers and rng.random() < _SIGNED_SHARE:
            return signed(row, rng.choice(self._footers))
        return row

    def _endless(self, rows: Sequence[Example]) -> Iterator[Example]:
        return cycle(self._rng.sample(rows, len(rows)))
