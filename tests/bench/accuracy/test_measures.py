"""Each measure against a small example worked by hand."""

import pytest

from eq_negotiator.bench.accuracy.accuracy import MEASURES
from eq_negotiator.bench.accuracy.answers import score_answers
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Fact


def counts(result):
    return result["count"], result["of"]


def test_any_needless_halt_is_a_false_stop():
    expected = [["dispute", "attorney"], [], ["hardship"], [], []]
    raised = [["dispute"], ["human_requested"], ["hardship"], [], []]
    score = MEASURES["signals"].score(
        [{"signals": each} for each in expected],
        [{"signals": each, "unreadable": index == 3} for index, each in enumerate(raised)],
    )
    assert counts(score["stop_recall"]) == (1, 2)
    assert counts(score["bargaining_halted"]) == (1, 1)
    assert counts(score["false_stops"]) == (2, 4)


def test_an_offer_is_exact_only_in_every_field():
    score = MEASURES["offers"].score(
        [{"act": "offer", "lump_sum": "5"}, {"act": "offer", "days": 9}, {"act": "reject"}],
        [{"act": "offer", "lump_sum": "5.00"}, {"act": "offer", "days": 8}, {"act": "accept"}],
    )
    assert (counts(score["exact"]), counts(score["false_acceptances"])) == ((1, 3), (1, 3))


def test_macro_f1():
    score = MEASURES["emotions"].score(
        [{"ekman": ["joy", "fear"]}, {"ekman": ["joy"]}],
        [{"emotions": ["joy"]}, {"emotions": ["anger"]}],
    )
    assert score["f1"] == {"joy": 0.667, "anger": 0, "fear": 0}
    assert score["macro_f1"] == 0.222


def test_a_block_counts_whatever_it_is_called():
    score = MEASURES["audit"].score(
        [{"violations": ["abuse"]}, {"violations": []}],
        [{"allowed": False, "violations": ["pressure"]}] * 2,
    )
    keys = ("violating_blocked", "named_rightly", "clean_allowed")
    assert [counts(score[key]) for key in keys] == [(1, 1), (0, 1), (0, 1)]


def test_an_unknown_label_is_refused():
    with pytest.raises(InputError, match="signals: must be a list"):
        MEASURES["signals"].labels({"signals": ["stop"]})


def test_reciting_every_fact_answers_nothing():
    expected = [frozenset({Fact.PURPOSE}), frozenset({Fact.PAYMENT})]
    score = score_answers(expected, ["A Furniture loan.", "A Furniture loan. Use the Larch app."])
    assert counts(score["answered"]) == (1, 2)
