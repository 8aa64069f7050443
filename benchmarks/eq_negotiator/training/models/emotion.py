"""Trains the emotion service's encoder: on GoEmotions and debtors' messages together."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from eq_negotiator.domain.labels import EASING_SIGNALS, STOP_SIGNALS, Emotion, Signal
from eq_negotiator.emotion.labels import (
    ACTS,
    FREQUENCIES,
    LABELS,
    ROLES,
    SHAPES,
    TACTICS,
    TOPICS,
    UNDERSTOOD,
)
from eq_negotiator.emotion.verdicts import perceive
from eq_negotiator.inference.classifier import Label, TextClassifier
from eq_negotiator.inference.revisions import ENCODER_BASE
from eq_negotiator.training.models import cards
from eq_negotiator.training.models.calibration import (
    Scored,
    best_f1_threshold,
    calibrate,
    false_alarm_threshold,
    rescored,
    softmax_slope,
)
from eq_negotiator.training.models.emotion_corpus import Corpus, as_harmless
from eq_negotiator.training.models.encoding import encode
from eq_negotiator.training.models.examples import Example, sample
from eq_negotiator.training.models.export import export, uncalibrated
from eq_negotiator.training.models.fitting import Stage, adaptable_network, fit
from eq_negotiator.training.models.goemotions import EMOTIONS, read_comments
from eq_negotiator.training.models.messages import read_messages
from eq_negotiator.training.models.steps import workspace

# The lowest layers are left alone, which shortens training and keeps the adapter small.
_ADAPTED_LAYERS = 9
_EPOCHS = 6
_BATCH_SIZE = 32
_RATE, _HEAD_RATE = 6e-4, 1e-3
# A model that has already learnt needs one gentle pass.
_FURTHER_RATE = 3e-4
_SIGNALS = frozenset(map(str, Signal))
_STOPS = frozenset(map(str, STOP_SIGNALS))
_TACTICS = frozenset(map(str, TACTICS))
_YES = "act.accept"
# A missed stop or a false yes costs far more than a mistaken topic.
_WEIGHTS = dict.fromkeys(sorted([*_STOPS, _YES, *EMOTIONS]), 2.0)
# Of held-out messages, many of which mislead on purpose. Ordinary text raises far fewer.
_FALSE_STOP_RATE = 0.03
_FALSE_STOP_RATE_ON_REAL_TEXT = 0.005
_UNCERTAIN_BOUNDS = (0.2, 0.6)
_CERTAIN = 0.75
# A stop ends the talk for good, where a question costs one message.
_CERTAIN_STOP = 0.9


def train_emotion(
    output: Path,
    *,
    goemotions: Path,
    casino: Path | None = None,
    data: Sequence[Path] = (),
    start: Path | None = None,
    seed: int = 0,
    base: str = ENCODER_BASE,
    epochs: int | None = None,
    limit: int | None = None,
    checkpoints: Path | None = None,
) -> None:
    """Writes a model and its card to `output`. Run it again to resume after an interruption.

    `goemotions` holds train.jsonl and dev.jsonl, gzipped or not. `data` adds files, or folders of
    them, to the bundled messages. A model to `start` from needs far less training.
    For a trial run, `limit` caps the rows of every other source.
    """
    own = read_messages(data)
    whole = Corpus.read(goemotions, casino, own, limit, seed)
    corpus, held_out = whole.split(seed)
    dev = sample(read_comments(goemotions, "dev"), limit, seed)

    with workspace(output, checkpoints) as folder:
        side_task = sorted(whole.comments[0].judged - EMOTIONS)
        network = adaptable_network(base, [*LABELS, *side_task], seed, _ADAPTED_LAYERS, start)
        fit(network, [_stage(corpus, epochs, seed, is_new=not start)], folder, seed)
        model = uncalibrated(network, LABELS)
        on_comments, _ = _score(model, held_out.comments, "held-out comments")
        on_messages, roles = _score(model, held_out.debtors, "held-out messages")
        labels = _settle(on_comments, on_messages, roles)
        export(network, "emotion", labels, output)

        predictions = _predict(on_messages, labels)
        on_dev = _predict(_score(model, dev, "GoEmotions' dev split")[0], labels)
        card = _CARD.format(
            base=base,
            seed=seed,
            start=cards.start_credit(start),
            comments=len(whole.comments),
            haggling=_CASINO if casino else "",
            bundled=len(whole.debtors) - len(own),
            own=cards.own_data_credit(len(own)),
            dev_rows=len(dev),
            dev_f1=cards.macro_f1(on_dev, tuple(Emotion)),
            messages_f1=cards.macro_f1(predictions, tuple(Emotion)),
            acts_f1=cards.macro_f1(predictions, ACTS),
            topics_f1=cards.macro_f1(predictions, TOPICS),
            roles=cards.share(sum(int(row.argmax()) == role for row, role in roles), len(roles)),
            stops=cards.flagged(predictions, _STOPS, present=True),
            false_stops=cards.flagged(predictions, _STOPS, present=False),
            table=cards.label_table(predictions, (*Signal, *TACTICS)),
        )
        (output / cards.CARD_FILE).write_text(card, encoding="utf-8")


def _stage(corpus: Corpus, epochs: int | None, seed: int, *, is_new: bool) -> Stage:
    if is_new:
        shown = corpus.shown(epochs or _EPOCHS, seed)
        return Stage("Messages", shown, _BATCH_SIZE, _RATE, _HEAD_RATE, _WEIGHTS, dropout=True)
    shown = corpus.shown(epochs or 1, seed)
    return Stage("Messages", shown, _BATCH_SIZE, _FURTHER_RATE, _FURTHER_RATE, _WEIGHTS)


def _score(
    model: TextClassifier, examples: Sequence[Example], title: str
) -> tuple[list[Scored], list[tuple[torch.Tensor, int]]]:
    """Each text's scores; and each quantity's logits for the roles, with the right role's place."""
    print(f"Scoring {title}: {len(examples):,} rows", file=sys.stderr)
    rows = encode(model.network, examples)
    odds = model.log_odds({tuple(row.ids) for row in rows})
    columns = [LABELS.index(role) for role in ROLES]
    scored = [
        Scored(each, model.pooled([odds[tuple(row.ids)]]))
        for each, row in zip(examples, rows, strict=True)
    ]
    roles = [
        (odds[tuple(row.ids)].tokens[places].mean(dim=0)[columns], list(ROLES).index(role))
        for row in rows
        for places, role in row.quantities
    ]
    return scored, roles


