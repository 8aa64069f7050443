from datetime import timedelta

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain import wire
from tests.negotiation.household import says, tells_of_hardship, terms_of
from tests.negotiation.lender import BORN, MOBILE, dana, stranger
from tests.negotiation.world import one_database

pytestmark = one_database


def second(balance=600, **changes):
    return dana(account_id="0009902", balance=balance, **changes)


@pytest.mark.parametrize("debtor_id", ["customer-1", None])
async def test_one_account_is_written_about_at_a_time(lender, debtor_id):
    await lender.reach(dana(debtor_id=debtor_id), second(debtor_id=debtor_id))
    await lender.wait(45)
    assert [each.account_id for each in lender.sent] == ["0004417"] * 5
    assert await lender.stage("0009902") == "next_in_line"


async def test_the_next_begins_after_a_breather_with_no_second_identity_check(lender):
    await lender.agree(dana(), second())
    (opening,) = await lender.wait(3)
    assert (opening.day, opening.account_id) == ("Mar 5", "0009902")
    assert "$600.00 is overdue" in opening.text


async def test_all_their_accounts_share_one_cap(lender, world):
    await lender.meet(dana(), second())
    await world.say("$50 a week")
    await world.say("yes")
    await lender.wait(30)
    times = [each.time for each in lender.sent]
    assert len({each.account_id for each in lender.sent}) == 2
    assert min(c - a for a, c in zip(times, times[2:], strict=False)) >= timedelta(7)


async def test_two_people_at_one_number_are_not_both_waiting_for_an_answer_there(lender):
    spouse = stranger(1, debtor_name="Sam Reyes", mobile=MOBILE, email=None)
    await lender.reach(dana(email=None), spouse)
    await lender.wait(27)
    assert {each.account_id for each in lender.sent} == {"0004417"}


async def agree_within_a_budget(lender, world, spare):
    await lender.meet(dana(), second())
    await tells_of_hardship(world)
    await says(world, f"I have {spare} spare", spare=str(spare))
    await world.say("$130 a month")
    assert (await world.say("yes")).status == Status.STATUS_AGREED


async def test_every_offer_on_the_next_account_fits_what_is_left_of_their_budget(lender, world):
    await agree_within_a_budget(lender, world, 200)
    await lender.wait(3)
    offers = [(await world.current()).offer]
    for text, *labels in [("what else is there?", "options"), ("no",), ("less?", "discount")]:
        offers.append((await says(world, text, *labels)).offer)
    stated = [wire.read_terms(t, "") for o in offers if o.id for t in (o.terms, *o.options)]
    assert terms_of(offers[0]).every
    assert max(each.a_month for each in stated) <= 70


async def test_they_may_still_propose_more_themselves(lender, world):
    await agree_within_a_budget(lender, world, 200)
    await lender.wait(3)
    await world.say("$100 a month")
    assert (await world.say("yes")).status == Status.STATUS_AGREED


@pytest.mark.parametrize("how", ["limit", "hardship"])
async def test_an_account_for_which_nothing_is_left_waits_for_the_plan_to_end(lender, world, how):
    await lender.meet(dana(), second())
    if how == "limit":
        await says(
            world, "620 a month is all I have", "propose", "limit", "month", instalment="620"
        )
    else:
        await tells_of_hardship(world)
        await world.say("$620 a month")
    await world.say("yes")
    await lender.wait(14)
    await lender.pay(620)
    await lender.wait(20)
    assert {each.account_id for each in lender.sent} == {"0004417"}
    await lender.pay(620, "p2")
    assert "0009902" in {each.account_id for each in await lender.wait(8)}


async def test_another_name_under_the_same_id_must_confirm_for_itself(lender, world):
    await lender.agree(dana(), second(debtor_name="Sam Reyes", date_of_birth="1980-01-02"))
    (opening,) = await lender.wait(3)
    assert "$" not in opening.text
    assert "doesn't match" in (await world.say(BORN)).reply.text
