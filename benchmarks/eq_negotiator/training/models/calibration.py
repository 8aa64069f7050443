"""Turns a model's scores on held-out examples into calibration, thresholds and figures."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from eq_negotiator.inference.classifier import Label
from eq_negotiator.training.models.examples import Example


@dataclass(frozen=True)
class Scored:
    example: Example
    scores: Mapping[str, float]


def calibrate(rows: Sequence[Scored], labels: Collection[str]) -> Label:
    """Platt scaling. Labels with too few examples to fit alone are given together, and share it."""
    pairs = [pair for label in sorted(labels) for pair in _outcomes(rows, label)]
    if not pairs:
        return Label()
    scores, present = torch.tensor(pairs, dtype=torch.float64).T
    logits = scores.logit(eps=1e-7)
    identity = torch.tensor([1.0, 0.0], dtype=torch.float64)
    line = identity.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        misfit = binary_cross_entropy_with_logits(
            line[0] * logits + line[1], present, reduction="sum"
        )
        # A weak pull towards no change keeps the fit finite on a small or separable sample.
        total = misfit + (line - identity).square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    slope, intercept = line.tolist()
    return Label(slope=round(slope, 4), intercept=round(intercept, 4))


def softmax_slope(rows: Sequence[tuple[torch.Tensor, int]]) -> float:
    """Temperature scaling, for logits among which exactly one is right."""
    if not rows:
        return 1.0
    logits, right = torch.stack([row for row, _ in rows]), torch.tensor([at for _, at in rows])
    slopes = [step / 20 for step in range(5, 41)]
    return min(slopes, key=lambda slope: cross_entropy(slope * logits, right).item())


def rescored(rows: Sequence[Scored], labels: Mapping[str, Label]) -> list[Scored]:
    """The rows as the calibrated model scores them."""
    slopes = torch.tensor([label.slope for label in labels.values()])
    intercepts = torch.tensor([label.intercept for label in labels.values()])
    results = []
    for row in rows:
        logits = torch.tensor([row.scores[name] for name in labels]).logit(eps=1e-7)
        scores = (slopes * logits + intercepts).sigmoid().tolist()
        results.append(Scored(row.example, dict(zip(labels, scores, strict=True))))
    return results


def best_f1_threshold(rows: Sequence[Scored], label: str) -> float:
    """For calibrated scores this is half the best F1, a steadier estimate than where it peaks."""
    outcomes = sorted(_outcomes(rows, label), reverse=True)
    positives = sum(present for _, present in outcomes)
    best, hits = 0.0, 0
    for flagged, (_, present) in enumerate(outcomes, start=1):
        hits += present
        best = max(best, 2 * hits / (flagged + positives))
    return round(best / 2, 4) if positives else 0.5


def false_alarm_threshold(
    rows: Sequence[Scored], labels: frozenset[str], rate: float, bounds: tuple[float, float]
) -> float:
    """One threshold for all of `labels`, which flags `rate` of the rows that have none of them."""
    peaks = sorted(
        (max(row.scores[label] for label in labels) for row in without(rows, labels)), reverse=True
    )
    lowest, highest = bounds
    if not peaks:
        return highest
    return round(min(highest, max(lowest, peaks[int(rate * len(peaks))] + 1e-4)), 4)


def without(rows: Sequence[Scored], labels: frozenset[str]) -> list[Scored]:
    """The rows known to have none of `labels`."""
    return [row for row in rows if labels <= row.example.judged - row.example.labels]


def _outcomes(rows: Sequence[Scored], label: str) -> list[tuple[float, bool]]:
    return [
        (row.scores[label], label in row.example.labels)
        for row in rows
        if label in row.example.judged
    ]


@dataclass(frozen=True)
class Tally:
    hits: int
    false_alarms: int
    misses: int

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(1, 2 * self.hits + self.false_alarms + self.misses)


def tally(predictions: Iterable[tuple[Example, Collection[str]]], label: str) -> Tally:
    pairs = [
        (label in found, label in example.labels)
        for example, found in predictions
        if label in example.judged
    ]
    return Tally(pairs.count((True, True)), pairs.count((True, False)), pairs.count((False, True)))
