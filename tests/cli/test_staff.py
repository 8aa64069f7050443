import csv
import io
import json
import uuid

import pytest

from eq_negotiator.client import Channel, Client
from tests.cli.conftest import POLICY
from tests.negotiation.world import negotiation


@pytest.fixture
def as_role(eqn, locked, monkeypatch):
    def run(role, *arguments):
        monkeypatch.setenv("EQN_API_KEY", locked.keys[role])
        return eqn(*arguments, "--server", locked.address)

    return run


@pytest.fixture
def talk(locked):
    """Starts a negotiation with a new debtor, and returns it after their messages."""
    with Client(locked.address, api_key=locked.keys["integration"]) as client:

        def start(*messages, **changes):
            ids = {"debtor_id": uuid.uuid4().hex, "account_id": uuid.uuid4().hex, "address": ""}
            asked = negotiation(channel=Channel.CHANNEL_CHAT, **ids, **changes)
            name = client.create_negotiation(asked).negotiation.name
            for text in messages:
                client.send_message(name, text)
            return client.get_negotiation(name)

        yield start


def test_money_is_forgiven_only_when_that_is_asked_for(as_role, talk):
    name = talk("I want to speak to a human").name
    close = ["desk", "close", name, "--note", "By phone", "--payment", "2040-03-01=150", "--json"]
    slip = as_role("supervisor", *close)
    assert slip.status == 1
    assert "$15,550.00 of $15,700.00 unpaid" in slip.err
    (closed,) = as_role("supervisor", *close, "--settle").lines
    assert closed["agreement"]["terms"]["kind"] == "TERMS_KIND_SETTLEMENT"


def test_a_person_offers_terms_from_the_desk(as_role, talk):
    name = talk("I want to speak to a human").name
    as_role("supervisor", "desk", "take", name)
    payments = ["--payment", "2040-02-01=7850", "--payment", "2040-01-01=7850"]
    (turn,) = as_role("supervisor", "desk", "say", name, "How is this?", *payments, "--json").lines
    assert "2 monthly payments of $7,850, Jan 1, 2040 to Feb 1, 2040" in turn["reply"]["text"]


def test_a_supervisor_works_the_queue(as_role, talk):
    name = talk("I want to speak to a human\x1b[2J").name
    assert "PERMISSION_DENIED" in as_role("auditor", "desk", "queue").err

    def desk(*arguments):
        return as_role("supervisor", "desk", *arguments)

    assert name in desk("queue").out
    assert desk("take", name, "--json").lines[0]["handoff"]["person"] == "supervisor"
    assert "the audit blocks" in desk("say", name, "Pay or we will have you arrested.").err
    assert desk("say", name, "Hello, how can I help?").status == 0
    shown = desk("show", name).out
    assert "how can I help? This is from a debt collector." in shown
    assert "\x1b" not in shown
    payments = ["--payment", "2040-01-01=700", "--payment", "2040-02-01=15000"]
    (closed,) = desk("close", name, "--note", "By phone", *payments, "--json").lines
    assert closed["agreement"]["terms"]["kind"] == "TERMS_KIND_INSTALMENTS"
    assert name not in desk("queue").out
    assert "not kept" in as_role("supervisor", "account", "promise", name, "broken").out
    (back,) = desk("hand-back", name, "--max-days", "200", "--json").lines
    assert (back["status"], back["mandate"]["max_days"]) == ("STATUS_OPEN", 200)


def test_suggestions_holds_and_balances(as_role, talk):
    started = talk(suggest_only=True)
    (suggestion,) = as_role("supervisor", "desk", "suggestions", "--json").lines
    assert "held until" in as_role("supervisor", "desk", "approve", suggestion["name"]).out
    place = ["place", "debtor", started.debtor_id, "--note", "Advice", "--days", "30", "--json"]
    (hold,) = as_role("supervisor", "holds", *place).lines
    assert hold["name"] in as_role("auditor", "holds", "list", started.debtor_id).out
    assert "lifted" in as_role("supervisor", "holds", "lift", hold["name"], "--note", "Done").out
    assert "paid" in as_role("integration", "account", "balance", started.account_id, "0").out
    stop = as_role("supervisor", "holds", "stop", "dispute", "--account-id", started.account_id)
    assert "dispute" in stop.out
    assert as_role("auditor", "events").lines[-1]["kind"] == "EVENT_KIND_STOPPED"


def test_an_export_verifies_until_it_is_changed(as_role, talk, eqn, locked, tmp_path):
    debtor = talk("=HYPERLINK(1)", " \t@SUM(1)").debtor_id
    export, checkpoints = tmp_path / "export.jsonl", tmp_path / "checkpoints.jsonl"
    assert "restricted" in as_role("supervisor", "record", "erase", debtor, "--yes").out
    checkpoints.write_text(as_role("auditor", "record", "checkpoint").out)
    lines = as_role("auditor", "record", "export").out.splitlines(keepends=True)

    def verify(text):
        export.write_text(text)
        return eqn("record", "verify", export, "--checkpoints", checkpoints)

    assert f"{len(lines)} entries verify" in verify("".join(lines)).out
    assert "cut off" in verify("".join(lines[:-1])).out
    edited = verify("".join(lines).replace("HYPERLINK", "hello"))
    assert (edited.status, "content was edited" in edited.out) == (1, True)
    assert eqn("record", "verify", "--db", locked.database).status == 0

    table = as_role("auditor", "record", "export", "--format", "csv").out
    texts = [row["text"] for row in csv.DictReader(io.StringIO(table))]
    assert {"'=HYPERLINK(1)", "' \t@SUM(1)"} <= set(texts)


def test_a_policy_is_shown_with_its_defaults(eqn):
    shown = json.loads(eqn("policy", "show", POLICY).out)
    assert (shown["conduct"]["opens"], shown["conduct"]["max_unanswered"]) == ("09:00:00", 5)


def test_a_policy_check_audits_the_wording(eqn, tmp_path):
    path = tmp_path / "policy.toml"
    path.write_text(POLICY.read_text().replace("That is agreed:", "Or we will arrest you:"))
    assert "refuses the approved wording" in eqn("policy", "check", path).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["desk", "queue", "--db", "missing.db"], "there is no database"),
        (["serve", "--host", "0.0.0.0"], "refusing to listen"),
        (["serve", "--policy", "missing.toml"], "cannot read missing.toml"),
        (
            ["keys", "add", "a.toml", "--name", "x", "--role", "auditor", "--tenant", "A B"],
            "tenant",
        ),
    ],
)
def test_a_mistake_is_named_in_one_line(eqn, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    run = eqn(*arguments)
    assert (run.status, cause in run.err, run.err.count("\n")) == (1, True, 1)
    assert list(tmp_path.iterdir()) == []
