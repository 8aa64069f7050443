from datetime import timedelta
from decimal import Decimal

import pytest

from eq_negotiator.client import Money, Placement, Promise, ReceivedPayment, Scope, Status
from eq_negotiator.v1.portfolio_service_pb2 import InstalmentState
from tests.negotiation.household import agrees_to_200_on_the_15th, says
from tests.negotiation.lender import BORN, dana, stranger, usd
from tests.negotiation.world import one_database, refused


def notices(sent):
    return [(each.day, each.notice) for each in sent]


async def states(lender, count):
    return [
        (
            InstalmentState.Name(each.state).removeprefix("INSTALMENT_STATE_").lower(),
            each.paid.amount,
        )
        for each in (await lender.account()).instalments[:count]
    ]


async def restate(lender, amount, **more):
    await lender.place(Placement(account_id="0004417", balance={"amount": str(amount)}, **more))


async def settles_for_900(lender, world):
    await lender.meet()
    await world.say("$900 today to settle")
    assert (await world.say("yes")).status == Status.STATUS_AGREED


async def test_a_payment_counts_once_and_its_id_cannot_be_reused(lender):
    await lender.place()
    for _ in range(2):
        assert (await lender.pay("200.10")).balance.amount == "1039.90"
    with refused("ALREADY_EXISTS", "as 200.10 on 2026-03-02"):
        await lender.pay(300)
    assert await lender.balance() == Decimal("1039.90")


@one_database
@pytest.mark.parametrize(
    ("changes", "code", "match"),
    [
        ({"account_id": "other"}, "NOT_FOUND", "no such account"),
        ({"payment_id": ""}, "INVALID_ARGUMENT", "payment_id"),
        ({"amount": usd(0)}, "INVALID_ARGUMENT", "above zero"),
        ({"amount": usd("-5")}, "INVALID_ARGUMENT", "plain decimal"),
        ({"amount": usd("1.005")}, "INVALID_ARGUMENT", "decimal places"),
        ({"amount": Money(currency_code="EUR", amount="5")}, "INVALID_ARGUMENT", "must be in USD"),
        ({"date": "2026-03-09"}, "INVALID_ARGUMENT", "in the future"),
        ({"reversal": True}, "FAILED_PRECONDITION", "no payment of 5.00"),
    ],
)
async def test_a_bad_payment_names_its_fault_and_changes_nothing(lender, changes, code, match):
    await lender.place()
    payment = {"account_id": "0004417", "payment_id": "p", "amount": usd(5)} | changes
    with refused(code, match):
        await lender.client.record_payment(ReceivedPayment(**payment))
    assert await lender.balance() == 1240


async def test_a_reversal_takes_back_no_more_than_was_paid(lender):
    await lender.place()
    await lender.pay(200)
    await lender.pay(50, "r1", reverses="p1")
    with refused("FAILED_PRECONDITION"):
        await lender.pay(151, "r2", reverses="p1")
    assert await lender.balance() == 1090
    for _ in range(2):
        await lender.pay(150, "r3", reversal=True)
    assert await lender.balance() == 1240


async def test_a_batch_is_all_or_nothing_and_finds_each_reversals_payment(lender):
    await lender.place(*map(stranger, range(130)))

    def row(number, **more):
        fields = {"account_id": f"account-{number}", "payment_id": "p", "amount": usd(40)}
        return ReceivedPayment(**fields | more)

    rows = [row(129, reversal=True), *map(row, range(130)), row(999)]
    refusal = await lender.client.import_payments(rows)
    assert (refusal.created, [(r.index, r.field) for r in refusal.rejections]) == (
        0,
        [(131, "account_id")],
    )
    assert (await lender.client.import_payments(rows[:-1], dry_run=True)).created == 131
    assert await lender.balance("account-0") == 1240
    assert (await lender.client.import_payments(rows, skip_rejected=True)).created == 131
    assert (await lender.client.import_payments(rows[:-1])).unchanged == 131
    assert [await lender.balance(f"account-{each}") for each in (0, 129)] == [1200, 1240]


@one_database
async def test_money_goes_to_the_oldest_instalment_whether_early_late_partial_or_over(lender):
    await lender.agree()
    await lender.pay(250)
    assert await states(lender, 3) == [
        ("paid", "200.00"),
        ("upcoming", "50.00"),
        ("upcoming", "0.00"),
    ]
    await lender.wait(46, step=24 * 23)
    assert (await states(lender, 2))[1] == ("overdue", "50.00")
    await lender.pay(350, "p2")
    assert (await states(lender, 3))[1:] == [("paid_late", "200.00"), ("paid", "200.00")]


