"""`python -m eq_negotiator.experiment.tuning`: how the schedule and the round cost were chosen.

It plays drawn cases against debtors who ease toward their limit, with drawn temperaments.
"""

from dataclasses import replace
from decimal import Decimal
from itertools import product
from random import Random

import numpy as np

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.money import Money
from eq_negotiator.experiment.baselines import Schedule, calm
from eq_negotiator.experiment.design import play_match
from eq_negotiator.experiment.episodes import Trial
from eq_negotiator.experiment.matches import Wordless
from eq_negotiator.experiment.measures import MEASURES
from eq_negotiator.simulation.debtors import Debtor, limit_in
from eq_negotiator.simulation.play import Match, mandate_for
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.temperaments import Temperament
from eq_negotiator.simulation.voice import Voice
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED

SCHEDULES = [Schedule(*each) for each in product(range(3, 10), (1, 1.5, 2, 3))]
ROUND_COSTS = (0.01, 0.02, 0.025, 0.03)


def drawn_cases(count: int, seed: int = 0) -> list[Case]:
    chance, account = Random(seed), Account("Harbor Bank", "", Money(Decimal(9000), "USD"))
    ranges = (5, 21), (120, 180), (25, 190)
    drawn = ([chance.randint(*each) for each in ranges] for _ in range(count))
    return [Case(n, "", account, days[0], days[1], days[2], "") for n, days in enumerate(drawn)]


def drawn_temperament(chance: Random) -> Temperament:
    opening, patience = 1 + chance.uniform(0.3, 1.3) ** 2, chance.randint(7, 14)
    return Temperament(
        opening=(opening, opening),
        pace=chance.uniform(0.1, 0.5),
        patience=(patience, patience),
        evasion=chance.uniform(0, 0.4),
    )


def score(strategy: Strategy, cases: int = 600) -> dict[str, float]:
    episodes = []
    for case in drawn_cases(cases):
        chance = Random(case.line)
        kind, voice = drawn_temperament(chance), Voice(case.account, "", chance)
        debtor = Debtor(kind, limit_in(case, 0), voice, chance)
        trial, match = (
            Trial("", "", "", case.line, 0),
            Match(case.account, mandate_for(case), debtor),
        )
        episodes.append(play_match(trial, Wordless(strategy), match, kind))
    sums = {
        name: np.sum([MEASURES[name].of(episode) for episode in episodes], axis=0)
        for name in ("kept_value", "success", "messages")
    }
    return {name: round(float(top / bottom), 3) for name, (top, bottom) in sums.items()}


if __name__ == "__main__":
    for schedule in SCHEDULES:
        print(schedule, score(Strategy("schedule", schedule, calm)), flush=True)
    for cost in ROUND_COSTS:
        aims = replace(SHIPPED.aims, round_cost=cost)
        print(aims, score(Strategy.anticipating(replace(SHIPPED, aims=aims))), flush=True)
