"""Every command explains itself, and does so without loading the product."""

import argparse
import json
import subprocess
import sys

from eq_negotiator.cli.parser import build_parser

ASK_EACH = """
import contextlib, io, json, sys
before = set(sys.modules)
from eq_negotiator.cli.main import main
pages = []
for words in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as page, contextlib.suppress(SystemExit):
        main([*words, "--help"])
    pages.append(page.getvalue())
print(json.dumps([pages, sorted(set(sys.modules) - before)]))
"""


def commands(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from commands(command)


def test_help_imports_only_the_standard_library_and_the_parsers():
    names = [command.prog for command in commands(build_parser())]
    asking = json.dumps([name.split()[1:] for name in names])
    run = subprocess.run(
        [sys.executable, "-c", ASK_EACH], input=asking, capture_output=True, text=True, check=True
    )
    pages, imported = json.loads(run.stdout)
    assert {"eqn", "eqn desk take", "eqn train ppo", "eqn bench generation"} <= set(names)
    assert [page.split("[")[0].strip() for page in pages] == [f"usage: {name}" for name in names]
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"eq_negotiator"}


def test_every_argument_is_explained():
    assert not [
        (command.prog, action.dest)
        for command in commands(build_parser())
        for action in command._actions
        if not (action.help or isinstance(action, argparse._SubParsersAction))
    ]
