"""Bad input ends in one line, before any model loads."""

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
        ("desk", "COMMAND"),
        ("desk queue --version", "--version"),
        ("desk shout", "shout"),
        ("chat --bal 5", "--bal"),
        ("chat --no-json", "--no-json"),
        ("desk say negotiations/1 --forse", "--forse"),
        ("desk close negotiations/1 --note --json", "--note"),
        ("desk approve t --candidate 1 --opening-words Hi", "not allowed with"),
        ("record erase debtor", "--yes"),
        ("record erase debtor --yes=false", "--yes"),
        ("arena casino credit", "unrecognised arguments: credit"),
        ("chat --balance lots", "--balance"),
        ("chat --debtor-name Jos\udce9", "not UTF-8"),
        ("chat --balance 0", "above zero"),
        ("chat --balance 1.005", "2 decimal places"),
        ("chat --currency GOLD", "ISO 4217"),
        ("chat --target-days 30 --max-days 20", "--max-days"),
        ("chat --server {idle} --engine template", "cannot be used with --server"),
        ("chat --server http://{idle}", "is not HOST:PORT"),
        ("chat --server {idle}000000", "is not HOST:PORT"),
        ("chat --min-settlement-percent 101", "from 1 to 100"),
        ("events --after -1", "--after"),
        ("train audit --output run --seed 99999999999999999999", "--seed"),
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
        ("load --server {idle} --engine template", "cannot be used with --server"),
        ("migrate --db mysql://localhost/y", "SQLite"),
        ("bench serving soak --postgres nonsense", "--postgres"),
        ("read missing.jsonl", "missing.jsonl"),
    ],
)
def test_a_bad_command(eqn, idle_address, command, cause):
    assert_refused(eqn(*command.format(idle=idle_address).split()), cause)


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
def test_bad_credentials(eqn, monkeypatch, idle_address, setting, value, cause):
    monkeypatch.setenv(setting, value)
    assert_refused(eqn("load", "--server", idle_address), cause)


def test_a_server_that_is_not_there(eqn, idle_address):
    assert_refused(eqn("chat", "--server", idle_address), "UNAVAILABLE")


@pytest.mark.parametrize(
    ("command", "status", "start"),
    [
        ("desk take negotiations/1 --forse", 2, "eqn desk take: unrecognised"),
        ("desk queue --db missing.db", 1, "eqn desk queue: there is no database"),
        ("bench generation --tokens 0", 2, "eqn bench generation: argument --tokens"),
        # As in `eqn chat`, 0 is a valid limit, so this gets as far as the database.
        ("desk hand-back n --max-plan-days 0 --db missing.db", 1, "eqn desk hand-back: there is"),
    ],
)
def test_an_error_names_the_whole_command(eqn, command, status, start):
    run = eqn(*command.split())
    assert_refused(run, start)
    assert run.status == status
