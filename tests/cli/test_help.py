"""Every command explains itself, and does so without loading a model's libraries."""

import json
import subprocess
import sys
from importlib.metadata import version

from eq_negotiator.cli.app import app

ASK_EACH = """
import contextlib, io, json, sys
from eq_negotiator.cli.main import main
pages = []
for words in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as page, contextlib.suppress(SystemExit):
        main(words)
    pages.append(page.getvalue())
print(json.dumps([pages, sorted(sys.modules)]))
"""


def ask(lines):
    """What each command line prints, and the modules that all of them import."""
    run = subprocess.run(
        [sys.executable, "-c", ASK_EACH],
        input=json.dumps(lines),
        capture_output=True,
        text=True,
        check=True,
    )
    pages, imported = json.loads(run.stdout)
    return pages, set(imported)


def commands(command=app, words=()):
    yield words, command
    for name in command:
        if not name.startswith("-"):
            yield from commands(command[name], (*words, name))


def test_the_list_of_commands_loads_none_of_them():
    (page, number), imported = ask([["--help"], ["--version"]])
    in_order = ["Try it", " demo ", "staff", " desk ", "operators", " serve ", "researchers"]
    assert sorted(in_order, key=page.index) == in_order
    assert number == version("eq-negotiator") + "\n"
    assert not imported & {"torch", "grpc", "sqlalchemy", "pydantic", "eq_negotiator.cli.commands"}


def test_help_and_mistyped_flags_import_no_torch():
    lines = [words for words, _ in commands()]
    names = [" ".join(["eqn", *words]) for words in lines]
    pages, imported = ask([[*words, flag] for flag in ("--help", "--hlep") for words in lines])
    assert {"eqn", "eqn desk take", "eqn train ppo", "eqn bench generation"} <= set(names)
    for name, page in zip(names, pages, strict=False):
        assert page.lower().startswith(f"usage: {name}")
    assert not imported & {"torch", "transformers"}


def test_every_command_and_argument_is_explained():
    assert not [words for words, command in commands() if not command.help]
    assert not [
        (words, argument.name)
        for words, command in commands()
        if command.default_command
        for argument in command.assemble_argument_collection()
        if argument.show and not argument.parameter.help
    ]
