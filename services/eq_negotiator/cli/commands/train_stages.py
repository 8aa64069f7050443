"""The stages of `eqn train` that learn to negotiate."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Required, TypedDict, Unpack

from cyclopts import Parameter

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import Given, settings_of
from eq_negotiator.cli.files import output_file
from eq_negotiator.cli.parameters import (
    Count,
    Names,
    Positive,
    flag,
    one_of,
    positional,
    subcommands,
)
from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.arena.agents import check_agent
from eq_negotiator.training.arena.catalogue import game_called
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.learning.transfer import Transfer

if TYPE_CHECKING:
    from eq_negotiator.training.learning.recipe import Recipe

_Iterations = Annotated[Count, flag("rounds of play and learning")]
_Episodes = Annotated[Count, flag("in each iteration")]
_Rate = Annotated[Positive, flag("at its peak")]
_Specialists = Annotated[Sequence[Path], positional("FOLDERS", "one policy for each game")]
_SOURCE = one_of(required=True)

stages = subcommands("stages")


class _RunFlags(TypedDict, total=False):
    data: flags.Scenarios
    seed: Annotated[flags.Seed, Parameter(show_default="0")]
    device: Annotated[flags.Device, flag("default: a GPU if there is one")]
    quantization: Annotated[Literal["nf4", "none"], flag("default: as --start, or nf4 on a GPU")]


class _StageFlags(_RunFlags, total=False):
    output: Required[flags.OutputFolder]


class _TransferFlags(_RunFlags, total=False):
    output: Required[Annotated[Path, flag("for `eqn train cascade`", "FILE.json")]]


class _StartFlags(_StageFlags, total=False):
    start: Annotated[Path, flag("a policy to go on from")]
    model: Annotated[flags.Model, flag("or the model to adapt (default: SmolLM2-135M-Instruct)")]
    layers: Annotated[Count, flag("how many of its top layers (default: 8)")]


@stages.command
def warm_up(
    games: Annotated[Names, positional("GAMES", f"of {flags.GAME_NAMES}")],
    /,
    *,
    teacher: Annotated[str, flag("any agent of `eqn arena`", "AGENT")] = "linear",
    traces: Annotated[bool, flag("also learn to infer and anticipate")] = False,
    iterations: _Iterations = 20,
    episodes: _Episodes = 64,
    learning_rate: _Rate = 3e-3,
    **given: Unpack[_StartFlags],
) -> None:
    """Teach a policy to negotiate as a teacher does."""
    origin = _origin(given, games)
    check_agent(teacher)
    _recipe(origin, given, episodes, iterations, learning_rate).warm_up(games, teacher, traces)
    print(given["output"])


@stages.command
def ppo(
    game: Annotated[str, positional("GAME", f"one of {flags.GAME_NAMES}"), _SOURCE] = "",
    /,
    *,
    rollouts: Annotated[Path | None, flag("from `eqn proxy`", "FILE.jsonl"), _SOURCE] = None,
    iterations: _Iterations = 24,
    episodes: _Episodes = 384,
    learning_rate: _Rate = 1e-3,
    **given: Unpack[_StartFlags],
) -> None:
    """Improve a policy from its rewards."""
    if rollouts and (given.get("model") or given.get("data")):
        raise InputError("--rollouts has its own model and scenarios")
    recipe = _recipe(_origin(given, [game]), given, episodes, iterations, learning_rate)
    if rollouts:
        recipe.ppo_on_recorded(rollouts)
    else:
        recipe.ppo(game)
    print(given["output"])


@stages.command
def transfer(
    specialists: _Specialists,
    /,
    *,
    episodes: Annotated[Count, flag("for each figure")] = 300,
    **given: Unpack[_TransferFlags],
) -> None:
    """Measure each specialist in the others' games."""
    recipe = _recipe(_origin(given), given, episodes)
    with output_file(given["output"]) as file:
        measured = recipe.transfer(specialists)
        file.write(measured.model_dump_json(indent=1) + "\n")
    print(json.dumps(measured.model_dump(mode="json") | {"order": measured.order()}))


@stages.command
def cascade(
    file: Annotated[Path, positional("FILE", "from `eqn train transfer`")],
    /,
    *,
    iterations: _Iterations = 24,
    episodes: _Episodes = 384,
    learning_rate: _Rate = 1e-3,
    **given: Unpack[_StageFlags],
) -> None:
    """Train one policy on each game in turn."""
    origin, measured = _origin(given), Transfer.read(file)
    _recipe(origin, given, episodes, iterations, learning_rate).cascade(measured)
    print(given["output"])


@stages.command
def distill(
    specialists: _Specialists,
    /,
    *,
    start: Annotated[Path | None, flag("the student (default: the first specialist)")] = None,
    iterations: _Iterations = 18,
    episodes: _Episodes = 192,
    learning_rate: _Rate = 2e-3,
    **given: Unpack[_StageFlags],
) -> None:
    """Have specialists teach one policy."""
    origin = _origin({**given, "start": start})
    _recipe(origin, given, episodes, iterations, learning_rate).distill(specialists)
    print(given["output"])


def _origin(given: Given, games: Sequence[str] = ()) -> Origin:
    """Also checks the names of the games."""
    chosen = {name: given[name] for name in ("model", "layers") if given.get(name)}
    if (start := given.get("start")) and chosen:
        raise InputError(f"--start has its own model and layers, so leave out --{min(chosen)}")
    device, quantization = settings_of(given).device, given.get("quantization")
    origin = Origin(device=device, quantization=quantization, **chosen)
    origin = origin.after(start) if start else origin
    for game in filter(None, [*games, *dict(given.get("data", ()))]):
        game_called(game)
    return origin


def _recipe(
    origin: Origin, given: Given, episodes: int, iterations: int = 1, rate: float = 0
) -> "Recipe":
    from eq_negotiator.training.learning.recipe import Recipe  # Slow, so bad flags are named first.

    seed, data = given.get("seed", 0), dict(given.get("data", ()))
    return Recipe(origin, given["output"], seed, episodes, iterations, rate, data)
