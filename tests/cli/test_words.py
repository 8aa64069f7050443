"""A word of the command line reaches its command as it was typed, and a shell can complete it."""

import io
import subprocess
from contextlib import redirect_stdout

import pytest

from eq_negotiator.cli.app import app, parse
from eq_negotiator.cli.main import main

# What bash does when Tab is pressed at the end of the arguments.
COMPLETE = """
source "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
COMP_POINT=${#COMP_LINE}
$(complete -p eqn | sed 's/.*-F \\([^ ]*\\).*/\\1/')
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    "text",
    ["-5% if you pay today", "- call us", "--x=1 is a flag", "-5", "[b]Hi[/]", '["a"]', "none"],
)
def test_text_stays_text(text):
    call = parse(["desk", "say", "name", text, "--override", text, "--policy", text])
    assert call.args == ("name", text)
    assert call.keywords == {"override": text, "policy": text}


def test_a_word_like_a_flag_is_text_after_two_dashes_or_an_equals_sign():
    call = parse(["desk", "say", "--override=--json a", "--", "name", "--help"])
    assert (call.args, call.keywords) == (("name", "--help"), {"override": "--json a"})


def test_a_repeated_flag_takes_its_last_value_unless_it_collects():
    line = "arena --seed 1 --seed 2 --agents a --agents b,c --data g=x --data h=y"
    call = parse(line.split())
    assert (call.keywords["seed"], call.keywords["agents"]) == (2, ["b", "c"])
    assert list(dict(call.keywords["data"])) == ["g", "h"]


@pytest.fixture(scope="module")
def bash_script(tmp_path_factory):
    with redirect_stdout(io.StringIO()) as script:
        assert main(["completion", "bash"]) == 0
    (path := tmp_path_factory.mktemp("completion") / "eqn").write_text(script.getvalue())
    return path


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("pref", "preferences"),
        ("desk hand", "hand-back"),
        ("desk queue --ten", "--tenant"),
        ("chat --engine te", "template"),
        ("holds stop bank", "bankruptcy"),
        ("train warm", "warm-up"),
        ("experiment --word", "--wordless"),
    ],
)
def test_bash_completes(bash_script, typed, word):
    command = ["bash", "-c", COMPLETE, bash_script, "eqn", *typed.split()]
    assert subprocess.run(command, capture_output=True, text=True).stdout.split() == [word]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_other_shells_are_told_of_every_command(eqn, shell):
    run = eqn("completion", shell)
    assert (run.status, run.err) == (0, "")
    assert not [name for name in app if name.lstrip("-") not in run.out]
