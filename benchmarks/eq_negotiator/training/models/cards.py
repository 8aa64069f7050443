"""The parts that both model cards share."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from eq_negotiator.inference.classifier import TextClassifier
from eq_negotiator.training.models.calibration import tally
from eq_negotiator.training.models.examples import Example

CARD_FILE = "MODEL_CARD.md"

Predictions = Sequence[tuple[Example, Collection[str]]]


def share(part: int, whole: int) -> str:
    return f"{part / whole:.3f} ({part:,} of {whole:,})" if whole else "no examples"


def flagged(predictions: Predictions, labels: frozenset[str], *, present: bool) -> str:
    """How often any of `labels` is raised, on the rows that have one or on those that have none."""
    raised = [
        not labels.isdisjoint(found)
        for example, found in predictions
        if labels <= example.judged and labels.isdisjoint(example.labels) != present
    ]
    return share(sum(raised), len(raised))


def macro_f1(predictions: Predictions, labels: Collection[str]) -> str:
    return f"{sum(tally(predictions, label).f1 for label in labels) / len(labels):.3f}"


def label_table(predictions: Predictions, labels: Iterable[str]) -> str:
    lines = ["| Label | Recall | Precision |", "|---|---|---|"]
    for label in labels:
        counts = tally(predictions, label)
        recall = share(counts.hits, counts.hits + counts.misses)
        precision = share(counts.hits, counts.hits + counts.false_alarms)
        lines.append(f"| {label} | {recall} | {precision} |")
    return "\n".join(lines)


def start_credit(start: Path | None) -> str:
    if start is None:
        return ""
    return f"\nIt went on from the model `{TextClassifier.load(start).version}`."


def own_data_credit(rows: int) -> str:
    return f"\n- {rows:,} rows supplied by whoever ran this training." if rows else ""
