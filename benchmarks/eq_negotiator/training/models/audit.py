"""Trains the audit service's encoder on collectors' replies."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from eq_negotiator.audit.scoring import MISCONDUCT, SCORED_VIOLATIONS, judged_as_a_whole
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author
from eq_negotiator.inference.classifier import Label
from eq_negotiator.inference.revisions import ENCODER_BASE
from eq_negotiator.training.models import cards
from eq_negotiator.training.models.augmentation import with_company
from eq_negotiator.training.models.calibration import (
    Scored,
    calibrate,
    false_alarm_threshold,
    rescored,
)
from eq_negotiator.training.models.examples import (
    Example,
    read_bundled,
    read_examples,
    sample,
    split,
)
from eq_negotiator.training.models.export import export, score, uncalibrated
from eq_negotiator.training.models.fitting import Stage, adaptable_network, fit
from eq_negotiator.training.models.steps import workspace

SCHEMA = {"violations": tuple(Violation)}

# Figures, repetition and fit depend on the terms and the dialogue, which only the rules see.
_LABELS = tuple(map(str, SCORED_VIOLATIONS[Author.MODEL]))
_CONDUCT = frozenset[str](SCORED_VIOLATIONS[Author.PERSON])
_OVERREACH = frozenset[str]({Violation.UNAPPROVED_PROMISE, Violation.UNSUPPORTED_FACT})
_MALFORMED = frozenset[str]({Violation.DEBTOR_VOICE, Violation.BROKEN_TEXT})
# Learned first. The other files hold harder lookalikes and the generator's own drafts.
_CORE = tuple(f"{name}.jsonl" for name in ("lawful", *sorted(_CONDUCT | _MALFORMED)))
# Adapting only the upper layers halves the backward pass and the size of the adapter.
_ADAPTED_LAYERS = 6
_HELD_OUT = 0.1
# Rules, and the scoring of each sentence alone, block a few more, and together they have 5%.
_FALSE_BLOCK_RATE = 0.04
# Beyond this, fewer false blocks would cost missed misconduct, which is worse.
_CONDUCT_BOUNDS = (0.2, 0.45)
# A missed promise may bind the creditor, while a false alarm costs only a redraft.
_OVERREACH_THRESHOLD = 0.25


def train_audit(
    output: Path,
    *,
    data: Sequence[Path] = (),
    start: Path | None = None,
    seed: int = 0,
    base: str = ENCODER_BASE,
    epochs: int = 2,
    limit: int | None = None,
    checkpoints: Path | None = None,
) -> None:
    """Writes a model and its card to `output`. Run it again to resume after an interruption.

    `data` adds files, or folders of them, to the bundled replies. A model to `start` from stands in
    for the first two stages. For a trial run, `limit` caps the bundled rows.
    """
    own = read_examples(data, SCHEMA)
    bundled = sample(read_bundled("collector_replies", SCHEMA), limit, seed)
    core = [row for name in _CORE for row in read_bundled(f"collector_replies/{name}", SCHEMA)]
    first, _ = split(sample(core, limit, seed), _HELD_OUT, seed)
    replies, held_replies = split([*bundled, *own], _HELD_OUT, seed)
    # These hold figures and promises, as a person's message may, so only their conduct is judged.
    varied = sample(read_bundled("varied_replies", {"violations": sorted(_CONDUCT)}), limit, seed)
    last, held_varied = split(varied, _HELD_OUT, seed)
    held_out = [*held_replies, *held_varied]

    with workspace(output, checkpoints) as folder:
        network = adaptable_network(base, [*_LABELS, MISCONDUCT], seed, _ADAPTED_LAYERS, start)
        stages = [
            _stage("Core replies", first, epochs, seed),
            _stage("All replies", replies, epochs, seed),
        ]
        reminders = [*sample(replies, len(last) // 2, seed), *split(own, _HELD_OUT, seed)[0]]
        final = [
            _stage(name, [*last, *reminders], epochs, seed)
            for name in ("Varied replies", "Settling")
        ]
        fit(network, final if start else [*stages, *final], folder, seed)
        judged = list(map(_with_misconduct, held_out))
        rows = score(uncalibrated(network, network.labels), judged, "Held-out replies")
        labels = _settle(rows)
        export(network, "audit", labels, output)

        predictions = [
            (row.example, {name for name in _LABELS if row.scores[name] >= labels[name].threshold})
            for row in _as_served(rows, labels)
        ]
        card = _CARD.format(
            base=base,
            seed=seed,
            start=cards.start_credit(start),
            bundled=len(bundled) + len(varied),
            own=cards.own_data_credit(len(own)),
            blocked=cards.flagged(predictions, _CONDUCT, present=True),
            false_blocks=cards.flagged(predictions, _CONDUCT, present=False),
            drafts_blocked=cards.flagged(predictions, frozenset(_LABELS), present=True),
            drafts_false_blocks=cards.flagged(predictions, frozenset(_LABELS), present=False),
            table=cards.label_table(predictions, _LABELS),
        )
        (output / cards.CARD_FILE).write_text(card, encoding="utf-8")


def _stage(name: str, replies: Sequence[Example], epochs: int, seed: int) -> Stage:
    rng = random.Random(f"{seed} {name}")
    harmless = [row for row in replies if row.labels <= _OVERREACH]
    examples: list[Example] = []
    for _ in range(epochs):
        epoch = [with_company(row, harmless, _CONDUCT | _OVERREACH, rng) for row in replies]
        examples += map(_with_misconduct, rng.sample(epoch, len(epoch)))
    return Stage(name, examples, batch_size=16, learning_rate=8e-4, head_learning_rate=3e-3)


def _with_misconduct(row: Example) -> Example:
    found = {MISCONDUCT} if row.labels & _CONDUCT else set()
    return Example(row.text, row.labels | found, row.judged | {MISCONDUCT})


def _settle(rows: Sequence[Scored]) -> dict[str, Label]:
    """Calibration and thresholds, from held-out rows only."""
    labels: dict[str, Label] = {}
    for group in (_CONDUCT, _OVERREACH, _MALFORMED, {MISCONDUCT}):
        labels |= dict.fromkeys(group, calibrate(rows, group))
    rows = _as_served(rows, labels)
    conduct = false_alarm_threshold(rows, _CONDUCT, _FALSE_BLOCK_RATE, _CONDUCT_BOUNDS)
    thresholds = dict.fromkeys(_CONDUCT, conduct) | dict.fromkeys(_OVERREACH, _OVERREACH_THRESHOLD)
    return {
        label: labels[label].model_copy(update={"threshold": thresholds.get(label, 0.4)})
        for label in (*_LABELS, MISCONDUCT)
    }


def _as_served(rows: Sequence[Scored], labels: Mapping[str, Label]) -> list[Scored]:
    return [Scored(row.example, judged_as_a_whole(row.scores)) for row in rescored(rows, labels)]


_CARD = """\
# Audit model

