"""What a person writes to a debtor, and what becomes of the answer."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from eq_negotiator.client import Status, TermsKind
from eq_negotiator.domain import wire
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Payment, Terms
from tests.negotiation.world import either_way, negotiation, one_database, refused


def terms(*amounts, gap=7, settles=False):
    first = date(2026, 3, 9)
    payments = [
        Payment(Money(Decimal(amount), "USD"), first + timedelta(gap * number))
        for number, amount in enumerate(amounts)
    ]
    return wire.write_terms(Terms.of(payments, settles=settles))


async def write(world, text, *, claim=True, **options):
    await world.open()
    await world.staff.take_over(world.name)
    turn = await world.staff.send_staff_message(world.name, text, **options)
    if claim:
        await world.client.claim_reply(turn.name)
    await world.staff.hand_back(world.name)
    return turn


@pytest.mark.parametrize("claim", [True, False])
@pytest.mark.parametrize("answer", ["yes", "make it 80 a month"])
async def test_an_answer_to_a_persons_words_goes_to_a_person(world, claim, answer):
    await write(world, "Could you do $100 a month?", claim=claim)
    turn = await world.say(answer)
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_HANDED_OFF, False)
    assert "a person's message" in (await world.current()).handoff.reason
    await world.staff.hand_back(world.name)
    assert (await world.say("I need 60 days")).HasField("offer")


@pytest.mark.parametrize(
    ("offered", "stated"),
    [
        (terms(*[100] * 157), "$15,700 as 157 weekly payments of $100, Mar 9, 2026 to Mar 5, 2029"),
        (
            terms(500, 500, gap=40, settles=True),
            "$1,000 as $500 by Mar 9, then $500 by Apr 18, to settle",
        ),
    ],
    ids=["plan", "settlement"],
)
async def test_a_yes_agrees_to_a_persons_typed_terms(world, offered, stated):
    assert stated in (await write(world, "Would this work?", terms=offered)).reply.text
    turn = await world.say("yes")
    assert turn.status == Status.STATUS_AGREED
    assert stated in turn.reply.text
    agreement = (await world.current()).agreement
    assert (agreement.terms.payments, agreement.person) == (offered.payments, "local")


@one_database
@either_way
async def test_the_agent_restates_a_persons_terms_and_never_haggles_over_them(world):
    offered = await write(world, "Would this work?", terms=terms(*[100] * 157))
    assert (await world.client.follow_up(world.name)).offer.id == offered.offer.id
    assert (await world.say("I need 60 days")).status == Status.STATUS_HANDED_OFF


@one_database
@pytest.mark.parametrize(("claim", "days"), [(False, 0), (True, 8)], ids=["unsent", "expired"])
async def test_a_yes_to_terms_that_are_not_live_agrees_nothing(world, claim, days):
    await write(world, "Would this work?", terms=terms(*[100] * 157), claim=claim)
    world.now += timedelta(days)
    assert (await world.say("yes")).status == Status.STATUS_HANDED_OFF


@one_database
async def test_a_persons_figures_must_match_their_terms(world):
    turn = await write(world, "Could you do $90 a week?", terms=terms(*[100] * 157), claim=False)
    assert turn.insight.blocked_drafts[0].findings[0].rule == "figure.not_decided"


@one_database
async def test_terms_neither_forgive_nor_add_money_by_a_slip(world):
    await world.open()
    await world.staff.take_over(world.name)
    for wrong, cause in ((terms(150), "only a settlement"), (terms(9000, 9000), "more than")):
        with refused("INVALID_ARGUMENT", f"agreement: .*{cause}"):
            await world.staff.close_handoff(world.name, "By phone", agreement=wrong)
        with refused("INVALID_ARGUMENT", f"terms: .*{cause}"):
            await world.staff.send_staff_message(world.name, "Here.", terms=wrong)
    closed = await world.staff.close_handoff(world.name, "Ok", agreement=terms(150, settles=True))
    assert closed.agreement.terms.kind == TermsKind.TERMS_KIND_SETTLEMENT


@one_database
async def test_no_person_can_name_the_debt_to_an_unconfirmed_reader(world):
    await world.open(identity_confirmed=False)
    await world.staff.take_over(world.name)
    for text in (
        "This is Sam from Harbor Bank.",
        "Sam here, with HARBOR.",
        "See harborbank.example for more.",
        "It comes to $15,700.00.",
        "It is about 15700.",
        "We are writing about your loan.",
        "Hello. Dana still owes us money.",
        "It concerns account-1.",
    ):
        turn = await world.staff.send_staff_message(world.name, text, override_reason="Trust me")
        assert not turn.HasField("reply"), text
        assert turn.insight.blocked_drafts[0].findings[0].rule == "identity.unconfirmed"
    with refused("FAILED_PRECONDITION", "unconfirmed"):
        await world.staff.send_staff_message(world.name, "Hello.", terms=terms(15700))
    harmless = "Hello, is this Dana Reyes? First, please call me on 800-555-0142 before 5.30 pm."
    assert (await world.staff.send_staff_message(world.name, harmless)).HasField("reply")
    await world.client.confirm_identity(world.name)
    named = await world.staff.send_staff_message(world.name, "This is Sam from Harbor Bank.")
    assert named.HasField("reply")


@one_database
async def test_a_hint_of_the_debt_needs_an_override(world):
    await world.open(identity_confirmed=False)
    await world.staff.take_over(world.name)
    send = world.staff.send_staff_message
    for text in (
        "This is about the money you borrowed",
        "You're behind and we need to get you caught up",
        "It's about the 2.4k",
        "Can you do 100 a month?",
        "You missed November and December",
    ):
        assert not (await send(world.name, text)).HasField("reply"), text
    assert (await send(world.name, "We are at 12 Elm St.", override_reason="Ok")).HasField("reply")
    harmless = "I owe you an apology. Sorry I missed you; what are the last 4 digits of your ID?"
    assert (await send(world.name, harmless)).HasField("reply")


@one_database
async def test_nor_can_an_edit_of_a_suggestion(world):
    turn = await world.open(identity_confirmed=False, suggest_only=True)
    with refused("FAILED_PRECONDITION", "identity.unconfirmed"):
        await world.staff.approve_suggestion(turn.name, opening_words="This is Harbor Bank.")


@one_database
async def test_a_person_can_give_our_bank_details_and_nobody_elses(world):
    account = negotiation().account
    account.payment_instructions = "Transfer to sort code 20-00-00, account 55779911."
    await world.open(account=account)
    await world.staff.take_over(world.name)
    text = "Ours is sort code 200000, account 55779911. Yours is account 48392011."
    turn = await world.staff.send_staff_message(world.name, text)
    assert turn.reply.text.startswith(text.replace("48392011", "[account number]"))
