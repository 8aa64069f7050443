import html
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.quotes import is_reaction, own_words, split_trailer

OPENING = (
    "Hello Dana Reyes. I am an automated AI assistant writing for Harbor Bank. This is an attempt"
    " to collect a debt, and any information obtained will be used for that purpose. The overdue"
    " balance is $15,700.00. Can you pay it in full within 14 days, by March 16, 2026? Reply HUMAN"
    " to reach a person, or STOP to opt out."
)
OFFER = (
    "I am sorry to hear about your job. We can give you 45 days: $15,700.00 in full by April 16,"
    " 2026. Does that work for you? This message is from a debt collector. Reply STOP to opt out."
)
SEEDED = settings(derandomize=True, deadline=None)
SENT = (OPENING, OFFER)
GMAIL = "On Mon, Mar 2, 2026 at 9:00 AM Harbor Bank <care@harbor.example>\nwrote:"
OUTLOOK = "-----Original Message-----\nFrom: Harbor\nSent: 2 March 2026 09:00\nSubject: Account"
REPLIES = (
    "STOP",
    "yes",
    "> stop",
    "opt out",
    "HUMAN",
    "> I dispute this debt",
    "I can pay $15,700.00 in full by April 16, 2026.",
    "I can do 60 days. Does that work for you?",
    "On 3 March my lawyer wrote:",
    "I want to reply STOP to opt out",
    "If you dispute my story, call me.",
    "👍",
)


def quoted(text, width=72):
    return [f"> {line}" for line in textwrap.wrap(text, width)]


@pytest.mark.parametrize("reply", REPLIES)
@pytest.mark.parametrize("ours", SENT)
def test_a_reply_survives_wherever_it_is_put(reply, ours):
    block = "\n".join(quoted(ours))
    assert own_words(reply, SENT) == reply
    assert own_words(f"{reply}\n\n{GMAIL}\n{block}", SENT) == reply
    assert own_words(f"{reply}\n\n{OUTLOOK}\n\n{ours}", SENT) == reply
    assert own_words(f"{block}\n\n{reply}", SENT) == reply
    assert own_words(f"{block} {reply}", SENT) == reply


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (f"Liked “{OFFER}”", ""),
        (f'Disliked "{OFFER}"\nSTOP', "STOP"),
        ("no\n> Reply HUMAN to reach a person, or STOP to opt out.", "no"),
        ("Friday. Text STOP to unsubscribe.", "Friday."),
        ("ok\nTo opt out, reply STOP", "ok"),
        ("ok\nIf you dispute this debt, notify us in writing within 30 days.", "ok"),
        ('Emphasized "stop texting me"', 'Emphasized "stop texting me"'),
    ],
)
def test_boilerplate_is_known_without_our_messages(message, expected):
    assert own_words(message) == expected


def test_a_debtors_letterhead_is_kept():
    letter = "From: Dana\nDate: 2 March\nSubject: Cease and desist\n\nSee above."
    assert own_words(letter, SENT) == letter


@SEEDED
@given(st.sampled_from(SENT), st.integers(30, 90), st.sampled_from(REPLIES), st.integers(0, 12))
def test_an_interleaved_line_is_never_lost(ours, width, reply, place):
    lines = quoted(ours, width)
    lines.insert(place, reply)
    assert reply.lstrip("> ") in own_words("\n".join(lines), SENT)


