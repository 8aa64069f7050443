from datetime import timedelta

import pytest

from eq_negotiator.client import Account, Mandate, Money, Status
from eq_negotiator.v1 import types_pb2 as types
from tests.hearing import heard
from tests.negotiation.world import one_database

WIDE = Mandate(target_days=14, max_days=90, max_plan_days=365, min_settlement_percent=80)
HEARD = {
    "I can put $700 down, then I can only afford $2000 a month": heard(
        "propose", "limit", "month", "plan", down_payment="$700", instalment="$2000"
    ),
    "The most I can do is 4000 a month starting April 1": heard(
        "propose", "limit", "month", "plan", instalment="4000", start="April 1"
    ),
    "I can only afford $2000 a month": heard(
        "propose", "limit", "month", "plan", instalment="$2000"
    ),
    "Would you take $13,000 to settle?": heard("propose", "settlement", settlement="$13,000"),
    "Will you take $13,000 from my card today?": heard(
        "propose", down_payment="$13,000", down_payment_date="today"
    ),
    "I don't want a discount. I can send $13,000": heard("propose", down_payment="$13,000"),
    "I can pay $13,000 now": heard("propose", down_payment="$13,000", down_payment_date="now"),
    "$13,000 now as a deposit, will settle later": heard(
        "propose", down_payment="$13,000", down_payment_date="now"
    ),
    "$5,000 now and the rest in 80 days": heard(
        "propose", down_payment="$5,000", down_payment_date="now", wait="80 days"
    ),
}


@pytest.fixture(autouse=True)
def _scripted(world):
    world.emotion.heard |= HEARD


async def test_a_plan_is_read_back_in_full_and_agreed_on_a_yes(world):
    await world.open(mandate=WIDE)
    offer = await world.say("I can put $700 down, then I can only afford $2000 a month")
    assert (
        "$15,700 as $700 by Mar 5, then 7 monthly payments of $2,000, Apr 5 to Oct 5, then $1,000"
        " by Nov 5. Reply YES"
    ) in offer.reply.text
    assert (offer.status, offer.insight.verdict) == (Status.STATUS_OPEN, types.VERDICT_ALLOWED)
    await world.restart()
    assert (await world.say("yes")).status == Status.STATUS_AGREED
    assert (await world.current()).agreement.terms == offer.offer.terms


@one_database
async def test_a_plan_starts_when_the_debtor_says(world):
    await world.open(mandate=WIDE)
    turn = await world.say("The most I can do is 4000 a month starting April 1")
    dates = [payment.due_date for payment in turn.offer.terms.payments]
    assert dates == ["2026-04-01", "2026-05-01", "2026-06-01", "2026-07-01"]


@one_database
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Would you take $13,000 to settle?", types.TERMS_KIND_SETTLEMENT),
        ("$5,000 now and the rest in 80 days", types.TERMS_KIND_INSTALMENTS),
    ],
)
async def test_only_an_offer_to_settle_gets_a_discount(world, text, kind):
    await world.open(mandate=WIDE)
    turn = await world.say(text)
    assert (turn.offer.terms.kind, turn.insight.verdict) == (kind, types.VERDICT_ALLOWED)


@one_database
@pytest.mark.parametrize(
    "text",
    [
        "Will you take $13,000 from my card today?",
        "I don't want a discount. I can send $13,000",
        "I can pay $13,000 now",
        "$13,000 now as a deposit, will settle later",
    ],
)
async def test_a_part_payment_gets_no_discount_but_a_question_about_the_rest(world, text):
    await world.open(mandate=WIDE)
    turn = await world.say(text)
    assert (turn.HasField("offer"), turn.insight.verdict) == (False, types.VERDICT_ALLOWED)
    assert "the rest" in turn.reply.text


@one_database
async def test_a_currency_without_cents_gets_none(world):
    account = Account(creditor_name="Bank", balance=Money(currency_code="JPY", amount="100000"))
    await world.open(mandate=WIDE, account=account)
    payments = (await world.say("9000 a month?")).offer.terms.payments
    assert len(payments) > 1
    assert sum(int(payment.amount.amount) for payment in payments) == 100_000


@one_database
async def test_a_yes_to_an_expired_plan_gets_fresh_dates_to_confirm(world):
    await world.open(mandate=WIDE)
    old = (await world.say("I can only afford $2000 a month")).offer
    world.now += timedelta(days=20)
    turn = await world.say("yes")
    assert turn.status == Status.STATUS_OPEN
    assert turn.offer.terms.payments[0].amount == old.terms.payments[0].amount
    assert turn.offer.terms.payments[0].due_date == "2026-04-05"


@one_database
async def test_a_schedule_that_its_words_would_misstate_is_refused(world):
    def delay_a_middle_payment(decision):
        decision.terms.payments[1].due_date = "2026-05-15"

    await world.open(mandate=WIDE)
    world.strategy.tamper = delay_a_middle_payment
    turn = await world.say("I can only afford $2000 a month")
    assert turn.status == Status.STATUS_HANDED_OFF
    assert "$" not in turn.reply.text