async def test_a_plan_has_a_reminder_and_thanks_for_each_payment_and_a_confirmation(lender, world):
    await lender.meet()
    await says(world, "620 on the 15th", "propose", "month", instalment="620", payday="the 15th")
    await world.say("yes")
    for days, payment_id in ((13, "p1"), (31, "p2")):
        await lender.wait(days)
        await lender.pay(620, payment_id)
    await lender.wait(30)
    assert notices(lender.sent[1:]) == [
        *[("Mar 12", "reminder"), ("Mar 16", "thanks")],
        *[("Apr 12", "reminder"), ("Apr 16", "paid")],
    ]
    reminder, thanks, _, paid = (each.text for each in lender.sent[1:])
    assert "$620 is due Mar 15" in reminder
    assert "https://pay.example.com/0004417 " in reminder
    assert "$620.00 is left. Your next payment is $620 on Apr 15" in thanks
    assert "paid in full as of April 15, 2026" in paid
    assert (await world.current()).promise == Promise.PROMISE_KEPT
    assert await lender.stage() == "paid"


@one_database
async def test_a_reminder_that_is_waiting_is_dropped_once_it_is_untrue(lender, world):
    await lender.agree()
    await lender.wait(9)
    world.now = world.now.replace(day=12)
    await lender.client.run_outreach()
    await lender.pay(200)
    assert [each.notice for each in await lender.wait(5)] == ["thanks"]


@one_database
async def test_a_reminder_that_nobody_claimed_in_time_never_goes(lender, world):
    await lender.agree()
    world.now = world.now.replace(day=12)
    await lender.client.run_outreach()
    world.now = world.now.replace(day=16)
    assert await lender.deliver() == []


@one_database
async def test_a_missed_payment_is_followed_kindly_and_one_word_mends_the_plan(lender, world):
    await lender.agree()
    sent = await lender.wait(25)
    assert notices(sent) == [("Mar 12", "reminder"), ("Mar 19", "missed")]
    assert "Reply MOVE" in sent[-1].text
    assert "Apr 15 to Sep 15, then $40 by Oct 15" in (await world.say("Move")).reply.text
    await world.say("yes")
    assert notices(await lender.wait(19)) == [("Apr 12", "reminder")]
    total = (await lender.client.get_report()).total
    assert (total.plans_made, total.plans_broken, total.promised.amount) == (1, 0, "1240.00")


@one_database
async def test_several_missed_weeks_all_move_to_the_end(lender, world):
    await lender.meet()
    await world.say("$50 a week")
    first = (await world.say("yes")).offer.terms.payments[0].due_date
    await lender.wait(int(first[-2:]) - 2 + 16)
    moved = (await world.say("move")).offer.terms.payments
    assert (len(moved), moved[0].due_date >= str(world.now.date())) == (25, True)


async def test_a_plan_that_is_not_mended_is_marked_broken_and_goes_to_a_person(lender, world):
    await lender.agree()
    await lender.wait(34)
    assert (await world.current()).promise == Promise.PROMISE_UNSPECIFIED
    await lender.wait(1)
    assert (await world.current()).promise == Promise.PROMISE_BROKEN
    assert await lender.wait(20) == []
    await world.staff.hand_back(world.name)
    assert "$1,240 as 6 payments of $200" in (await lender.deliver())[0].text
    await world.say("$155 a month")
    await world.say("yes")
    total = (await lender.client.get_report()).total
    assert (total.plans_made, total.plans_broken, total.promised.amount) == (2, 1, "1240.00")
    assert dict(total.handoffs) == {"broken_plan": 1}


@one_database
async def test_neither_a_small_shortfall_nor_a_hold_breaks_a_plan(lender, world):
    await lender.agree()
    await lender.pay(190)
    await lender.wait(40)
    hold = await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "0004417", "In hospital")
    assert await lender.wait(60, step=24 * 20) == []
    await world.staff.lift_hold(hold.name, "Home again")
    await lender.wait(21)
    assert await lender.stage() == "on_plan"
    await lender.wait(2)
    assert (await lender.account()).promise == Promise.PROMISE_BROKEN


async def test_a_paid_settlement_forgives_the_rest_until_it_is_reversed(lender, world):
    await settles_for_900(lender, world)
    await lender.pay(400)
    assert await lender.balance() == 840
    await lender.pay(500, "p2")
    assert "settled in full" in (await lender.wait(1))[0].text
    await restate(lender, 340)
    assert (await lender.balance(), await lender.stage()) == (0, "settled")
    await lender.pay(500, "p2", reversal=True)
    assert (await lender.balance(), await lender.stage()) == (840, "on_plan")
    assert [each.notice for each in await lender.wait(7)][:1] == ["returned"]
    total = (await lender.client.get_report()).total
    assert (total.plans_kept, total.cleared, total.forgiven.amount) == (0, 0, "0.00")


