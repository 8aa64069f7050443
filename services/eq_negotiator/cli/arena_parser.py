"""The flags of `eqn arena`, and of the stages of `eqn train` that learn in it."""

import argparse
from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arguments import DEFAULT, add_command, amount, count, names, positive

_GAMES = "deal-or-no-deal, casino, craigslist, marketplace, job-interview, calendar, credit"


def _game_and_file(text: str) -> tuple[str, Path]:
    game, _, path = text.partition("=")
    if not (game and path):
        raise argparse.ArgumentTypeError(f"{text!r} is not GAME=FILE")
    return game, Path(path).expanduser()


class _OncePerGame(argparse.Action):
    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if value[0] in dict(options.data):
            raise argparse.ArgumentError(self, f"{value[0]} is given twice")
        options.data = [*options.data, value]


def _add_scenarios(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--data",
        type=_game_and_file,
        action=_OncePerGame,
        default=[],
        metavar="GAME=FILE",
        help="that game's scenarios; may be repeated (default: draw them)",
    )
    flags.add_seed(command)


def add_arena(commands: Any) -> None:
    command = add_command(commands, "arena", "Compare agents in seven negotiation games.")
    add = command.add_argument
    add("games", nargs="?", type=names, metavar="GAME,GAME", help=f"of {_GAMES} (default: all)")
    add(
        "--agents",
        type=names,
        default="random,linear,boulware",
        metavar="A,B",
        help="scripts by name, person, model:NAME, policy:FOLDER, writer:NAME or writer:NAME@URL"
        + DEFAULT,
    )
    add(
        "--opponents",
        type=names,
        default="unseen",
        metavar="A,B",
        help="seen or unseen in training, agents, or in credit kinds of debtor" + DEFAULT,
    )
    add("--limit", type=count, metavar="N", help="scenarios a game (default: 100, or a whole file)")
    add("--repeats", type=count, default=1, metavar="N", help="plays of each pairing" + DEFAULT)
    add("--temperature", type=amount, default=0, metavar="N", help="of the models" + DEFAULT)
    _add_scenarios(command)
    add("--output", type=Path, metavar="FOLDER", help="keeps a report; resumes if interrupted")
    flags.add_json(command, "one JSON object instead of tables")


def _add_stage(stages: Any, name: str, does: str, **defaults: float) -> argparse.ArgumentParser:
    stage = add_command(stages, name, does)
    add = stage.add_argument
    flags.add_output_folder(stage)
    add("--iterations", type=count, metavar="N", help="rounds of play and learning" + DEFAULT)
    add("--episodes", type=count, metavar="N", help="in each iteration" + DEFAULT)
    add("--learning-rate", type=positive, metavar="N", help="at its peak" + DEFAULT)
    stage.set_defaults(**defaults)
    _add_machine(stage)
    return stage


def _add_machine(stage: argparse.ArgumentParser) -> None:
    _add_scenarios(stage)
    add = stage.add_argument
    add("--device", choices=["cpu", "cuda"], help="default: a GPU if there is one")
    add("--quantization", choices=["nf4", "none"], help="default: as --start, or nf4 on a GPU")


def _add_start(stage: argparse.ArgumentParser) -> None:
    add = stage.add_argument
    add("--start", type=Path, metavar="FOLDER", help="a policy to go on from")
    add("--model", help="otherwise, the chat model to adapt (default: SmolLM2-135M-Instruct)")
    add("--layers", type=count, metavar="N", help="how many of its top layers (default: 8)")


def add_learning_stages(stages: Any) -> None:
    does = "Teach a policy to negotiate as a teacher does."
    stage = _add_stage(stages, "warm-up", does, iterations=20, episodes=64, learning_rate=3e-3)
    stage.add_argument("games", type=names, metavar="GAME,GAME", help=f"of {_GAMES}")
    stage.add_argument("--teacher", default="linear", help="any agent of `eqn arena`" + DEFAULT)
    stage.add_argument("--traces", action="store_true", help="also learn to infer and anticipate")
    _add_start(stage)

    by_ppo = {"iterations": 24, "episodes": 384, "learning_rate": 1e-3}
    stage = _add_stage(stages, "ppo", "Improve a policy from its rewards.", **by_ppo)
    source = stage.add_mutually_exclusive_group(required=True)
    source.add_argument("game", nargs="?", metavar="GAME", help=f"one of {_GAMES}")
    source.add_argument("--rollouts", type=Path, metavar="FILE.jsonl", help="from `eqn proxy`")
    _add_start(stage)

    stage = add_command(stages, "transfer", "Measure each specialist in the others' games.")
    add = stage.add_argument
    add("specialists", nargs="+", type=Path, metavar="FOLDER", help="one policy for each game")
    add("--output", type=Path, required=True, metavar="FILE.json", help="for `eqn train cascade`")
    add("--episodes", type=count, default=300, metavar="N", help="for each figure" + DEFAULT)
    _add_machine(stage)

    stage = _add_stage(stages, "cascade", "Train one policy on each game in turn.", **by_ppo)
    stage.add_argument("transfer", type=Path, metavar="FILE.json", help="from `eqn train transfer`")

    does = "Have specialists teach one policy."
    stage = _add_stage(stages, "distill", does, iterations=18, episodes=192, learning_rate=2e-3)
    add = stage.add_argument
    add("specialists", nargs="+", type=Path, metavar="FOLDER", help="one policy for each game")
    add("--start", type=Path, metavar="FOLDER", help="the student (default: the first specialist)")
