"""The commands and their flags. Each command's work is in the module of the same name."""

import argparse
from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arguments import DEFAULT, SERVICES, Parser, add_command, add_group, port
from eq_negotiator.cli.attune_parser import add_attune_command
from eq_negotiator.cli.measuring_parser import add_measuring_commands
from eq_negotiator.cli.staff_parser import add_staff_commands
from eq_negotiator.cli.training_parser import add_training_commands


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="eqn",
        description="Negotiate overdue debts by text, on your premises.",
        epilog="Data goes to stdout and progress to stderr. The exit status is 0 for success,"
        " 2 for a command line that does not parse, and 1 for any other failure.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _demo(commands)
    _serve(commands)
    _install(commands)
    _chat(commands)
    _judge(commands)
    add_staff_commands(commands)
    add_training_commands(commands)
    add_measuring_commands(commands)
    add_attune_command(commands)
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # Slow to import.

        print(version("eq-negotiator"))
        parser.exit()


def _demo(commands: Any) -> None:
    command = add_command(commands, "demo", "Watch one negotiation, with its reasoning.")
    flags.add_conversation(command)


def _serve(commands: Any) -> None:
    command = add_command(commands, "serve", "Run all five services, or one.")
    add = command.add_argument
    add("service", nargs="?", choices=SERVICES, help="the one to run (default: all five)")
    flags.add_host(command, "TLS and authentication")
    add("--port", type=port, metavar="N", help="0 for any free one (default: 50051 to 50055)")
    add("--metrics-port", type=port, metavar="N", help="for Prometheus (default: 9464 if free)")
    flags.add_db(command)
    flags.add_policy(command)
    add("--access", metavar="FILE.toml", help="who may call (default: anyone)")
    flags.add_engine(command)


def _install(commands: Any) -> None:
    migrate = add_command(commands, "migrate", "Bring the database up to this version, and exit.")
    flags.add_db(migrate)
    migrate.add_argument(
        "--save-hash-key",
        type=Path,
        metavar="FILE",
        help="instead, copy a hash key that is inside the database to a new file, for EQN_HASH_KEY",
    )
    actions = add_group(commands, "models", "Gather models for a site with no network.")
    pull = add_command(actions, "pull", "Put the models in a folder, for EQN_MODELS.")
    add = pull.add_argument
    add("folder", type=Path, metavar="FOLDER", help="is added to, if it exists")
    add("--device", choices=["cpu", "cuda"], help="whose default chat model (default: cpu)")
    flags.add_engine(pull)


def _chat(commands: Any) -> None:
    command = add_command(commands, "chat", "Negotiate as the debtor, one message a line.")
    add = command.add_argument
    add("--balance", default="15700", metavar="AMOUNT", help="what is overdue" + DEFAULT)
    flags.add_currency(command)
    limits = {**flags.USUAL_DAYS, "max_plan_days": None, "min_settlement_percent": 100}
    flags.add_mandate(command, limits, unset="--max-days")
    add("--creditor-name", default="Harbor Bank", metavar="NAME", help="who is owed" + DEFAULT)
    add("--debtor-name", default="", metavar="NAME", help="how to greet you")
    add("--description", default="Personal loan", metavar="TEXT", help="of the debt" + DEFAULT)
    add(
        "--payment-instructions",
        default="You can pay by signing in to your online account.",
        metavar="TEXT",
        help="a sentence that says how to pay",
    )
    add("--explain", action="store_true", help="show the reading and reasons of each turn")
    flags.add_json(command, "one JSON line a turn")
    flags.add_conversation(command)


def _judge(commands: Any) -> None:
    read = add_command(commands, "read", "Read debtors' messages as a live turn would.")
    flags.add_lines(read)
    flags.add_engine(read)
    audit = add_command(commands, "audit", "Judge collectors' messages or whole transcripts.")
    flags.add_lines(audit)
