"""The flags that several commands have, so that each is spelt, checked and explained once."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path

from eq_negotiator.cli.arguments import DEFAULT, between, count, count_or_zero, host_and_port

_MANDATE = {
    "target_days": (count, "the first offer"),
    "max_days": (count, "the longest wait for payment in full"),
    "max_plan_days": (count_or_zero, "the longest plan; 0 allows none"),
    "min_settlement_percent": (between(1, 100), "the smallest settlement; 100 allows none"),
}
MANDATE_FIELDS = tuple(_MANDATE)
USUAL_DAYS = {"target_days": 14, "max_days": 150}


def add_server(command: ArgumentParser, what: str = "server") -> None:
    does = f"use a running {what} instead of starting one"
    command.add_argument("--server", type=host_and_port, metavar="HOST:PORT", help=does)


def add_host(command: ArgumentParser, locks: str) -> None:
    command.add_argument("--host", help="where to listen (default: 127.0.0.1)")
    does = f"listen beyond this machine even without {locks}"
    command.add_argument("--allow-insecure", action="store_true", default=None, help=does)


def add_db(command: ArgumentParser, default: str = "sqlite:///eq-negotiator.db") -> None:
    command.add_argument("--db", metavar="URL", help=f"SQLite or PostgreSQL (default: {default})")


def add_stored(command: ArgumentParser) -> None:
    """For a command about what is stored, which it reaches through a server or the database."""
    add_server(command)
    add_db(command)
    command.add_argument("--tenant", help="whose data, without --server (default: default)")


def add_policy(command: ArgumentParser, name: str = "--policy") -> None:
    command.add_argument(
        name,
        nargs=None if name.startswith("-") else "?",
        metavar="FILE.toml",
        help="a policy, or a folder of them (default: the US consumer profile)",
    )


def add_model(command: ArgumentParser, default: str = "by device") -> None:
    command.add_argument("--model", help=f"a chat model's name or folder (default: {default})")


def add_engine(command: ArgumentParser) -> None:
    command.add_argument(
        "--engine",
        choices=["local", "openai", "template"],
        help="what words the replies; template loads no chat model (default: local)",
    )
    add_model(command)


def add_conversation(command: ArgumentParser) -> None:
    add_engine(command)
    add_server(command)
    add_policy(command)
    add_db(command, "keep nothing")


def add_mandate(
    command: ArgumentParser, defaults: Mapping[str, int | None], unset: str = ""
) -> None:
    """A flag for each field named. `unset` says what a default of None comes to."""
    for field, default in defaults.items():
        kind, meaning = _MANDATE[field]
        meaning += f" (default: {unset})" if default is None else DEFAULT
        flag = f"--{field.replace('_', '-')}"
        command.add_argument(flag, type=kind, default=default, metavar="N", help=meaning)


def add_currency(command: ArgumentParser) -> None:
    does = "an ISO 4217 code" + DEFAULT
    command.add_argument("--currency", type=str.upper, default="USD", metavar="CODE", help=does)


def add_cases(command: ArgumentParser) -> None:
    does = "a portfolio, whose own figures win over the flags (default: the example)"
    command.add_argument("cases", nargs="?", type=Path, metavar="CASES.csv", help=does)


def add_lines(command: ArgumentParser) -> None:
    command.add_argument("file", type=Path, metavar="FILE.jsonl", help="or - for standard input")
    add_server(command)


def add_limit(command: ArgumentParser, does: str, default: int | None = None) -> None:
    does += DEFAULT if default else " (default: all)"
    command.add_argument("--limit", type=count, default=default, metavar="N", help=does)


def add_seed(command: ArgumentParser, what: str = "the run") -> None:
    does = f"seeds {what}" + DEFAULT
    command.add_argument("--seed", type=between(0, 2**32 - 1), default=0, metavar="N", help=does)


def add_output_folder(command: ArgumentParser) -> None:
    does = "keeps the results; resumes if interrupted"
    command.add_argument("--output", type=Path, required=True, metavar="FOLDER", help=does)


def add_json(command: ArgumentParser, what: str = "one JSON object instead of a table") -> None:
    command.add_argument("--json", action="store_true", help=f"print {what}")
