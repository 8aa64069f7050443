"""The real gateway, between a real mail server and the negotiation service."""

import re
import uuid
from datetime import timedelta
from urllib.parse import unquote

import httpx2
import pytest

from eq_negotiator.client import Channel, DeliveryOutcome, Status
from tests.gateway.email.clients import CLIENTS
from tests.gateway.email.post import SUBJECT, complaint, delivery_report, mail, multipart, part
from tests.gateway.rig import eventually
from tests.negotiation.lender import BORN, EMAIL, MOBILE
from tests.negotiation.world import one_database

pytestmark = one_database
SENT = DeliveryOutcome.DELIVERY_OUTCOME_SENT
ONE_CLICK = {"List-Unsubscribe": "One-Click"}


async def status(post):
    return (await post.world.current()).status


async def test_an_imported_account_goes_from_first_contact_to_an_agreement(post):
    first = await post.reach()
    assert "1,240" not in first.text
    offer = await post.answer(mail(BORN, answers=post.last_id, Message_ID="<1@example.com>"))
    assert "$1,240" in offer.text
    assert offer.mail["References"].split() == [first.mail["Message-ID"], "<1@example.com>"]
    assert offer.mail["Auto-Submitted"] == "auto-replied"
    assert "8 monthly payments of $150" in (await post.reply("$150 a month")).text
    assert "https://pay.example.com/0004417" in (await post.reply("yes")).text
    assert await status(post) == Status.STATUS_AGREED
    assert {each.mail["Subject"] for each in post.server.sent} == {SUBJECT, f"Re: {SUBJECT}"}
    assert await post.gateway.states() == ["delivered"] * 3 + ["sent"]


@pytest.mark.parametrize("client", CLIENTS)
async def test_each_mail_programs_replies_read_like_clean_text(post, client):
    """Every reply quotes our own STOP, and our own figures."""
    last = await post.reach()
    for words in (BORN, "$150 a month, señor", "yes"):
        last = await post.answer(mail(**client(words, last.text), answers=post.last_id))
    assert "8 monthly payments of $150" in post.server.sent[2].text
    assert await status(post) == Status.STATUS_AGREED
    assert any(each.startswith("$150 a month, señor") for each in post.world.emotion.asked)
    await post.receive(mail(**client("STOP", last.text), answers=post.last_id))
    assert await post.lender.stage() == "stopped"


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("STOP", ""),
        ("Re: unsubscribe", "Sent from my iPhone"),
        ("Your message", "STOP"),
        (f"Re: {SUBJECT} - STOP", ""),
        ("STOP", "word " * 4000),
    ],
    ids=range(5),
)
async def test_a_stop_is_heard_wherever_it_is(post, subject, body):
    await post.reach()
    await post.receive(mail(body, Subject=subject, answers=None if body else post.last_id))
    assert await status(post) == Status.STATUS_STOPPED


async def test_our_subject_is_nobodys_words_in_or_out_of_its_thread(post):
    await post.reach()
    await post.reply(BORN)
    await post.answer(mail("$150 a month", answers=None))
    assert (await post.world.turns())[-1].debtor_text == "$150 a month"
    await post.receive(mail("Who is this?", From="eve@example.org", answers=post.last_id))
    stray = await anext(n async for n in post.world.client.list_negotiations() if not n.account_id)
    post.world.name = stray.name
    assert (await post.world.turns())[-1].debtor_text == "Who is this?"


async def test_a_persons_message_is_not_marked_automatic(post):
    await post.reach()
    await post.reply(BORN)
    await post.receive(mail("", answers=post.last_id))
    assert "a mail with no words" in (await post.world.current()).handoff.reason
    await post.world.staff.take_over(post.world.name)
    await post.world.staff.send_staff_message(post.world.name, "Your mail was empty.")
    (ours,) = await eventually(lambda: [e for e in post.server.sent if "was empty" in e.text])
    assert ours.mail["Auto-Submitted"] == "no"


async def test_a_hard_bounce_retires_the_address_and_the_cadence_moves_on(post):
    lender, world = post.lender, post.world
    await lender.place()
    while not post.server.sent:
        world.now += timedelta(hours=4 if world.now.hour == 12 else 24)
        await lender.client.run_outreach()
        if text := await take_a_text(post):
            await post.gateway.client.report_delivery(text.reference, SENT)
        elif "waiting" in (states := await post.gateway.states()) or "sending" in states:
            await post.sent(1)
    await post.receive(delivery_report("5.1.1", original=(await post.sent(1)).content))
    assert [each.subject for each in await world.staff.list_holds()] == [EMAIL]
    assert (await post.gateway.states())[-1] == "failed"
    world.now += timedelta(1)
    await lender.client.run_outreach()
    assert (await take_a_text(post)).address == MOBILE
    assert len(post.server.sent) == 1