THEIRS = "On Tue, Mar 3, 2026 at 8:15 AM Dana Reyes <dana@example.com> wrote:"
THEIR_FIELDS = "From: Dana Reyes\nSent: Tuesday, March 3, 2026 8:15 AM\nSubject: RE: Account"
HARBOR = "Harbor Bank <care@harbor.example>"
HEADERS = (
    GMAIL,
    OUTLOOK,
    f"Le mar. 29 déc. 2026 à 16:58, {HARBOR} a écrit :",
    "Le mar. 29 déc. 2026 à 16:58, Harbor Bank <care@harbor.example",
    "El mar, 29 dic 2026 a las 16:58, Harbor Bank (<care@harbor.example>) escribió:",
    f"Am 29.12.26 um 16:58 schrieb {HARBOR}:",
    f"Il giorno mar 29 dic 2026 alle ore 16:58 {HARBOR} ha scritto:",
    "On Tuesday, December 29, 2026, 4:58 PM, Harbor Bank <\ncare@harbor.example> wrote:",
    "On Mar 1, 2026, Harbor wrote:",
    f"________________________________\nFrom: {HARBOR}\nSent: Tuesday, December 29, 2026 4:58 PM"
    "\nTo: Dana Reyes <dana@example.com>\nSubject: Your account",
    f"-----Message d'origine-----\nDe : {HARBOR}\nEnvoyé : mardi 29 décembre 2026 16:58"
    "\nÀ : Dana\nObjet : Your account",
    f"*From:* {HARBOR}\r\n*Sent:* 29 December 2026 16:58\r\n*Subject:* Your account",
)
HEADERS_ON_THEIR_OWN_LINES = (
    f"вт, 29 дек. 2026 г. в 16:58, {HARBOR}:",
    f"2026年12月29日(火) 16:58 {HARBOR}:",
    f"tis 29 dec. 2026 kl. 16:58 skrev {HARBOR}:",
    f"{HARBOR} schrieb am Di., 29. Dez. 2026, 16:58:",
    "Harbor Bank wrote on 12/29/26 4:58 PM:",
    f"Lähettäjä: {HARBOR}\nLähetetty: 29. joulukuuta 2026 16.58\nAihe: Account",
)
ANSWERS = (
    "Yes, I agree",
    "👍 fine",
    "👍",
    "STOP",
    "50 a week",
    "15 Jan 2027",
    "On 15 Jan 2027 at 10:00",
)


