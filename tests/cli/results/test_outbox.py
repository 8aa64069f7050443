from datetime import timedelta
from functools import partial

import pytest

from eq_negotiator.client import Channel, DeliveryOutcome, GatewayClient
from tests.cli.results.history import assert_refused, words_of
from tests.negotiation.lender import BORN, MOBILE, dana, stranger


def make_due(live, *placements):
    live.call(live.lender.place, *placements)
    live.world.now += timedelta(hours=4)
    live.call(live.world.client.run_outreach)


def test_a_message_is_listed_until_it_is_taken_once(live):
    make_due(live, dana(), stranger(1, mobile=None))
    assert len(live.eqn("outbox", "list", "--json").lines) == 2
    assert f"to {MOBILE}" in words_of(live.eqn("outbox", "list"))
    run = live.eqn("outbox", "take", "--json")
    text, letter = run.lines
    assert (text["channel"], text["address"], text["subject"]) == ("sms", MOBILE, "")
    assert (letter["channel"], bool(letter["subject"])) == ("email", True)
    assert text["text"].startswith("Hello Dana Reyes.")
    assert run.err == "Took 2 messages, to send now.\n"
    assert live.eqn("outbox", "take", "--json").lines == []
    assert live.eqn("report", "--json").lines[0]["total"]["reached"] == 2


def test_a_message_whose_hours_have_passed_is_not_printed(live):
    make_due(live, dana())
    live.world.now += timedelta(hours=14)
    run = live.eqn("outbox", "take")
    assert (run.out, run.err) == (
        "",
        "Nothing to send. 1 more must wait, or may no longer be sent.\n",
    )


def test_a_conversation_goes_through_the_command_line(live):
    make_due(live, dana())
    heading, *_, words, _ = words_of(live.eqn("outbox", "take"))
    assert words.startswith("Hello Dana Reyes.")
    answer = partial(live.eqn, "outbox", "answer", heading.removeprefix("negotiation "))
    (reply,) = answer(BORN, "--id", "m1", "--json").lines
    assert (reply["address"], "$1,240" in reply["text"]) == (MOBILE, True)
    assert answer(BORN, "--id", "m1", "--json").lines == [reply]
    assert_refused(answer("other words", "--id", "m1"), "different text")
    assert "person" in answer("HUMAN").out
    silence = answer("hello?")
    assert (silence.out, "see `eqn desk queue`" in silence.err) == ("", True)


def test_a_late_repeat_leaves_a_sent_reply_on_record_as_sent(live):
    live.call(live.lender.meet)
    answer = partial(live.eqn, "outbox", "answer", live.world.name)
    assert answer("$150 a month", "--id", "m1").out
    assert answer("yes", "--id", "m2").out
    live.world.now += timedelta(minutes=10)
    assert answer("$150 a month", "--id", "m1").out == ""
    assert live.call(live.lender.stage) == "on_plan"
    assert "Drafts never sent</dt><dd>0" in live.eqn("record", "file", "customer-1").out


def test_a_reply_that_awaits_approval_is_not_printed(live):
    live.call(partial(live.world.open, suggest_only=True))
    run = live.eqn("outbox", "answer", live.world.name, "$150 a month")
    assert (run.status, run.out, "awaits approval" in run.err) == (0, "", True)


def test_without_a_server_nothing_new_is_made_or_answered(staff, eqn):
    listed = staff("outbox", "list")
    assert "was returned" in listed.out
    for run in (listed, staff("outbox", "take")):
        assert (run.status, "made only while `eqn serve` runs" in run.err) == (0, True)
    assert_refused(eqn("outbox", "answer", "negotiations/1", "hello"), "give --server")


def test_the_built_in_hours_never_stand_in_for_the_lenders(eqn, history):
    assert_refused(eqn("outbox", "take", "--db", history), "give it as --policy")


@pytest.mark.parametrize(("found", "state"), [("sent", "sent"), ("not-sent", "waiting")])
def test_a_person_resolves_an_unknown_outcome(live, found, state):
    async def lose_track():
        async with GatewayClient(live.world.address) as client:
            taken = (await client.take_message(Channel.CHANNEL_SMS, "key")).message
            await client.report_delivery(taken.reference, DeliveryOutcome.DELIVERY_OUTCOME_UNKNOWN)

    make_due(live, dana(), stranger(1, mobile=None))
    live.call(lose_track)
    assert len(live.eqn("outbox", "list", "--all", "--json").lines) == 2
    (unknown,) = live.eqn("outbox", "list", "--state", "unknown", "--json").lines
    assert f"state {state}" in words_of(live.eqn("outbox", "resolve", unknown["turn"], found))
    assert_refused(live.eqn("outbox", "resolve", unknown["turn"], found), "is not among")
    file = live.eqn("record", "file", "customer-1").out
    assert ("not known whether" in file, "A person checked" in file) == (True, True)
    assert ("Message sent" in file) == (found == "sent")
