"""Direct preference optimisation: makes chosen openings likelier than the rejected ones."""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from operator import attrgetter
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, logsigmoid

from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.prompt import build_prompt, format_reply
from eq_negotiator.measurement.statistics import Resampler
from eq_negotiator.training.models.cards import share
from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.packs import Pack
from eq_negotiator.training.models.wording_fitting import (
    PACK_TOKENS,
    descend,
    imitation_loss,
    shuffled,
)
from eq_negotiator.training.models.wording_pairs import Pair, Sorted

_LEARNING_RATE = 5e-4
# The larger, the sooner a pair counts as learnt, and so the nearer the model stays to its start.
_BETA = 0.1
# The margin alone can grow while both sentences become less likely, and a third takes over.
_CHOSEN_WEIGHT = 0.5


@dataclass
class Batch:
    pack: Pack = field(default_factory=Pack)
    # Of each sentence in tokens: a pair's chosen one, then its rejected one.
    lengths: list[int] = field(default_factory=list)

    def add(self, pair: Pair, chat: Chat) -> None:
        """Only the sentences are targets. The dash before them counts as part of the prompt."""
        prompt = chat.prompt(build_prompt(pair.brief, tuned=True))
        head = len(chat.tokens(format_reply("").rstrip()))
        for sentence in (pair.chosen, pair.rejected):
            reply = chat.tokens(format_reply(sentence))
            self.lengths.append(len(reply) - head)
            self.pack.add([*prompt, *reply[:head]], reply[head:], [1.0] * self.lengths[-1])

    def log_chances(self, adapter: Adapter) -> Tensor:
        """A row for each pair: the log probabilities of its chosen and rejected sentences."""
        logits = adapter.logits(self.pack, self.pack.predictors)
        tokens = -cross_entropy(logits, torch.tensor(self.pack.targets), reduction="none")
        return torch.stack([part.sum() for part in tokens.split(self.lengths)]).view(-1, 2)


def batches_of(pairs: Sequence[Pair], chat: Chat) -> list[Batch]:
    batches: list[Batch] = []
    for pair in pairs:
        if not batches or len(batches[-1].pack.tokens) >= PACK_TOKENS:
            batches.append(Batch())
        batches[-1].add(pair, chat)
    return batches


def preference_loss(now: Tensor, start: Tensor, chosen_lengths: Tensor) -> Tensor:
    """`now` and `start` are log chances, as the model is and as it was before any pair."""
    gain = now - start
    preferring = -logsigmoid(_BETA * (gain[:, 0] - gain[:, 1]))
    return (preferring - _CHOSEN_WEIGHT * now[:, 0] / chosen_lengths).mean()


def learn_preferences(
    adapter: Adapter,
    chat: Chat,
    pairs: Sorted,
    rehearsal: Sequence[Pack],
    epochs: int,
    checkpoints: Path,
    seed: int,
) -> str:
    """Returns the held-out figures. Each step rehearses dialogues too, so none is forgotten."""
    # A negotiation's pairs go together, since their prompts start alike.
    training = batches_of(sorted(pairs.training, key=attrgetter("case")), chat)
    held_out = batches_of(pairs.held_out, chat)
    starts = _score(adapter, training, "training")
    before = _score(adapter, held_out, "held-out")

    def loss(step: tuple[int, Batch, Pack]) -> Tensor:
        index, batch, dialogues = step
        lengths = torch.tensor(batch.lengths[::2])
        preferring = preference_loss(batch.log_chances(adapter), starts[index], lengths)
        return preferring + imitation_loss(adapter, dialogues)

    order = shuffled(range(len(training)), epochs, seed)
    rehearsed = cycle(random.Random(seed).sample(rehearsal, len(rehearsal)))
    steps = [(index, training[index], next(rehearsed)) for index in order]
    descend(adapter, steps, loss, _LEARNING_RATE, checkpoints, "Preferences")
    if not held_out:
        return "No pair was held out."
    after = _score(adapter, held_out, "held-out")
    return held_out_figures([pair.case for pair in pairs.held_out], *map(_margins, (before, after)))


def held_out_figures(cases: Sequence[str], before: Sequence[float], after: Sequence[float]) -> str:
    """From each pair's margin: the log odds of its chosen sentence against its rejected one."""
    resampler = Resampler(cases)
    lines = ["| Held-out pairs | Before | After | Change (95% interval) |", "|---|---|---|---|"]
    wins = [[float(margin > 0) for margin in margins] for margins in (before, after)]
    for title, sides, cells in (
        ("The chosen is likelier", wins, [share(int(sum(each)), len(each)) for each in wins]),
        ("Mean log odds", (before, after), [f"{sum(m) / len(m):+.2f}" for m in (before, after)]),
    ):
        changes = ((case, new - old, 1) for case, old, new in zip(cases, *sides, strict=True))
        if change := resampler.estimate(resampler.samples(changes)):
            interval = f"{change.value:+.2f} ({change.low:+.2f} to {change.high:+.2f})"
            verdict = "" if change.is_clear_of_zero else ", not clear"
            lines.append(f"| {title} | {' | '.join(cells)} | {interval}{verdict} |")
    return "\n".join(lines)


def _score(adapter: Adapter, batches: Sequence[Batch], what: str) -> list[Tensor]:
    scores = []
    for number, batch in enumerate(batches):
        if number % 10 == 0:
            print(f"Preferences: scored {number} of {len(batches)} {what} batches", file=sys.stderr)
        with torch.no_grad():
            scores.append(batch.log_chances(adapter))
    return scores


def _margins(scores: Sequence[Tensor]) -> list[float]:
    return [chosen - rejected for batch in scores for chosen, rejected in batch.tolist()]
