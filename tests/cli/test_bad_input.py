"""Bad input ends in one line, before any model loads."""

import socket

import pytest


def assert_refused(run, cause):
    assert run.status != 0
    assert run.out == ""
    assert cause in run.err
    assert run.err.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "COMMAND"),
        ("chat --balanse 5", "--balanse"),
        ("chat --balance lots", "--balance"),
        ("chat --debtor-name Jos\udce9", "not UTF-8"),
        ("chat --balance 0", "above zero"),
        ("chat --balance 1.005", "2 decimal places"),
        ("chat --currency GOLD", "ISO 4217"),
        ("chat --target-days 30 --max-days 20", "--max-days"),
        ("chat --server 127.0.0.1:1 --engine template", "cannot be used with --server"),
        ("serve everything", "invalid choice"),
        ("serve --port 70000", "--port"),
        ("serve negotiation --port 0 --db mysql://localhost/y", "SQLite"),
        ("simulate missing.csv", "missing.csv"),
        ("simulate --debtor polite", "stonewalling"),
        ("simulate --limit 0", "--limit"),
        ("experiment --output run --creditors best", "anticipating"),
        ("experiment --output run --tones loud", "rapport"),
        ("experiment --output run --creditors bare", "--bare-model"),
        ("experiment --output run --wordless --debtors persona --persona-model m", "needs words"),
        ("experiment --output /dev/null/run", "/dev/null/run"),
        ("train strategy --output p.json --name a/b", "name"),
        ("load --rate 0", "--rate"),
        ("load --duration nan", "--duration"),
        ("load --rate 2 --conversations 3", "do not go with"),
        ("load --poisson", "needs --rate"),
        ("load --report missing/page.html", "missing/page.html"),
        ("load --server 127.0.0.1:1 --engine template", "cannot be used with --server"),
        ("migrate --db mysql://localhost/y", "SQLite"),
        ("bench serving soak --postgres nonsense", "--postgres"),
        ("read missing.jsonl", "missing.jsonl"),
    ],
)
def test_a_bad_command(eqn, command, cause):
    assert_refused(eqn(*command.split()), cause)


@pytest.mark.parametrize(
    ("command", "row", "cause"),
    [
        ("read", {"message": "hi"}, "text: is missing"),
        ("read", {"text": 5}, "text: must be a string"),
        ("read", {"text": "x" * 20_001}, "text: has 20,001 characters"),
        ("read", {"text": "hi", "today": "March"}, "today"),
        ("read", {"text": "hi", "balance": True}, "balance"),
        ("read", {"text": "hi", "last_offer": 30}, "last_offer"),
        ("read", {"text": "hi", "last_offer": {"days": -1}}, "last_offer.days"),
        ("audit", {"text": "hi", "terms": {"days": 3}}, "terms"),
        ("audit", {"messages": [{"speaker": "cat", "text": "hi"}]}, "messages[0].speaker"),
    ],
)
def test_a_bad_line(eqn, jsonl, command, row, cause):
    assert_refused(eqn(command, jsonl({"text": "fine"}, row)), f"line 2, {cause}")


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("EQN_API_KEY", "two\nlines", "one line of ASCII"),
        ("EQN_SERVER_CA", "missing.pem", "missing.pem"),
    ],
)
def test_bad_credentials(eqn, monkeypatch, setting, value, cause):
    monkeypatch.setenv(setting, value)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert_refused(eqn("load", "--server", f"127.0.0.1:{unused.getsockname()[1]}"), cause)


def test_a_server_that_is_not_there(eqn):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        run = eqn("chat", "--server", f"127.0.0.1:{unused.getsockname()[1]}")
    assert_refused(run, "UNAVAILABLE")


@pytest.mark.parametrize(
    "command", ["demo", "serve", "chat", "simulate", "read", "audit", "train audit", "bench offers"]
)
def test_help(eqn, command):
    run = eqn(*command.split(), "--help")
    assert (run.status, run.out.split("[")[0].strip()) == (0, f"usage: eqn {command}")