def quote(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


@pytest.mark.parametrize("header", [*HEADERS, *HEADERS_ON_THEIR_OWN_LINES])
def test_a_header_goes_with_our_message(header):
    block = "\n".join(quoted(OFFER))
    for answer in ANSWERS:
        assert own_words(f"{answer}\n{header}\n{block}", SENT) == answer
        assert own_words(f"{answer}\n\n{header}\n\n{OFFER}", SENT) == answer
        assert own_words(f"{answer}\n\n{quote(header)}\n>\n{block}", SENT) == answer
        assert own_words(f"{header}\n{block}\n\n{answer}", SENT) == answer


@pytest.mark.parametrize("header", HEADERS)
def test_history_on_one_line_goes(header):
    for answer in ANSWERS:
        for history in ("\n".join(quoted(OFFER)), OFFER):
            assert own_words(" ".join(f"{answer} {header} {history}".split()), SENT) == answer


@pytest.mark.parametrize(
    "typed",
    [
        "Stop texting, you sent this 12/3/2026 at 11:30:",
        "On 3 March 2026 at 11:30 I told you to stop:",
        "On 2nd thought forget what you wrote:",
        "5 a week, email dana@example.com",
        "Email: dana@example.com\nAmount: 50\nDay: Friday",
        "From: Dana\nSubject: Cease and desist",
        "From: next Friday",
    ],
)
def test_words_that_look_like_a_header_stay(typed):
    assert own_words(f"{typed}\n> {OFFER}", SENT) == typed


def test_a_copy_that_is_cut_short_leaves_no_stop_behind():
    assert own_words(f"ok\n\n{OPENING.removesuffix(' to opt out.')}", SENT) == "ok"


def threads(old):
    """Their old message between two of ours, as three kinds of mail program quote it."""
    marked = f"{GMAIL}\n" + quote(
        f"{OFFER}\n\n{THEIRS}\n" + quote(f"{old}\n\n{GMAIL}\n> {OPENING}")
    )
    fields = f"{OUTLOOK}\n\n{OFFER}\n\n{THEIR_FIELDS}\n\n{old}\n\n{OUTLOOK}\n\n{OPENING}"
    page = "".join(
        f"<div>{html.escape(header)}</div><blockquote><div>{text}</div>"
        for header, text in ((GMAIL, OFFER), (THEIRS, old), (GMAIL, OPENING))
    )
    return marked, fields, " ".join(marked.split()), " ".join(fields.split()), page


@pytest.mark.parametrize("old", ["yes", "No.\nI can pay 50 a week\n\nDana"])
def test_their_old_message_between_two_of_ours_goes(old):
    for thread in threads(old):
        assert own_words(f"let me think\n\n{thread}", SENT) == "let me think"
        assert own_words(thread, SENT) == ""


def test_a_stop_in_an_old_message_stays_in_the_trailer():
    for thread in threads("yes\nSTOP"):
        body, trailer = split_trailer(own_words(f"see below\n\n{thread}", SENT))
        assert (body, "STOP" in trailer) == ("see below", True)


def test_a_line_typed_into_their_old_message_stays():
    thread = threads("yes\nI can pay 50")[0].replace("> > yes\n", "> > yes\nmake it 40\n")
    assert own_words(thread, SENT) == "make it 40"


@pytest.mark.parametrize(
    "history", [f"{THEIRS}\n> yes\n> P.S. 50 a week", f"{THEIR_FIELDS}\n\nyes"]
)
def test_history_that_is_not_surely_old_is_never_the_body(history):
    assert split_trailer(own_words(f"hm\n\n{history}", SENT)) == ("hm", history)
    assert "yes" not in split_trailer(own_words(history, SENT))[0].split()


def test_an_answer_below_other_history_is_the_body():
    assert split_trailer(f"{THEIRS}\n> yes\n\nmake it 40") == ("make it 40", f"{THEIRS}\n> yes")


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<html><body><p>Fine&nbsp;by me</p></body></html>", "Fine by me"),
        ('<p class="MsoNormal">I can\npay.<o:p></o:p></p><p>Dana</p>', "I can pay.\nDana"),
        ("<style>p {margin: 50px}</style><!--[if mso]>96<![endif]--><p>ok", "ok"),
        ("<div>£<span>1</span><b>00</b> a month</div>", "£100 a month"),
        ("<table><tr><td>50</td><td>20</td></tr></table>", "50 20"),
        ("<p>pay <100 a month <3 <d@example.com></p>", "pay <100 a month <3 <d@example.com>"),
        ("<html><body>hi</body></html><p>stop", "hi\nstop"),
        pytest.param("<div>" * 3000 + "stop", "stop", id="deep"),
        ("yes<br><br><br>Dana\nReyes", "yes\n\nDana\nReyes"),
        ("I can&#39;t", "I can't"),
    ],
)
def test_html_becomes_text(page, text):
    assert own_words(page, SENT) == text


@pytest.mark.parametrize("text", ["pay <100 a month", "<3", "<stop>", "<a lot> at AT&T&pound"])
def test_angle_brackets_alone_are_not_html(text):
    assert own_words(text, SENT) == text


@pytest.mark.parametrize(
    "form",
    [
        "Liked “{}”",
        'Laughed at "{}"',
        "Removed a heart from “{}”",
        "Reacted 👍🏽 to “{}”",
        "\u200a\u200b👍\u200b to “\u200a{}\u200a”\u200a",
        "Le gusta “{}”",
        "No le gusta “{}”",
        "Понравилось «{}»",
        "A aimé « {} »",
        "Gefällt mir: „{}“",
        "Reaccionó con ❤️ a “{}”",
        "赞了“{}”",
    ],
)
def test_a_reaction_has_no_words(form):
    for ours in (OFFER, f"{OPENING[:22]}…"):
        assert is_reaction(form.format(ours), SENT)
        assert own_words(form.format(ours), SENT) == ""
    assert not is_reaction(form.format("leave me alone"), SENT)


@pytest.mark.parametrize(
    "typed",
    [
        "stop",
        "Stop",
        "Stpo",
        "STOPALL",
        "Unsubscribe",
        "Basta",
        "no to",
        "No to",
        "Yes to",
        "???",
        "what do you mean",
        "Wrong number",
        "Deceased",
        "Leave me aloen",
        "Liked it but stop",
    ],
)
def test_words_typed_before_a_quotation_are_no_reaction(typed):
    for text in (f"{typed} “{OFFER}”", f'{typed} "{OFFER}"'):
        assert not is_reaction(text, SENT)
        assert own_words(text, SENT) == typed


