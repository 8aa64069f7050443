import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.bench.attune import formulas, measures
from eq_negotiator.bench.attune.vocabulary import FEELINGS, FITS

tags = st.dictionaries(st.sampled_from(list(FEELINGS)), st.none() | st.integers(1, 7), max_size=4)
TAG_SCORES = [
    formulas.set_f1,
    formulas.valence_arousal,
    formulas.f1_with_intensity,
    formulas.valence_arousal_with_intensity,
]


def test_the_published_worked_examples():
    true, predicted = {"nervous": None}, {"nervous": None, "afraid": None}
    assert formulas.similarity("nervous", "afraid") == 0.8825
    assert formulas.set_f1(true, predicted) == pytest.approx(0.6667, abs=5e-5)
    assert formulas.valence_arousal(true, predicted) == 0.5
    assert formulas.beyond_no_change(30, 40, 36) == pytest.approx(0.6)


@pytest.mark.parametrize("score", TAG_SCORES)
def test_no_tags_are_right_only_when_there_are_none(score):
    assert [score({}, {}), score({"proud": 3}, {}), score({}, {"proud": 3})] == [1, 0, 0]


@given(tags, tags, st.sampled_from(TAG_SCORES))
def test_tag_scores_are_symmetric_shares_that_peak_at_the_truth(true, predicted, score):
    assert 0 <= score(true, predicted) <= score(true, true) == pytest.approx(1)
    assert score(true, predicted) == pytest.approx(score(predicted, true))


@given(tags.filter(bool), tags.filter(bool))
def test_valence_arousal_takes_the_best_of_all_matchings(true, predicted):
    fewer, more = sorted((true, predicted), key=len)
    best = max(sum(map(formulas.similarity, fewer, order)) for order in permutations(more))
    assert formulas.valence_arousal(true, predicted) == pytest.approx(best / len(more))


def test_intensity():
    true, predicted = {"nervous": 6, "proud": 2}, {"nervous": 3, "upset": None}
    assert formulas.hit_rate(true, predicted) == 0.5
    assert formulas.intensity_error(true, predicted) == 3
    assert formulas.f1_with_intensity(true, predicted) == 0.5 * (1 - 3 / 6)
    near = formulas.valence_arousal_with_intensity({"nervous": 6}, {"afraid": 4})
    assert near == pytest.approx(0.7 * 0.8825 + 0.3 * 4 / 6)
    assert formulas.hit_rate({}, predicted) is formulas.intensity_error({}, predicted) is None
    assert formulas.valence_arousal({"bored": 1}, {"bored": 1}) == 0


def test_binary_accuracy_counts_only_definite_truths():
    assert formulas.binary_accuracy([(True, True), (False, True), (None, False)]) == 0.5
    assert formulas.binary_accuracy([]) == 1
    assert formulas.binary_accuracy([(None, False)]) == 0


def test_a_missing_pick_or_winner_is_wrong():
    assert formulas.pairwise_accuracy(["a", "b", "a", None], ["a", "a", None, None]) == 0.25
    assert formulas.pairwise_accuracy([], []) == 1


@pytest.mark.parametrize(
    ("picks", "tau"),
    [("cbc", 1), ("aab", -1), ("bbc", 1 / 3), ("bca", -1), ([None] * 3, None)],
)
def test_kendall_tau_ranks_by_wins_and_then_by_name(picks, tau):
    assert formulas.kendall_tau("abc", "bcc", picks) == pytest.approx(tau)


@pytest.mark.parametrize(
    ("totals", "score"),
    [
        ([(30, 40, 36), (25, 20, 20)], 0.9),
        ([(30, 40, 30), (25, 20, 25)], 0.5),
        ([(30, 31, 70), (25, 25, 10)], 0),
        ([(30, 30, 30), (25, 25, 10)], 0.5),
    ],
)
def test_panas(totals, score):
    assert formulas.panas_score(formulas.beyond_no_change(*each) for each in totals) == score


def test_fuzzy_f1_credits_overlaps_of_three_tenths_or_more():
    true = ["it gave advice too soon", "too generic"]
    # Overlaps of 3/5 and 1/4.
    assert formulas.fuzzy_f1(true, ["advice too soon"]) == pytest.approx(2 * 0.6 * 0.3 / 0.9)
    assert [formulas.fuzzy_f1(*each) for each in [([], []), (true, []), (["a"], ["b"])]] == [
        1,
        0,
        0,
    ]


def test_ratings():
    assert formulas.four_branches({"perceiving": 7, "managing": 2}, {"managing": 2}) == 0.75
    assert formulas.four_branches({}, {"managing": 2}) == 1
    assert formulas.draft_rating([7, 7, 4, 4]) == 0.75
    assert formulas.fit_distance(FITS[3].lower(), FITS[1].lower()) == 2


def sums_of(rows):
    return np.sum(list(rows), axis=0, dtype=float)[None]


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 9)), min_size=3))
def test_measures_of_points_agree_with_numpy(points):
    points += [(0, 10)]
    x, y = np.array(points).T
    sums = sums_of(measures.point(*each) for each in points)
    assert measures.slope(sums) == pytest.approx(np.polyfit(x, y, 1)[0], abs=1e-9)
    assert measures.correlation(sums) == pytest.approx(np.corrcoef(x, y)[0, 1], abs=1e-9)
    assert measures.standard_error(sums) == pytest.approx(x.std(ddof=1) / math.sqrt(len(x)))


def test_a_constant_guess_has_no_correlation_and_a_constant_truth_has_none_defined():
    assert measures.correlation(sums_of(measures.point(x, 4.1) for x in (1, 2, 5))) == 0
    assert np.isnan(measures.correlation(sums_of(measures.point(4, y) for y in (1, 2, 5))))


def test_pooled_counts():
    answers = [(1, 1)] * 3 + [(1, 0)] * 2 + [(0, 1)] + [(0, 0)] * 4
    sums = sums_of(measures.cell(*each, 2) for each in answers)
    assert measures.precision(sums) == 0.75
    assert measures.recall(sums) == 0.6
    assert measures.f1(sums) == pytest.approx(2 / 3)
    assert measures.matthews(sums) == pytest.approx((3 * 4 - 2 * 1) / math.sqrt(4 * 5 * 5 * 6))


def test_f1_over_classes_counts_no_answer_as_a_miss():
    sums = sums_of(measures.cell(*each, 4) for each in [(0, 0), (0, 0), (0, None), (1, 2)])
    assert measures.weighted_f1(sums) == pytest.approx(0.8 * 3 / 4)
    assert measures.macro_f1(sums) == pytest.approx(0.8 / 3)


def test_calibration_errors_cancel_only_within_a_bin():
    forecasts = [(0.5, True), (0.5, False), (0.1, True), (1.0, False)]
    sums = sums_of(measures.forecast(*each) for each in forecasts)
    assert measures.calibration_error(sums) == pytest.approx((0 + 0.9 + 1) / 4)
