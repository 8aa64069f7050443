"""Building blocks for the command line."""

import argparse
import math
from pathlib import Path
from typing import Any, NoReturn

DEFAULT = " (default: %(default)s)"
SERVICES = ["negotiation", "emotion", "strategy", "generation", "audit"]


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today could stop working when a flag is added.
        super().__init__(**{"allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def amount(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of zero or more")


def positive(text: str) -> float:
    if not (number := amount(text)):
        raise argparse.ArgumentTypeError("must be above zero")
    return number


def names(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in text.split(",")))


def add_command(commands: Any, name: str, does: str, **options: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        name, help=does, description=does, **options
    )
    return command


def add_server(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--server", metavar="HOST:PORT", help="use a running server instead of starting one"
    )


def add_policy(command: argparse.ArgumentParser) -> None:
    command.add_argument("--policy", metavar="FILE.toml", help="default: the US consumer profile")


def add_engine(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--engine",
        choices=["local", "openai", "template"],
        help="what words the replies; template loads no chat model (default: local)",
    )
    command.add_argument("--model", help="a chat model's name or folder (default: by device)")


def add_conversation(command: argparse.ArgumentParser) -> None:
    add_engine(command)
    add_server(command)
    add_policy(command)
    command.add_argument("--db", metavar="URL", help="keep the record here (default: discard it)")


def add_lines(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", type=Path, metavar="FILE.jsonl", help="or - for standard input")
    add_server(command)
