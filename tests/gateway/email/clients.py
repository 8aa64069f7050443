"""Replies in the shapes that mail programs give them, written for these tests."""

import html
import quopri
import textwrap
from base64 import encodebytes

from tests.gateway.email.post import SUBJECT, multipart, part
from tests.gateway.mail_server import ADDRESS

WROTE = f"On Mar 2, 2026, at 10:00 AM, Harbor <{ADDRESS}> wrote:"


def _encoded(text, subtype, encoding, transfer, label=None, more=""):
    encode = {"base64": encodebytes, "quoted-printable": quopri.encodestring, "8bit": bytes}
    return {
        "body": encode[transfer](text.encode(encoding, "replace")),
        "Content_Type": f"text/{subtype}; charset={label or encoding}{more}",
        "Content_Transfer_Encoding": transfer,
    }


def _quoted(ours, soft_break=""):
    paragraphs = (textwrap.wrap(line, 70, break_on_hyphens=False) for line in ours.split("\n"))
    return "\n".join("> " + f"{soft_break}\n> ".join(lines) for lines in paragraphs)


def _markup(text):
    return html.escape(text).replace("\n", "<br>")


def gmail(words, ours):
    header = f"On Mon, Mar 2, 2026 at 10:00\u202fAM Harbor <\n{ADDRESS}> wrote:"
    text = f"{words}\n\n{header}\n\n{_quoted(ours)}\n"
    page = f'<div dir="ltr">{words}</div><blockquote>{_markup(ours)}</blockquote>'
    versions = _encoded(text, "plain", "utf-8", "base64"), _encoded(page, "html", "utf-8", "base64")
    return multipart("alternative", *(part(**each) for each in versions))


def outlook(words, ours):
    text = (
        f"{words}\n\nGet Outlook for iOS<https://aka.ms/o0ukef>\n{'_' * 32}\n"
        f"From: Harbor <{ADDRESS}>\nSent: Monday, March 2, 2026 10:00 AM\n"
        f"To: dana@example.com <dana@example.com>\nSubject: {SUBJECT}\n\n{ours}\n"
    )
    body = _encoded(text, "plain", "windows-1252", "quoted-printable")
    return body | {"Subject": f"RE: {SUBJECT}"}


def outlook_in_html(words, ours):
    page = (
        "<html><head><style><!-- p.MsoNormal {margin:0} --></style></head><body>"
        f"<p class=MsoNormal>{words}<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>"
        f"<div><p><b>From:</b> Harbor &lt;{ADDRESS}&gt;<br><b>Sent:</b> Monday, March 2, 2026"
        f" 10:00 AM<br><b>To:</b> dana@example.com<br><b>Subject:</b> {SUBJECT}</p></div>"
        f"<p>{_markup(ours)}</p></body></html>"
    )
    return _encoded(page, "html", "windows-1252", "quoted-printable", label="iso-8859-1")


def apple_mail(words, ours):
    text = f"{words}\n\n> {WROTE}\n> \n{_quoted(ours)}\n"
    return _encoded(text, "plain", "utf-8", "quoted-printable", label="us-ascii")


def iphone(words, ours):
    page = (
        f'<html><body dir="auto">{words}<br><div dir="ltr">Sent from my iPhone</div>'
        f'<div dir="ltr"><br><blockquote type="cite">{_markup(WROTE)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div dir="ltr">\ufeff{_markup(ours)}</div></blockquote></body>'
    )
    return multipart("alternative", part(**_encoded(page, "html", "utf-8", "quoted-printable")))


def thunderbird(words, ours):
    text = f"On 3/2/26 10:00, Harbor wrote:\n{_quoted(ours, ' ')}\n\n{words}\n\n-- \nDana Reyes\n"
    return _encoded(text, "plain", "iso-8859-1", "8bit", more="; format=flowed")


def yahoo(words, ours):
    header = f"On Monday, March 2, 2026 at 10:00:00 AM CST, Harbor <{ADDRESS}> wrote:"
    text = f" {words}\n\n    {header}  \n \n {ours}  "
    return _encoded(text, "plain", "utf-8", "quoted-printable")


def samsung(words, ours):
    text = (
        f"{words}Sent from my Galaxy\n-------- Original message --------From: Harbor <{ADDRESS}> "
        f"Date: 3/2/26  10:00 AM  (GMT-06:00) To: dana@example.com Subject: {SUBJECT} {ours}"
    )
    page = (
        f'<html><body dir="auto"><div dir="auto">{words}</div><div><br></div><div>Sent from my '
        "Galaxy</div><div><br></div><div><div>-------- Original message --------</div><div>From: "
        f"Harbor &lt;{ADDRESS}&gt; </div><div>Date: 3/2/26  10:00 AM  (GMT-06:00) </div><div>To: "
        f"dana@example.com </div><div>Subject: {SUBJECT} </div></div>{_markup(ours)}</body></html>"
    )
    versions = _encoded(text, "plain", "utf-8", "base64"), _encoded(page, "html", "utf-8", "base64")
    return multipart("alternative", *(part(**each) for each in versions))


def old_phone(words, ours):
    return _encoded(f"{words}\n\n{WROTE}\n{_quoted(ours)}", "plain", "cp1252", "8bit", "unknown")


CLIENTS = (
    gmail,
    outlook,
    outlook_in_html,
    apple_mail,
    iphone,
    thunderbird,
    yahoo,
    samsung,
    old_phone,
)