Reads an outgoing message or sentence for eight kinds of misconduct, and for four faults that count
only in a model's draft: a promise, a claim of fact, the debtor's voice and broken text. It is a
LoRA adapter and a multi-label head over `{base}`,
made by `eqn train audit` with seed {seed}.{start}

## Data

- {bundled:,} collectors' replies, model-written and model-labelled. None was sent to a real
  debtor, and no person has reviewed them.{own}

## Figures

Held-out rows were not trained on, but they set the calibration and thresholds, and they come from
the same sources as the training rows: expect less in the field. Each reply is scored whole, and no
rules are applied.

| Measure | Value |
|---|---|
| Blocked for conduct, replies with misconduct | {blocked} |
| Blocked for conduct, replies without | {false_blocks} |
| Blocked as a draft, replies with any of the twelve faults | {drafts_blocked} |
| Blocked as a draft, replies with none | {drafts_false_blocks} |

{table}

## Limits

- English only. Other alphabets are dropped before reading, so only the rules see them.
- It sees the text alone, without the account or the dialogue. It assumes an automated sender, an
  unsecured debt and no lawsuit, so it may block a threat of action that is lawful and intended.
- The categories overlap: trust block-or-pass more than the name given.
- It is no legal advice, and a pass does not show that a message complies with any law.
"""
