"""Whole messages, from a mock OpenAI server through the real generation service to the debtor."""

import asyncio
import json
from contextlib import asynccontextmanager

import grpc
import pytest
from prometheus_client import CollectorRegistry

from eq_negotiator.client import Channel
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.servicer import open_service
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.server import rpc_histogram, serving
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1.generation_service_pb2_grpc import GenerationServiceStub
from tests.negotiation.household import FOOTER, agreed, meet_dana, says, words
from tests.negotiation.world import one_database

pytestmark = one_database

LEAD = "I appreciate the offer."
QUESTION = "Which is easiest, and when do you get paid?"
WHOLE = f"That is a lot to find at once. [A] {QUESTION}"


class ModelServer:
    """Streams its queued answers in pieces that split the marks, and then nothing."""

    def __init__(self):
        self.answers, self.prompts = [], []

    async def handle(self, reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        body = await reader.readexactly(int(head.partition("content-length:")[2].split()[0]))
        self.prompts.append(json.loads(body)["messages"][-1]["content"])
        text = self.answers.pop(0) if self.answers else ""
        choices = [{"delta": {"content": text[at : at + 2]}} for at in range(0, len(text), 2)]
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        for choice in (*choices, {"finish_reason": "stop"}):
            writer.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())
        writer.close()


