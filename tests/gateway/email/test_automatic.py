import pytest

from eq_negotiator.client import DeliveryOutcome
from tests.gateway.email.post import (
    EARLIER,
    OUR_ID,
    REFERENCE,
    complaint,
    delivery_report,
    mail,
    multipart,
    part,
    sorted_as,
)

COPY = f"\n\nReceived: by mx\nReferences: <{EARLIER}@harbor.example>\nMessage-Id: {OUR_ID}\n\nHi"


def outcome(content):
    arrival = sorted_as(content)
    assert (arrival.message, arrival.machines.reference) == (None, REFERENCE)
    report = arrival.machines.report
    return report and DeliveryOutcome.Name(report.outcome).removeprefix("DELIVERY_OUTCOME_")


@pytest.mark.parametrize(
    ("action", "status", "diagnosis", "wanted"),
    [
        ("failed", "5.1.1", "550 gone", "BAD_ADDRESS"),
        ("Failed", "5.0.0 (permanent)", "550 5.1.1 gone", "BAD_ADDRESS"),
        ("failed", "5.0.0", "550 we know of no such\n recipient", "BAD_ADDRESS"),
        ("failed", "5.2.1", "550 that account is disabled", "BAD_ADDRESS"),
        ("failed", "5.2.0", "550 mailbox unavailable", "FAILED"),
        ("failed", "5.2.2", "552 mailbox unavailable", "FAILED"),
        ("failed", "5.7.1", "550 unknown user or bad manners", "FAILED"),
        ("failed", "5.1.3", "553 you are on a blocklist", "FAILED"),
        ("failed", "5.1.8", "553 domain not found", "FAILED"),
        ("failed", "4.4.7", "host not found for five days", "FAILED"),
        ("delayed", "4.2.2", "452 no room", None),
        ("relayed", "2.0.0", "", None),
        ("delivered", "2.0.0", "", "DELIVERED"),
    ],
)
def test_a_delivery_report_is_read_by_its_fields(action, status, diagnosis, wanted):
    assert outcome(delivery_report(status, diagnosis, action)) == wanted


def test_a_report_that_returns_nothing_is_known_by_its_envelope_id():
    report = delivery_report("5.1.1", original=b"\r\n")
    named = f"Original-Envelope-Id: {REFERENCE}\r\nReporting-MTA".encode()
    assert outcome(report.replace(b"Reporting-MTA", named)) == "BAD_ADDRESS"


@pytest.mark.parametrize(
    ("headers", "words", "wanted"),
    [
        ({"From": "MAILER-DAEMON"}, "No mailbox of that name (#5.1.1)", "BAD_ADDRESS"),
        ({"From": "Mailer-Daemon@example.com"}, "10.5.1.1 says it is over quota", "FAILED"),
        ({"From": "Mailer-Daemon@example.com"}, "No answer yet. We will\nkeep trying.", None),
        ({"From": "postmaster@example.com"}, "It said: 550 invalid recipient", "BAD_ADDRESS"),
        (
            {"From": "postmaster@example.com"},
            "did not reach the following recipient(s):\n\ndana@example.com on Monday",
            "FAILED",
        ),
        ({"X_Failed_Recipients": "dana@example.com"}, "It went nowhere.", "FAILED"),
    ],
)
def test_a_bounce_in_prose(headers, words, wanted):
    assert outcome(mail(words + COPY, answers=None, **headers)) == wanted


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "Auto-Replied (holiday); owner=x"},
        {"Auto_Submitted": "auto-generated"},
        {"Precedence": "auto_reply"},
        {"X_Autoreply": "yes"},
        {"X_Apple_Action": "VACATION"},
        {"X_Amz_Sns_Message_Id": "1"},
        {"Return_Path": "<>"},
        {"Subject": "Automatic reply: Hello", "X_Auto_Response_Suppress": "All"},
        multipart("report", part("x: y", Content_Type="message/disposition-notification")),
    ],
)
def test_an_automatic_reply_has_no_effect(headers):
    arrival = sorted_as(mail(**{"body": "I am away, and my mailbox is unavailable."} | headers))
    assert (arrival.message, arrival.machines.report) == (None, None)


@pytest.mark.parametrize(
    "headers",
    [
        {"Subject": "Out of office, but STOP"},
        {"Subject": "Undeliverable: Mail delivery failed"},
        {"Auto_Submitted": "No (a person)"},
        {"Precedence": "bulk", "List_Id": "<family.example.com>"},
        {"X_Auto_Response_Suppress": "All"},
        {"From": "postmaster@reyes.example", "body": "STOP. I can pay 550 a month."},
        multipart(
            "mixed", part("STOP"), part("Action: failed", Content_Type="message/delivery-status")
        ),
        {"From": "Mailer Daemon's Friend <dana@example.com>"},
        {"body": "STOP. Your other address gave 550 5.1.1 user unknown." + COPY},
        multipart(
            "mixed", part("STOP"), part(delivery_report("5.1.1"), Content_Type="message/rfc822")
        ),
    ],
)
def test_a_persons_mail_that_resembles_a_machines_is_still_read(headers):
    assert "STOP" in sorted_as(mail(**{"body": "STOP"} | headers)).message.text


@pytest.mark.parametrize(("kind", "wanted"), [("abuse", True), ("auth-failure", False)])
def test_only_a_readers_complaint_is_one(kind, wanted):
    found = sorted_as(complaint(kind)).machines
    assert (found.reference, found.is_a_complaint) == (REFERENCE, wanted)


def test_outlooks_complaint_has_a_form_of_its_own():
    original = part("Hi", Message_ID=OUR_ID, X_HmXmrOriginalRecipient="dana@example.com")
    parts = multipart("mixed", part(original, Content_Type="message/rfc822"))
    found = sorted_as(mail(**parts, answers=None, From="staff@hotmail.com")).machines
    assert (found.reference, found.is_a_complaint) == (REFERENCE, True)
