from base64 import encodebytes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gateway.email.post import (
    EARLIER,
    OUR_ID,
    REFERENCE,
    mail,
    multipart,
    part,
    sorted_as,
)
from tests.negotiation.lender import EMAIL


def read(*arguments, **headers):
    return sorted_as(mail(*arguments, **headers)).message


def file(kind, size, name, disposition="attachment", **headers):
    return part(
        encodebytes(bytes(size)),
        Content_Type=kind,
        Content_Transfer_Encoding="base64",
        Content_Disposition=f'{disposition}; filename="{name}"',
        **headers,
    )


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("Sí, £50", "utf-8", "utf-8"),
        ("Sí, £50", "latin-1", "iso-8859-1"),
        ("I’ll pay €50", "cp1252", "windows-1252"),
        ("I’ll pay €50", "cp1252", "iso-8859-1"),
        ("I’ll pay €50", "cp1252", "utf-8"),
        ("I’ll pay €50", "utf-8", "iso-8859-1"),
        ("I’ll pay €50", "utf-8", "us-ascii"),
        ("£50", "cp1252", "x-unknown"),
        ("£50", "utf-8", "base64"),
        ("£50", "utf-8-sig", ""),
        ("50 €", "iso-8859-15", "iso-8859-15"),
        ("стоп", "koi8-r", "koi8-r"),
        ("はい", "iso-2022-jp", "iso-2022-jp"),
        ("STOP", "utf-16", "utf-16"),
        ("STOP", "utf-16-le", "utf-16le"),
        ("STOP, £5", "utf-7", "utf-7"),
    ],
)
def test_the_text_survives_its_charset_and_a_wrong_label(text, encoding, label):
    assert read(text.encode(encoding), Content_Type=f'text/plain; charset="{label}"').text == text


@pytest.mark.parametrize(
    ("body", "delsp", "text"),
    [
        ("Do not \nwrite again.\n >x\n", "no", "Do not write again.\n>x"),
        ("unsub \nscribe  \nme", "Yes", "unsubscribe me"),
        ("> Can you \n> pay? \nNo \n-- \nDana", "no", "> Can you pay? \nNo \n-- \nDana"),
    ],
)
def test_flowed_lines_are_joined(body, delsp, text):
    assert read(body, Content_Type=f"text/plain; format=Flowed; delsp={delsp}").text == text


def test_the_subject_is_decoded_and_fits_the_api():
    assert read(Subject="=?iso-8859-1?q?Arr=EAtez?=").subject == "Arrêtez"
    assert len(read(Subject="long " * 1000).subject) == 1000


def test_plain_text_is_preferred_unless_it_is_blank():
    page = part("<p>in markup</p>", Content_Type="text/html")
    assert read(**multipart("alternative", part("plain"), page)).text == "plain"
    assert read(**multipart("alternative", part(" \n"), page)).text == "<p>in markup</p>"


def test_markup_too_long_for_one_message_is_passed_on_as_text():
    page = f"<html><style>{'p {margin: 0} ' * 3000}</style><p>STOP</p></html>"
    assert read(page, Content_Type="text/html").text == "STOP"


def test_text_too_long_to_pass_on_is_noted():
    assert "only the start was read" in read("word " * 20_000).attachments[0]


def test_attachments_are_listed_and_words_on_both_sides_are_kept():
    message = read(
        **multipart(
            "mixed",
            part("Here it is."),
            file("image/jpeg", 2_000_000, "letter.jpg", "inline", Content_ID="<1@x>"),
            part("Now stop."),
            file("text/plain", 3000, "=?utf-8?q?not=C3=A9s.txt?="),
            part(mail("I agree"), Content_Type="message/rfc822"),
            file("image/png", 4000, "logo.png", "inline", Content_ID="<2@x>"),
            file("application/pkcs7-signature", 4000, "smime.p7s"),
        )
    )
    assert message.text == "Here it is.\nNow stop."
    assert message.attachments == [
        "letter.jpg (image/jpeg, 2.0 MB)",
        "notés.txt (text/plain, 3 kB)",
        "a part with no name (message/rfc822, 1 kB)",
    ]


