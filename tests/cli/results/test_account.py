from functools import partial

import pytest

from eq_negotiator.client import Signal
from tests.cli.results.history import assert_refused, words_of
from tests.negotiation.lender import dana


def test_an_account_is_shown_with_its_instalments_ledger_and_negotiations(staff):
    lines = words_of(staff("account", "show", "0004417"))
    assert set(lines) >= {
        "stage on a plan",
        "agreement instalment plan, $1,240.00 in 7 payments",
        "2026-04-15 $200.00 $200.00 paid 2026-03-15",
        "2026-04-15 Payment TX-2 -$200.00 $840.00",
    }
    assert lines[-1].endswith("sms +13125550142 agreed")
    (shown,) = staff("account", "show", "0004417", "--json").lines
    assert (shown["account"]["balance"]["amount"], len(shown["postings"])) == ("1040.00", 4)


@pytest.mark.parametrize(
    ("account", "line"),
    [
        ("waiter", "missing 1 a postal address for the validation notice: add address, city"),
        ("ancient", "TIME-BARRED the time to sue has run out"),
        ("disputer", "stops disputed the debt"),
        ("payer", "balance -$20.00 (paid too much)"),
    ],
)
def test_what_is_amiss_is_said_in_words(staff, account, line):
    assert any(each.startswith(line) for each in words_of(staff("account", "show", account)))


def test_an_account_without_a_ledger_shows_its_negotiations(live):
    live.call(live.world.open)
    run = live.eqn("account", "show", "account-1")
    assert (live.world.name in run.out, "no ledger" in run.err) == (True, True)
    live.eqn("account", "pay", "account-1", "5", "--id", "p")
    assert_refused(live.eqn("account", "recall", "account-1"), "was not imported")


def test_a_payment_counts_once_and_can_be_reversed_in_part(staff):
    pay = ["account", "pay", "waiter", "150", "--id", "0007", "--date", "2026-05-01"]
    assert words_of(staff(*pay)) == ["account waiter", "balance $250.00", "collected $150.00"]
    assert staff(*pay, "--json").lines[0]["balance"]["amount"] == "250.00"
    reverse = ["account", "reverse", "waiter", "50", "--id", "R1", "--of", "0007", "--json"]
    assert staff(*reverse).lines[0]["collected"]["amount"] == "100.00"
    assert "2026-05-01 Payment 0007 -$150.00 $250.00" in words_of(
        staff("account", "show", "waiter")
    )


def test_a_recall_ends_the_work_and_changes_nothing_else(live):
    live.call(partial(live.lender.place, dana(stops=[Signal.SIGNAL_ATTORNEY], segment="cards")))
    (before,) = live.eqn("account", "show", "0004417", "--json").lines
    (after,) = live.eqn("account", "recall", "0004417", "--json").lines
    assert after["stage"] == "ACCOUNT_STAGE_RECALLED"
    assert after["placement"] == before["account"]["placement"] | {"recalled": True}


def test_a_recall_works_without_a_server(staff):
    assert "stage recalled" in words_of(staff("account", "recall", "0004417"))


def test_a_balance_is_set_before_any_negotiation(staff):
    run = staff("account", "balance", "waiter", "350")
    assert (run.status, run.out) == (0, "")
    assert run.err == "The balance is $350.00. The account has no negotiation yet.\n"


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        ("show nobody", "no such account", 1),
        ("recall nobody", "no such account", 1),
        ("pay waiter 1,000 --id p", "must be a plain decimal", 1),
        ("pay waiter 0 --id p", "must be above zero", 1),
        ("pay waiter 5", "--id", 2),
        ("pay waiter 5 --id p --date soon", "must be a date", 2),
        ("pay waiter 5 --id p --date 8000-01-01", "future", 1),
        ("pay 0004417 5 --id TX-1", "ALREADY_EXISTS", 1),
        ("reverse waiter 5 --id r", "FAILED_PRECONDITION", 1),
    ],
)
def test_a_mistake_is_named_in_one_line(staff, words, cause, status):
    assert_refused(staff("account", *words.split()), cause, status)
