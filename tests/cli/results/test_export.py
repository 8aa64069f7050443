import re
from pathlib import Path

import pytest

from eq_negotiator.cli.results.destination import destination
from eq_negotiator.cli.results.spreadsheet import as_text
from tests.cli.results.history import FORMULA, HOSTILE_ID, assert_refused, rows_of
from tests.negotiation.lender import stranger


def test_each_account_has_its_agreement_stops_and_disputes(staff):
    rows = {row["account_id"]: row for row in staff("export", "--format", "jsonl").lines}
    assert rows["0004417"] == {
        "account_id": "0004417",
        "customer_id": "customer-1",
        "stage": "on_plan",
        "missing": [],
        "time_barred": False,
        "currency": "USD",
        "balance": "1040.00",
        "collected": "200.00",
        "agreement_kind": "instalments",
        "agreement_total": "1240.00",
        "agreement_payments": 7,
        "regular_amount": "200.00",
        "frequency": "month",
        "first_due_date": "2026-04-15",
        "next_due_date": "2026-05-15",
        "last_due_date": "2026-10-15",
        "promise": "open",
        "stops": [],
        "disputed_now": False,
        "disputed_ever": False,
        "validation_end_date": "2026-04-12",
        "trial": None,
        "arm": None,
    }
    assert rows[HOSTILE_ID]["customer_id"] == FORMULA
    assert rows["stopper"]["stops"] == ["cease_contact"]
    assert (rows["waiter"]["missing"], rows["ancient"]["time_barred"]) == (
        ["mailing_address"],
        True,
    )


def test_a_dispute_that_was_answered_is_remembered(staff):
    def disputed():
        (row,) = (row for row in rows_of(staff("export")) if row["account_id"] == "disputer")
        return row["disputed_now"], row["disputed_ever"]

    assert disputed() == ("true", "true")
    (hold,) = staff("holds", "list", "disputer", "--json").lines
    staff("holds", "lift", hold["name"], "--note", "Verified")
    assert disputed() == ("false", "true")


def test_csv_keeps_zeros_and_signs_and_runs_nothing(staff):
    run = staff("export")
    assert run.out.startswith('"account_id",')
    assert '\r\n"0004417","customer-1",' in run.out
    assert ',"USD",-20.00,320.00,' in run.out
    hostile = rows_of(run)[1]
    assert (hostile["account_id"], hostile["customer_id"]) == (f"'{HOSTILE_ID}", f"'{FORMULA}")


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\u200b=1", "＝1", "\tx", "\rx"])
def test_whatever_starts_a_formula_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


def test_instalments_have_their_states(live):
    live.call(live.lender.agree)
    live.call(live.lender.pay, 250)
    rows = rows_of(live.eqn("export", "--instalments"))
    assert [(r["number"], r["due_date"], r["paid"], r["state"]) for r in rows[:2]] == [
        ("1", "2026-03-15", "200.00", "paid"),
        ("2", "2026-04-15", "50.00", "upcoming"),
    ]
    assert (len(rows), rows[-1]["amount"]) == (7, "40.00")


def test_every_page_is_exported_in_order(live):
    live.call(live.lender.place, *map(stranger, range(105)))
    exported = [row["account_id"] for row in rows_of(live.eqn("export"))]
    assert exported == [f"account-{number}" for number in range(105)]


def test_a_stage_picks_accounts_and_the_files_ending_picks_the_format(staff, tmp_path):
    run = staff("export", "--stage", "stopped", "--output", path := tmp_path / "stopped.jsonl")
    assert run.err == f"Exported 2 accounts to {path}\n"
    assert path.read_text().startswith('{"account_id": "stopper"')
    assert rows_of(staff("export", "--stage", "resting")) == []
    assert_refused(staff("export", "--stage", "lost"), "choose from waiting, ready", 2)


def test_a_failure_leaves_the_earlier_file_and_no_half_of_a_new_one(tmp_path):
    (path := tmp_path / "accounts.csv").write_text("yesterday's")

    def fail_halfway():
        with destination(path) as file:
            print("half", file=file, flush=True)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("yesterday's", [path])


def test_the_manual_names_every_column(staff):
    manual = (Path(__file__).parents[3] / "docs" / "results.md").read_text()
    columns = {*rows_of(staff("export"))[0], *rows_of(staff("export", "--instalments"))[0]}
    assert columns - set(re.findall(r"`(\w+)`", manual)) == set()
