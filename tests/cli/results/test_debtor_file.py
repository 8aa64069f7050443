import html
import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from eq_negotiator.cli.results.debtor_file.books import read_books
from eq_negotiator.cli.results.debtor_file.entries import read_entry
from eq_negotiator.cli.results.debtor_file.gathering import DebtorFile
from eq_negotiator.cli.results.debtor_file.page import debtor_page
from eq_negotiator.client import EventKind
from eq_negotiator.domain.chain import Entry
from eq_negotiator.v1.record_service_pb2 import Checkpoint
from tests.cli.results.history import FORMULA, HOSTILE_ID, MARKUP, Page, assert_refused, run_sql
from tests.negotiation.lender import dana
from tests.stored.dumps import FOLDER, restore

AS_STORED = "An entry of the kind"


def told(run):
    """The page without its raw entries, in which any text at all could be found."""
    assert run.status == 0, run.err
    Page(run.out)
    return Page(run.out.partition('<h2 id="raw">')[0]).text


def assert_in_order(text, *phrases):
    for phrase in phrases:
        _, found, text = text.partition(phrase)
        assert found, phrase


def checked(path):
    """What the program that is printed in the file makes of the file."""
    program = html.unescape(re.search('(?s)<pre id="checker">(.*?)</pre>', path.read_text())[1])
    out = subprocess.check_output([sys.executable, "-I", "-c", program, path], text=True)
    return [line.split()[1] for line in out.splitlines()]


def test_the_file_tells_the_whole_story(staff):
    text = told(staff("record", "file", "customer-1"))
    assert_in_order(
        text,
        "Collection file: Dana Reyes",
        "0004417 Harbor Bank Not stated $1,240.00 $200.00 $1,040.00",
        "Messages sent 5 Messages received 4 Drafts never sent 1 Agreements 1 Payments 2",
        "2026-03-02 16:00:00 UTC Mon 2026-03-02 10:00 CST Message sent Hello Dana Reyes.",
        "SMS to +13125550142",
        "Message received [date of birth]",
        "Identity check: a wrong answer, on try 1",
        "Identity confirmed by date of birth",
        "Total owed now: $1,240.00",
        "Message received 200 on the 15th",
        "Decision: state the terms and ask for a yes Their terms are within the mandate.",
        "Policy test+",
        "Sun 2026-03-15 14:00 CDT Payment (TX-1)",
        "Never sent. It had not been released when this file was made. Your payment of $200",
        "A validation notice was sent on 2026-03-02 19:00:00 UTC",
        "That this is an attempt to collect a debt 2026-03-02 19:00:00 UTC",
        "Instalment plan: $1,240.00 in 7 payments, from 2026-04-15 to 2026-10-15.",
        "7 2026-10-15 $40.00",
        "2026-04-15 Payment (TX-2) -$200.00 $840.00",
        f"2026-05-02 Payment reversed ({MARKUP}, of TX-2) $200.00 $1,040.00",
        "Verified",
    )
    assert (AS_STORED in text, "stopper" in text, "1985" in text) == (False, False, False)


def test_hostile_text_stays_text_and_drafts_are_marked(staff):
    run = staff("record", "file", "--account", HOSTILE_ID)
    assert not {"\x1b", "\u202e"} & set(run.out)
    assert_in_order(
        told(run),
        "Collection file: <b>Eve</b> & Co",
        f"Customer id {FORMULA}",
        "Messages sent 3 Messages received 1 Drafts never sent 2",
        f"a human {MARKUP}[U+001B][2J[U+202E]</pre> {{{{ 7*7 }}}}",
        "Never sent. It was blocked: rule threat.arrest",
        "Message sent Hello, how can I help?",
        "Never sent. It was cancelled. A stop, hold, takeover or new balance came after it.",
        "Are you still there?",
        f"In force now Since What Covers Until 2026-03-02 16:00 UTC Hold In hospital {MARKUP}",
        "Actions by people",
        "A person took over from the agent",
        "+13125560001 local",
    )


def test_it_is_private_and_can_be_checked_without_our_software(staff, tmp_path):
    (path := tmp_path / "eve.html").touch(0o644)
    assert staff("record", "file", FORMULA, "--output", path).status == 0
    assert path.stat().st_mode & 0o777 == 0o600
    assert checked(path) == ["ok"] * 22


def test_an_edited_record_fails_and_the_file_says_where(staff, history, tmp_path):
    run_sql(history, "UPDATE entries SET content = replace(content, '\"STOP\"', '\"yes\"')")
    run = staff("record", "file", "stopper-id", "--output", path := tmp_path / "file.html")
    assert (run.status, "does not verify (faults: 1)" in run.err) == (1, True)
    assert_in_order(Page(path.read_text()).text, "does not verify", "its content was edited")
    assert checked(path).count("FAILS") == 1


def test_a_restricted_debtor_has_the_same_file(staff):
    erased = staff("record", "erase", "customer-1", "--yes")
    assert re.fullmatch(r"negotiations/\w+ restricted\naccounts/\w+ restricted\n", erased.out)
    text = told(staff("record", "file", "customer-1"))
    assert_in_order(text, "Dana Reyes", "restricted", "Messages sent 5", "-$200.00 $840.00")
    assert_refused(staff("record", "file", "--account", "0004417"), "give the debtor's id")


