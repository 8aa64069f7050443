"""The shipped parameters.

`_PAPER_PAYOFF` is the paper's. Its four-mode matrices are not available, so every other number
here is our own judgement, fitted to no real debtor.
"""

import numpy as np

from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.anticipation import Aims
from eq_negotiator.strategy.belief import PACES, SHARES, Priors
from eq_negotiator.strategy.parameters import Parameters

# Modes:    cooperative, confrontational, distressed, strategic
# Emotions: joy, sadness, anger, fear, surprise, disgust, neutral
# Tones:    warm, sympathetic, firm, cautious, curious, disappointed, calm

# The creditor's payoff, by the debtor's emotion and our tone.
_PAPER_PAYOFF = np.array(
    [
        [4, 3, 2, 1, 3, 2, 3],
        [2, 3, 2, 1, 2, 1, 3],
        [1, 1, 1, 0, 2, 1, 2],
        [2, 2, 1, 2, 2, 1, 3],
        [3, 2, 1, 1, 4, 2, 3],
        [2, 1, 0, 0, 1, 2, 2],
        [3, 3, 1, 2, 3, 2, 3],
    ]
)

# How well each tone suits each mode. In the paper's table calm is a best reply to every
# negative emotion, so without this the belief would decide nothing.
_FIT = np.array(
    [
        [1.5, 0.0, -1.0, 0.0, 0.5, -1.0, 0.0],
        [-1.0, 0.0, -1.5, 1.0, 0.0, -1.5, 1.0],
        [0.0, 2.0, -2.0, 0.5, 0.0, -2.0, 0.0],
        [-1.0, -1.0, 1.5, 0.0, 1.0, 0.0, 0.0],
    ]
)

# The emotions that each mode shows.
_FEELINGS = np.array(
    [
        [0.22, 0.06, 0.03, 0.04, 0.12, 0.02, 0.51],
        [0.02, 0.04, 0.50, 0.03, 0.06, 0.22, 0.13],
        [0.02, 0.42, 0.05, 0.33, 0.04, 0.02, 0.12],
        [0.05, 0.22, 0.22, 0.12, 0.08, 0.11, 0.20],
    ]
)
_IS_POSITIVE = np.array([1, 0, 0, 0, 1, 0, 1])

# A tone that suits the mode raises the odds of a positive emotion.
_EMISSION = _FEELINGS[:, None, :] * np.exp(0.3 * _FIT[:, :, None] * _IS_POSITIVE)

_HMM = hmm.Parameters(
    start=np.array([0.45, 0.15, 0.25, 0.15]),
    transition=np.array(
        [
            [0.79, 0.07, 0.08, 0.06],
            [0.12, 0.74, 0.06, 0.08],
            [0.13, 0.06, 0.76, 0.05],
            [0.08, 0.07, 0.05, 0.80],
        ]
    ),
    emission=hmm.normalised(_EMISSION),
    payoff=_PAPER_PAYOFF[None, :, :] + _FIT[:, None, :],
    prior_weight=10.0,
    discount=0.5,
)

# Broad, since a first ask can be anything from what is needed to several times that.
_BY_SHARE = np.exp(-0.5 * ((SHARES - 0.6) / 0.25) ** 2)
_BY_PACE = np.exp(-0.5 * ((PACES - 0.28) / 0.18) ** 2)
_KINDS = np.outer(_BY_SHARE, _BY_PACE)

_DEBTORS = Priors(
    kinds=_KINDS / _KINDS.sum(),
    first_ask_days=120.0,
    first_ask_spread=0.6,
    leaving=np.array([0.01, 0.01, 0.01, 0.01, 0.02, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]),
)

SHIPPED = Parameters(
    "shipped-1", _HMM, _DEBTORS, Aims(margin=0.1, lost_deal_cost=0.25, round_cost=0.02)
)
