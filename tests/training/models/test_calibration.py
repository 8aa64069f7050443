import math
import random

import pytest

from eq_negotiator.inference.classifier import Label
from eq_negotiator.training.models.calibration import (
    Scored,
    Tally,
    best_f1_threshold,
    calibrate,
    false_alarm_threshold,
    rescored,
    tally,
)
from eq_negotiator.training.models.examples import Example

A = frozenset("a")


def scored(score, present, judged=A):
    return Scored(Example("text", A if present else frozenset(), judged), {"a": score})


def sigmoid(logit):
    return 1 / (1 + math.exp(-logit))


def test_calibration_recovers_a_known_distortion():
    rng = random.Random(0)
    logits = [rng.uniform(-8, 8) for _ in range(5000)]
    rows = [scored(sigmoid(z), rng.random() < sigmoid(0.5 * z - 1)) for z in logits]
    label = calibrate(rows, A)
    assert (label.slope, label.intercept) == pytest.approx((0.5, -1), abs=0.1)
    [row] = rescored([scored(sigmoid(2), True)], {"a": label})
    assert row.scores["a"] == pytest.approx(0.5, abs=0.03)


def test_rows_that_were_not_judged_change_nothing():
    rows = [scored(0.9, False, judged=frozenset())]
    assert calibrate(rows, A) == Label()
    assert best_f1_threshold(rows, "a") == 0.5
    assert tally([(rows[0].example, A)], "a") == Tally(0, 0, 0)


def test_the_f1_threshold_is_half_the_best_f1():
    rows = [scored(0.9, True), scored(0.8, False), scored(0.7, True), scored(0.1, False)]
    assert best_f1_threshold(rows, "a") == 0.4


def test_the_false_alarm_threshold_flags_the_share_asked_for():
    rows = [scored(n / 100, False) for n in range(100)] + [scored(1.0, True)] * 50
    threshold = false_alarm_threshold(rows, A, 0.05, (0, 1))
    assert sum(n / 100 >= threshold for n in range(100)) == 5
    assert false_alarm_threshold(rows, A, 0.05, (0.1, 0.6)) == 0.6
