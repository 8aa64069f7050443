"""`eqn import` and `eqn payments`, through to the database."""

import json

import pytest

from eq_negotiator.cli.account_words import MISSING_WORDS, STAGE_WORDS
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.client import AccountStage, Missing
from tests.sheets.reading import EXAMPLES

PLACEMENTS, PAYMENTS = EXAMPLES / "placements.csv", EXAMPLES / "payments.csv"
HEADER = "Acct,Name,Cell,Bal\n"
GOOD = "01,Dana Reyes,312-555-0142,$5\n"
# The server finds the first fault, and the reader the second.
BAD = "02,Al Li,555\x9b2J,$5\n03,Jo Li,312-555-0143,lots\n"


@pytest.fixture
def db(eqn, tmp_path):
    (folder := tmp_path / "data").mkdir()
    assert eqn("migrate", "--db", folder / "eqn.db").status == 0
    return folder / "eqn.db"


@pytest.fixture
def run(eqn, db, tmp_path):
    def run(command, file, *flags):
        if isinstance(file, str):
            (tmp_path / "file.csv").write_text(file, "utf-8")
            file = tmp_path / "file.csv"
        return eqn(command, file, "--db", db, *flags)

    return run


def counts(done):
    result = json.loads(done.out)
    return done.status, *(result[name] for name in ("created", "updated", "unchanged", "rejected"))


def account(db, account_id):
    with client_for_record({"db": str(db)}) as client:
        return client.get_account(account_id).account


def test_every_stage_and_lack_has_words():
    assert {0, *STAGE_WORDS} == set(AccountStage.values())
    assert {0, *MISSING_WORDS} == set(Missing.values())


def test_a_file_is_placed_once_and_later_files_update_and_recall(run, db):
    shown = run("import", PLACEMENTS).out
    for words in ("12 created", "Ignored: 'Branch'", "1  stopped", "add a date of birth"):
        assert words in shown
    assert counts(run("import", PLACEMENTS, "--json")) == (0, 0, 0, 12, 0)
    later = "Account,Balance\n0004417,900\n0004426,10\n"
    assert counts(run("import", later, "--json", "--as-of", "2026-12-01")) == (0, 0, 2, 0, 0)
    dana = account(db, "0004417")
    assert (dana.balance.amount, dana.placement.email) == ("900.00", "dana.reyes@example.com")
    assert account(db, "0004426").stage == AccountStage.ACCOUNT_STAGE_STOPPED
    recalled = run("import", "Account\n0004418\n", "--recall", "--json")
    assert recalled.lines[0]["stages"] == {"recalled": 1}


def test_bad_rows_from_both_sides_stop_everything_unless_skipped(run):
    refused = run("import", HEADER + GOOD + BAD, "--json")
    assert counts(refused) == (1, 0, 0, 0, 2)
    rows = json.loads(refused.out)["rejected_rows"]
    assert [(each["line"], each["column"]) for each in rows] == [(3, "Cell"), (4, "Bal")]
    assert "--skip-bad-rows" in refused.err
    shown = run("import", HEADER + GOOD + BAD, "--dry-run")
    assert shown.status == 1
    assert "line 4, column 'Bal': 'lots' is not an amount" in shown.out
    assert "\x9b" not in shown.out
    assert run("import", HEADER + GOOD + "03,Jo,,lots\n").status == 1
    assert counts(run("import", HEADER + GOOD + BAD, "--skip-bad-rows", "--json")) == (
        0,
        1,
        0,
        0,
        2,
    )


def test_a_skipped_row_that_has_a_stop_is_pointed_out(run):
    shown = run("import", "Account,Balance,Status\n01,lots,Bankrupt\n", "--skip-bad-rows").out
    assert "stop or recall is not recorded: line 2" in shown


def test_a_dry_run_changes_nothing_on_disk(run, db):
    run("import", HEADER + GOOD)
    before = {path: path.read_bytes() for path in db.parent.iterdir()}
    assert counts(run("import", PLACEMENTS, "--dry-run", "--json")) == (0, 12, 0, 0, 0)
    assert {path: path.read_bytes() for path in db.parent.iterdir()} == before


def test_a_dry_run_may_be_a_databases_first_use(run):
    assert counts(run("import", PLACEMENTS, "--dry-run", "--json")) == (0, 12, 0, 0, 0)


def test_a_missing_column_is_one_message(run):
    done = run("import", "Account,Name,Balance\n" + "".join(f"{n},Jo,5\n" for n in range(50)))
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert "no mobile or e-mail column" in done.err


def test_a_mapping_file_and_a_flag_that_overrides_it(run, db, tmp_path):
    (mapping := tmp_path / "map.toml").write_text('dates = "day-first"\n[columns]\nbalance = "X"')
    text = "Acct,Name,Cell,X,Last Paid Date\n01,Dana,312-555-0142,5,04/12/2026\n"
    assert run("import", text, "--mapping", mapping, "--dates", "month-first").status == 0
    assert account(db, "01").placement.last_payment_date == "2026-04-12"


def test_no_database_is_made_and_a_bad_file_fails_first(eqn, tmp_path):
    assert "eqn migrate" in eqn("import", PLACEMENTS, "--db", tmp_path / "no.db").err
    assert "cannot read" in eqn("import", tmp_path / "no.csv", "--db", tmp_path / "no.db").err
    assert list(tmp_path.iterdir()) == []


def test_payments_feed_the_ledger_once(run, db):
    run("import", PLACEMENTS)
    assert "8 created, 0 unchanged, 1 skipped" in run("payments", PAYMENTS).out
    assert counts(run("payments", PAYMENTS, "--json")) == (0, 0, 0, 8, 0)
    assert account(db, "0004417").balance.amount == "1000.00"
    assert account(db, "0004422").balance.amount == "2150.00"
    header = "Account,Date,Amount,Transaction ID,Status\n"
    bounced = header + "0004417,2026-12-01,200,TX-50101,Returned\n"
    assert counts(run("payments", bounced, "--json")) == (0, 1, 0, 0, 0)
    assert counts(run("payments", bounced, "--json")) == (0, 0, 0, 1, 0)
    assert account(db, "0004417").balance.amount == "1200.00"
    unknown = run("payments", header + "4417,2026-12-01,5,T,Returned\n")
    assert "column 'Account': '4417' is not an account that has been placed" in unknown.out