def test_an_erased_debtors_file_has_only_hashes_and_stops(live, tmp_path):
    live.call(live.lender.reach)
    live.call(live.world.say, "STOP")
    live.world.now += timedelta(days=4 * 366)
    erased = live.eqn("record", "erase", "customer-1", "--yes").out
    assert re.fullmatch(r"negotiations/\w+ erased\naccounts/\w+ erased\n", erased)
    live.eqn("record", "file", "customer-1", "--output", path := tmp_path / "file.html")
    text = Page(path.read_text()).text
    assert_in_order(text, "have been erased", "Stop: asked for no more contact", "Verified")
    assert ("Dana" in text, set(checked(path))) == (False, {"erased", "ok"})


def test_an_account_that_nobody_wrote_to_has_a_file(staff):
    text = told(staff("record", "file", "disputer-id"))
    assert_in_order(text, "Messages sent 0", "A stop was recorded: disputed the debt")
    assert_in_order(text, "In force now", "Stop: disputed the debt The account disputer")


def test_a_stop_by_someone_who_shares_the_address_does_not_name_them(live):
    live.call(live.lender.reach)
    live.call(live.world.say, "STOP")
    live.call(live.lender.place, dana(account_id="2", debtor_id="lee", debtor_name="Lee Reyes"))
    run = live.eqn("record", "file", "lee")
    assert "Stop: asked for no more contact The address +13125550142" in told(run)
    assert "customer-1" not in run.out


def test_only_the_words_that_a_person_approved_count_as_sent(live):
    turn = live.call(partial(live.world.open, suggest_only=True))
    assert "Never sent. No person had approved it" in told(live.eqn("record", "file", "debtor-1"))
    live.eqn("desk", "approve", turn.name, "--opening-words", "Good morning.")
    live.eqn("outbox", "take")
    text = told(live.eqn("record", "file", "--account", "account-1"))
    assert_in_order(text, "Never sent. Other words were sent", "approved", "sent", "Good morning.")
    assert_in_order(text, "No payments were reported", "Balance stated by the lender $15,700.00")


def test_a_reply_that_the_last_check_took_back_was_never_sent(live):
    turn = live.call(live.world.open)
    live.eqn("holds", "place", "debtor", "debtor-1", "--note", "Ill")
    live.call(live.world.client.claim_reply, turn.name)
    text = told(live.eqn("record", "file", "debtor-1"))
    assert_in_order(text, "Messages sent 0", "Never sent. It was cancelled.", "did not go out then")


@pytest.mark.parametrize("stored", ["sqlite.sql", "sqlite-edge-cases.sql"])
def test_the_first_releases_records_are_told_in_words(eqn, tmp_path, stored):
    restore((FOLDER / "0.1.0" / stored).read_text(), str(database := tmp_path / "old.db"))
    assert eqn("migrate", "--db", database).status == 0
    created = run_sql(database, "SELECT content FROM entries WHERE kind = 'CREATED'")
    debtors = {json.loads(each)["negotiation"]["debtor_id"] for (each,) in created if each}
    assert len(debtors) > 3
    for debtor in debtors:
        text = told(eqn("record", "file", debtor, "--db", database))
        assert ("match their hashes" in text, AS_STORED in text) == (True, False), debtor


def page_of(*kinds_and_contents):
    blank = Entry(1, "accounts/1", 1, "", "not a time", "", "salt", "", "", "")
    readings = [read_entry(replace(blank, kind=k, content=c)) for k, c in kinds_and_contents]
    now = datetime.now(UTC)
    page = debtor_page(DebtorFile("dana", now, readings, read_books(readings), [], Checkpoint()))
    page.encode()
    return Page(page.partition('<h2 id="raw">')[0]).text


def test_an_entry_of_an_unknown_kind_is_shown():
    text = page_of(("call_made", json.dumps({"by": "sam", "words": MARKUP, "minutes": 3})))
    assert_in_order(text, f"{AS_STORED} “call_made” words: {MARKUP} minutes: 3", "Recorded by sam")


@pytest.mark.parametrize(
    "content",
    ["not JSON", "[1]", "{}", '{"text": "\\ud800", "insight": 1, "offer": [], "negotiation": 2}'],
)
def test_damaged_entries_of_every_kind_are_shown(content):
    kinds = [name.removeprefix("EVENT_KIND_").lower() for name in EventKind.keys()]  # noqa: SIM118
    assert page_of(*((kind, content) for kind in kinds)).count("Entry 1") == len(kinds)


@pytest.mark.parametrize(
    ("arguments", "cause", "status"),
    [
        (["nobody"], "the record has nothing about the debtor 'nobody'", 1),
        (["0004417"], "give it as --account", 1),
        ([" "], "is empty", 1),
        (["--account", ""], "is empty", 1),
        (["--account", "none"], "no debtor has the account 'none'", 1),
        ([], "give either", 2),
        (["customer-1", "--account", "0004417"], "give either", 2),
    ],
)
def test_a_mistake_writes_no_file(staff, tmp_path, arguments, cause, status):
    run = staff("record", "file", *arguments, "--output", tmp_path / "file.html")
    assert_refused(run, cause, status)
    assert [each.name for each in tmp_path.iterdir()] == ["history"]


def test_the_policys_creditor_is_named_before_any_message(live):
    live.call(live.lender.place)
    assert "0004417 Harbor Bank" in told(live.eqn("record", "file", "customer-1"))