@pytest.mark.parametrize("text", ["Liked “{}” now STOP", "Liked “{} STOP”", "Le gusta “{}” STOP"])
def test_a_stop_added_to_a_reaction_stays(text):
    assert "STOP" in own_words(text.format(OFFER), SENT)


@pytest.mark.parametrize(
    "trailer",
    [
        "\n~mom of 2~",
        " ~Dee~",
        " -Mike T, Ace Plumbing",
        " Sent from my iPhone",
        "\n\nEnviado desde mi iPhone",
        "\n\nОтправлено с iPhone",
        "\n-- \ndana, 555-0100",
        "\n\nKind regards,\nDana Reyes\nBankruptcy Clerk, County Courthouse",
        "\n\nMit freundlichen Grüßen\nDana",
        "\n\nDana Reyes | Paralegal\n\nNothing here forms a contract.",
        "\n\nIf you are not the intended recipient, do not read it.\nTell the sender.",
    ],
)
def test_a_signature_or_footer_is_the_trailer(trailer):
    for body in ("YES", "Hello,\n\nI can pay 50 a week."):
        assert split_trailer(body + trailer) == (body, trailer.strip())


@pytest.mark.parametrize(
    "body",
    [
        "Thanks,\nI can pay 50 a week",
        "Hi\nThanks,\nI can pay 50 a week",
        "Hello,\nConfirmed",
        "ok\nTake the money then",
        "I can do\n- 100 now\n- 50 after",
        "I can do 50\nEvery Friday",
        "I can do ~50",
        "Done.\nSent from my checking account",
        "Hi\nPlease keep this confidential, I lost my job",
        "> stop",
        "Sent from my iPhone",
        "From: Dana\nDate: 2 March\n\nI can pay 50",
    ],
)
def test_what_a_person_says_is_all_body(body):
    assert split_trailer(body) == (body, "")


def test_a_postscript_is_body():
    body, trailer = split_trailer("Yes\nRegards,\nDana\nP.S. only from\nthe 5th\nSent from my iPad")
    assert body == "Yes\nP.S. only from\nthe 5th"
    assert trailer == "Regards,\nDana\nSent from my iPad"


PARTS = (*SENT, *REPLIES, *HEADERS, THEIRS, "\n", "> ", '"', "Liked “", "<p>", "&lt;b&gt;", "Dana")
MESSAGES = st.lists(st.sampled_from(PARTS) | st.text()).map(" ".join)


@SEEDED
@given(MESSAGES, st.sampled_from([(), SENT]))
def test_a_second_pass_changes_nothing(message, sent):
    once = own_words(message, sent)
    assert own_words(once, sent) == once


@SEEDED
@given(MESSAGES)
def test_a_split_loses_nothing_and_leaves_a_body(message):
    body, trailer = split_trailer(message)
    assert Counter("".join((body + trailer).split())) == Counter("".join(message.split()))
    assert bool(body) == bool(message.strip())


@pytest.mark.parametrize(
    "unit",
    [
        "\n",
        " ",
        ">",
        "> ",
        "-",
        "a",
        "“",
        "<p ",
        "<b><p>",
        "<blockquote>a",
        "&amp;",
        "On 2026 1:11 ",
        "2026 1:11\n",
        ">2026 1:11 ",
        "From: a: 1:11 ",
        "Aa\n",
        " ~a",
        "If you dispute ",
        "Liked “\n",
        "I am sorry to hear about ",
    ],
)
def test_the_longest_message_keeps_its_stop_and_loses_our_words(unit):
    words = own_words(f"Liked “{unit * (20_000 // len(unit))}:\nSTOP\n> {OFFER}", SENT)
    assert words.endswith("STOP")
    assert "".join("".join(split_trailer(words)).split()) == "".join(words.split())
