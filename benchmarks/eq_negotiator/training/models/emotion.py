"""Trains the emotion service's encoder: first on GoEmotions, then on debtors' messages."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path

from eq_negotiator.domain.labels import STOP_SIGNALS, Emotion, Signal, Tactic
from eq_negotiator.emotion.encoder import LABELS, TACTICS, perceive
from eq_negotiator.inference.classifier import Label
from eq_negotiator.inference.revisions import ENCODER_BASE
from eq_negotiator.training.models import cards
from eq_negotiator.training.models.augmentation import hastily_typed, with_company
from eq_negotiator.training.models.calibration import (
    Scored,
    best_f1_threshold,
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
from eq_negotiator.training.models.goemotions import EMOTIONS, read_comments, rebalanced, thinned
from eq_negotiator.training.models.steps import workspace

SCHEMA = {"emotions": tuple(Emotion), "tactic": tuple(Tactic), "signals": tuple(Signal)}

_LABELS = tuple(map(str, LABELS))
_SIGNALS = frozenset(map(str, Signal))
_STOPS = frozenset(map(str, STOP_SIGNALS))
_TACTICS = frozenset(map(str, TACTICS))
_HELD_OUT_COMMENTS = 0.07
_HELD_OUT_MESSAGES = 0.1
# Comments mixed in for each debtor's message, so that GoEmotions is not forgotten.
_REPLAY = 0.35
# The last stage dwells on kinds of message that the earlier ones misread, among ordinary ones.
_MESSAGES_PER_HARD = 2
# The rules beside the model raise false stops too, and together they have 5%.
_FALSE_STOP_RATE = 0.03
_UNCERTAIN_BOUNDS = (0.15, 0.6)
_CERTAIN_STOP = 0.75


def train_emotion(
    output: Path,
    *,
    goemotions: Path,
    data: Sequence[Path] = (),
    seed: int = 0,
    base: str = ENCODER_BASE,
    epochs: int = 2,
    limit: int | None = None,
    checkpoints: Path | None = None,
) -> None:
    """Writes a model and its card to `output`. Run it again to resume after an interruption.

    `goemotions` holds train.jsonl and dev.jsonl, gzipped or not. `data` adds files, or folders of
    them, to the bundled messages. For a trial run, `limit` caps the rows of every other source.
    """
    own = read_examples(data, SCHEMA)
    bundled = sample(read_bundled("debtor_messages", SCHEMA), limit, seed)
    messages, held_messages = split([*bundled, *own], _HELD_OUT_MESSAGES, seed)
    hard = sample(read_bundled("hard_messages", SCHEMA), limit, seed)
    public = sample(read_comments(goemotions, "train"), limit, seed)
    comments, held_comments = split(public, _HELD_OUT_COMMENTS, seed)
    dev = sample(read_comments(goemotions, "dev"), limit, seed)

    with workspace(output, checkpoints) as folder:
        network = adaptable_network(base, [*_LABELS, *sorted(public[0].judged - EMOTIONS)], seed)
        fit(network, _stages(comments, messages, hard, epochs, seed), folder, seed)
        model = uncalibrated(network, _LABELS)
        on_comments = score(model, held_comments, "Held-out comments")
        on_messages = score(model, held_messages, "Held-out messages")
        labels = _settle([*on_comments, *on_messages])
        export(network, "emotion", labels, output)

        predictions = _predict(on_messages, labels)
        on_dev = _predict(score(model, dev, "GoEmotions dev"), labels)
        card = _CARD.format(
            base=base,
            seed=seed,
            comments=len(public),
            bundled=len(bundled) + len(hard),
            own=cards.own_data_credit(len(own)),
            dev_rows=len(dev),
            dev_f1=cards.macro_f1(on_dev, tuple(Emotion)),
            comments_f1=cards.macro_f1(_predict(on_comments, labels), tuple(Emotion)),
            messages_f1=cards.macro_f1(predictions, tuple(Emotion)),
            stops=cards.flagged(predictions, _STOPS, present=True),
            false_stops=cards.flagged(predictions, _STOPS, present=False),
            table=cards.label_table(predictions, (*Signal, *TACTICS)),
        )
        (output / cards.CARD_FILE).write_text(card, encoding="utf-8")


def _stages(
    comments: Sequence[Example],
    messages: Sequence[Example],
    hard: Sequence[Example],
    epochs: int,
    seed: int,
) -> list[Stage]:
    rng = random.Random(seed)
    first = rebalanced(comments, rng)
    # The end of `first` is never reached in its own stage, so it is fresh in the later ones.
    replay = cycle(reversed(first))
    carried = _SIGNALS | _TACTICS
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


def _settle(rows: Sequence[Scored]) -> dict[str, Label]:
    """Calibration and thresholds, from held-out rows only."""
    labels = {emotion: calibrate(rows, [emotion]) for emotion in EMOTIONS}
    for group in (_TACTICS, _SIGNALS):
        labels |= dict.fromkeys(group, calibrate(rows, group))
    rows = rescored(rows, labels)
    uncertain = false_alarm_threshold(rows, _STOPS, _FALSE_STOP_RATE, _UNCERTAIN_BOUNDS)

    def thresholds(label: str) -> dict[str, float]:
        if label == Signal.SELF_HARM:
            return {"threshold": _CERTAIN_STOP, "uncertain_threshold": min(uncertain, 0.5)}
        if label in _STOPS:
            return {"threshold": _CERTAIN_STOP, "uncertain_threshold": uncertain}
        if label in _SIGNALS:
            return {"threshold": 0.5, "uncertain_threshold": min(max(uncertain, 0.35), 0.5)}
        return {"threshold": best_f1_threshold(rows, label) if label in EMOTIONS else 0.5}

    return {label: labels[label].model_copy(update=thresholds(label)) for label in _LABELS}


def _predict(rows: Sequence[Scored], labels: Mapping[str, Label]) -> cards.Predictions:
    certain = {name: label.threshold for name, label in labels.items()}
    possible = {
        name: label.uncertain_threshold or label.threshold for name, label in labels.items()
    }
    predictions = []
    for row in rescored(rows, labels):
        read = perceive(row.scores, certain, possible)
        found = {*read.emotions, read.tactic, *read.signals.certain, *read.signals.uncertain}
        predictions.append((row.example, found))
    return predictions


_CARD = """\
# Emotion model

