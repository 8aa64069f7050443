import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.strategy.bargaining import Round
from eq_negotiator.strategy.belief import infer
from eq_negotiator.strategy.decision import Memory, Strategy
from eq_negotiator.strategy.parameters import parameters_as_json, read_parameters
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.shapes import Deal

DEAL = Deal(Mandate(14, 150), Money(Decimal(9000), "USD"), date(2026, 3, 2))


def belief_after(*asks):
    return infer(SHIPPED.debtors, tuple(Round(14, ask) for ask in asks))


def play(asks, parameters=SHIPPED, deal=DEAL, hardship=False):
    strategy, current, memory = Strategy.anticipating(parameters), deal.in_full(14), Memory()
    decisions = []
    for ask in asks:
        proposal = Proposal(Act.OFFER, ask) if isinstance(ask, int) else ask
        decisions.append(last := strategy.decide(deal, current, proposal, None, hardship, memory))
        current, memory = last.answer.terms, last.memory
    return decisions


def test_asks_that_level_off_show_the_floor():
    # A third of the way to 80 each time.
    belief = belief_after(140, 120, 107, 98, 92)
    low, high = belief.quantiles(belief.floor, (0.1, 0.9))
    assert 50 < low <= 80 <= high <= 92
    assert belief.accepts(70) < 0.05
    assert belief.accepts(92) > 0.75


def test_a_debtor_who_never_moves_is_expected_not_to():
    assert belief_after(100, 100, 100).accepts(90) < 0.2 < belief_after(130, 114, 100).accepts(95)


def test_refusals_without_an_ask_raise_the_estimate():
    early, late = (infer(SHIPPED.debtors, (Round(days, None),) * 2) for days in (14, 100))
    assert late.affords(60) < early.affords(60) / 2


rounds = st.builds(Round, st.integers(0, 3650), st.none() | st.integers(0, 36_500))


@given(st.lists(rounds, max_size=30), st.integers(0, 400))
def test_any_history_gives_chances_that_rise_with_the_offer(history, days):
    belief = infer(SHIPPED.debtors, tuple(history))
    assert belief.weight.sum() == pytest.approx(1)
    assert 0 <= belief.accepts(days) <= belief.accepts(days + 5) <= 1 - belief.leaves + 1e-9


def test_it_waits_for_a_debtor_who_is_coming_down_fast_and_meets_one_who_is_not():
    assert play([140, 105])[-1].answer.terms.days < 95
    assert Move.READ_BACK in [each.answer.move for each in play([105] * 5)]


def test_the_best_offer_is_not_pressed_on_a_debtor_who_needs_more():
    *_, best, end = play([175, 165, 160, 159, 158, 157, 156, 156])
    assert (best.answer.terms.days, end.answer.move) == (150, Move.HAND_OFF)


def test_debtors_who_leave_early_are_offered_more():
    hasty = replace(SHIPPED, debtors=replace(SHIPPED.debtors, leaving=np.array([0.4])))
    assert play([120], hasty)[0].answer.terms.days > play([120])[0].answer.terms.days + 20


def test_a_debtor_in_hardship_is_not_refused_twice():
    assert play([140, 140], hardship=True)[-1].answer.move is Move.READ_BACK
    assert play([140, 140])[-1].answer.move is not Move.READ_BACK


def test_a_plan_is_offered_beside_a_date_and_taken_if_picked():
    asks = [110, 98, 90]
    decisions = play(asks)
    index, offered = next((n, each) for n, each in enumerate(decisions) if each.alternative)
    date_only, plan = offered.answer.terms, offered.alternative
    assert date_only.days - 7 <= DEAL.worth(plan) <= date_only.days < plan.days <= 150
    picked = play([*asks[: index + 1], Proposal.of(plan)])[-1].answer
    assert (picked.move, picked.terms) == (Move.READ_BACK, plan)

    no_plans = replace(DEAL, mandate=Mandate(14, 150, max_plan_days=0))
    assert not any(each.alternative for each in play(asks, deal=no_plans))


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "strategy.json").write_text(parameters_as_json(SHIPPED, "ours", {}))
    return path


def test_a_file_gives_the_same_decisions_and_a_version_that_follows_its_content(file):
    read = read_parameters(file)
    assert [each.answer for each in play([140, 120], read)] == [e.answer for e in play([140, 120])]
    file.write_text(file.read_text().replace('"margin": 0.1', '"margin": 0.2'))
    assert read.version.startswith("ours-")
    assert read_parameters(file).version != read.version


@pytest.mark.parametrize(
    ("section", "key", "value", "cause"),
    [
        ("hmm", "start", [0.5, 0.5], r"hmm\.start: must have the shape"),
        ("hmm", "start", [0.5] * 4, "add up to 1"),
        ("hmm", "transition", [[0.5], [0.25, 0.25]], "must have the shape"),
        ("debtors", "leaving", [], r"debtors\.leaving"),
        ("debtors", "first_ask_days", float("nan"), "first_ask_days"),
        ("aims", "margin", "10%", r"aims\.margin"),
        ("aims", "greed", 1, "not a known key"),
    ],
)
def test_a_bad_file_is_refused_by_name(file, section, key, value, cause):
    content = json.loads(file.read_text())
    content[section][key] = value
    file.write_text(json.dumps(content))
    with pytest.raises(InputError, match=cause):
        read_parameters(file)
