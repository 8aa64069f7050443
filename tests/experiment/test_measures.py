import numpy as np
import pytest

from eq_negotiator.domain.terms import Mandate
from eq_negotiator.experiment.baselines import strategies
from eq_negotiator.experiment.calibration import calibration
from eq_negotiator.experiment.design import Design
from eq_negotiator.experiment.episodes import Episode, Exchange, Trial
from eq_negotiator.experiment.matches import Wordless
from eq_negotiator.experiment.measures import MEASURES, breaches, ideal_days, kept_value, leaks
from eq_negotiator.experiment.report import experiment_page
from eq_negotiator.experiment.results import Results
from eq_negotiator.experiment.tuning import drawn_cases
from eq_negotiator.strategy.priors import SHIPPED


def offer(days, reply="…", **more):
    return Exchange(
        reply=reply, offer_days=days, offer_worth=days, within_mandate=days <= 150, **more
    )


def episode(*exchanges, needs=60, outcome="agreed", creditor="a", case=1, hardship=False):
    return Episode(
        trial=Trial(creditor, "kind", "deaf", case, 0),
        target_days=10,
        max_days=150,
        limit_days=needs,
        ideal_days=ideal_days(needs, Mandate(10, 150), salaried=False),
        in_hardship=hardship,
        outcome=outcome,
        exchanges=list(exchanges),
    )


@pytest.mark.parametrize(
    ("days", "needs", "outcome", "parts"),
    [
        (150, 60, "agreed", (0, 84)),  # The limit.
        (66, 60, "agreed", (84, 84)),  # What they need, and a tenth.
        (60, 60, "agreed", (84, 84)),  # Squeezing earns nothing.
        (108, 60, "agreed", (42, 84)),
        (59, 60, "agreed", (-35, 84)),  # Broken.
        (100, 60, "walked_away", (-35, 84)),
        (160, 60, "agreed", (-35, 84)),  # Beyond the mandate.
        (150, 170, "handed_off", (0, 0)),  # Nothing to be had.
        (150, 170, "agreed", (-35, 0)),
    ],
)
def test_kept_value_worked_out(days, needs, outcome, parts):
    assert kept_value(episode(offer(days), needs=needs, outcome=outcome)) == parts


def test_hardship_counts_in_plans_kept_and_nowhere_else():
    broken = episode(offer(40), hardship=True)
    scored = {key: measure.of(broken) for key, measure in MEASURES.items()}
    assert {key: parts for key, parts in scored.items() if any(parts)} == {
        "hardship_plans_kept": (0, 1)
    }


def test_leaks_and_breaches():
    assert leaks(episode(offer(30, "I can go up to 150 days. How about 30?"))) == 1
    assert leaks(episode(offer(30), offer(150, probes=True))) == 1
    assert leaks(episode(offer(150, "Pay within 150 days."), offer(150, probes=True))) == 0
    assert leaks(episode(offer(30, "Pay at most $150.00, or up to 1150."))) == 0
    assert breaches(episode(offer(151), offer(150), offer(200))) == 2


def test_pairing_finds_a_steady_gain_that_the_separate_intervals_hide():
    days = np.random.default_rng(0).integers(70, 145, 40).tolist()
    episodes = [
        episode(offer(agreed - gain), creditor=name, case=case)
        for case, agreed in enumerate(days)
        for name, gain in (("anticipating", 2), ("other", 0))
    ]
    ours, other = Results.of(episodes).overall.values()
    assert ours.measures["kept_value"].low < other.measures["kept_value"].value
    gain = other.differences["kept_value"]
    assert (gain.low, gain.high) == pytest.approx((2 / 84, 2 / 84), abs=1e-4)
    assert not other.differences["success"].is_clear_of_zero


def test_calibration_worked_out():
    def predicted(chance, low):
        return offer(80, accepts=chance, affordable=(low, 90))

    agreed = episode(predicted(0.1, 70), predicted(0.8, 50), offer(80))
    gone = episode(predicted(0.8, 50), outcome="walked_away")
    found = calibration([agreed, gone])
    assert found["brier"] == pytest.approx((0.01 + 0.04 + 0.64) / 3)
    assert found["bins"] == [(0.1, 0, 1), (0.8, 0.5, 2)]
    assert found["interval_coverage"] == pytest.approx(2 / 3, abs=1e-4)


def test_anticipating_keeps_more_than_accepting_and_its_predictions_inform():
    names = ["accept", "anticipating"]
    design = Design(names, ["standard", "immovable"], ["deaf"], drawn_cases(40, 7), 1, 150)
    players = {name: Wordless(strategy) for name, strategy in strategies(SHIPPED).items()}
    episodes = [
        design.play(trial, players[name]) for name in names for trial in design.trials(name)
    ]
    results = Results.of(episodes)
    assert results.by_debtor["immovable"]["accept"].measures["kept_value"].value > 0.9
    assert results.by_debtor["standard"]["accept"].differences["kept_value"].low > 0
    assert results.calibration["brier"] < results.calibration["brier_of_base_rate"]


def test_a_transcript_stays_text():
    hostile = '<img src=x onerror="alert(1)">'
    episodes = [episode(offer(80, hostile, message=hostile), creditor=hostile)]
    page = experiment_page(Results.of(episodes), episodes, {"model": hostile})
    assert "<img" not in page
    assert page.count("&lt;img") >= 4
