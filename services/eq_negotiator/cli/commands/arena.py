"""`eqn arena`."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text

from eq_negotiator.cli import flags
from eq_negotiator.cli.files import write_report
from eq_negotiator.cli.parameters import Amount, Count, Names, flag, positional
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
_GAMES = f"of {flags.GAME_NAMES} (default: all)"
_AGENTS = "scripts by name, person, model:NAME, policy:FOLDER, writer:NAME or writer:NAME@URL"
_OPPONENTS = "seen or unseen in training, agents, or in credit kinds of debtor"


def command(
    names: Annotated[Names | None, positional("GAMES", _GAMES)] = None,
    /,
    *,
    agents: Annotated[Names, flag(_AGENTS)] = ("random", "linear", "boulware"),
    opponents: Annotated[Names, flag(_OPPONENTS)] = ("unseen",),
    limit: Annotated[flags.Limit, flag("scenarios a game (default: 100, or a whole file)")] = None,
    repeats: Annotated[Count, flag("plays of each pairing")] = 1,
    temperature: Annotated[Amount, flag("of the models")] = 0,
    data: flags.Scenarios = (),
    seed: flags.Seed = 0,
    output: flags.OutputFolder | None = None,
    json: flags.Json = False,
) -> None:
    games, files = list(map(game_called, names or GAMES)), dict(data)
    if strays := [name for name in files if game_called(name) not in games]:
        raise InputError(f"--data names {strays[0]}, which is not being played")
    for name in agents:
        check_agent(name)
        _warn_if_learnt(name, files)
    tournament = Tournament(
        agents,
        {game.name: _scenarios(game, files.get(game.name), limit, seed) for game in games},
        {game.name: _opponents(game, opponents) for game in games},
        repeats,
        seed,
    )
    conditions = {"version": version("eq-negotiator"), "seed": seed, "temperature": temperature}
    conditions |= _fingerprints(games, files, [*agents, *opponents])
    with ExitStack() as stack:
        folder = output or Path(stack.enter_context(TemporaryDirectory(prefix="eqn-")))
        journal = Journal(folder, conditions, Episode, lambda each: each.trial)
        tournament.run(journal, partial(open_agent, temperature=temperature))
    episodes = [journal.entries[each] for a in agents for each in tournament.trials(a)]
    results = tabulate(episodes)
    if output:
        from eq_negotiator.training.arena.report import arena_page  # Slow to import.

        write_report(output, arena_page(results, episodes))
    if json:
        print(dumps(results, default=asdict))
        return
    for game, rows in results.items():
        Console().print(_table(game, rows))


def _warn_if_learnt(agent: str, data: Mapping[str, Path]) -> None:
    learnt = Note.read(folder).data if (folder := policy_folder(agent)) else ()
    for path in (each for each in data.values() if learnt and fingerprint(each) in learnt):
        print(f"{agent} was trained on {path}, so its score there flatters it", file=sys.stderr)


def _scenarios(game: Game, path: Path | None, limit: int | None, seed: int) -> Sequence[Scenario]:
    if path:
        return game.scenarios_in(path)[:limit]
    return game.drawn("test", seed, range(limit or _DRAWN))


def _opponents(game: Game, chosen: Sequence[str]) -> list[str]:
    groups = {"seen": game.seen, "unseen": game.unseen}
    names = list(dict.fromkeys(name for each in chosen for name in groups.get(each, [each])))
    for name in names:
        if game.has_two_seats:
            check_agent(name)
        elif name not in DEBTOR_NAMES:
            raise InputError(f"{game.name} has no debtor {name!r}; use {', '.join(DEBTOR_NAMES)}")
    return names


def _fingerprints(
    games: Sequence[Game], files: Mapping[str, Path], players: Sequence[str]
) -> dict[str, str]:
    sources = {game: fingerprint(path) for game, path in files.items()}
    return {f"source for {game.name}": sources.get(game.name, "drawn") for game in games} | {
        name: fingerprint(folder) for name in players if (folder := policy_folder(name))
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