@one_database
async def test_the_lenders_own_write_off_pays_nothing_of_a_settlement(lender, world):
    await settles_for_900(lender, world)
    await restate(lender, 900)
    assert await states(lender, 1) == [("upcoming", "0.00")]


@one_database
async def test_paying_too_much_is_for_a_person_to_refund(lender, world):
    await lender.agree()
    assert (await lender.pay(1300)).balance.amount == "-60.00"
    assert (await world.current()).handoff.reason == "The debtor has paid $60.00 too much."
    await restate(lender, 0)
    assert await lender.balance() == -60


@one_database
async def test_interest_that_is_left_after_a_kept_plan_is_not_chased(lender, world):
    await lender.agree()
    await restate(lender, 1255)
    await lender.pay(1240)
    assert not [each for each in await lender.wait(10) if each.notice != "thanks"]
    assert "still shows $15.00" in (await world.current()).handoff.reason


@one_database
async def test_someone_who_pays_before_confirming_is_told_only_once_they_do(lender, world):
    await lender.reach()
    await lender.pay(1240)
    assert await lender.wait(10) == []
    await world.say(BORN)
    assert [each.notice for each in await lender.deliver()] == ["paid"]


@one_database
async def test_a_balance_that_is_only_set_to_zero_is_not_confirmed_as_paid(lender):
    await lender.meet()
    await restate(lender, 0)
    assert await lender.wait(5) == []


@one_database
@pytest.mark.parametrize("order", ["pbo", "bpo", "pob"])
async def test_a_payment_and_the_balance_that_shows_it_count_once_in_any_order(lender, order):
    await lender.agree()
    steps = {
        "p": lambda: lender.pay(200),
        "b": lambda: restate(lender, 1040),
        "o": lambda: lender.pay(200),
    }
    for step in order:
        await steps[step]()
    assert await lender.balance() == 1040
    assert await states(lender, 2) == [("paid", "200.00"), ("upcoming", "0.00")]
    await lender.pay(200, "p2")
    assert (await lender.balance(), (await lender.account()).collected.amount) == (840, "400.00")


@one_database
async def test_the_first_file_again_does_not_undo_a_payment(lender):
    await lender.place()
    await lender.pay(200)
    assert (await lender.place()).unchanged == 1
    assert await lender.balance() == 1040


@one_database
async def test_with_a_balance_date_the_dates_alone_decide(lender):
    await lender.place(dana(balance_date="2026-02-20"))
    await lender.pay(10, "before", date="2026-02-20")
    await lender.pay(200, "after", date="2026-02-27")
    assert await lender.balance() == 1040
    await restate(lender, 1245, balance_date="2026-02-25")
    assert await lender.balance() == 1045
    await restate(lender, 1240, balance_date="2026-02-20")
    assert await lender.balance() == 1045
    await restate(lender, 900, balance_date="2026-02-28")
    await lender.pay(100, "later", date="2026-03-01")
    assert await lender.balance() == 800


ONE_PAYMENT = [("paid", "200.00"), ("upcoming", "0.00")]


@one_database
@pytest.mark.parametrize(
    ("balances", "dated"),
    [
        (["1040", "1040.50"], False),
        (["1040", "1040.50"], True),
        (["1060"], False),
        (["1060"], True),
    ],
)
async def test_interest_does_not_hide_a_payment_that_is_reported_late(
    lender, world, balances, dated
):
    await lender.agree()
    world.now += timedelta(13)
    for balance in balances:
        await restate(lender, balance, balance_date=str(world.now.date()) * dated)
        world.now += timedelta(1)
    await lender.pay(200, date="2026-03-15")
    assert (await lender.balance(), await states(lender, 2)) == (Decimal(balances[-1]), ONE_PAYMENT)


@one_database
@pytest.mark.parametrize(("days", "meanwhile"), [(0, "1040.50"), (5, "1240.50")])
async def test_a_file_that_lags_a_payment_does_not_count_it_again(lender, world, days, meanwhile):
    await lender.agree()
    await lender.pay(200)
    world.now += timedelta(days)
    await restate(lender, "1240.50")
    assert await lender.balance() == Decimal(meanwhile)
    await restate(lender, 1041)
    assert (await lender.balance(), await states(lender, 2)) == (1041, ONE_PAYMENT)


@one_database
@pytest.mark.parametrize("date", ["2026-03-01", ""])
@pytest.mark.parametrize("is_reported", [True, False])
async def test_the_first_file_between_two_later_ones_is_ignored(lender, world, date, is_reported):
    await lender.agree(dana(balance_date=date))
    if is_reported:
        await lender.pay(200)
    world.now += timedelta(13)
    await restate(lender, 1040)
    await lender.place(dana(balance_date=date))
    assert await lender.balance() == 1040
    await restate(lender, 1040)
    assert (await lender.balance(), await states(lender, 2)) == (1040, ONE_PAYMENT)


