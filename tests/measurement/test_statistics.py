import numpy as np
import pytest

from eq_negotiator.measurement.statistics import Estimate, Reliability, Resampler, median, rate


def test_the_wilson_interval():
    assert rate([True] * 8 + [False] * 2)["interval"] == [0.49, 0.943]
    assert rate([])["rate"] is None


def mean_of(parts):
    resampler = Resampler(case for case, _, _ in parts)
    return resampler.estimate(resampler.samples(parts))


def test_the_interval_of_a_share_is_near_the_textbook_one():
    found = mean_of([(case, case < 120, 1) for case in range(400)])
    margin = 1.96 * (0.3 * 0.7 / 400) ** 0.5
    assert (found.value, found.cases) == (0.3, 400)
    assert (found.low, found.high) == pytest.approx((0.3 - margin, 0.3 + margin), abs=0.005)


def test_repeating_a_case_does_not_narrow_the_interval():
    parts = [(f"talk {case}", case % 3, 1) for case in range(30)]
    assert mean_of(parts * 20) == mean_of(parts)


def test_the_draws_do_not_depend_on_the_order_or_the_kind_of_cases():
    parts = [(10, 1, 2), ("b", 0, 1), (("c", 1), 5, 3), (2, 2, 2)]
    assert mean_of(parts) == mean_of(parts[::-1])
    resampler = Resampler([10, 9, 2])
    assert resampler.places == {2: 0, 9: 1, 10: 2}
    assert resampler.weights[0].tolist() == [1, 1, 1]
    assert np.all(resampler.weights.sum(axis=1) == 3)


def test_nothing_to_count_gives_no_figure():
    assert mean_of([]) is None
    assert mean_of([(1, 0, 0)]) is None
    assert Reliability.of([]) is None


def test_a_few_cases_make_nothing_clear():
    assert Estimate(2, 1, 3, cases=10).is_clear_of_zero
    assert not Estimate(2, 1, 3, cases=9).is_clear_of_zero
    assert not Estimate(2, 0, 3, cases=10).is_clear_of_zero


def test_reliability_worked_out():
    found = Reliability.of([(0.1, False), (0.9, True), (1.0, False), (0.95, True)])
    assert found.bins == [(0.1, 0, 1), (0.95, 0.667, 3)]
    assert found.brier == pytest.approx((0.01 + 0.01 + 1 + 0.0025) / 4, abs=1e-4)
    assert found.brier_of_base_rate == 0.25
    assert found.calibration_error == pytest.approx((0.1 + 0.85) / 4)


def test_a_medians_interval_counts_cases_and_not_their_values():
    apart = median([[value] for value in range(20) for _ in range(10)])
    together = median([[value] * 10 for value in range(20)])
    assert (apart["median"], apart["of"]) == (together["median"], together["of"]) == (9.5, 200)
    assert together["interval"][0] < apart["interval"][0] < 9.5 < apart["interval"][1]
    assert median([[1, 2, 9], []]) == {"median": 2, "of": 3, "interval": None}
    assert median([]) == {"median": None, "of": 0, "interval": None}
