"""The commands that train models."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arena_parser import add_learning_stages
from eq_negotiator.cli.arguments import DEFAULT, add_command, add_group, amount, count, port


def add_training_commands(commands: Any) -> None:
    does = "Rebuild a shipped model, or teach one to negotiate."
    targets = add_group(commands, "train", does, "target")
    _shipped_models(targets)
    _strategy(targets)
    add_learning_stages(targets)
    _proxy(commands)


def _shipped_models(targets: Any) -> None:
    emotion = _rebuild(targets, "emotion", "The encoder that reads emotions, tactics and signals.")
    add = emotion.add_argument
    add("--goemotions", type=Path, required=True, metavar="FOLDER", help="has train.jsonl")
    _rebuild(targets, "audit", "The encoder that judges outgoing text.")
    wording = _rebuild(targets, "wording", "The adapter with which a chat model words replies.")
    flags.add_model(wording, "the CPU's")
    add = wording.add_argument
    add("--preferences", type=Path, metavar="FILE.jsonl", help="from `eqn preferences export`")


def _rebuild(targets: Any, name: str, does: str) -> ArgumentParser:
    command = add_command(targets, name, does)
    add = command.add_argument
    flags.add_output_folder(command)
    add(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="FILE.jsonl",
        help="your own labelled examples; may be repeated",
    )
    flags.add_seed(command)
    add("--epochs", type=count, metavar="N", help="passes (default: as for the shipped model)")
    flags.add_limit(command, "use only N of the bundled examples, for a trial run")
    return command


def _strategy(targets: Any) -> None:
    command = add_command(targets, "strategy", "The HMM and the priors, from stored negotiations.")
    add = command.add_argument
    add("--output", type=Path, required=True, metavar="FILE.json", help="a parameters file")
    add("--name", default="fitted", help="goes on the record with each decision" + DEFAULT)
    add("--quiet-days", type=amount, default=14, metavar="N", help="to count as gone" + DEFAULT)
    flags.add_limit(command, "use only the newest N negotiations", 20_000)
    add("--simulated", action="store_true", help="learn from simulated debtors too")
    flags.add_stored(command)


def _proxy(commands: Any) -> None:
    does = "Serve a model as OpenAI does, and record its tokens for training."
    command = add_command(commands, "proxy", does)
    add = command.add_argument
    add("--output", type=Path, required=True, metavar="FILE.jsonl", help="rollouts are added to it")
    flags.add_host(command, "a key")
    add("--port", type=port, default=8008, metavar="N", help="0 for any free one" + DEFAULT)
    flags.add_model(command, "the adapter's, or by device")
    add("--adapter", type=Path, metavar="FOLDER", help="a trained LoRA adapter (default: none)")
    flags.add_server(command, "generation service")
