"""Baum-Welch for the strategy's HMM, whose emissions depend on our own tone as well as the mode.

The starting parameters also count as a few observations. That keeps each mode near the meaning
that its payoffs assume, and keeps a tone that was never used from becoming impossible.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.hmm import Array, normalised

Feelings = Sequence[tuple[Tone, Emotion]]

_MOST_STEPS = 200
_SETTLED = 1e-6


@dataclass
class _Counts:
    log_likelihood: float = 0
    start: Array = field(default_factory=lambda: np.zeros(len(hmm.MODES)))
    transition: Array = field(default_factory=lambda: np.zeros(hmm.TRANSITION_SHAPE))
    emission: Array = field(default_factory=lambda: np.zeros(hmm.EMISSION_SHAPE))


def log_likelihood(parameters: hmm.Parameters, sequences: Iterable[Feelings]) -> float:
    return _expect(parameters, _by_length(sequences)).log_likelihood


def fit_hmm(
    start: hmm.Parameters, sequences: Iterable[Feelings], steps: int = _MOST_STEPS
) -> hmm.Parameters:
    batches, fitted, before = _by_length(sequences), start, -np.inf
    for _ in range(steps):
        counts = _expect(fitted, batches)
        if abs(counts.log_likelihood - before) <= _SETTLED * abs(counts.log_likelihood):
            break
        before = counts.log_likelihood
        tables = {
            name: normalised(getattr(counts, name) + start.prior_weight * getattr(start, name))
            for name in ("start", "transition", "emission")
        }
        fitted = replace(fitted, **tables)  # type: ignore[arg-type]
    return fitted


def _by_length(sequences: Iterable[Feelings]) -> list[NDArray[np.int_]]:
    """Batches of [turn, sequence, (tone, emotion)]."""
    batches = defaultdict(list)
    for sequence in filter(None, sequences):
        codes = [(hmm.TONES.index(tone), hmm.EMOTIONS.index(felt)) for tone, felt in sequence]
        batches[len(codes)].append(codes)
    return [np.array(batch).swapaxes(0, 1) for batch in batches.values()]


def _expect(parameters: hmm.Parameters, batches: Sequence[NDArray[np.int_]]) -> _Counts:
    counts, transition = _Counts(), parameters.transition
    for batch in batches:
        tones, emotions = batch[..., 0], batch[..., 1]
        seen = np.moveaxis(parameters.emission[:, tones, emotions], 0, -1)
        forward, scale = np.empty_like(seen), np.empty((*tones.shape, 1))
        for turn in range(len(seen)):
            joint = seen[turn] * (forward[turn - 1] @ transition if turn else parameters.start)
            scale[turn] = joint.sum(axis=1, keepdims=True)
            forward[turn] = joint / scale[turn]
        backward = np.ones_like(seen)
        for turn in range(len(seen) - 1, 0, -1):
            onward = seen[turn] * backward[turn] / scale[turn]
            backward[turn - 1] = onward @ transition.T
            counts.transition += transition * (forward[turn - 1].T @ onward)
        modes = forward * backward
        counts.log_likelihood += float(np.log(scale).sum())
        counts.start += modes[0].sum(axis=0)
        np.add.at(np.moveaxis(counts.emission, 0, -1), (tones, emotions), modes)
    return counts
