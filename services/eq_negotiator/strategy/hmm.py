"""The paper's four-mode HMM: a belief about the debtor, and the tone that it favours.

Each observation is a pair: the tone that we used, and the emotion that answered it. The tone
is our own choice and so no evidence, which leaves P(emotion | mode, tone) as the emission.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from eq_negotiator.domain.labels import Emotion, Mode, Tone

Array = NDArray[np.float64]

MODES, TONES, EMOTIONS = list(Mode), list(Tone), list(Emotion)
TRANSITION_SHAPE = (len(MODES), len(MODES))
EMISSION_SHAPE = (len(MODES), len(TONES), len(EMOTIONS))


@dataclass(frozen=True, eq=False)
class Parameters:
    """Everything that could be fitted to a lender's own negotiations."""

    start: Array  # [mode]
    transition: Array  # [mode, next mode]
    emission: Array  # [mode, tone, emotion]
    payoff: Array  # [mode, emotion, tone]
    # How many observations each row of the two matrices is worth, against online counts.
    prior_weight: float
    # The weight of next turn's payoff.
    discount: float


@dataclass(frozen=True, eq=False)
class State:
    belief: Array | None = None
    transition_counts: Array = field(default_factory=lambda: np.zeros(TRANSITION_SHAPE))
    emission_counts: Array = field(default_factory=lambda: np.zeros(EMISSION_SHAPE))


def normalised(rows: Array) -> Array:
    result: Array = rows / rows.sum(axis=-1, keepdims=True)
    return result


def observe(parameters: Parameters, state: State, tone: Tone, emotion: Emotion) -> State:
    """One step of the forward filter. Its expected counts sharpen the next step's matrices."""
    transition, emission = _learnt(parameters, state)
    pair = np.s_[:, TONES.index(tone), EMOTIONS.index(emotion)]
    transition_counts = state.transition_counts
    if state.belief is None:
        belief = normalised(parameters.start * emission[pair])
    else:
        joint = state.belief[:, None] * transition * emission[pair]
        joint /= joint.sum()
        belief = joint.sum(axis=0)
        transition_counts = transition_counts + joint
    emission_counts = state.emission_counts.copy()
    emission_counts[pair] += belief
    return State(belief, transition_counts, emission_counts)


def belief_of(parameters: Parameters, state: State) -> Array:
    return parameters.start if state.belief is None else state.belief


def tone_values(parameters: Parameters, state: State, emotion: Emotion) -> dict[Tone, float]:
    """Each tone's payoff now, plus the best payoff from the emotion that it should draw."""
    transition, emission = _learnt(parameters, state)
    belief = belief_of(parameters, state)
    now = belief @ parameters.payoff[:, EMOTIONS.index(emotion)]
    later = np.einsum("m,mte,me->t", belief @ transition, emission, parameters.payoff.max(axis=2))
    return dict(zip(TONES, (now + parameters.discount * later).tolist(), strict=True))


def _learnt(parameters: Parameters, state: State) -> tuple[Array, Array]:
    return (
        normalised(parameters.prior_weight * parameters.transition + state.transition_counts),
        normalised(parameters.prior_weight * parameters.emission + state.emission_counts),
    )
