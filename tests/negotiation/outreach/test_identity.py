import pytest

from eq_negotiator.client import Placement, Signal, Status
from eq_negotiator.domain import labels
from tests.negotiation.lender import AGENCY, BORN, ITEMISED, dana, missing
from tests.negotiation.world import certain, one_database

OF_THE_DEBT = ("$", "1,240", "Harbor Bank", "debt", "overdue", "4417", "pay")


def reveals(text):
    return [word for word in OF_THE_DEBT if word in text]


@one_database
@pytest.mark.parametrize("as_agency", [False, True])
async def test_nothing_of_the_debt_is_said_before_the_right_answer(lender, world, as_agency):
    if as_agency:
        await lender.adopt(collector=AGENCY)
    said = [(await lender.reach(dana(**ITEMISED))).text]
    for text in ("who is this?", "how much do I owe?", "april 12", "60614", "4/13/85", "HELP"):
        said.append((await world.say(text)).reply.text)
    assert all(said)
    assert reveals(" ".join(said)) == []
    assert "$1,240.00 is overdue" in (await world.say("Its April 12th, 85")).reply.text


async def test_answers_are_masked_and_reach_no_model(lender, world):
    await lender.reach()
    await world.say("4/13/1985")
    first = await world.say("04121985 and what is this about?", idempotency_key="k")
    assert await world.say("04121985 and what is this about?", idempotency_key="k") == first
    await world.say("I told you, 12 April 1985. I can pay 15000 by 3/15/26")
    assert [each.debtor_text for each in (await world.turns())[1:]] == [
        "[date of birth]",
        "[date of birth] and what is this about?",
        "I told you, [date of birth]. I can pay 15000 by 3/15/26",
    ]
    kept = str(await world.staff.list_entries()) + str(await lender.account())
    assert not [each for each in ("/1985", "121985", "1985-04", "l 1985") if each in kept]
    assert not [text for text in world.emotion.asked if "1985" in text]


@one_database
async def test_three_wrong_answers_on_any_channels_bring_a_person(lender, world):
    await lender.reach()
    await world.say("1/1/1990")
    await world.say("2/2/1990")
    await lender.wait(8)
    assert lender.sent[-1].channel == "email"
    assert "couldn't confirm that it's you" in (await world.say("3/3/1990")).reply.text
    for name in {each.negotiation for each in lender.sent}:
        assert not reveals((await lender.client.send_message(name, BORN)).reply.text)
    assert await lender.wait(20) == []
    for negotiation in await world.staff.list_handoffs():
        await world.staff.hand_back(negotiation.name)
    assert "$1,240.00" in (await world.say(BORN)).reply.text


@one_database
async def test_other_dates_and_sums_use_no_try_and_stay_readable(lender, world):
    await lender.reach()
    texts = ["away till 3/16/26", "I paid on 2/14/26", "I could send 15000", "not before 4/1/26"]
    assert [(await world.say(text)).debtor_text for text in texts] == texts
    assert "$1,240.00" in (await world.say(BORN)).reply.text


@one_database
async def test_a_list_of_guesses_is_a_wrong_answer(lender, world):
    await lender.reach()
    turn = await world.say("4/10/1985 4/11/1985 4/12/1985")
    assert "doesn't match" in turn.reply.text


@one_database
async def test_the_policy_can_ask_for_two_facts_in_any_order(lender, world):
    await lender.adopt("[identity]\nneeded = 2")
    assert "your date of birth and your ZIP code" in (await lender.reach()).text
    assert "send your date of birth in full" in (await world.say("60614-1234")).reply.text
    assert "$1,240.00" in (await world.say(BORN)).reply.text


@one_database
async def test_a_postcode_in_a_signature_or_a_quote_proves_nothing(lender, world):
    await lender.reach(dana(date_of_birth=None, mobile=None))
    signed = "Who is this?\n\nThanks,\nSam Reyes\n18 Elm St\nChicago, IL 60614"
    assert not reveals((await world.say(signed)).reply.text)
    assert "$1,240.00" in (await world.say("60614\n\nSent from my iPhone")).reply.text


@one_database
async def test_someone_else_who_knows_the_answer_is_told_nothing(lender, world):
    await lender.reach()
    world.emotion.readings["this is her son, it is [date of birth]"] = certain(
        labels.Signal.THIRD_PARTY
    )
    turn = await world.say(f"this is her son, it is {BORN}")
    assert (turn.status, reveals(turn.reply.text)) == (Status.STATUS_HANDED_OFF, [])


