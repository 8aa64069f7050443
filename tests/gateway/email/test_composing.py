from email import message_from_bytes, policy

import pytest
from email_validator import EmailNotValidError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channels.email import Options, channels
from eq_negotiator.gateway.channels.email.composing import Composer
from eq_negotiator.gateway.config import read_config
from tests.gateway.email.post import EARLIER, OUR_ID, REFERENCE, SUBJECT, outbound

SERVER = {"host": "mail.harbor.example", "user": "care", "password": {"env": "MAIL_SECRET"}}
OURS, THEIRS = f"<{EARLIER}@harbor.example>", f"<{'CAF=x+y' * 20}@mail.example.com>"
INJECTIONS = [
    "Hi\r\nBcc: eve@example.org",
    "Hi\nBcc: eve@example.org\n\nbody",
    "Hi\u2028Bcc: eve@example.org\x85\0",
    "=?utf-8?q?Hi=0D=0ABcc:_eve@example.org?=",
]


@pytest.fixture(autouse=True)
def _secret(monkeypatch):
    monkeypatch.setenv("MAIL_SECRET", "hunter2")


def options(**changes):
    return Options(**{"address": "care@harbor.example", "smtp": SERVER, "imap": SERVER} | changes)


def raw(url="https://g.example", name=None, **changes):
    composer = Composer(options().model_copy(update={"name": name}), url)
    return composer.to_a_debtor(outbound(**changes)).content


def composed(**changes):
    return message_from_bytes(raw(**changes), policy=policy.default)


def test_a_first_message_is_marked_automatic_and_starts_a_thread():
    mail = composed(name="Harbör, Inc.")
    assert mail["From"].addresses[0].display_name == "Harbör, Inc."
    assert (mail["To"], mail["Subject"]) == ("dana@example.com", SUBJECT)
    assert (mail["Message-ID"], mail["In-Reply-To"], mail["References"]) == (OUR_ID, None, None)
    assert mail["Auto-Submitted"] == "auto-generated"
    assert "OOF" in mail["X-Auto-Response-Suppress"]
    assert mail["Date"].datetime.tzinfo


@pytest.mark.parametrize(
    ("kind", "subject", "submitted"),
    [
        ({}, SUBJECT, "auto-generated"),
        ({"is_answer": True}, f"Re: {SUBJECT}", "auto-replied"),
        ({"from_staff": True}, SUBJECT, "no"),
    ],
)
def test_each_kind_of_mail_says_what_it_is_and_joins_the_thread(kind, subject, submitted):
    mail = composed(earlier_ids=[OURS, THEIRS], **kind)
    assert (mail["Subject"], mail["Auto-Submitted"]) == (subject, submitted)
    assert (mail["In-Reply-To"], mail["References"].split()) == (THEIRS, [OURS, THEIRS])
    assert THEIRS.encode() in raw(earlier_ids=[THEIRS])


def test_no_encoded_line_is_over_76_characters():
    name, subject = "Société Générale de Crédit à la Consommation et d’Épargne, S.A.", "é" * 100
    changes = {"name": name, "subject": subject, "text": "word £5 " * 100}
    lines = raw(**changes).splitlines()
    assert max(len(each) for each in lines if b"unsubscribe" not in each) <= 76
    mail = composed(**changes)
    assert (mail["Subject"], len(mail["From"].addresses)) == (subject, 1)


def test_only_well_formed_ids_are_repeated():
    odd = ["sha256:12", "<a@b>\r\nBcc: eve@example.org", "<a b@c>", "<é@c>", "<a@b>\n"]
    assert composed(earlier_ids=[THEIRS, f"{THEIRS}+", *odd])["References"] == THEIRS


@pytest.mark.parametrize("text", INJECTIONS)
@pytest.mark.parametrize("field", ["subject", "name"])
def test_a_name_or_subject_adds_no_header(field, text):
    mail = composed(**{field: text})
    assert mail.keys() == composed().keys()
    assert [each.addr_spec for each in mail["From"].addresses] == ["care@harbor.example"]


@pytest.mark.parametrize("address", [*INJECTIONS, "a@example.com, b@example.com", "A <a@b.com>"])
def test_the_recipient_is_one_bare_mailbox(address):
    with pytest.raises(EmailNotValidError):
        raw(address=address)


def test_a_long_unsubscribe_link_is_left_whole():
    url = f"https://gateway.harbor.example/{'long/' * 30}path"
    content = raw(url=url)
    assert f"List-Unsubscribe: <{url}/unsubscribe/{REFERENCE}>,\r\n <mailto:".encode() in content
    assert b"\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" in content


def test_without_a_public_url_there_is_only_the_mailto():
    mail = composed(url=None)
    wanted = f"<mailto:care@harbor.example?subject=unsubscribe%20{REFERENCE}>"
    assert (mail["List-Unsubscribe"], mail["List-Unsubscribe-Post"]) == (wanted, None)


def test_the_html_is_the_escaped_text_with_its_links():
    text = "Pay <b>€5</b> at https://pay.example.com/?a=1&b=2.\n\nKind regards,\nHarbor"
    mail = composed(text=text)
    assert mail.get_body(["plain"]).get_content().splitlines() == text.splitlines()
    page, link = mail.get_body(["html"]).get_content(), "https://pay.example.com/?a=1&amp;b=2"
    assert f'<p>Pay &lt;b&gt;€5&lt;/b&gt; at <a href="{link}">{link}</a>.</p>' in page
    assert "<p>Kind regards,<br>" in page
    assert raw(text=text).isascii()


@pytest.mark.parametrize(("security", "ports"), [("tls", (465, 993)), ("starttls", (587, 143))])
def test_the_port_follows_the_security(security, ports):
    server = SERVER | {"security": security}
    chosen = options(smtp=server, imap=server)
    assert (chosen.smtp.chosen_port, chosen.imap.chosen_port) == ports


@pytest.mark.parametrize(
    ("top", "smtp", "fault"),
    [
        ("", 'security = "none"', "security"),
        ("", "verify = false", "not a known key"),
        ("", 'token = { env = "MAIL_SECRET" }', "either password or token"),
        ("", 'token = "hunter2"', "not the secret itself"),
        ('name = "Harbor\\nBcc: eve@example.org"', "", "one line"),
    ],
)
def test_an_unsafe_section_is_refused(tmp_path, top, smtp, fault):
    server = 'host = "mail.harbor.example"\nuser = "care"\npassword = { env = "MAIL_SECRET" }'
    path = tmp_path / "gateway.toml"
    path.write_text(
        f'[email]\naddress = "care@harbor.example"\n{top}\n'
        f"[email.smtp]\n{server}\n{smtp}\n[email.imap]\n{server}"
    )
    with pytest.raises(InputError, match=fault) as raised:
        read_config(path)
    assert "hunter2" not in str(raised.value)


def test_a_public_url_that_would_break_the_header_is_refused():
    with pytest.raises(InputError, match="public_url"):
        channels(options(), "https://g.example/a>, <https://evil.example")
