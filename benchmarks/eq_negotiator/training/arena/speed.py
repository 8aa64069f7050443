"""How many scripted episodes one core plays, from drawing the scenario to the stored result."""

import time

from eq_negotiator.training.arena.catalogue import GAMES, scripted
from eq_negotiator.training.arena.tournament import Tournament

# It holds out longest, so its episodes are the slowest.
_AGENT = "boulware"
_EPISODES = 4000


def episodes_a_second() -> dict[str, int]:
    """Each scenario meets each opponent of training once."""
    rates = {}
    for name, game in GAMES.items():
        began = time.process_time()
        scenarios = game.drawn("validation", 0, range(_EPISODES // len(game.seen)))
        tournament = Tournament([_AGENT], {name: scenarios}, {name: game.seen}, repeats=1, seed=0)
        played = sum(
            1 for _ in tournament.play(scripted(_AGENT), tournament.trials(_AGENT), scripted)
        )
        rates[name] = round(played / (time.process_time() - began))
    return rates
