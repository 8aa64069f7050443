from dataclasses import replace

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Emotion, Mode, Tactic, Tone
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.tone import History, TonePolicy, choose_tone

emotions = st.sampled_from(Emotion)
pairs = st.lists(st.tuples(st.sampled_from(Tone), emotions), min_size=1, max_size=15)


def converse(felt, **options):
    choices = [choose_tone(SHIPPED.hmm, History(), None)]
    for emotion in felt:
        choices.append(choose_tone(SHIPPED.hmm, choices[-1].history, Emotion(emotion), **options))
    return choices[1:]


@given(pairs, st.integers(0, 100))
def test_the_filter_matches_hmmlearn(observations, seed):
    draw = np.random.default_rng(seed).dirichlet
    parameters = replace(
        SHIPPED.hmm,
        start=draw(np.ones(4)),
        transition=draw(np.ones(4), 4),
        emission=draw(np.ones(7), (4, 7)),
        prior_weight=1e15,  # Turns online learning off, which hmmlearn does not have.
    )
    peer = CategoricalHMM(n_components=4, n_features=49)
    peer.startprob_, peer.transmat_ = parameters.start, parameters.transition
    peer.emissionprob_ = parameters.emission.reshape(4, 49) / 7

    state, symbols = hmm.State(), []
    for tone, emotion in observations:
        state = hmm.observe(parameters, state, tone, emotion)
        symbols.append([7 * list(Tone).index(tone) + list(Emotion).index(emotion)])
        # At the last step, the smoothed posterior is the filtered one.
        assert state.belief == pytest.approx(peer.predict_proba(symbols)[-1], abs=1e-8)


@given(pairs)
def test_each_observation_adds_one_count(observations):
    state = hmm.State()
    for tone, emotion in observations:
        state = hmm.observe(SHIPPED.hmm, state, tone, emotion)
    assert state.emission_counts.sum() == pytest.approx(len(observations))
    assert state.transition_counts.sum() == pytest.approx(len(observations) - 1)


def test_online_counts_change_what_is_expected():
    state = hmm.State()
    for _ in range(10):
        state = hmm.observe(SHIPPED.hmm, state, Tone.CALM, Emotion.ANGER)
    learnt = hmm.tone_values(SHIPPED.hmm, state, Emotion.ANGER)
    unlearnt = hmm.tone_values(SHIPPED.hmm, hmm.State(state.belief), Emotion.ANGER)
    assert learnt[Tone.CALM] < unlearnt[Tone.CALM]


def test_different_beliefs_choose_different_tones():
    def best(mode):
        belief = np.array([float(each is mode) for each in Mode])
        values = hmm.tone_values(SHIPPED.hmm, hmm.State(belief), Emotion.SADNESS)
        return max(values, key=values.get)

    assert [best(mode) for mode in Mode] == [Tone.WARM, Tone.CALM, Tone.SYMPATHETIC, Tone.FIRM]


def test_win_stay_lose_shift():
    tones = [choice.tone for choice in converse(["neutral", "anger", "neutral", "sadness", "joy"])]
    assert tones == [Tone.WARM, Tone.CALM, Tone.CALM, Tone.SYMPATHETIC, Tone.WARM]


def test_the_hmm_takes_over_at_four_negatives_in_five_and_hands_back():
    choices = converse(["sadness", "fear", "neutral", "sadness", "fear", "joy"])
    assert [choice.policy is TonePolicy.HMM for choice in choices] == [0, 0, 0, 0, 1, 0]
    assert max(choices[4].belief, key=choices[4].belief.get) is Mode.DISTRESSED
    assert choices[4].tone is Tone.SYMPATHETIC


@given(st.lists(emotions, max_size=15), st.sampled_from(Tactic))
def test_hardship_gets_no_harsh_tone_whatever_the_tactic(felt, tactic):
    tones = {choice.tone for choice in converse(felt, tactic=tactic, hardship=True)}
    assert not tones & {Tone.FIRM, Tone.DISAPPOINTED}


@given(st.lists(emotions, max_size=15))
def test_hostility_is_never_answered_in_kind(felt):
    answered = {
        (emotion, choice.tone) for emotion, choice in zip(felt, converse(felt), strict=True)
    }
    assert not answered & {(Emotion.ANGER, Tone.FIRM), (Emotion.DISGUST, Tone.DISAPPOINTED)}
