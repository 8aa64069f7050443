import asyncio
from datetime import date, timedelta
from decimal import Decimal

from eq_negotiator.client import (
    Delivery,
    EventKind,
    Mandate,
    Money,
    Scope,
    Status,
    TurnState,
)
from eq_negotiator.domain import money, wire
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.terms import Terms
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.world import certain, either_way, refused, uncertain


def dollars(amount):
    return Money(currency_code="USD", amount=amount)


async def test_the_queue_gives_reasons_and_puts_someone_at_risk_first(world):
    texts = ("Let me speak to a person", "I dispute this debt", "STOP", "I want to kill myself")
    for number, text in enumerate(texts):
        await world.open(debtor_id=f"d{number}", account_id=f"a{number}", address="")
        await world.say(text)
    queue = await world.staff.list_handoffs()
    assert [(each.debtor_id, each.handoff.urgent) for each in queue] == [
        ("d3", True),
        ("d0", False),
        ("d1", False),
    ]
    assert "dispute" in queue[2].handoff.reason
    assert [event.negotiation for event in await world.events() if event.urgent] == [world.name]


async def test_a_person_takes_over_speaks_under_audit_and_hands_back(world):
    await world.open()
    with refused("FAILED_PRECONDITION", "take the negotiation over"):
        await world.staff.send_staff_message(world.name, "Hello.")
    drafting, finish = await world.begin_saying("I need 200 days", world.generation)
    await world.staff.take_over(world.name)
    finish()
    assert (await drafting).state == TurnState.TURN_STATE_SUPERSEDED
    assert not (await world.say("anyone there?")).HasField("reply")

    blocked = await world.staff.send_staff_message(world.name, "Pay or we will have you arrested.")
    assert (blocked.insight.verdict, blocked.HasField("reply")) == (types.VERDICT_BLOCKED, False)
    turn = await world.staff.send_staff_message(world.name, "Sam here.", idempotency_key="k")
    assert turn == await world.staff.send_staff_message(
        world.name, "Sam here.", idempotency_key="k"
    )
    last = (await world.events())[-1]
    assert (last.kind, last.turn) == (EventKind.EVENT_KIND_REPLY_HELD, turn.name)
    reply = await world.client.claim_reply(turn.name)
    assert reply.text == "Sam here. This is from a debt collector. Reply STOP to opt out."

    await world.staff.hand_back(world.name, mandate=Mandate(max_days=200))
    assert await world.staff.list_handoffs() == []
    assert (await world.client.follow_up(world.name)).status == Status.STATUS_OPEN
    assert (await world.say("I need 200 days")).insight.decision.move == types.MOVE_READ_BACK


async def test_an_override_sends_a_blocked_message_and_says_why(world):
    await world.open()
    await world.staff.take_over(world.name)
    text = "We will sue you."
    turn = await world.staff.send_staff_message(world.name, text, override_reason="Suit approved")
    assert (turn.insight.verdict, turn.insight.person) == (types.VERDICT_BLOCKED, "local")
    assert turn.reply.text.startswith(text)
    assert any("Suit approved" in entry.content for entry in await world.staff.list_entries())


async def test_a_stop_binds_people_too_but_someone_at_risk_is_reached_at_any_hour(world):
    await world.open(time_zone="America/Los_Angeles")
    await world.staff.take_over(world.name)
    assert (await world.say("STOP")).reply.delivery == Delivery.DELIVERY_RELEASED
    with refused("FAILED_PRECONDITION", "a stop"):
        await world.staff.send_staff_message(world.name, "Are you sure?")
    await world.say("I want to kill myself")
    world.now += timedelta(hours=1)
    with refused("FAILED_PRECONDITION", "override"):
        await world.staff.send_staff_message(world.name, "Please pay.")
    turn = await world.staff.send_staff_message(
        world.name, "Are you somewhere safe?", override_reason="Welfare"
    )
    await world.say("I am going to kill myself")
    reply = await world.client.claim_reply(turn.name)
    assert reply.delivery == Delivery.DELIVERY_RELEASED
    assert "debt" not in reply.text


async def test_a_person_can_agree_what_the_mandate_does_not_allow(world):
    await world.open()
    text = world.hears("I can only afford $20 a week", "propose", "limit", "week", instalment="$20")
    assert (await world.say(text)).status == Status.STATUS_HANDED_OFF
    terms = Terms.settlement(money.Money(Decimal(5000), "USD"), 300, date(2026, 3, 2))
    agreement = wire.write_terms(terms)
    closed = await world.staff.close_handoff(world.name, "By phone", agreement=agreement)
    assert (closed.status, closed.agreement.terms) == (Status.STATUS_AGREED, agreement)
    assert not closed.HasField("handoff")


async def test_a_hold_pauses_until_it_ends_or_is_lifted(world):
    await world.open()
    until = world.now + timedelta(days=2)
    await world.staff.place_hold(Scope.SCOPE_ADDRESS, "15550100100", "Moving", expire_time=until)
    hold = await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "account-1", "Complaint")
    assert hold == await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "account-1", "Complaint")
    with refused("FAILED_PRECONDITION", "a hold covers"):
        await world.open()
    await world.staff.lift_hold(hold.name, "Resolved")
    assert not (await world.client.follow_up(world.name)).HasField("reply")
    world.now = until
    assert await world.staff.list_holds() == []
    assert (await world.client.follow_up(world.name)).HasField("offer")


async def test_a_debtor_who_writes_during_a_hold_gets_a_person_and_no_offer(world):
    await world.open()
    await world.staff.place_hold(Scope.SCOPE_DEBTOR, "debtor-1", "Breathing Space")
    turn = await world.say("yes")
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_HANDED_OFF, False)
    await world.staff.take_over(world.name)
    with refused("FAILED_PRECONDITION", "a hold covers"):
        await world.staff.send_staff_message(world.name, "Please pay.")


