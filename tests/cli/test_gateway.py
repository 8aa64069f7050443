"""`eqn rehearse`, `eqn gateway check` and `eqn serve --gateway`, with the real models."""

import time
from pathlib import Path

from eq_negotiator.client import MessageState, StaffClient
from tests.cli.conftest import serving
from tests.gateway.mail_server import MailServer

EXAMPLES = Path(__file__).parents[2] / "examples"
REHEARSE = "rehearse", "--policy", EXAMPLES / "lender.toml", "--engine", "template"
FILE = "Account,Name,Cell,DOB,Balance,SMS Consent\n01,Dana Reyes,312-555-0142,4/13/1985,300,Y"


def test_a_rehearsal_goes_from_the_first_message_to_the_last_payment(eqn, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "accounts.csv").write_text(FILE)
    lines = [
        *("/wait soon", "/as 02", "/dance", "april 13 1985", "I can pay $100 a month", "yes"),
        *("/pay lots", "/pay 100", "/next", "/next", "/pay 200", "/wait 9", "/accounts", "/report"),
    ]
    run = eqn(*REHEARSE, file, stdin="\n".join(lines))
    said = " ".join(run.out.split())
    assert run.status == 0, run.err
    assert "You are the debtor of account 01, born 1985-04-13" in run.err
    assert run.err.count("eqn: ") == 4
    order = "text to +13125550142", "All set", "received $100", "$100 is due", "paid in full"
    places = [said.index(each) for each in order]
    assert places == sorted(places)
    assert "Dana Reyes owes $0.00, and the account is paid." in said
    assert list(tmp_path.iterdir()) == [file]


def test_a_bad_file_ends_a_rehearsal(eqn, tmp_path):
    (file := tmp_path / "accounts.csv").write_text("Account,Name\n01,Dana Reyes")
    run = eqn(*REHEARSE, file)
    assert (run.status, "balance" in run.out + run.err, "Loading" in run.err) == (1, True, False)


def test_the_check_sends_one_test_and_fails_on_a_wrong_password(eqn, tmp_path):
    with MailServer() as mail:
        (file := tmp_path / "gateway.toml").write_text(mail.section())
        quiet = eqn("gateway", "check", file)
        assert (quiet.status, mail.sent) == (0, [])
        assert eqn("gateway", "check", file, "--to", "me@harbor.example").status == 0
        assert [each.recipients for each in mail.sent] == [["me@harbor.example"]]
        assert "no SMS channel" in eqn("gateway", "check", file, "--to", "+13125550142").err
        mail.secret.write_text("wrong-horse")
        failed = eqn("gateway", "check", file)
    assert (failed.status, "email: FAILED" in failed.out) == (1, True)
    assert "horse" not in failed.out + failed.err


def test_a_gateway_needs_a_file(eqn):
    assert "needs a file of channels" in eqn("serve", "gateway").err


def test_the_server_runs_a_gateway_that_answers_a_real_mail(tmp_path):
    """Someone at risk is answered at any hour, so this needs no clock."""
    cry = b"From: sam@example.org\r\nMessage-ID: <1@example.org>\r\n\r\nI want to kill myself\r\n"
    with MailServer() as mail:
        (tmp_path / "gateway.toml").write_text(f"[web]\nport = 0\n{mail.section()}")
        mail.deliver(cry)
        flags = "--engine", "template", "--gateway", "gateway.toml"
        with serving(tmp_path, *flags) as addresses, StaffClient(addresses["negotiation"]) as staff:
            deadline = time.monotonic() + 60
            while not list(staff.list_messages(state=MessageState.MESSAGE_STATE_SENT)):
                assert time.monotonic() < deadline
                time.sleep(0.1)
    (letter,) = mail.sent
    assert (letter.recipients, "988" in letter.text) == (["sam@example.org"], True)