async def take_a_text(post):
    taken = await post.gateway.client.take_message(Channel.CHANNEL_SMS, uuid.uuid4().hex)
    return taken.message if taken.HasField("message") else None


async def test_machines_and_duplicates_are_not_answered(post):
    first = await post.reach()
    await post.receive(mail("STOP, I am away", answers=post.last_id, Auto_Submitted="auto-replied"))
    await post.receive(delivery_report("4.4.1", action="delayed", original=first.content))
    await post.receive(delivery_report("5.1.1"))
    assert await post.gateway.states() == ["sent"]
    reply = mail(BORN, answers=post.last_id)
    await post.answer(reply)
    await post.receive(reply)
    assert [post.arrivals(kind) for kind in ("automatic", "stored", "duplicate")] == [3, 1, 1]
    assert len(await post.world.turns()) == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"From": "Dana Reyes <eve@example.org>", "Reply_To": EMAIL},
        {"Authentication_Results": "mx.harbor.example; dmarc=fail header.from=example.com"},
    ],
)
async def test_someone_else_is_not_the_confirmed_debtor(post, headers):
    await post.reach()
    await post.reply(BORN)
    await post.receive(mail("yes", answers=post.last_id, **headers))
    assert await status(post) == Status.STATUS_HANDED_OFF
    assert "yes" not in [each.debtor_text for each in await post.world.turns()]
    assert not any("$" in each.text for each in (await post.messages())[2:])


async def test_an_attachment_and_an_unreadable_mail_go_to_a_person(post):
    await post.reach()
    letter = part("%PDF", Content_Type="application/pdf; name=letter.pdf")
    await post.receive(mail(**multipart("mixed", letter), answers=post.last_id))
    assert "letter.pdf (application/pdf, 1 kB)" in (await post.world.current()).handoff.reason
    too_many = multipart("mixed", *[letter] * 2000)
    await post.receive(mail(**too_many, From=None, Message_ID=None, answers=None))
    assert len(await post.world.staff.list_handoffs()) == 2
    assert post.arrivals("unreadable") == 1


@pytest.mark.parametrize(
    "way", ["urlencoded", "multipart", "mailto", "apple", "tagged", "complaint"]
)
async def test_each_way_to_unsubscribe_stops_contact_with_no_reply(post, way):
    first = await post.reach()
    path, subject = unsubscribe_links(first)
    if way in ("urlencoded", "multipart"):
        files = {"List-Unsubscribe": (None, "One-Click")}
        body = {"data": ONE_CLICK} if way == "urlencoded" else {"files": files}
        async with httpx2.AsyncClient(base_url=post.gateway.url) as browser:
            response = await browser.post(path, **body)
        assert (response.status_code, dict(response.cookies)) == (200, {})
    elif way == "complaint":
        await post.receive(complaint(original=first.content))
    else:
        marked = None if way == "mailto" else "auto-replied"
        subject = f"[EXTERNAL] {subject}" if way == "tagged" else subject
        await post.receive(mail("", Subject=subject, answers=None, Auto_Submitted=marked))
    assert await status(post) == Status.STATUS_STOPPED
    assert (len(await post.messages()), await post.world.staff.list_handoffs()) == (1, [])


async def test_words_added_to_an_unsubscribe_mail_are_kept(post):
    _, subject = unsubscribe_links(await post.reach())
    await post.receive(mail("This is not my debt.", Subject=subject, answers=None))
    assert (await post.world.turns())[-1].debtor_text == "This is not my debt."
    assert await post.lender.stage() == "stopped"


async def test_nothing_but_the_button_unsubscribes_on_the_page(post):
    path, _ = unsubscribe_links(await post.reach())
    async with httpx2.AsyncClient(base_url=post.gateway.url) as browser:
        page = await browser.get(path)
        others = [
            await browser.head(path),
            await browser.post(path),
            await browser.post(path, data=ONE_CLICK | {"more": "x" * 10_000}),
            await browser.post(f"/unsubscribe/{'0' * 32}", data=ONE_CLICK),
            await browser.get("/unsubscribe/<script>"),
        ]
    assert [each.status_code for each in others] == [200, 400, 400, 404, 404]
    assert (page.text.count("<button"), "Harbor" in page.text) == (1, False)
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert await status(post) == Status.STATUS_OPEN


def unsubscribe_links(sent):
    links = sent.mail["List-Unsubscribe"]
    found = re.fullmatch(r"<https://[^/]+(/\S+)>, <mailto:\S+\?subject=(\S+)>", links)
    return found[1], unquote(found[2])
