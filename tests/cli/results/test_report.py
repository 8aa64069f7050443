import csv
import io
from decimal import Decimal

import pytest

from eq_negotiator.cli.results.report import Question, Report
from eq_negotiator.cli.results.report_page import report_page
from eq_negotiator.cli.results.report_text import write_report_text
from eq_negotiator.cli.results.trial_words import verdict
from eq_negotiator.client import Arm, Money
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from tests.cli.results.history import HOSTILE_SEGMENT, Page, assert_refused, rows_of, words_of
from tests.negotiation.lender import dana, stranger


def test_the_table_leads_with_the_funnel_and_the_money(staff):
    run = staff("report")
    in_order = [
        "Placed 7 100.0%",
        "Reached 4 57.1%",
        "Replied 3 42.9%",
        "Agreed 1 14.3%",
        "Paid 2 28.6%",
        "Promised $1,240.00",
        "Collected $520.00",
        "Owed now $4,120.00",
        "Stopped 2",
        "1 account is time-barred, or may be. The export flags each one.",
        "A postal address for the validation notice: add address, city and state columns 1",
        "Asked for a person 1",
        "Disputed the debt 1",
        "2026-05 $0.00 $0.00 -$200.00 0 0 0",
        "cards 2 2 1 1 2 1 0 3.0 hours",
        "E-mail $300.00 $0.00 $320.00 0 0 0",
    ]
    assert [line for line in words_of(run) if line in in_order] == in_order
    assert max(map(len, run.out.splitlines())) <= 100


def test_json_has_every_figure_and_its_cuts_add_up(staff):
    (report,) = staff("report", "--json", "--by", "week").lines
    total = report["total"]
    sums = {"placed_amount": "4640.00", "promised": "1240.00", "collected": "520.00"}
    assert total.items() >= (sums | {"forgiven": "0.00", "plans_kept": 0}).items()
    assert total["median_days_to_agreement"] == 0.125
    assert (total["stops"]["dispute"], total["stops"]["bankruptcy"]) == (1, 0)
    assert (report["stages"]["stopped"], report["stages"]["resting"]) == (2, 0)
    assert (report["missing"]["mailing_address"], report["missing"]["creditor"]) == (1, 0)
    assert [each["label"] for each in report["segments"]] == ["", HOSTILE_SEGMENT, "cards", "loans"]
    assert report["periods"][-1]["label"] == "2026-04-27"
    for cut in ("periods", "segments", "channels"):
        assert sum(Decimal(each["collected"]) for each in report[cut]) == 520


def test_dates_and_a_segment_narrow_it(staff):
    april = ["--from", "2026-04-01", "--to", "2026-04-30", "--segment", "cards"]
    (report,) = staff("report", "--json", *april).lines
    assert (report["total"]["placed"], report["total"]["collected"]) == (0, "200.00")
    assert "Funnel Accounts" in words_of(staff("report", *april))


def test_csv_has_numbers_as_numbers_and_no_formula(staff):
    run = staff("report", "--format", "csv")
    header, *lines = csv.reader(io.StringIO(run.out[1:]), quoting=csv.QUOTE_NONNUMERIC)
    rows = {(line[0], line[1]): dict(zip(header, line, strict=True)) for line in lines}
    assert rows["month", "2026-05"]["collected"] == -200
    assert (rows["total", ""]["handoffs"], rows["total", ""]["handoffs_time_barred"]) == (3, 1)
    assert rows["segment", f"'{HOSTILE_SEGMENT}"]["placed_amount"] == 900
    by_channel = rows_of(staff("report", "--format", "csv", "--by", "channel"))
    assert [(r["channel"], r["placed"]) for r in by_channel] == [
        ("", "3"),
        ("email", "1"),
        ("sms", "3"),
    ]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("by", ["day", "week", "month"])
def test_the_page_has_plots_and_keeps_text_as_text(staff, tmp_path, by):
    assert staff("report", "--by", by, "--output", tmp_path / "report.html").status == 0
    page = Page((tmp_path / "report.html").read_text())
    assert page.tags.count("svg") == 4
    assert f"{HOSTILE_SEGMENT} $900.00 $0.00 $0.00" in page.text
    assert "Collected $520.00" in page.text


