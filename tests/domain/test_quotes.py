import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.quotes import own_words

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
        (f"no\n> {OPENING}", "no"),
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


@given(st.sampled_from(SENT), st.integers(30, 90), st.sampled_from(REPLIES), st.integers(0, 12))
def test_an_interleaved_line_is_never_lost(ours, width, reply, place):
    lines = quoted(ours, width)
    lines.insert(place, reply)
    assert reply.lstrip("> ") in own_words("\n".join(lines), SENT)


@given(
    st.lists(st.sampled_from([*SENT, *REPLIES, GMAIL, OUTLOOK, "\n", "> ", '"']) | st.text()),
    st.sampled_from([(), SENT]),
)
def test_a_second_pass_changes_nothing(parts, sent):
    once = own_words(" ".join(parts), sent)
    assert own_words(once, sent) == once
