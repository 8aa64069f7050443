"""The stages of `eqn train` that learn to negotiate."""

import json
from argparse import Namespace

from eq_negotiator.cli.options import output_file, settings_of
from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.arena.agents import check_agent
from eq_negotiator.training.arena.catalogue import game_called
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.learning.transfer import Transfer


def run(options: Namespace) -> None:
    given, origin = vars(options), _origin(options)
    for game in filter(None, [*given.get("games", ()), given.get("game"), *dict(options.data)]):
        game_called(game)
    if options.target == "warm-up":
        check_agent(options.teacher)
    transfer = Transfer.read(options.transfer) if options.target == "cascade" else None

    from eq_negotiator.training.learning.recipe import Recipe  # Slow, so bad flags are named first.

    rates = {name: given[name] for name in ("iterations", "learning_rate") if name in given}
    data = dict(options.data)
    recipe = Recipe(origin, options.output, options.seed, options.episodes, data=data, **rates)
    if options.target == "transfer":
        with output_file(options.output) as file:
            transfer = recipe.transfer(options.specialists)
            file.write(transfer.model_dump_json(indent=1) + "\n")
        print(json.dumps(transfer.model_dump(mode="json") | {"order": transfer.order()}))
        return
    if options.target == "warm-up":
        recipe.warm_up(options.games, options.teacher, options.traces)
    elif options.target == "distill":
        recipe.distill(options.specialists)
    elif transfer:
        recipe.cascade(transfer)
    elif options.rollouts:
        recipe.ppo_on_recorded(options.rollouts)
    else:
        recipe.ppo(options.game)
    print(options.output)


def _origin(options: Namespace) -> Origin:
    given = vars(options)
    chosen = {name: given[name] for name in ("model", "layers") if given.get(name)}
    if given.get("start") and chosen:
        raise InputError(f"--start has its own model and layers, so leave out --{min(chosen)}")
    if given.get("rollouts") and (options.model or options.data):
        raise InputError("--rollouts has its own model and scenarios")
    origin = Origin(device=settings_of(options).device, quantization=options.quantization, **chosen)
    return origin.after(options.start) if given.get("start") else origin
