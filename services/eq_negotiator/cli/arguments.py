"""Building blocks for the command line: commands, and the kinds of value that flags take."""

import argparse
import math
import re
from collections.abc import Callable
from typing import Any, NoReturn

DEFAULT = " (default: %(default)s)"
SERVICES = ["negotiation", "emotion", "strategy", "generation", "audit"]


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today could stop working when a flag is added.
        super().__init__(**{"allow_abbrev": False, **options})
        # The innermost command's stands, so that a later error can name it in full.
        self.set_defaults(parser=self)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def add_command(commands: Any, name: str, does: str, **options: Any) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        name, help=does, description=does, **options
    )
    return command


def add_group(commands: Any, name: str, does: str, chosen: str = "action") -> Any:
    """A command that has commands of its own."""
    group = add_command(commands, name, does)
    return group.add_subparsers(dest=chosen, metavar=chosen.upper(), required=True)


def between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,20}", text) and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return whole_number


# What fits in a protobuf's int32.
count = between(1, 2**31 - 1)
count_or_zero = between(0, 2**31 - 1)
port = between(0, 65_535)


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


def host_and_port(text: str) -> str:
    found = re.fullmatch(r"(?:dns:///)?[^\s/]+:([0-9]{1,5})", text)
    if not (found and 0 < int(found[1]) <= 65_535):
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:50051")
    return text
