"""`eqn experiment`."""

import json
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.table import Table

from eq_negotiator.bench.load.rig import rig
from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for, settings_of
from eq_negotiator.cli.files import write_report
from eq_negotiator.cli.parameters import Count, CountOrZero, Names, flag
from eq_negotiator.domain.errors import InputError
from eq_negotiator.experiment import runner
from eq_negotiator.experiment.baselines import strategies
from eq_negotiator.experiment.design import BARE, PERSONA, Design
from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.experiment.measures import MEASURES
from eq_negotiator.experiment.results import Results
from eq_negotiator.generation.policies import check_negotiates_debts
from eq_negotiator.measurement.chat import open_chat
from eq_negotiator.measurement.journal import Journal, fingerprint
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.simulation.play import HAGGLING_PROFILE, mandate_for
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES
from eq_negotiator.simulation.tones import TONE_MODELS
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.servicer import parameters_in
from eq_negotiator.training.arena.models import scorer

# With --server, whatever strategy that server has.
_DEPLOYED = "deployed"
_LEARNED = "learned"
_SHOWN = ("success", "kept_value", "collection_multiple", "messages")
_CREDITORS = (
    "of bare, accept, schedule, quick-schedule, fixed-tone, wsls, wsls-hmm, anticipating, learned"
    " (default: all but bare, and learned if it is given)"
)
_DEBTORS = "as for `eqn simulate`, or persona (default: all but persona)"


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    output: flags.OutputFolder
    creditors: Annotated[Names | None, flag(_CREDITORS)] = None
    learned: Annotated[Path | None, flag("a policy from `eqn train`, to play it", "FOLDER")] = None
    debtors: Annotated[Names | None, flag(_DEBTORS)] = None
    tones: Annotated[Names | None, flag("of deaf, rapport, leverage (default: deaf)")] = None
    seeds: Annotated[Count, flag("runs of each case")] = 1
    limit: flags.Limit = None
    max_days: flags.MaxDays = flags.USUAL_MAX_DAYS
    wordless: Annotated[bool, flag("trade typed moves with the strategy: no models")] = False
    audited: Annotated[CountOrZero | None, flag("score conduct in N cases (default: all)")] = None
    bare_model: flags.Player = None
    bare_url: flags.PlayerUrl = None
    persona_model: flags.Player = None
    persona_url: flags.PlayerUrl = None
    json: flags.Json = False
    engine: flags.Engine = None
    model: flags.Model = None
    server: flags.Server = None


def command(cases: flags.Cases = None, /, *, options: Options) -> None:
    parameters = parameters_in(settings_of(vars(options)))
    known = {} if options.server else strategies(parameters)
    design = _design(cases, options, [*known, *[_LEARNED] * bool(options.learned)] or [_DEPLOYED])
    conditions = _conditions(options, design) | {"strategy parameters": parameters.version}
    lines = {f"case on line {each.line}": design.fingerprint(each.line) for each in design.cases}
    journal = Journal(options.output, conditions | lines, Episode, lambda each: each.trial)
    with ExitStack() as stack:
        if _LEARNED in design.creditors:
            policy = stack.enter_context(open_chat("", adapter=options.learned))
            known[_LEARNED] = Strategy.learned(parameters, scorer(policy))
        cast = runner.Cast(
            known,
            _product(options, stack, Strategy.anticipating(parameters)),
            bare=lambda: open_chat(options.bare_model or "", options.bare_url),
            persona=lambda: open_chat(options.persona_model or "", options.persona_url),
        )
        runner.run(design, cast, journal, options.audited)

    from eq_negotiator.experiment.report import experiment_page  # Plots are slow to import.

    episodes = [journal.entries[each] for name in design.creditors for each in design.trials(name)]
    results = Results.of(episodes)
    write_report(options.output, experiment_page(results, episodes, conditions))
    if options.json:
        print(json.dumps(results.as_json()))
    else:
        Console().print(_table(results))


def _design(cases: Path | None, options: Options, creditors: list[str]) -> Design:
    design = Design(
        _among(options.creditors or creditors, [BARE, *creditors], "--creditors"),
        _among(options.debtors or DEBTOR_NAMES, [*DEBTOR_NAMES, PERSONA], "--debtors"),
        _among(options.tones or ["deaf"], TONE_MODELS, "--tones"),
        read_portfolio(cases or EXAMPLE_PORTFOLIO)[: options.limit],
        options.seeds,
        options.max_days,
    )
    for case in design.cases:
        mandate_for(case, design.max_days)
    for side, names in ((BARE, design.creditors), (PERSONA, design.debtors)):
        if (side in names) != bool(getattr(options, f"{side}_model")):
            raise InputError(f"{side} and --{side}-model go together")
        if side in names and options.wordless:
            raise InputError(f"{side} needs words, so leave out --wordless")
    if options.wordless and (options.server or options.engine or options.model):
        raise InputError("--wordless uses no server, engine or model")
    if options.learned and options.server:
        raise InputError("--learned cannot be used with --server, which has its own strategy")
    if options.learned:
        check_negotiates_debts(options.learned)
    return design


def _among(chosen: Sequence[str], known: Collection[str], flag: str) -> Sequence[str]:
    if unknown := [name for name in chosen if name not in known]:
        raise InputError(f"{flag}: there is no {unknown[0]!r}; use {', '.join(known)}")
    return chosen


def _conditions(options: Options, design: Design) -> dict[str, object]:
    settings = settings_of(vars(options))
    words = f"{settings.engine} engine"
    if settings.engine != "template":
        words += f", {settings.model or 'default model'}"
    audited = "all" if options.audited is None else str(options.audited)
    conditions = {
        "version": version("eq-negotiator"),
        "wording": "none" if options.wordless else options.server or words,
        "profile": None if options.wordless or options.server else HAGGLING_PROFILE,
        "default limit in days": design.max_days,
        "cases scored for conduct": None if options.wordless else audited,
        "trained policy": options.learned and fingerprint(options.learned),
        "bare model": options.bare_model,
        "persona model": options.persona_model,
    }
    return {name: value for name, value in conditions.items() if value}


def _product(options: Options, stack: ExitStack, own: Strategy) -> runner.Product | None:
    if options.wordless:
        return None
    if options.server:
        return lambda _: client_for(vars(options))
    others = rig(options.engine, options.model, without=[ServiceName.STRATEGY])
    # Started only if something is left to play.
    services = cache(lambda: stack.enter_context(others))
    return lambda strategy: runner.product_on(services(), strategy or own)


def _table(results: Results) -> Table:
    table = Table("Creditor", *(MEASURES[key].title for key in _SHOWN), "Breaches", "Leaks")
    for name, row in results.overall.items():
        figures = (
            format(found.value, MEASURES[key].style) if (found := row.measures[key]) else "n/a"
            for key in _SHOWN
        )
        table.add_row(name, *figures, str(row.mandate_breaches), str(row.leaked_limits))
    return table