@one_database
async def test_a_stop_beside_the_answer_wins(lender, world):
    await lender.reach()
    turn = await world.say(f"{BORN}. Stop texting me")
    assert (turn.status, reveals(turn.reply.text)) == (Status.STATUS_STOPPED, [])
    assert list((await lender.account()).stops) == [Signal.SIGNAL_CEASE_CONTACT]


async def test_with_no_facts_a_person_confirms_and_the_agent_goes_on(lender, world):
    placed = await lender.place(dana(date_of_birth=None, postcode=None))
    assert missing(placed.missing) == {"identity_facts": 1}
    assert await lender.wait(hours=4) == []
    (waiting,) = await world.staff.list_handoffs()
    assert not (await world.staff.confirm_identity(waiting.name)).reply.text
    await world.staff.hand_back(waiting.name)
    assert "$1,240.00 is overdue" in (await lender.deliver())[0].text


@one_database
async def test_a_later_file_with_the_facts_takes_the_account_out_of_the_queue(lender, world):
    await lender.place(dana(date_of_birth=None, postcode=None))
    await lender.wait(hours=4)
    await lender.place(Placement(account_id="0004417", date_of_birth="1985-04-12"))
    assert "writing about your account" in (await lender.deliver())[0].text
    assert await world.staff.list_handoffs() == []


@one_database
async def test_a_confirmation_by_staff_leaves_the_offer_for_the_gateway(lender, world):
    await lender.reach()
    await world.staff.confirm_identity(world.name)
    assert "$1,240.00 is overdue" in (await lender.deliver())[0].text


@one_database
async def test_a_number_that_was_silent_for_months_is_asked_again(lender, world):
    await lender.meet(dana(email=None))
    await lender.wait(30)
    (again,) = await lender.wait(90, step=24 * 30)
    assert ("date of birth" in again.text, reveals(again.text)) == (True, [])


async def test_a_plan_follows_the_debtor_to_a_new_number_once_they_confirm_it(lender, world):
    await lender.agree(dana(email=None))
    await lender.place(dana(email=None, mobile="+13125550199"))
    (asked,) = await lender.wait(1)
    assert (asked.address, reveals(asked.text)) == ("+13125550199", [])
    assert "carries on as agreed" in (await world.say(BORN)).reply.text
    (reminder,) = await lender.wait(10)
    assert (reminder.address, reminder.notice) == ("+13125550199", "reminder")
    total = (await lender.client.get_report()).total
    assert (total.plans_made, total.promised.amount) == (1, "1240.00")


@one_database
@pytest.mark.parametrize("debtor_id", [None, "customer-1"])
@pytest.mark.parametrize(("born", "is_told"), [("1985-04-12", True), ("2005-06-07", False)])
async def test_a_confirmation_passes_only_to_the_same_birth(lender, debtor_id, born, is_told):
    both = {"debtor_id": debtor_id, "email": None}
    await lender.agree(dana(**both), dana(account_id="second", date_of_birth=born, **both))
    first = next(each for each in await lender.wait(3) if each.account_id == "second")
    assert bool(reveals(first.text)) == is_told


@one_database
async def test_a_number_that_has_left_the_file_is_no_longer_confirmed(lender, world):
    await lender.meet(dana(email=None))
    await lender.place(dana(email=None, mobile="+13125550199"))
    reply = (await world.say("how much do I owe?")).reply.text
    assert ("date of birth" in reply, reveals(reply)) == (True, [])


@one_database
@pytest.mark.parametrize(
    ("born", "changes", "is_told"),
    [
        ("1985-04-12", {"date_of_birth": "1970-01-02"}, False),
        ("1985-04-12", {"debtor_name": "Dana Ortiz"}, True),
        (None, {"debtor_name": "Sam Ortiz"}, False),
        (None, {"date_of_birth": "1985-04-12"}, True),
    ],
)
async def test_a_file_that_names_another_person_ends_the_confirmation(
    lender, world, born, changes, is_told
):
    await lender.reach(dana(email=None, date_of_birth=born))
    await world.say(BORN if born else "60614")
    await lender.place(Placement(account_id="0004417", balance={"amount": "5000"}, **changes))
    (sent,) = await lender.wait(4)
    assert bool(reveals(sent.text)) == is_told


@one_database
async def test_a_plan_whose_debtor_may_be_another_waits_for_a_person(lender, world):
    await lender.agree()
    await lender.place(dana(date_of_birth="1970-01-02"))
    assert await lender.wait(9) == []
    assert "Confirm who they are" in (await world.current()).handoff.reason
    await world.staff.confirm_identity(world.name)
    await world.staff.hand_back(world.name)
    assert "reminder" in [each.notice for each in await lender.wait(3)]
