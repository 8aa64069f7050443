"""The commands and their flags. Each command's work is in the module of the same name."""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import Any

from eq_negotiator.cli.arena_parser import add_learning_stages
from eq_negotiator.cli.arguments import (
    DEFAULT,
    SERVICES,
    Parser,
    add_command,
    add_conversation,
    add_engine,
    add_lines,
    add_policy,
    add_server,
    amount,
    count,
)
from eq_negotiator.cli.attune_parser import add_attune_command
from eq_negotiator.cli.measuring_parser import add_measuring_commands
from eq_negotiator.cli.proxy_parser import add_proxy_command
from eq_negotiator.cli.staff_parser import add_staff_commands


def _serve(commands: Any) -> None:
    command = add_command(commands, "serve", "Run all five services, or one.")
    command.add_argument("service", nargs="?", choices=SERVICES, help="default: all five")
    command.add_argument("--host", help="default: 127.0.0.1")
    command.add_argument("--port", type=int, metavar="N", help="default: 50051 for negotiation")
    command.add_argument("--metrics-port", type=int, metavar="N", help="default: 9464 if free")
    command.add_argument("--db", metavar="URL", help="default: sqlite:///eq-negotiator.db")
    add_policy(command)
    command.add_argument("--access", metavar="FILE.toml", help="who may call (default: anyone)")
    command.add_argument(
        "--allow-insecure",
        action="store_true",
        default=None,
        help="listen beyond this machine even without TLS and authentication",
    )
    add_engine(command)


def _install(commands: Any) -> None:
    migrate = add_command(commands, "migrate", "Bring the database up to this version, and exit.")
    migrate.add_argument("--db", metavar="URL", help="default: sqlite:///eq-negotiator.db")
    models = add_command(commands, "models", "Gather models for a site with no network.")
    actions = models.add_subparsers(dest="action", metavar="ACTION", required=True)
    pull = add_command(actions, "pull", "Put the models in a folder, for EQN_MODELS.")
    pull.add_argument("folder", type=Path, metavar="FOLDER", help="is added to, if it exists")
    pull.add_argument(
        "--device", choices=["cpu", "cuda"], help="whose default chat model to pull (default: cpu)"
    )
    add_engine(pull)


def _chat(commands: Any) -> None:
    command = add_command(commands, "chat", "Negotiate as the debtor, one message a line.")
    add = command.add_argument
    add("--balance", default="15700", help="what is overdue" + DEFAULT)
    add("--currency", default="USD", help="an ISO 4217 code" + DEFAULT)
    add("--target-days", type=count, default=14, metavar="N", help="first offer" + DEFAULT)
    add("--max-days", type=count, default=150, metavar="N", help="the mandate" + DEFAULT)
    add("--max-plan-days", type=int, metavar="N", help="0 for no plans (default: --max-days)")
    add(
        "--min-settlement-percent",
        type=count,
        default=100,
        metavar="N",
        help="100 for no settlements" + DEFAULT,
    )
    add("--creditor-name", default="Harbor Bank", help="who is owed" + DEFAULT)
    add("--debtor-name", default="", help="how to greet you")
    add("--description", default="Personal loan", help="what the debt is for" + DEFAULT)
    add(
        "--payment-instructions",
        default="You can pay by signing in to your online account.",
        help="a sentence that says how to pay",
    )
    add("--explain", action="store_true", help="show the reading and reasons of each turn")
    add("--json", action="store_true", help="print one JSON line a turn")
    add_conversation(command)


def _train(commands: Any) -> None:
    command = add_command(commands, "train", "Rebuild a shipped model, or teach one to negotiate.")
    models = command.add_subparsers(dest="target", metavar="WHAT", required=True)
    for name, does in {
        "emotion": "The encoder that reads emotions, tactics and signals.",
        "audit": "The encoder that judges outgoing text.",
        "wording": "The adapter that teaches a small chat model to word replies.",
    }.items():
        model = add_command(models, name, does)
        add = model.add_argument
        add("--output", type=Path, required=True, metavar="FOLDER", help="resumes if interrupted")
        add(
            "--data",
            type=Path,
            action="append",
            default=[],
            metavar="FILE.jsonl",
            help="your own labelled examples; may be repeated",
        )
        add("--seed", type=int, default=0, metavar="N", help="seeds the run" + DEFAULT)
        add("--epochs", type=count, metavar="N", help="default: as for the shipped model")
        add("--limit", type=count, metavar="N", help="cap the examples, for a trial run")
        if name == "emotion":
            add("--goemotions", type=Path, required=True, metavar="FOLDER", help="has train.jsonl")
        if name == "wording":
            add("--model", help="the chat model to adapt (default: the CPU default)")
            add("--preferences", type=Path, metavar="PAIRS.jsonl", help="from eqn preferences")
    add_learning_stages(models)
    strategy = add_command(models, "strategy", "The HMM and the priors, from stored negotiations.")
    add = strategy.add_argument
    add("--output", type=Path, required=True, metavar="FILE.json", help="a parameters file")
    add("--name", default="fitted", help="goes on the record with each decision" + DEFAULT)
    add("--quiet-days", type=amount, default=14, metavar="N", help="to count as gone" + DEFAULT)
    add("--limit", type=count, default=20_000, metavar="N", help="the newest N only" + DEFAULT)
    add("--db", metavar="URL", help="default: sqlite:///eq-negotiator.db")
    add("--simulated", action="store_true", help="learn from simulated debtors too")
    add("--tenant", help="default: default")
    add_server(strategy)


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(prog="eqn", description="Negotiate overdue debts by text, on your premises.")
    parser.add_argument("--version", action="version", version=version("eq-negotiator"))
    parser.set_defaults(forwards=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    add_conversation(add_command(commands, "demo", "Watch one negotiation, with its reasoning."))
    _serve(commands)
    _install(commands)
    _chat(commands)
    read = add_command(commands, "read", "Read debtors' messages as a live turn would.")
    add_lines(read)
    add_engine(read)
    add_lines(add_command(commands, "audit", "Judge collectors' messages or whole transcripts."))
    add_staff_commands(commands)
    _train(commands)
    add_proxy_command(commands)
    add_measuring_commands(commands)
    add_attune_command(commands)
    return parser