async def test_an_agreement_ends_the_accounts_other_negotiations(world):
    await world.open()
    by_text = world.name
    await world.open(address="dana@example.com")
    await world.say("yes")
    assert (await world.client.get_negotiation(by_text)).status == Status.STATUS_NO_DEAL
    assert (await world.client.send_message(by_text, "yes")).status == Status.STATUS_HANDED_OFF


async def test_a_lifted_stop_can_be_made_again(world):
    await world.open()
    await world.say("I dispute this debt")
    with refused("FAILED_PRECONDITION", "lift holds/"):
        await world.staff.hand_back(world.name)
    (stop,) = await world.staff.list_holds(subject="account-1")
    await world.staff.lift_hold(stop.name, "Validation sent")
    await world.staff.hand_back(world.name)
    assert (await world.client.follow_up(world.name)).HasField("offer")
    assert "dispute has been recorded" in (await world.say("I dispute this debt")).reply.text
    assert len(await world.staff.list_holds()) == 1


async def test_a_confirmation_that_waited_is_dropped_once_its_stop_is_lifted(world):
    await world.open(time_zone="America/Los_Angeles")
    task, release = await world.begin_saying("I dispute this debt", world.emotion)
    world.now += timedelta(hours=1)
    release()
    assert (turn := await task).reply.delivery == Delivery.DELIVERY_HELD
    (stop,) = await world.staff.list_holds()
    await world.staff.lift_hold(stop.name, "Validation sent")
    world.now += timedelta(hours=4)
    assert "lifted" in (await world.client.claim_reply(turn.name)).cancel_reason


async def test_a_doubt_whose_turn_was_overtaken_still_reaches_a_person(world):
    await world.restart(lease_seconds=0.3)
    await world.open()
    world.emotion.readings["hm"] = uncertain(Signal.BANKRUPTCY)
    saying, finish = await world.begin_saying("hm", world.emotion)
    await world.client.update_balance("account-1", dollars("900"))
    finish()
    await saying
    await world.wait_for(Status.STATUS_HANDED_OFF)


@either_way
async def test_a_new_balance_withdraws_the_offer_but_not_the_concession(world):
    await world.open()
    old = await world.say("I need 120 days")
    await world.client.update_balance("account-1", dollars("900"))
    turn = await world.say("yes")
    assert turn.status == Status.STATUS_OPEN
    assert (turn.offer.terms.total.amount, turn.offer.terms.days) == (
        "900.00",
        old.offer.terms.days,
    )


async def test_a_new_balance_withdraws_the_offer_and_a_reversed_payment_goes_to_a_person(world):
    await world.open()
    await world.client.update_balance("account-1", dollars("900"))
    turn = await world.say("yes")
    assert (turn.status, turn.offer.terms.total.amount) == (Status.STATUS_OPEN, "900.00")
    (paid,) = await world.client.update_balance("account-1", dollars("0"))
    assert paid.status == Status.STATUS_PAID
    assert not (await world.say("thanks")).HasField("reply")
    (reversed_payment,) = await world.client.update_balance("account-1", dollars("900"))
    assert reversed_payment.status == Status.STATUS_HANDED_OFF


async def test_a_broken_promise_goes_to_a_person_who_can_reopen_it(world):
    await world.open()
    with refused("FAILED_PRECONDITION"):
        await world.client.record_promise(world.name, kept=True)
    await world.say("yes")
    broken = await world.client.record_promise(world.name, kept=False)
    assert "not kept" in broken.handoff.reason
    reopened = await world.staff.hand_back(world.name)
    assert (reopened.status, reopened.HasField("agreement")) == (Status.STATUS_OPEN, False)


async def test_a_suggestion_goes_nowhere_until_approved(world):
    opening = await world.open(suggest_only=True)
    assert (opening.reply.delivery, opening.reply.text) == (Delivery.DELIVERY_SUGGESTED, "")
    with refused("FAILED_PRECONDITION"):
        await world.client.claim_reply(opening.name)
    assert [turn.name for turn in await world.staff.list_suggestions()] == [opening.name]
    with refused("FAILED_PRECONDITION", "figure"):
        await world.staff.approve_suggestion(opening.name, opening_words="Just pay $5.")
    for _ in range(2):
        await world.staff.approve_suggestion(opening.name, opening_words="Good morning.")
    text = (await world.client.claim_reply(opening.name)).text
    assert text == opening.insight.unsent_text.replace(
        opening.insight.opening_words, "Good morning."
    )

    counter = await world.say("I need 90 days")
    await world.staff.reject_suggestion(counter.name)
    assert await world.staff.list_suggestions() == []
    assert (await world.current()).status == Status.STATUS_HANDED_OFF
    world.emotion.readings["enough"] = certain(Signal.CEASE_CONTACT)
    assert (await world.say("enough")).reply.delivery == Delivery.DELIVERY_RELEASED


async def test_the_event_stream_resumes_without_a_gap(world):
    await world.restart(rpc_timeout=2.0)
    await world.open()
    seen = []

    async def watch():
        async for event in world.client.watch_events(1):
            seen.append(event)
            if event.kind == EventKind.EVENT_KIND_AGREED:
                return

    watching = asyncio.create_task(watch())
    await asyncio.sleep(1.8)  # Past the end of its first stream.
    await world.say("yes")
    await watching
    assert [event.sequence for event in seen] == list(range(2, len(seen) + 2))
    assert seen == (await world.events(1))[: len(seen)]
