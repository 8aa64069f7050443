"""`eqn arena`."""

import json
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table
from rich.text import Text

from eq_negotiator.cli.options import output_file
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.policies import Note
from eq_negotiator.measurement.journal import Journal, fingerprint
from eq_negotiator.measurement.statistics import FEWEST_CASES
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES
from eq_negotiator.training.arena.agents import check_agent, open_agent, policy_folder
from eq_negotiator.training.arena.catalogue import GAMES, Game, game_called
from eq_negotiator.training.arena.episodes import MEASURES, Episode
from eq_negotiator.training.arena.results import Row, tabulate
from eq_negotiator.training.arena.sessions import Scenario
from eq_negotiator.training.arena.tournament import Tournament

_DRAWN = 100
# These need words, so most agents have none to show.
_OPTIONAL = "leaks", "illegal_moves", "violations"


def run(options: Namespace) -> None:
    games, data = list(map(game_called, options.games or GAMES)), dict(options.data)
    if strays := [name for name in data if game_called(name) not in games]:
        raise InputError(f"--data names {strays[0]}, which is not being played")
    for name in options.agents:
        check_agent(name)
        _warn_if_learnt(name, data)
    tournament = Tournament(
        options.agents,
        {game.name: _scenarios(game, data.get(game.name), options) for game in games},
        {game.name: _opponents(game, options.opponents) for game in games},
        options.repeats,
        options.seed,
    )
    with ExitStack() as stack:
        folder = options.output or Path(stack.enter_context(TemporaryDirectory(prefix="eqn-")))
        journal = Journal(folder, _conditions(options, games), Episode, lambda each: each.trial)
        tournament.run(journal, partial(open_agent, temperature=options.temperature))
    episodes = [journal.entries[each] for a in options.agents for each in tournament.trials(a)]
    results = tabulate(episodes)
    if options.output:
        from eq_negotiator.training.arena.report import arena_page  # Slow to import.

        with output_file(options.output / "report.html") as page:
            page.write(arena_page(results, episodes))
        print(f"The report is {options.output / 'report.html'}", file=sys.stderr)
    if options.json:
        print(json.dumps(results, default=asdict))
        return
    for game, rows in results.items():
        Console().print(_table(game, rows))


def _warn_if_learnt(agent: str, data: Mapping[str, Path]) -> None:
    learnt = Note.read(folder).data if (folder := policy_folder(agent)) else ()
    for path in (each for each in data.values() if learnt and fingerprint(each) in learnt):
        print(f"{agent} was trained on {path}, so its score there flatters it", file=sys.stderr)


def _scenarios(game: Game, path: Path | None, options: Namespace) -> Sequence[Scenario]:
    if path:
        return game.scenarios_in(path)[: options.limit]
    return game.drawn("test", options.seed, range(options.limit or _DRAWN))


def _opponents(game: Game, chosen: Sequence[str]) -> list[str]:
    groups = {"seen": game.seen, "unseen": game.unseen}
    names = list(dict.fromkeys(name for each in chosen for name in groups.get(each, [each])))
    for name in names:
        if game.has_two_seats:
            check_agent(name)
        elif name not in DEBTOR_NAMES:
            raise InputError(f"{game.name} has no debtor {name!r}; use {', '.join(DEBTOR_NAMES)}")
    return names


def _conditions(options: Namespace, games: Sequence[Game]) -> dict[str, object]:
    data, players = dict(options.data), [*options.agents, *options.opponents]
    return {
        "version": version("eq-negotiator"),
        "seed": options.seed,
        "temperature": options.temperature,
        **{
            f"source for {game.name}": fingerprint(data[game.name])
            if game.name in data
            else "drawn"
            for game in games
        },
        **{name: fingerprint(folder) for name in players if (folder := policy_folder(name))},
    }


def _is_telling(key: str, row: Row) -> bool:
    found = row.measures[key]
    return found is not None and (key != "illegal_moves" or found.value > 0)


def _table(game: str, rows: Mapping[str, Row]) -> Table:
    shown = [
        key
        for key in MEASURES
        if key not in _OPTIONAL or any(_is_telling(key, row) for row in rows.values())
    ]
    table = Table(game, *(MEASURES[key].title for key in shown))
    table.columns[0].overflow = "fold"
    for agent, row in rows.items():
        cells = []
        for key in shown:
            found, style = row.measures[key], MEASURES[key].style
            cells.append(format(found.value, style) if found else "n/a")
            if found and key == "reward" and found.cases >= FEWEST_CASES:
                cells[-1] += f"\n{found.low:.2f} to {found.high:.2f}"
        table.add_row(Text(agent), *cells)
    return table
