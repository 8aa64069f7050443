"""Who is collecting: the wording, the validation notice, and debts that are too old."""

from datetime import timedelta

import pytest

from eq_negotiator.client import Delivery, Itemisation, Notice, Placement, Signal, Status
from tests.negotiation.household import meet_dana, says
from tests.negotiation.lender import AGENCY, BORN, ITEMISED, dana, missing, stages, stranger
from tests.negotiation.world import one_database

pytestmark = one_database

PARTS = (
    "Northside Recovery is a debt collector",
    "From: Northside Recovery, PO Box 12, Tulsa, OK 74101",
    "To: Dana Reyes, 18 Elm St, Chicago, IL 60614",
    "On October 31, 2025 you owed $1,200.00 to Harbor Bank, on account 0004417",
    "Interest +$65.00\nFees +$25.00\nPayments -$50.00\nCredits -$0.00\nTotal owed now: $1,240.00",
    "we will assume that it is valid",
    "If you dispute it in writing by April 12, 2026, we must stop collecting",
    "If you ask in writing by April 12, 2026 for the name and address of the original creditor",
    "www.cfpb.gov/debt-collection",
    "How do you want to respond? Reply here",
)


@pytest.fixture
async def agency(lender):
    await lender.adopt(collector=AGENCY)
    return lender


async def test_a_creditor_is_no_debt_collector_and_has_no_validation_period(lender, world):
    said = [await meet_dana(world, no_validation_period=False), await world.say("$150 a month")]
    assert "by March 16, 2026" in said[0].reply.text
    assert said[1].reply.text.endswith("This is from Harbor Bank. Reply STOP to opt out.")
    assert not [each for each in said if "collect" in each.reply.text]


async def test_the_first_message_that_names_the_debt_carries_the_notice_once(agency, world):
    first = await agency.meet(dana(**ITEMISED))
    assert [part for part in PARTS if part not in first.reply.text] == []
    assert first.notice == Notice.NOTICE_VALIDATION
    assert first.offer.terms.payments[0].due_date == "2026-04-13"
    assert (await agency.account()).validation_end_date == "2026-04-12"
    assert (await world.current()).validation_end_date == "2026-04-12"
    later = [(await world.say("$150 a month")).reply.text, *(s.text for s in await agency.wait(4))]
    assert len(later) == 2
    assert not [each for each in later if "cfpb" in each or "debt collector" not in each]


async def test_no_other_reply_names_the_debt_before_the_notice(agency, world):
    await agency.reach(dana(**ITEMISED))
    world.hears("[date of birth] I need to think", "think")
    reply = (await world.say(f"{BORN} I need to think")).reply.text
    assert "take the time" in reply
    assert not [word for word in ("Harbor Bank", "debt") if word in reply]
    assert "cfpb" in (await world.say("ok, what now?")).reply.text


async def test_a_persons_first_message_carries_it_too(agency, world):
    await agency.reach(dana(**ITEMISED))
    await world.staff.take_over(world.name)
    await world.staff.confirm_identity(world.name)
    await world.staff.send_staff_message(world.name, "Good to speak with you.")
    (sent,) = await agency.deliver()
    assert [part for part in PARTS if part not in sent.text] == []


async def test_a_suggestion_keeps_the_notice_whichever_way_it_is_approved(agency, world):
    await agency.reach(dana(**ITEMISED))
    await agency.adopt("[conduct]\nsuggest_only = true", collector=AGENCY)
    turn = await world.say(BORN)
    await world.staff.approve_suggestion(turn.name, opening_words="Thank you for confirming.")
    (sent,) = await agency.deliver()
    assert ("Thank you for confirming." in sent.text, "cfpb" in sent.text) == (True, True)


async def test_a_notice_that_has_waited_too_long_is_made_afresh(agency, world):
    await agency.reach(dana(**ITEMISED))
    await agency.adopt("[conduct]\noffer_days = 30\nalways_claim = true", collector=AGENCY)
    turn = await world.say(BORN)
    world.now += timedelta(12)
    assert (await agency.client.claim_reply(turn.name)).delivery == Delivery.DELIVERY_CANCELLED
    assert "Tell us by April 25, 2026" in (await agency.deliver())[0].text


async def test_with_consent_the_notice_follows_the_next_day(agency, world):
    assert "cfpb" not in (await agency.meet(dana(**ITEMISED, notice_consent=True))).reply.text
    (notice,) = await agency.wait(2)
    assert (notice.day, notice.notice) == ("Mar 3", "validation")
    assert [part for part in PARTS if part not in notice.text] == []


async def test_a_notice_that_cannot_follow_goes_to_a_person_in_time(agency, world):
    await agency.meet(dana(**ITEMISED, notice_consent=True))
    await world.say("STOP")
    assert await agency.wait(4) == []
    assert "must be posted by 2026-03-07" in (await world.current()).handoff.reason


async def test_a_notice_that_the_lender_sent_sets_the_period(agency):
    first = await agency.meet(dana(creditor_name="Harbor Bank", notice_date="2026-02-20"))
    assert "cfpb" not in first.reply.text
    assert first.offer.terms.payments[0].due_date == "2026-03-30"


