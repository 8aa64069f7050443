"""The manual's commands parse, and those that need no model run.

tests/cli/test_manual.py runs those that need the encoders, on the servers that it has anyway.
"""

import re
from pathlib import Path

import pytest

from eq_negotiator.bench.generation import build_parser as build_generation_parser
from eq_negotiator.cli.app import app
from tests.manual.pages import PAGES, Command, commands_in, furnish

ON_THE_DATABASE = {"migrate", "holds", "record", "preferences", "events"}
# Added to a run, to keep it short.
BRIEFLY = {"arena": ["--limit", 2], "experiment": ["--limit", 1, "--debtors", "standard,clerk"]}


def test_commands_are_found_where_a_shell_would_find_them():
    script = """
        helm install eqn chart  # not ours
        KEY=$(eqn keys add "a file") && EQN_DB=x eqn record export \\
            --format csv >> record.csv  # --json
    """
    assert list(commands_in(script)) == [
        Command(("keys", "add", "a file")),
        Command(("record", "export", "--format", "csv"), "record.csv"),
    ]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_each_command_line_parses(page):
    for command in page.commands():
        options = command.parsed()
        if command.words[:2] == ("bench", "generation"):
            build_generation_parser().parse_args(options["words"])


def unknown_in(mention):
    """Prose may leave out what a command requires, so only what it does name is checked."""
    command, words = app, mention.split()[1:]
    while words and not words[0].startswith("-") and not command.default_command:
        names = words.pop(0).split("|")
        if unknown := [name for name in names if name not in command and not name.isupper()]:
            return unknown
        if names[0] in command:
            command = command[names[0]]
    flags = re.findall(r"(?<![\w-])--[a-z][\w-]*", " ".join(words))
    return [flag for flag in flags if flag not in flags_of(command)]


def flags_of(command):
    if command is app["bench"]["generation"]:
        return build_generation_parser()._option_string_actions
    arguments = command.assemble_argument_collection() if command.default_command else ()
    return {*command, *(name for argument in arguments for name in argument.parameter.name)}


def test_a_mention_of_what_does_not_exist_is_noticed():
    assert unknown_in("eqn desk say NAME TEXT [--override REASON]") == []
    assert unknown_in("eqn desk shout") == ["shout"]
    assert unknown_in("eqn desk take NAME [--override]") == ["--override"]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_commands_and_flags_in_prose_and_tables_exist(page):
    mentions = [span for span in page.code_spans() if span.startswith("eqn ")]
    assert {mention: unknown_in(mention) for mention in mentions if unknown_in(mention)} == {}


def needs_nothing(command):
    """No model, no server and no data set."""
    options = command.parsed()
    match command.words[0]:
        case "arena":
            scripts_only = not any(":" in name or name == "person" for name in options["agents"])
            return scripts_only and not options["data"]
        case "experiment":
            return options["wordless"] and not options["learned"]
        case "policy":
            return command.words[1] == "show"
        case name:
            return name == "keys" or (name in ON_THE_DATABASE and not options.get("server"))


def runnable(page):
    """In the page's order. A table may hold whole runs too."""
    spans = [span for span in page.code_spans() if re.match(r"eqn (arena|experiment) ", span)]
    whole = [each for span in spans if "--output " in span for each in commands_in(span)]
    return list(filter(needs_nothing, [*page.commands(), *whole]))


def test_every_kind_of_cheap_command_is_run():
    kinds = {command.words[0] for page in PAGES for command in runnable(page)}
    assert kinds >= {"arena", "experiment", "policy", "keys", "migrate", "holds", "record"}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_commands_that_need_nothing_run(page, eqn, tmp_path, monkeypatch):
    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)
    commands = runnable(page)
    if any(command.words[0] in ON_THE_DATABASE - {"migrate"} for command in commands):
        assert eqn("migrate").status == 0
        assert eqn("holds", "place", "debtor", "another", "--note", "On the record").status == 0
    for command in commands:
        run = eqn(*command.words, *BRIEFLY.get(command.words[0], ()))
        assert run.status == 0, f"{command}: {run.err}"
        if command.output:
            Path(command.output).write_text(run.out, "utf-8")
        if command.words[0] in BRIEFLY and (folder := command.parsed()["output"]):
            assert (folder / "report.html").stat().st_size