@one_database
async def test_a_cleared_account_that_has_its_old_balance_again_goes_to_a_person(lender, world):
    await lender.meet()
    await lender.pay(1240)
    for balance in (0, 1240):
        await restate(lender, balance)
    assert await lender.balance() == 1240
    assert "has a balance again" in (await world.current()).handoff.reason


@one_database
async def test_a_fee_takes_nothing_from_a_plan_that_is_followed_from_balances(lender):
    await lender.agree()
    for balance in (1040, 1190, 990):
        await restate(lender, balance)
    assert await states(lender, 3) == [("paid", "200.00"), *ONE_PAYMENT]


@one_database
async def test_months_of_daily_interest_lose_no_payment(lender):
    await lender.agree()
    for cents in range(70):
        await restate(lender, 1040 + Decimal(cents) / 100)
    await lender.pay(200)
    assert (await lender.balance(), await states(lender, 2)) == (Decimal("1040.69"), ONE_PAYMENT)


@one_database
async def test_a_payment_within_the_placed_balance_is_not_taken_off_it(lender):
    await lender.agree(dana(last_payment_date="2026-02-15"))
    await lender.place(Placement(account_id="0004417", last_payment_date="2026-02-27"))
    await lender.pay(200, date="2026-02-15")
    assert (await lender.balance(), await states(lender, 1)) == (1240, [("upcoming", "0.00")])
    await lender.pay(200, "r1", reverses="p1", date="2026-02-20")
    await lender.pay(200, "p2", date="2026-02-27")
    assert (await lender.balance(), await states(lender, 2)) == (1040, ONE_PAYMENT)


@one_database
async def test_a_plan_that_a_balance_showed_as_kept_is_reopened_by_a_reversal(lender):
    await lender.agree()
    await restate(lender, 0)
    await lender.pay(1240)
    await lender.pay(1240, reversal=True)
    assert (await lender.balance(), await lender.stage()) == (1240, "on_plan")


@one_database
@pytest.mark.parametrize("payments", [[1000], [900, 100]])
async def test_paying_more_than_a_settlement_is_for_a_person_to_refund(lender, world, payments):
    await settles_for_900(lender, world)
    for number, amount in enumerate(payments):
        await lender.pay(amount, f"p{number}")
    assert (await world.current()).handoff.reason == "The debtor has paid $100.00 too much."
    await restate(lender, 240)
    assert await lender.balance() == -100
    await lender.pay(100, "refund", reverses=f"p{number}")
    assert (await lender.balance(), await lender.stage()) == (0, "settled")


@one_database
async def test_i_already_paid_is_answered_from_the_ledger(lender, world):
    await lender.agree()
    await lender.wait(13)
    assert "can't see it yet" in (await says(world, "just paid", "paid")).reply.text
    assert await lender.wait(5) == []
    await lender.pay(200, date="2026-03-15")
    assert [each.notice for each in await lender.wait(9)] == ["thanks"]
    asked = await says(world, "did it arrive?", "ask", "payment_received")
    assert "The last payment I have is $200 on Mar 15, and $1,040.00 is left." in asked.reply.text
    assert not (await world.current()).HasField("handoff")


@one_database
async def test_a_claimed_payment_that_never_comes_goes_to_a_person(lender, world):
    await lender.agree()
    await lender.wait(13)
    await says(world, "just paid", "paid")
    assert await lender.wait(7) == []
    assert "has not come" in (await world.current()).handoff.reason


@one_database
@pytest.mark.parametrize("has_paid", [True, False])
async def test_with_no_plan_a_claim_that_the_ledger_does_not_settle_goes_to_a_person(
    lender, world, has_paid
):
    await lender.meet()
    if has_paid:
        await lender.pay(240)
        first = await says(world, "I paid", "paid")
        assert "$240 on Mar 2 has arrived, and $1,000.00 is left" in first.reply.text
    assert (await says(world, "I already paid", "paid")).status == Status.STATUS_HANDED_OFF


async def test_a_callers_negotiation_gets_a_ledger_from_its_first_payment(lender, world):
    await agrees_to_200_on_the_15th(world)
    await world.client.update_balance("account-1", usd(1040))
    account = await lender.pay(1040, account_id="account-1")
    assert (account.promise, account.balance.amount) == (Promise.PROMISE_KEPT, "0.00")
    assert (await world.current()).promise == Promise.PROMISE_KEPT
    assert await lender.wait(3) == []
    await world.open()
    assert (await lender.balance("account-1"), await world.staff.list_handoffs()) == (15700, [])
