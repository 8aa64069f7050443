"""Trains the adapter with which a small chat model writes leads."""

import asyncio
import random
import sys
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

import torch

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.preferences import read_preferences
from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.prompt import (
    build_prompt,
    format_reply,
    is_picking_facts,
    shipped_adapter,
)
from eq_negotiator.generation.runners.loading import Options, load
from eq_negotiator.inference.revisions import CPU_MODEL
from eq_negotiator.training.models import cards
from eq_negotiator.training.models.examples import split
from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.packs import Pack
from eq_negotiator.training.models.steps import workspace
from eq_negotiator.training.models.wording_data import BUNDLED, Dialogue, read_dialogues
from eq_negotiator.training.models.wording_fitting import ADAPTED_LAYERS, PACK_TOKENS, RANK, fit
from eq_negotiator.training.models.wording_pairs import Sorted, sort_preferences
from eq_negotiator.training.models.wording_preferences import learn_preferences
from eq_negotiator.training.models.wording_quality import MEASURES, figures, first_drafts

HELD_OUT = 0.02

# It decided which dialogues the shipped adapter has never seen.
_SHIPPED_SEED = 0
# A sentence can be put in many ways, but only one choice of facts is right.
_TAG_WEIGHT = 3.0


def train_wording(
    output: Path,
    *,
    model: str = CPU_MODEL,
    data: Sequence[Path] = (),
    seed: int = 0,
    epochs: int = 1,
    limit: int | None = None,
    preferences: Path | None = None,
    checkpoints: Path | None = None,
) -> None:
    """Writes an adapter and its card to `output`. Run it again to resume after an interruption.

    `data` adds files, or folders of them, to the bundled dialogues. For a trial run, `limit` caps
    the bundled dialogues. `preferences` are learnt after the dialogues, or on top of the shipped
    adapter if that has learnt them all already.
    """
    pairs = _read_pairs(preferences, seed) if preferences else None
    start = shipped_adapter(model) if pairs and not data else None
    own = read_dialogues(data)
    bundled = read_dialogues([BUNDLED])
    bundled = random.Random(seed).sample(bundled, len(bundled))[:limit]
    split_seed = _SHIPPED_SEED if start else seed
    dialogues, held_out = split([*bundled, *own], HELD_OUT, split_seed, Dialogue.debtor_messages)
    if epochs < 1 or not dialogues:
        raise InputError("nothing to train on: give at least one epoch and a few dialogues")

    with workspace(output, checkpoints) as folder:
        loaded = load(Options(model, adapter="none", device="cpu", quantization="none"))
        adapter = Adapter(loaded.network, ADAPTED_LAYERS, seed, RANK)
        packs, preferred = pack_dialogues(dialogues, loaded.chat), ""
        if start:
            adapter.load(start)
        else:
            fit(adapter, packs, epochs, folder, seed)
        if pairs:
            preferred = _PREFERENCES.format(
                start="the shipped adapter" if start else "the adapter that the dialogues made",
                pairs=pairs,
                learnt=len(pairs.training),
                held_out=len(pairs.held_out),
                table=learn_preferences(adapter, loaded.chat, pairs, packs, epochs, folder, seed),
            )
        adapter.export(model, output, torch.float16)
        del loaded, adapter
        card = _CARD.format(
            model=model,
            seed=seed,
            bundled=len(bundled),
            turns=sum(1 for dialogue in bundled for _ in dialogue.lessons()),
            own=cards.own_data_credit(len(own)),
            table=_comparison(model, output, held_out),
            preferences=preferred,
        )
        (output / cards.CARD_FILE).write_text(card, encoding="utf-8")


def _read_pairs(path: Path, seed: int) -> Sorted:
    pairs = sort_preferences(read_preferences(path), seed)
    counts = f"{len(pairs.held_out):,} held out, {pairs.skips}"
    if not pairs.training:
        raise InputError(f"{path}: no pair is left to learn from: {counts}")
    print(f"Preferences: {len(pairs.training):,} to learn, {counts}", file=sys.stderr)
    return pairs


def pack_dialogues(dialogues: Sequence[Dialogue], chat: Chat) -> list[Pack]:
    """Dialogues about one account go together, since their prompts start alike."""
    account = attrgetter("creditor", "description")
    packs = [Pack()]
    for dialogue in sorted(dialogues, key=account):
        if len(packs[-1].tokens) >= PACK_TOKENS:
            packs.append(Pack())
        for brief, turn in dialogue.lessons():
            reply = chat.tokens(format_reply(turn.lead, turn.facts))
            weights = [
                _TAG_WEIGHT if is_picking_facts(chat.text(reply[:count])) else 1.0
                for count in range(len(reply))
            ]
            packs[-1].add(chat.prompt(build_prompt(brief, tuned=True)), reply, weights)
    return packs


def _comparison(model: str, adapter: Path, held_out: Sequence[Dialogue]) -> str:
    lessons = [lesson for dialogue in held_out for lesson in dialogue.lessons()]
    if not lessons:
        return "No dialogue was held out."
    lines = [f"| Model | {' | '.join(MEASURES)} |", "|---" * (1 + len(MEASURES)) + "|"]
    for title, choice in (("With the adapter", str(adapter)), ("Prompted instead", "none")):
        print(f"{title}: drafting {len(lessons):,} held-out turns", file=sys.stderr)
        drafting = first_drafts(Options(model, choice, "cpu"), [brief for brief, _ in lessons])
        lines.append(f"| {title} | {' | '.join(figures(lessons, asyncio.run(drafting)))} |")
    return "\n".join(lines)


_CARD = """\
# Wording adapter

Writes the short sentence that opens a reply. Code adds the answers, the terms and the disclosures.
It is a LoRA adapter over `{model}`, made by
`eqn train wording` with seed {seed}.

## Data

- {bundled:,} dialogues of {turns:,} turns, model-written and model-labelled. None is from a real
  debtor, and no person has reviewed them.{own}

## Figures

First drafts on held-out dialogues, sampled by the local engine on a CPU as in a live turn. Those
dialogues have the same author as the training data, and share some messages with it: expect less in
the field. The audit's models are not applied, and block some drafts that its rules pass. A draft
that differs from the dialogue's sentence may fit as well, since most turns allow several.

{table}
{preferences}
## Limits

- English only.
- It does not see the terms, and cannot tell whether one date is nearer than another.
- It can misname a trouble, overlook one, or repeat itself. The audit blocks a repeat, and its judge
  of fit blocks many of the rest.
- It fits only this base model, and only the prompt that it was trained on.
"""

_PREFERENCES = """
## Supervisors' preferences

Starting from {start}, it learnt {learnt:,} pairs of opening sentences.
Of the rest, {held_out:,} were held out and {pairs.skips}.
The pairs hold debtors' words: guard this adapter like them, and train it afresh after erasures.

A held-out pair comes from a negotiation that was not learnt from, and the intervals resample those.
The odds are of writing the chosen sentence rather than the rejected one, so short ones start ahead.

{table}
"""
