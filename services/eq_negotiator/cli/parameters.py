"""What commands and their flags are declared with, and the kinds of value that flags take."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from cyclopts import App, ArgumentCollection, Group, Parameter, Token

# Put before a word, it hides a leading dash from Cyclopts. No real argument can hold it.
TEXT_MARK = "\0"


def subcommands(name: str) -> App:
    return App(name, version_flags=())


def flag(meaning: str, metavar: str | None = None) -> Parameter:
    return Parameter(help=meaning, metavar=metavar) if metavar else Parameter(help=meaning)


def positional(name: str, meaning: str) -> Parameter:
    return Parameter(name, help=meaning)


def one_of(*, required: bool = False) -> Parameter:
    """Of the parameters that share the result, only one may be given."""

    def check(arguments: ArgumentCollection) -> None:
        given = [each.name for each in arguments if each.tokens]
        if len(given) > 1:
            raise ValueError(f"argument {given[1]}: not allowed with argument {given[0]}")
        if required and not given:
            names = " ".join(each.name for each in arguments)
            raise ValueError(f"one of the arguments {names} is required")

    return Parameter(group=Group(validator=check))


def convert(kind: Any, tokens: Sequence[Token]) -> Any:
    """Instead of Cyclopts's own, which would take the text "none" for no value."""
    words = [token.value.removeprefix(TEXT_MARK) for token in tokens]
    while get_origin(kind) in (Annotated, Union, UnionType):  # None is always written last.
        kind = get_args(kind)[0]
    if get_origin(kind) is Sequence:
        return list(map(get_args(kind)[0], words))
    if words[1:] and not tokens[0].keyword:
        raise ValueError(f"unrecognised arguments: {' '.join(words[1:])}")
    if get_origin(kind) is not Literal:
        return kind(words[-1])
    if words[-1] not in get_args(kind):
        raise ValueError(f"invalid choice: {words[-1]!r} (choose from {', '.join(get_args(kind))})")
    return words[-1]


def parsed_by(parse: Callable[[str], object], metavar: str = "N") -> Parameter:
    return Parameter(converter=lambda _, tokens: convert(parse, tokens), metavar=metavar)


def between(low: int, high: int) -> Parameter:
    def whole_number(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,20}", text) and low <= int(text) <= high):
            raise ValueError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parsed_by(whole_number)


def _amount(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise ValueError(f"{text!r} is not a number of zero or more")


def _positive(text: str) -> float:
    if not (number := _amount(text)):
        raise ValueError("must be above zero")
    return number


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in text.split(",")))


def _host_and_port(text: str) -> str:
    found = re.fullmatch(r"(?:dns:///)?[^\s/]+:([0-9]{1,5})", text)
    if not (found and 0 < int(found[1]) <= 65_535):
        raise ValueError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:50051")
    return text


def _files_by_game(_: object, tokens: Sequence[Token]) -> list[tuple[str, Path]]:
    files = {}
    for text in convert(Sequence[str], tokens):
        game, _, path = text.partition("=")
        if not (game and path):
            raise ValueError(f"{text!r} is not GAME=FILE")
        if game in files:
            raise ValueError(f"{game} is given twice")
        files[game] = Path(path).expanduser()
    return list(files.items())


# What fits in a protobuf's int32.
Count = Annotated[int, between(1, 2**31 - 1)]
CountOrZero = Annotated[int, between(0, 2**31 - 1)]
Port = Annotated[int, between(0, 65_535)]
Amount = Annotated[float, parsed_by(_amount)]
Positive = Annotated[float, parsed_by(_positive)]
Address = Annotated[str, parsed_by(_host_and_port, "HOST:PORT")]
Names = Annotated[Sequence[str], parsed_by(_names, "A,B"), Parameter(n_tokens=1)]
FilesByGame = Annotated[
    Sequence[tuple[str, Path]], Parameter(converter=_files_by_game, n_tokens=1, metavar="GAME=FILE")
]
