from eq_negotiator.bench.importing.placement_file import write_placement_file
from eq_negotiator.sheets.accounts import read_accounts
from eq_negotiator.sheets.files import Source


def test_the_generated_file_has_no_bad_row_and_one_number_for_each_customer(tmp_path):
    write_placement_file(path := tmp_path / "placements.csv", 500)
    rows = [row for _, row in read_accounts(Source.at(path)).rows()]
    assert len(rows) == 500
    assert 400 < len({row.debtor_id for row in rows}) == len({row.mobile for row in rows}) < 500


def test_both_files_are_imported_while_turns_are_answered(eqn):
    (figures,) = eqn("bench", "import", "--rows", 200, "--idle", 0.5).lines
    assert [run["created"] for run in figures["runs"]] == [20, 200]
    assert figures["time_ratio"] > 0
    for run in figures["runs"]:
        assert run["turns"]["answered"] > 0 == run["turns"]["failed"]
        assert min(run["command_peak_mb"], run["server_peak_mb"]) > 10
