"""Known parameters are recovered from logs that were simulated with them."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Tone
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.bargaining import Round
from eq_negotiator.strategy.belief import PACES, SHARES
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.training.models.baum_welch import fit_hmm, log_likelihood
from eq_negotiator.training.models.logs import Log
from eq_negotiator.training.models.strategy import fit_priors, fit_strategy


def feelings_from(parameters, number, tones, chance):
    def draw(chances):
        return int(np.searchsorted(np.cumsum(chances), chance.random()))

    for _ in range(number):
        mode, sequence = draw(parameters.start), []
        for _ in range(chance.integers(3, 10)):
            tone = tones[chance.integers(len(tones))]
            felt = draw(parameters.emission[mode, hmm.TONES.index(tone)])
            sequence.append((tone, hmm.EMOTIONS[felt]))
            mode = draw(parameters.transition[mode])
        yield tuple(sequence)


def test_one_step_is_hmmlearns():
    start = replace(SHIPPED.hmm, prior_weight=1e-9)
    sequences = list(feelings_from(start, 60, [Tone.CALM], np.random.default_rng(0)))
    calm = hmm.TONES.index(Tone.CALM)
    peer = CategoricalHMM(4, n_iter=1, init_params="")
    peer.startprob_, peer.transmat_ = start.start, start.transition
    peer.emissionprob_ = start.emission[:, calm]
    seen = [[hmm.EMOTIONS.index(felt)] for sequence in sequences for _, felt in sequence]
    lengths = list(map(len, sequences))
    assert log_likelihood(start, sequences) == pytest.approx(peer.score(seen, lengths))
    ours = fit_hmm(start, sequences, steps=1)
    peer.fit(seen, lengths)
    assert ours.transition == pytest.approx(peer.transmat_)
    assert ours.emission[:, calm] == pytest.approx(peer.emissionprob_)


def test_baum_welch_recovers_a_known_hmm():
    emission = SHIPPED.hmm.emission**2
    emission[:, hmm.TONES.index(Tone.WARM), 0] += 0.1
    truth = replace(
        SHIPPED.hmm,
        start=np.array([0.2, 0.45, 0.3, 0.05]),
        transition=hmm.normalised(np.eye(4) * 2 + [0.9, 0.1, 0.3, 0.02]),
        emission=hmm.normalised(emission),
    )
    tones = [Tone.CALM, Tone.WARM]
    fitted = fit_hmm(SHIPPED.hmm, feelings_from(truth, 3000, tones, np.random.default_rng(0)))
    used = np.s_[:3, [hmm.TONES.index(tone) for tone in tones]]
    for name, part in (("start", np.s_[:3]), ("transition", np.s_[:3, :3]), ("emission", used)):
        was, now = (
            abs(getattr(p, name) - getattr(truth, name))[part] for p in (SHIPPED.hmm, fitted)
        )
        assert now.max() < 0.08 < was.max(), name


def haggling(share, pace, leaving, chance):
    """Offers rise by 12 days a round. The first ask is about 90 days."""
    ask = 90 * np.exp(0.3 * chance.standard_normal())
    floor, rounds = ask * share, []
    for offer in count(14, 12):
        if chance.random() < leaving:
            return Log(rounds=tuple(rounds), left=True)
        if offer >= ask:
            return Log(rounds=tuple(rounds), agreed_days=offer, kept=offer >= floor)
        rounds.append(Round(offer, round(ask)))
        ask = floor + (ask - floor) * (1 - pace)
    return None


@pytest.mark.parametrize(("share", "pace", "leaving"), [(0.46, 0.46, 0.03), (0.82, 0.22, 0.1)])
def test_the_priors_about_debtors_are_recovered(share, pace, leaving):
    chance = np.random.default_rng(0)
    fitted = fit_priors(
        [haggling(share, pace, leaving, chance) for _ in range(800)], SHIPPED.debtors
    )
    assert fitted.kinds.sum(axis=1) @ SHARES == pytest.approx(share, abs=0.05)
    assert fitted.kinds.sum(axis=0) @ PACES == pytest.approx(pace, abs=0.06)
    assert (fitted.first_ask_days, fitted.first_ask_spread) == pytest.approx((90, 0.3), rel=0.06)
    assert fitted.leaving[:4] == pytest.approx([leaving] * 4, abs=0.03)


def test_broken_promises_raise_the_floor():
    def share(kept):
        logs = [Log(rounds=(Round(14, 100),), agreed_days=85, kept=kept)] * 200
        return fit_priors(logs, SHIPPED.debtors).kinds.sum(axis=1) @ SHARES

    assert share(kept=False) > share(kept=True) + 0.1


def test_too_few_negotiations_are_refused():
    with pytest.raises(InputError, match="only 0 negotiations"):
        fit_strategy([Log()] * 100, SHIPPED)
