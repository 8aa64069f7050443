"""An SMS keeps to its alphabet, and an e-mail reads as a letter."""

import pytest

from eq_negotiator.client import Channel
from eq_negotiator.negotiation.reply.channels import sms_segments
from tests.negotiation.household import FOOTER, account, meet_dana, says
from tests.negotiation.world import one_database

CHAT = {"channel": Channel.CHANNEL_CHAT}
SMS = {"channel": Channel.CHANNEL_SMS}
EMAIL = {"channel": Channel.CHANNEL_EMAIL, "address": "dana@example.com"}
SIGNATURE = "Kind regards,\nThe automated assistant for Harbor Bank"


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("£" * 306, 2),
        ("a" * 307, 3),
        ("€" * 80, 1),
        ("a" * 152 + "€" + "a" * 152, 3),
        ("ë" * 70, 1),
        ("ë" * 71, 2),
        ("😀" * 36, 2),
    ],
    ids=lambda each: len(each) if isinstance(each, str) else None,
)
def test_segments_are_counted_as_a_carrier_does(text, segments):
    assert sms_segments(text) == segments


@one_database
async def test_an_sms_is_transliterated_and_counted(world):
    loan = account("91000", "INR", description="“Flexi” loan – Zoë’s")
    reply = (await meet_dana(world, account=loan, **SMS)).reply
    assert '"Flexi" loan - Zoe\'s. Rs91,000.00 is overdue.' in reply.text
    assert (reply.sms_segments, reply.subject) == (3, "")


@one_database
async def test_a_name_is_never_respelt(world):
    reply = (await meet_dana(world, account=account(debtor_name="Zoë Łoś"), **SMS)).reply
    assert reply.text.startswith("Hello Zoë Łoś.") and reply.sms_segments > 3


@one_database
async def test_a_chat_is_left_as_it_is(world):
    reply = (await meet_dana(world, account=account("91000", "INR"), **CHAT)).reply
    assert "₹91,000.00" in reply.text and not reply.sms_segments


@one_database
async def test_an_email_is_a_short_letter_whose_subject_gives_nothing_away(world):
    await meet_dana(world, **EMAIL)
    for turn in (await world.say("no"), await says(world, "Let me think", "think")):
        greeting, _, signature, footer = turn.reply.text.split("\n\n")
        assert (greeting, signature, footer) == ("Hello Dana Reyes.", SIGNATURE, FOOTER)
        assert turn.reply.subject == "A message for you"


@one_database
async def test_the_answer_to_a_stop_is_laid_out_too(world):
    await meet_dana(world, **EMAIL)
    assert (await world.say("STOP")).reply.text.split("\n\n")[2] == SIGNATURE


@one_database
@pytest.mark.parametrize("message", ["no", "Let me think"])
async def test_editing_a_suggested_email_keeps_its_layout(world, message):
    world.hears("Let me think", "think")
    opening = await meet_dana(world, suggest_only=True, **EMAIL)
    await world.staff.approve_suggestion(opening.name)
    await world.client.claim_reply(opening.name)
    turn = await world.say(message)
    edited = await world.staff.approve_suggestion(turn.name, opening_words="Thanks for writing.")
    assert edited.reply.text.startswith("Hello Dana Reyes.\n\nThanks for writing.")
    assert edited.reply.text.endswith(f"\n\n{SIGNATURE}\n\n{FOOTER}")
    assert edited.reply.text.count("\n") == 7 + 4 * (message == "no")  # The options take four.
    assert edited.reply.subject == "A message for you"
