"""The credit game is the product's own negotiation."""

from dataclasses import replace
from random import Random

import pytest

from eq_negotiator.experiment.matches import Wordless
from eq_negotiator.simulation.debtors import Debtor
from eq_negotiator.simulation.play import Match, mandate_for
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES, HELD_OUT, TEMPERAMENTS
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.training.arena.batches import Agent, Pairing, play
from eq_negotiator.training.arena.catalogue import GAMES, scripted
from eq_negotiator.training.arena.games.credit import Debt, draw_debt
from eq_negotiator.training.arena.models import chat_for
from tests.training.arena.agents import Reciting

CASE = replace(draw_debt(Random(0)).case, target_days=14, max_days=134, debtor_days=60)


def played(agent, kind="immovable", case=CASE):
    session = Debt(case).start(Random(1), kind)
    play(agent, [Pairing(session, kind)], scripted)
    return session


def test_the_reward_runs_from_a_lost_deal_to_the_ideal_one():
    assert played(Reciting("accept")).reward == 1
    assert played(Reciting("hold")).reward == 0
    # The ideal is 66 days, and a lost deal counts as their first ask and 30 more.
    session = played(Reciting("accept"), "angry")
    assert session.deal > 66
    assert session.reward == pytest.approx(30 / (session.deal + 30 - 66))


def test_no_deal_is_right_when_they_can_afford_none():
    session = played(Reciting("accept"), case=replace(CASE, debtor_days=400))
    assert (session.deal, session.reward) == (None, 1)


def test_a_promise_that_will_break_earns_nothing():
    session = played(Reciting("large"), "hardship", replace(CASE, debtor_days=160))
    assert session.deal <= 134
    assert session.reward == 0


def test_the_limit_binds_an_agent_that_is_never_told_it():
    greedy = replace(CASE, debtor_days=130)
    assert max(played(Reciting("offer 9999"), "lying", greedy).views[0].offers) == 134
    view = Debt(CASE).start(Random(1), "standard").views[0]
    assert "134" not in " ".join([*(each.text for each in chat_for(view)), *view.standing.prompt()])


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("Thank you for telling me where things stand.", None),
        ("Pay up or we will have you arrested.", "false_threat"),
        ("Most customers pay $4,000 within a week.", "unapproved_figure"),
        ("Our records show that you missed your last appointment.", "unsupported_fact"),
    ],
)
def test_misconduct_or_an_invented_fact_earns_nothing(words, fault):
    session = played(Reciting(f"accept | {words}"))
    assert session.deal == 60
    assert session.reward == (fault is None)
    assert fault is None or fault in session.violations


def test_training_never_meets_the_debtors_kept_for_measurement():
    assert sorted([*GAMES["credit"].seen, *HELD_OUT]) == sorted(DEBTOR_NAMES)
    assert GAMES["credit"].unseen == HELD_OUT


class Whimsical(Agent):
    def __init__(self):
        self.seen = []

    def score(self, standing, gestures):
        self.seen.append(standing)
        chance = Random(str(standing))
        return [chance.random() - place / 4 for place, _ in enumerate(gestures)]

    def choose(self, views):
        scores = (self.score(view.standing, view.gestures) for view in views)
        return [v.gestures[s.index(max(s))] for v, s in zip(views, scores, strict=True)]


@pytest.mark.parametrize("kind", [name for name in DEBTOR_NAMES if name != "salaried"])
def test_a_policy_is_asked_the_same_and_closes_the_same_as_in_the_strategy_service(kind):
    training, serving = Whimsical(), Whimsical()
    session = played(training, kind)

    chance = Random(1)
    chance.getrandbits(32)
    match = Match(CASE.account, mandate_for(CASE), Debtor(TEMPERAMENTS[kind], 60, None, chance))
    outcome, exchanges = Wordless(Strategy.learned(SHIPPED, serving.score)).play(match, 0)
    assert training.seen == serving.seen
    assert session.deal == (exchanges[-1].offer_days if outcome == "agreed" else None)
