"""`eqn train`."""

import importlib
from argparse import Namespace

_OPTIONAL = ("goemotions", "model", "epochs", "limit")


def run(options: Namespace) -> None:
    module = importlib.import_module(f"eq_negotiator.training.{options.target}")
    given = {name: value for name in _OPTIONAL if (value := getattr(options, name, None))}
    train = getattr(module, f"train_{options.target}")
    train(options.output, data=options.data, seed=options.seed, **given)
    print(options.output)