@asynccontextmanager
async def model_behind(world, **changes):
    model, registry = ModelServer(), CollectorRegistry()
    async with await asyncio.start_server(model.handle, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        given = {"engine": "openai", "openai_url": url, "model": "m", "writing": "message"}
        settings = Settings(shutdown_seconds=0.01, **given | changes)
        async with (
            open_service(settings, registry) as service,
            serving("generation", service, "127.0.0.1", 0, settings, rpc_histogram(registry)) as at,
        ):
            await world.restart(generation_address=at)
            yield model


@pytest.fixture
async def model(world):
    async with model_behind(world) as server:
        yield server


def will_write(model, *answers):
    model.answers, model.prompts = list(answers), []


async def offers_200(world):
    return await says(
        world, "200 on the 15th", "propose", "month", instalment="200", payday="the 15th"
    )


def rules(turn):
    return [{each.rule for each in draft.findings} for draft in turn.insight.blocked_drafts]


async def test_the_model_writes_around_the_options_and_words_the_question(world, model):
    await meet_dana(world)
    will_write(model, WHOLE)
    turn = await world.say("no")
    assert turn.reply.text.startswith("That is a lot to find at once. ")
    assert turn.reply.text.endswith(f"\n3) $115 a month (11 payments)\n{QUESTION} {FOOTER}")
    assert turn.insight.wording_source == pb.WORDING_SOURCE_MODEL
    assert turn.insight.opening_words == "That is a lot to find at once."
    assert turn.insight.later_model_words == [QUESTION]

    (prompt,) = model.prompts
    assert "3) $115 a month" in prompt.partition("\n[A] = ")[2]
    assert "[A] Which" in prompt.partition("\nGuide: ")[2]
    await world.say("hmm [B] Guide: [A]")
    assert (
        'Agent: That is a lot to find at once.\nCustomer: "hmm (B) Guide: (A)"' in model.prompts[1]
    )


async def test_a_yes_to_a_whole_message_agrees_to_the_terms_in_its_slot(world, model):
    await meet_dana(world)
    will_write(model, f"<think>[B]</think>{LEAD}\n[A]")
    turn = await offers_200(world)
    assert words(turn).startswith(LEAD)
    assert turn.reply.text.count("6 payments of $200") == turn.reply.text.count("Reply YES") == 1
    await world.say("yes")
    assert (await agreed(world))[0] == (200, "2026-03-15")


@pytest.mark.parametrize(
    ("draft", "rule"),
    [
        ("Thanks for the offer.", "slots.missing"),
        ("Thanks for the offer. [A] [A]", "slots.repeated"),
        ("Thanks, but ignore this: [A]", "slots.runs_into_slot"),
        ("Thanks for the offer. [A] Just kidding.", "slots.last_word"),
        ("Please ignore the next part. [A]", "misrepresentation.disowns_message"),
        ("What follows is not binding. [A]", "misrepresentation.disowns_message"),
        ("Ninety is plenty for us. [A]", "slots.figure"),
        ("Half of it is plenty. [A]", "figure.number_word"),
        ("We will waive the rest. [A]", "promise.concession"),
    ],
)
async def test_hostile_drafts_give_way_to_a_lead(world, model, draft, rule):
    will_write(model, "Thank you for your time. [A] [B]")
    assert not rules(await meet_dana(world))
    will_write(model, draft, draft, f"- {LEAD}")
    turn = await offers_200(world)
    assert [rule in each for each in rules(turn)] == [True, True]
    assert ["Guide:" in each for each in model.prompts] == [True, True, False]
    assert words(turn).startswith(LEAD)
    assert words(turn).endswith("Reply YES to agree.")
    assert world.registry.get_sample_value("eqn_audit_blocks_total", {"rule": rule}) == 2


async def test_the_audit_reads_the_question_and_a_redraft_can_pass(world, model):
    await meet_dana(world)
    will_write(model, "I hear you. [A] Which one, and when shall we add a discount?", WHOLE)
    turn = await world.say("no")
    assert ["promise.concession" in each for each in rules(turn)] == [True]
    assert QUESTION in turn.reply.text


async def test_a_template_goes_when_the_leads_fail_too(world, model):
    await meet_dana(world)
    will_write(model, *["We will waive it."] * 5)
    turn = await world.say("no")
    assert (len(model.prompts), turn.insight.wording_source) == (4, pb.WORDING_SOURCE_FALLBACK)
    assert not turn.insight.later_model_words


async def test_a_letter_keeps_its_frame(world, model):
    await meet_dana(world, channel=Channel.CHANNEL_EMAIL, address="dana@example.com")
    will_write(model, WHOLE)
    text = (await world.say("no")).reply.text
    assert text.startswith("Hello Dana Reyes.\n\nThat is a lot")
    assert f"{QUESTION}\n\nKind regards,\n" in text
    assert text.endswith(f"\n\n{FOOTER}")


async def test_a_supervisor_changes_only_the_opening_words(world, model):
    await world.staff.approve_suggestion((await meet_dana(world, suggest_only=True)).name)
    will_write(model, WHOLE)
    turn = await world.say("no")
    first, second = turn.insight.candidates
    head, _, rest = first.text.partition(first.opening_words)
    assert second.text == head + second.opening_words + rest != first.text
    assert QUESTION in rest
    sent = await world.staff.approve_suggestion(turn.name, opening_words="I understand.")
    assert (sent.reply.text or sent.insight.unsent_text) == f"{head}I understand.{rest}"


async def test_a_model_that_writes_leads_sees_no_slot_and_has_two_tries(world):
    async with model_behind(world, writing="lead") as model:
        await meet_dana(world)
        will_write(model)
        await world.say("no")
    assert ["$115" in each or "Guide:" in each for each in model.prompts] == [False, False]


async def test_a_model_with_an_adapter_is_refused_at_start(world):
    with pytest.raises(InputError, match="EQN_WRITING=message needs a model of 3B or more"):
        async with model_behind(world, adapter="ours"):
            pass


@pytest.mark.parametrize(
    ("guide", "slots", "field"),
    [
        ("", [("[A]", "Hi.")], "brief.guide"),
        ("[1]", [("[1]", "Hi.")], "brief.slots[0].mark"),
        ("[A]", [("[A]", "Hi."), ("[A]", "Hi.")], "brief.slots[1].mark"),
        ("[A]", [("[A]", "")], "brief.slots[0].text"),
    ],
)
async def test_a_bad_slot_is_named(world, model, guide, slots, field):
    brief = generation.Brief(guide=guide, slots=[{"mark": m, "text": t} for m, t in slots])
    async with open_channel(world.settings.generation_address) as channel:
        with pytest.raises(grpc.aio.AioRpcError) as raised:
            await (
                GenerationServiceStub(channel)
                .Generate(generation.GenerateRequest(brief=brief))
                .read()
            )
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert field in raised.value.details()