def test_a_report_of_nothing_says_why(live):
    assert "There are no accounts yet" in live.eqn("report").out
    assert "There are no accounts yet" in Page(live.eqn("report", "--format", "html").out).text
    as_json = live.eqn("report", "--json")
    assert (as_json.lines[0]["total"]["placed"], "eqn import" in as_json.err) == (0, True)
    live.call(live.lender.place, dana())
    assert "Accounts in USD are left out" in live.eqn("report", "--currency", "eur").out
    assert "No USD account is in the segment “x”" in live.eqn("report", "--segment", "x").out
    quiet = ["report", "--from", "2030-01-01", "--by", "day"]
    assert "Nothing happened in these dates." in live.eqn(*quiet).out
    assert "Placed 0" in Page(live.eqn(*quiet, "--format", "html").out).text


def test_a_trial_is_reported_with_its_interval(live):
    live.call(live.lender.adopt, '[trial]\nname = "quiet"\npercent = 50\nholdout = true')
    live.call(live.lender.place, *map(stranger, range(40)))
    usual = [row for row in live.eqn("export", "--format", "jsonl").lines if row["arm"] == "usual"]
    for number, row in enumerate(usual):
        live.call(live.lender.pay, 100 + number % 2, "p", row["account_id"])
    (trial,) = live.eqn("report", "--json").lines[0]["trials"]
    assert (trial["usual_debtors"], trial["other_debtors"]) == (len(usual), 40 - len(usual))
    assert trial["measures"]["paid"].items() >= {"difference": -1, "is_clear": True}.items()
    assert trial["measures"]["collected"]["other"] == "0.00"
    clear = "The difference in money is clear: those left alone paid $100."
    assert clear in " ".join(words_of(live.eqn("report")))
    page = Page(live.eqn("report", "--format", "html").out)
    assert (clear in page.text, "in percentage points" in page.text) == (True, True)


def trial(name="longer", **interval):
    found = pb.Comparison(measure="collected", usual=100, other=130, **interval)
    groups = {"usual_debtors": 50, "other_debtors": 48}
    return pb.TrialResults(name=name, other_arm=Arm.ARM_CHANGED, comparisons=[found], **groups)


@pytest.mark.parametrize(
    ("interval", "sentence"),
    [
        ({}, "too few debtors or payments"),
        ({"low": 5, "high": 55}, "paid $30.00 more each (95% interval: $5.00 to $55.00)."),
        ({"low": -10, "high": 70}, "may pay anything from $10.00 less to $70.00 more each."),
    ],
)
def test_a_trials_sentence_says_whether_the_difference_is_clear(interval, sentence):
    assert sentence in verdict(trial(**interval), "USD")


def test_a_large_portfolio_with_long_names_fits_the_terminal_and_the_page():
    huge = Money(currency_code="USD", amount="-123456789012.34")
    sums = dict.fromkeys(("placed_amount", "promised", "collected", "forgiven", "adjusted"), huge)
    counts = dict.fromkeys(("placed", "reached", "replied", "agreed", "paid"), 1_234_567)

    def results(label):
        return pb.Results(label=label, handoffs={"new_reason": 2}, **sums, **counts)

    answer = pb.GetReportResponse(
        currency_code="USD",
        total=results(""),
        balance=huge,
        stages=[pb.StageCount(stage=pb.ACCOUNT_STAGE_PAID, accounts=1)],
        missing=[pb.MissingCount(missing=each, accounts=9) for each in pb.Missing.values() if each],
        segments=[results(f"{number}\x1b[2J{'債$' * 90}") for number in range(20)],
        trials=[trial("<b>" * 60, low=-1, high=2)],
    )
    write_report_text(Report(Question(), answer), text := io.StringIO())
    assert max(len(line) + line.count("債") for line in text.getvalue().splitlines()) <= 100
    assert ("\x1b" in text.getvalue(), "New reason" in text.getvalue()) == (False, True)
    assert "the 12 that collected most" in Page(report_page(Report(Question(), answer))).text


@pytest.mark.parametrize(
    ("arguments", "cause", "status"),
    [
        (["--from", "March"], "must be a date such as", 2),
        (["--by", "year"], "invalid choice", 2),
        (["--json", "--format", "csv"], "not allowed with", 2),
        (["--from", "2026-04-02", "--to", "2026-04-01"], "is before --from", 1),
        (["--currency", "dollars"], "--currency", 1),
        (["--output", "no/such/folder.html"], "cannot write no/such/folder.html", 1),
        (["--output", "."], "cannot write .", 1),
    ],
)
def test_a_mistake_is_named_in_one_line(staff, arguments, cause, status):
    assert_refused(staff("report", *arguments), cause, status)