def test_a_small_picture_is_listed_if_it_is_all_there_is():
    page = part('<img src="cid:1@x">', Content_Type="text/html")
    message = read(**multipart("related", page, file("image/png", 9000, "scan.png")))
    assert message.attachments == ["scan.png (image/png, 9 kB)"]


def test_references_come_nearest_first():
    oldest = "a" * 32
    thread = f"<{oldest}@harbor.example> <x@example.com>\r\n <{EARLIER}@harbor.example> {OUR_ID}"
    assert read(References=thread).references == [REFERENCE, EARLIER, oldest]


@pytest.mark.parametrize(
    ("headers", "is_unverified"),
    [
        ({"Authentication_Results": "mx.example; spf=fail; dmarc=pass"}, False),
        ({"Reply_To": "eve@example.org"}, False),
        ({"From": f"Reyes, Dana <{EMAIL}>"}, False),
        ({"From": f'"eve@example.org" <{EMAIL}>'}, False),
        ({"Authentication_Results": "mx.example;\r\n\tDMARC = Fail (p=none)"}, True),
        ({"Authentication_Results": "mx.example; dmarc/1 (a (b) c) = (d) fail"}, True),
        ({"Authentication_Results": "a; dmarc=pass\r\nAuthentication-Results: b;dmarc=fail"}, True),
        ({"From": f"{EMAIL}, eve@example.org"}, True),
        ({"From": f"{EMAIL}\r\nFrom: eve@example.org"}, True),
    ],
)
def test_who_is_taken_for_the_sender(headers, is_unverified):
    message = read(**headers)
    assert (message.address, message.unverified) == (EMAIL, is_unverified)


@pytest.mark.parametrize("sender", [None, "", "Dana", "dana@", '"', "(" * 5000])
def test_mail_from_nobody_goes_to_a_person_with_its_words(sender):
    message = read("STOP", From=sender)
    assert (message.text, message.unverified) == ("STOP", True)
    assert "no sender" in message.attachments[0]


def test_mail_without_an_id_is_known_by_its_digest():
    ids = [read(text, Message_ID=None).provider_id for text in ("yes", "yes", "no")]
    assert ids[0] == ids[1] != ids[2]


@pytest.mark.parametrize(
    "headers",
    [
        {"Content_Type": "multipart/mixed; boundary=missing"},
        {"Content_Type": "text/plain; charset*=a'b'%00;" + ';"' * 50_000},
        {"Content_Type": "text/plain; name*"},
        {"Message_ID": "<\udcff@[", "Subject": "Re: \udce9 =?x?b?!?="},
    ],
)
def test_broken_mail_keeps_its_words(headers):
    assert "STOP" in read("STOP", **headers).text


def test_nesting_too_deep_to_parse_goes_to_a_person():
    nested = b"Content-Type: message/rfc822\r\n\r\n" * 3000
    message = read(nested, Content_Type="message/rfc822", Subject="STOP")
    assert (message.address, message.subject, message.references) == (EMAIL, "STOP", [REFERENCE])
    assert "could not be read" in message.attachments[0]


def test_headers_that_would_be_slow_to_parse_go_to_a_person():
    parts = (part("x", Content_Type=f"a/b{number}" + ';"' * 1000) for number in range(200))
    assert "could not be read" in read(**multipart("mixed", *parts)).attachments[0]


@settings(max_examples=150)
@given(
    st.sampled_from(["From", "Subject", "Message_ID", "Content_Type", "Content_Disposition"]),
    st.lists(st.sampled_from([*"<>@,;:\"\\()[]=*'\0 a.\udcff", "=?utf-7?q?+2AA-?=", "text/plain"])),
)
def test_no_header_loses_a_message(name, pieces):
    arrival = sorted_as(mail("STOP", **{name: "x" + "".join(pieces)}))
    assert arrival.machines or "STOP" in arrival.message.text or arrival.message.attachments
