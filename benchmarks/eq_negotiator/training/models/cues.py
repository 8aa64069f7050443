"""Learns the floor's table of cues, by one logistic regression for each signal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped]
from scipy.sparse import csr_array  # type: ignore[import-untyped]
from scipy.special import expit  # type: ignore[import-untyped]

from eq_negotiator.domain.labels import EASING_SIGNALS, STOP_SIGNALS, Signal
from eq_negotiator.domain.understanding import Asked
from eq_negotiator.negotiation.reading.floor.cues import (
    OPENING,
    SCALE,
    format_table,
    parse_table,
    phrases_in,
    scores,
)
from eq_negotiator.negotiation.reading.floor.spelling import normalise, plain
from eq_negotiator.training.models.examples import BUNDLED, Example, split
from eq_negotiator.training.models.messages import read_messages, without_marks

_FOLDERS = (
    "debtor_messages",
    "hard_messages",
    "conversations",
    "hard_conversations",
    "live_conversations",
    "footers",
    "protections",
    "plans",
    "chatter",
)
_CUED = sorted(STOP_SIGNALS | {Signal.HUMAN_REQUESTED})
_HALTING = frozenset(Signal) - EASING_SIGNALS
# "Not yet" shows self-harm only in answer to such a question, and the floor knows no context.
_QUESTIONS = (Asked.SAFETY, Asked.CHECK)

_HELD_OUT = 0.15
# The share of harmless messages that may raise a cue.
_FALSE_ALARMS = 0.04
_FEWEST_MESSAGES = 3
# For each signal. This keeps the table under 250 KB.
_MOST_PHRASES = 3000
_POSITIVE_WEIGHT = 3.0
_PENALTY = 2.0

_Weights = dict[Signal, dict[str, int]]
_Floats = NDArray[np.float64]


def train_cues(data: Sequence[Path] = (), seed: int = 0) -> tuple[str, dict[str, float]]:
    """The table as text, and how a table learnt without the held-out rows does on them."""
    own = read_messages(data)
    files = sorted(
        file
        for folder in _FOLDERS
        for pattern in ("*.jsonl", "*.jsonl.gz")
        for file in (BUNDLED / folder).glob(pattern)
    )
    return learn_cues([*read_messages(files), *own], seed)


def learn_cues(examples: Sequence[Example], seed: int) -> tuple[str, dict[str, float]]:
    rows = [
        replace(row, text=normalise(plain(without_marks(row))))
        for row in examples
        if row.judged.issuperset(_CUED) and not (row.setting and row.setting.asked in _QUESTIONS)
    ]
    training, held_out = split(rows, _HELD_OUT, seed)
    trial = parse_table(format_table(_fitted(training)))
    scored = [(row.labels, scores(row.text, trial)) for row in held_out]
    harmless = [max(each.values()) for labels, each in scored if labels.isdisjoint(_HALTING)]
    bar = round(np.quantile(harmless, 1 - _FALSE_ALARMS))
    shares = {"false_alarms": [score > bar for score in harmless]} | {
        f"{signal}_recall": [each[signal] > bar for labels, each in scored if signal in labels]
        for signal in _CUED
    }
    weights = _fitted(rows)
    for cues in weights.values():
        cues[OPENING] -= bar
    summary = {name: round(sum(hits) / len(hits), 3) for name, hits in shares.items() if hits}
    return format_table(weights), summary


def _fitted(rows: Sequence[Example]) -> _Weights:
    found = [phrases_in(row.text) - {OPENING} for row in rows]
    counts = Counter(phrase for each in found for phrase in each)
    phrases = sorted(phrase for phrase, count in counts.items() if count >= _FEWEST_MESSAGES)
    column = {phrase: index for index, phrase in enumerate(phrases)}
    cells = [(n, column[p]) for n, each in enumerate(found) for p in each if p in column]
    matrix = csr_array((np.ones(len(cells)), np.transpose(cells)), (len(rows), len(phrases)))
    # Of two phrases with the same weight, the commoner is worth a little more.
    worth = matrix.sum(axis=0) ** 0.15
    weights: _Weights = {}
    for signal in _CUED:
        shows = np.array([signal in row.labels for row in rows])
        _, unpruned = _regression(matrix, shows)
        kept = np.argsort(-np.abs(unpruned) * worth, kind="stable")[:_MOST_PHRASES]
        bias, pruned = _regression(matrix[:, kept], shows)
        rounded = zip(kept, (round(SCALE * each) for each in pruned), strict=True)
        weights[signal] = {phrases[index]: weight for index, weight in rounded if weight}
        weights[signal][OPENING] = round(SCALE * bias)
    return weights


def _regression(matrix: csr_array, shows: NDArray[np.bool_]) -> tuple[float, _Floats]:
    """The bias and the weights. A phrase that is as common either way is penalised the most."""
    present, absent = (matrix[side].sum(axis=0) + 1 for side in (shows, ~shows))
    freedom = np.sqrt(np.abs(np.log(present / present.sum() * absent.sum() / absent)))
    importance = np.where(shows, _POSITIVE_WEIGHT, 1.0)

    def loss_and_gradient(point: _Floats) -> tuple[float, _Floats]:
        bias, free = point[0], point[1:]
        logits = matrix @ (free * freedom) + bias
        errors = importance * (expit(logits) - shows)
        loss = importance @ (np.logaddexp(0, logits) - shows * logits) + _PENALTY / 2 * free @ free
        return loss, np.append(errors.sum(), (errors @ matrix) * freedom + _PENALTY * free)

    start = np.zeros(1 + len(freedom))
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return best.x[0], best.x[1:] * freedom