Reads a debtor's message for seven emotions, five tactics and ten protected signals. It is a LoRA
adapter and a multi-label head over `{base}`,
made by `eqn train emotion` with seed {seed}.

## Data

- {comments:,} Reddit comments from GoEmotions' training split (Demszky et al., 2020; CC BY 4.0),
  labelled by human raters and grouped into Ekman's emotions. The common emotions are thinned.
- {bundled:,} invented debtors' messages, model-written and model-labelled. No person has reviewed
  them.{own}

## Figures

Held-out rows were not trained on, but they set the calibration and thresholds, and the messages
come from the same sources as the training rows: expect less in the field. GoEmotions' dev split
set nothing. An uncertain signal counts as raised. No rules are applied.

| Measure | Value |
|---|---|
| Emotions, multi-label macro-F1, GoEmotions dev ({dev_rows:,} rows) | {dev_f1} |
| The same, held-out GoEmotions training rows | {comments_f1} |
| The same, held-out messages | {messages_f1} |
| A stop is raised, held-out messages with a stop signal | {stops} |
| A stop is raised, held-out messages without one | {false_stops} |

{table}

## Limits

- English only. Other alphabets are dropped before reading, and emoji are read by their names.
- It sees one message, without the dialogue and without letter case. Sarcasm is often missed.
- A long message is read in overlapping windows of a few sentences, and its time grows with its
  length. Meaning that depends on distant sentences is lost.
- Emotion scores are calibrated mostly on Reddit comments.
- A tactic is a guess from wording. It is no evidence that anyone is lying.
- It is no clinical screen for self-harm, and it has not been tested for bias between groups.
"""
