"""`eqn train`."""

import importlib
import json
from argparse import Namespace
from datetime import timedelta

from eq_negotiator.cli.options import client_for_record, output_file, settings_of

_OPTIONAL = ("goemotions", "model", "epochs", "limit", "preferences")


def run(options: Namespace) -> None:
    if options.target == "strategy":
        _strategy(options)
    elif options.target in ("emotion", "audit", "wording"):
        _rebuild(options)
    else:
        importlib.import_module("eq_negotiator.cli.learn").run(options)


def _rebuild(options: Namespace) -> None:
    module = importlib.import_module(f"eq_negotiator.training.models.{options.target}")
    given = {name: value for name in _OPTIONAL if (value := getattr(options, name, None))}
    train = getattr(module, f"train_{options.target}")
    train(options.output, data=options.data, seed=options.seed, **given)
    print(options.output)


def _strategy(options: Namespace) -> None:
    from eq_negotiator.strategy.parameters import parameters_as_json
    from eq_negotiator.strategy.servicer import parameters_in
    from eq_negotiator.training.models.logs import read_logs
    from eq_negotiator.training.models.strategy import fit_strategy

    start = parameters_in(settings_of(options))
    parameters_as_json(start, options.name, {})  # A bad name is refused before the work.
    with output_file(options.output) as file, client_for_record(options) as client:
        quiet = timedelta(min(options.quiet_days, 36_500))
        logs = read_logs(client, options.limit, quiet, simulated=options.simulated)
        fitted, summary = fit_strategy(logs, start)
        file.write(parameters_as_json(fitted, options.name, summary))
    print(json.dumps(summary))