@pytest.mark.parametrize(
    "prompt",
    [
        "This is not my debt.",
        "- The amount is wrong.",
        "I want to dispute the debt because I think:\n- Other (please describe).",
        "I want you to send me the name and address of the original creditor.",
    ],
)
async def test_sending_a_prompt_back_is_a_dispute(agency, world, prompt):
    await agency.meet(dana(**ITEMISED))
    assert (await world.say(prompt)).status == Status.STATUS_STOPPED
    account = await agency.account()
    assert (list(account.stops), account.was_disputed) == ([Signal.SIGNAL_DISPUTE], True)


async def test_quoting_the_whole_notice_is_not(agency, world):
    first = await agency.meet(dana(**ITEMISED, mobile=None))
    quoted = "\n".join(f"> {line}" for line in first.reply.text.splitlines())
    turn = await world.say(f"yes\n\nOn Mon, Mar 2, 2026 at 10:00 AM Harbor wrote:\n{quoted}")
    assert turn.status == Status.STATUS_AGREED


async def test_an_account_that_lacks_a_part_waits_and_the_report_says_which(agency, world):
    wrong = Itemisation(date="2025-10-31", amount="1000")
    await agency.place(
        stranger(1, **ITEMISED | {"itemisation": None}),
        stranger(2, **ITEMISED | {"itemisation": wrong}),
        stranger(3, **ITEMISED | {"mailing_address": None, "creditor_name": None}),
    )
    await agency.wait(hours=4)
    report = await agency.client.get_report()
    assert (agency.sent, stages(report.stages)) == ([], {"waiting": 3})
    assert missing(report.missing) == dict.fromkeys(
        ("itemisation", "itemisation_total", "mailing_address", "creditor"), 1
    )
    await agency.place(stranger(1, **ITEMISED))
    assert [each.account_id for each in await agency.deliver()] == ["account-1"]


async def test_a_new_policy_starts_the_accounts_that_waited_for_it(lender, world):
    await world.restart(policy=None)
    placed = await lender.place(dana(**ITEMISED))
    assert set(missing(placed.missing)) == {"sender_name", "collector_name", "collector_address"}
    assert await lender.wait(hours=4) == []
    await lender.adopt(collector=AGENCY)
    assert len(await lender.deliver()) == 1


async def test_the_notice_adds_payments_that_came_after_the_itemisation(agency, world):
    await agency.reach(dana(**ITEMISED))
    await agency.pay(100)
    text = (await world.say(BORN)).reply.text
    assert "Payments -$150.00\nCredits -$0.00\nTotal owed now: $1,140.00" in text
    asked = await says(world, "what is it made of?", "ask", "breakdown")
    assert "$90.00 in interest and fees, and $150.00 in payments and credits" in asked.reply.text


async def test_the_debt_is_not_named_if_the_itemisation_no_longer_adds_up(agency, world):
    await agency.reach(dana(**ITEMISED))
    await agency.place(Placement(account_id="0004417", balance={"amount": "1300"}))
    turn = await world.say(BORN)
    assert (turn.status, "$" in turn.reply.text) == (Status.STATUS_HANDED_OFF, False)


@pytest.mark.parametrize(
    ("changes", "is_barred"),
    [
        ({"time_barred": True}, True),
        ({"limitation_date": "2026-03-01"}, True),
        ({"last_payment_date": "2023-02-01"}, True),
        ({"last_payment_date": "2023-04-01"}, False),
        ({"last_payment_date": "2020-02-01", "time_barred": False}, False),
        ({"last_payment_date": "2020-02-01", "limitation_date": "2030-02-01"}, False),
    ],
)
async def test_a_time_barred_account_is_flagged_and_goes_to_a_person(
    lender, world, changes, is_barred
):
    assert (await lender.place(dana(**changes))).time_barred == is_barred
    assert len(await lender.wait(hours=4)) == (not is_barred)
    reasons = [each.handoff.reason for each in await world.staff.list_handoffs()]
    assert ["time-barred" in each for each in reasons] == [True] * is_barred


async def test_a_debt_that_becomes_barred_is_no_longer_bargained_over(lender, world):
    await lender.meet(dana(limitation_date="2026-03-03"))
    await lender.wait(2)
    assert (await world.say("$150 a month")).offer.id == ""
    assert "time-barred" in (await world.current()).handoff.reason


async def test_accounts_never_written_to_queue_behind_a_debtor_who_is_waiting(lender, world):
    await lender.adopt("[outreach]\ndaily_limit = 2")
    await lender.reach(*(stranger(each, time_barred=True) for each in range(4)), dana())
    await world.say("HUMAN")
    queue = [each.account_id for each in await world.staff.list_handoffs()]
    assert queue == ["0004417", "account-0", "account-1"]


async def test_a_person_who_is_already_called_is_told_to_post_the_notice(lender, world):
    await lender.adopt(collector=AGENCY)
    await lender.meet(dana(**ITEMISED, notice_consent=True))
    await world.say("HUMAN")
    await lender.wait(5)
    (queued,) = await world.staff.list_handoffs()
    assert queued.handoff.reason.count("must be posted") == 1


async def test_a_corrected_debtor_gets_a_notice_of_their_own(lender, world):
    await lender.adopt(collector=AGENCY)
    await lender.meet(dana(**ITEMISED))
    await lender.place(dana(**ITEMISED, debtor_name="Sam Ortiz", date_of_birth="1970-01-13"))
    assert "cfpb" in (await world.say("1/13/1970")).reply.text.lower()