def _settle(
    comments: Sequence[Scored],
    messages: Sequence[Scored],
    roles: Sequence[tuple[torch.Tensor, int]],
) -> dict[str, Label]:
    """Calibration and thresholds, from held-out rows only."""
    rows = [*comments, *messages]
    labels = {label: calibrate(rows, [label]) for label in (*EMOTIONS, _YES)}
    for group in (_TACTICS, _SIGNALS, ACTS.keys() - {_YES}, set(TOPICS), {*FREQUENCIES, *SHAPES}):
        labels |= dict.fromkeys(group, calibrate(rows, group))
    labels |= dict.fromkeys(ROLES, Label(slope=softmax_slope(roles)))
    rows = rescored(rows, labels)
    real_text = [replace(row, example=as_harmless(row.example)) for row in rows[: len(comments)]]
    uncertain = max(
        false_alarm_threshold(rows[len(comments) :], _STOPS, _FALSE_STOP_RATE, _UNCERTAIN_BOUNDS),
        false_alarm_threshold(real_text, _STOPS, _FALSE_STOP_RATE_ON_REAL_TEXT, _UNCERTAIN_BOUNDS),
    )

    def thresholds(label: str) -> dict[str, float]:
        if label == Signal.SELF_HARM:
            return {"threshold": _CERTAIN, "uncertain_threshold": min(uncertain, 0.3)}
        if label in EASING_SIGNALS:
            return {"threshold": 0.5, "uncertain_threshold": min(max(uncertain, 0.35), 0.5)}
        if label in _STOPS:
            return {"threshold": _CERTAIN_STOP, "uncertain_threshold": uncertain}
        if label in _SIGNALS:
            return {"threshold": _CERTAIN, "uncertain_threshold": 0.5}
        return {"threshold": best_f1_threshold(rows, label) if label in EMOTIONS else 0.5}

    return {label: labels[label].model_copy(update=thresholds(label)) for label in LABELS}


def _predict(rows: Sequence[Scored], labels: Mapping[str, Label]) -> cards.Predictions:
    certain = {name: label.threshold for name, label in labels.items()}
    possible = {
        name: label.uncertain_threshold or label.threshold for name, label in labels.items()
    }
    predictions = []
    for row in rescored(rows, labels):
        read = perceive(row.scores, certain, possible)
        found = {*read.emotions, read.tactic, *read.signals.certain, *read.signals.uncertain}
        understood = {label for label in UNDERSTOOD if row.scores[label] >= certain[label]}
        predictions.append((row.example, found | understood))
    return predictions


_CASINO = """
- Lines from CaSiNo's campsite negotiations (Chawla et al., 2021; CC BY 4.0), written by crowd
  workers, as haggling that shows no protected signal."""
_CARD = """\
# Emotion and reading model

Reads a debtor's message, in its setting, for emotions, tactics, protected signals, acts, the topics
of questions and the role of each quantity. It is a LoRA adapter and a multi-label head over
`{base}`, made by `eqn train emotion` with seed {seed}.{start}

## Data

- {comments:,} Reddit comments from GoEmotions' training split (Demszky et al., 2020; CC BY 4.0),
  labelled by human raters and grouped into Ekman's emotions.{haggling}
- {bundled:,} invented debtors' messages, model-written and model-labelled. No person has reviewed
  them.{own}

## Figures

Held-out rows were not trained on, but they set the calibration and thresholds, and the messages
come from the same sources as the training rows: expect less in the field. GoEmotions' dev split
set nothing. An uncertain signal counts as raised. No rules are applied.

| Measure | Value |
|---|---|
| Emotions, multi-label macro-F1, GoEmotions dev ({dev_rows:,} rows) | {dev_f1} |
| The same, held-out messages | {messages_f1} |
| Acts, macro-F1, held-out messages | {acts_f1} |
| Topics, macro-F1, held-out messages | {topics_f1} |
| A quantity's role is right, held-out messages | {roles} |
| A stop is raised, held-out messages with a stop signal | {stops} |
| A stop is raised, held-out messages without one | {false_stops} |

{table}

## Limits

- English only. Other alphabets are dropped before reading, and emoji are read by their names.
- It sees one message, without letter case. Of the conversation it is told only what we last asked
  and the shapes of each side's terms. Sarcasm is sometimes missed.
- A long message is read in overlapping windows of a few sentences, and its time grows with its
  length. Meaning that depends on distant sentences is lost.
- Emotion scores are calibrated mostly on Reddit comments.
- A tactic is a guess from wording. It is no evidence that anyone is lying.
- It is no clinical screen for self-harm or mental capacity, and it has not been tested for bias
  between groups.
"""
