import asyncio
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client import generate_latest

from eq_negotiator.cli.main import main
from eq_negotiator.client import Delivery, StaffClient
from eq_negotiator.domain import chain, wire
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.domain.preferences import Preference, PreferenceSource, read_preferences
from eq_negotiator.negotiation.api import pages
from eq_negotiator.negotiation.state import replies
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import record_service_pb2 as record
from tests.negotiation.api.test_access import write_access
from tests.negotiation.record.test_record import entries_of, everything_stored
from tests.negotiation.world import OnAThread, one_database, policy_file, refused

MESSAGE = "The zebra park pays late. I need 90 days"
DRAFT, EDIT = "Thank you for explaining.", "That giraffe of a wait sounds tiring."


async def suggestion(world, message=MESSAGE, **changes):
    """The model's answer to a first message, after an opening that was approved and sent."""
    opening = await world.open(suggest_only=True, **changes)
    await world.staff.approve_suggestion(opening.name)
    await world.client.claim_reply(opening.name)
    world.generation.drafts.append(DRAFT)
    return await world.say(message)


async def test_a_choice_sends_that_candidate_and_is_stored_once(world):
    world.generation.facts = [generation.FACT_PURPOSE]
    turn = await suggestion(world)
    ours, approved = turn.insight.candidates
    assert (ours.opening_words, ours.text) == (DRAFT, turn.insight.unsent_text)
    assert approved.text == ours.text.replace(DRAFT, approved.opening_words) != ours.text
    for _ in range(2):
        chosen = await world.staff.approve_suggestion(turn.name, candidate_number=2)
    with refused("FAILED_PRECONDITION", "awaits approval"):
        await world.staff.approve_suggestion(turn.name, candidate_number=1)
    assert chosen.insight.wording_source == pb.WORDING_SOURCE_TEMPLATE
    assert (await world.client.claim_reply(turn.name)).text == approved.text

    brief = world.generation.requests[-1].brief
    assert await world.staff.list_preferences() == [
        record.Preference(
            turn=turn.name,
            negotiation=world.name,
            dialogue=brief.dialogue,
            chosen=approved.opening_words,
            rejected=DRAFT,
            source=record.PREFERENCE_SOURCE_CHOICE,
            move=brief.move,
            tone=brief.tone,
            creditor_name="Harbor Bank",
            description="Personal loan",
            create_time=wire.write_time(world.now),
        )
    ]
    await world.say("Make it 80 days")
    assert world.generation.requests[-1].brief.dialogue[-2].text == approved.opening_words


@one_database
async def test_only_a_comparison_that_was_approved_is_a_preference(world):
    turn = await suggestion(world)
    for code, asked in [
        ("FAILED_PRECONDITION", {"opening_words": "Just pay $5."}),
        ("FAILED_PRECONDITION", {"candidate_number": 3}),
        ("INVALID_ARGUMENT", {"candidate_number": -1}),
        ("INVALID_ARGUMENT", {"candidate_number": 1, "opening_words": EDIT}),
    ]:
        with refused(code):
            await world.staff.approve_suggestion(turn.name, **asked)
    await world.staff.approve_suggestion(turn.name, opening_words=DRAFT)
    overtaken = await world.say("Or 80 days")
    await world.stop("strategy")
    holding = await world.say("Hello?")
    with refused("FAILED_PRECONDITION"):
        await world.staff.approve_suggestion(overtaken.name, candidate_number=2)
    await world.staff.approve_suggestion(holding.name, opening_words="Please write again later.")
    assert await world.staff.list_preferences() == []


@one_database
async def test_a_candidate_needs_suggest_only_and_the_audits_approval(world):
    await world.open(debtor_id="unwatched", account_id="unwatched", address="")
    assert not (await world.say(MESSAGE)).insight.candidates
    first, second = (await suggestion(world)).insight.candidates
    review = world.audit.review

    async def strict(draft):
        if second.opening_words in draft.text:
            draft = replace(draft, passages=())
        return await review(draft)

    world.audit.review = strict
    turn = await suggestion(world, debtor_id="next", account_id="next", address="")
    assert (turn.insight.unsent_text, turn.insight.candidates) == (first.text, [])
    await world.stop("audit")
    assert not (await world.say("Or 80 days")).insight.candidates


async def test_a_failed_approval_stores_no_preference_and_logs_no_text(world, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    turn = await suggestion(world)
    with monkeypatch.context() as patch, refused("INTERNAL"):
        patch.setattr(replies, "delay", lambda tx, *_, **__: (tx.session.flush(), 1 / 0))
        await world.staff.approve_suggestion(turn.name, opening_words=EDIT)
    assert await world.staff.list_preferences() == []
    assert (await world.client.get_turn(turn.name)).reply.delivery == Delivery.DELIVERY_SUGGESTED
    await world.staff.approve_suggestion(turn.name, opening_words=EDIT)
    assert len(await world.staff.list_preferences()) == 1
    observed = caplog.text + generate_latest(world.registry).decode() + str(await world.events())
    assert "ZeroDivisionError" in observed
    assert not [word for word in ("zebra", "giraffe") if word in observed]


async def test_erasure_ends_the_export_at_once_and_the_record_after_retention(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path))
    kept = await suggestion(world, "90 days?", debtor_id="other", account_id="other", address="")
    await world.staff.approve_suggestion(kept.name, candidate_number=1)
    await world.staff.approve_suggestion((await suggestion(world)).name, opening_words=EDIT)

    assert (await world.staff.erase_debtor("debtor-1")).restricted_negotiations == [world.name]
    assert [each.turn for each in await world.staff.list_preferences()] == [kept.name]
    retained = [e for e in await entries_of(world) if e.kind == "preference_recorded"]
    assert json.loads(retained[1].content)["chosen"] == EDIT

    world.now += timedelta(days=4 * 365)
    assert (await world.staff.erase_debtor("debtor-1")).erased_negotiations == [world.name]
    stored = everything_stored(world)
    assert not [word for word in ("zebra", "giraffe") if word in stored]
    assert chain.verify(await entries_of(world)).faults == []


@one_database
async def test_the_export_is_one_tenants_masked_paged_and_read_back(
    world, tmp_path, monkeypatch, capsys
):
    async def eqn(*arguments):
        assert await asyncio.to_thread(main, [*arguments, "--server", world.address]) == 0
        return capsys.readouterr().out

    await world.restart(tenant="acme")
    first = await suggestion(world, "My card is 4111 1111 1111 1111. I need 90 days")
    assert f"candidate 1 {DRAFT} (model)\ncandidate 2 " in await eqn("desk", "suggestions")
    await eqn("desk", "approve", first.name, "--candidate", "1")
    second = await world.say("Or 80 days")
    await eqn("desk", "approve", second.name, "--opening-words", EDIT)

    monkeypatch.setattr(pages, "MAX_PAGE_BYTES", 10)
    (path := tmp_path / "pairs.jsonl").write_text(await eqn("preferences", "export"))
    choice, edit = read_preferences(path)
    assert (choice.id, choice.chosen, choice.source) == (first.name, DRAFT, "choice")
    assert choice.dialogue[-1] == Utterance("debtor", "My card is [card number]. I need 90 days")
    assert (edit.chosen, edit.rejected) == (EDIT, second.insight.opening_words)
    assert (edit.source, edit.case, edit.time) == ("edit", world.name, world.now)

    await world.restart(access=write_access(tmp_path / "access.toml"))
    for tenant, count in (("acme", 2), ("rival", 0)):
        with StaffClient(world.address, api_key=f"{tenant}-auditor") as client:
            assert len(await OnAThread(client).list_preferences()) == count


def test_large_rows_shorten_a_page_but_never_empty_it():
    page, half = pages.Page.read(3, ""), pages.MAX_PAGE_BYTES // 2
    sizes = ([1] * 4, [half] * 4, [3 * half, 1])
    assert [page.fitted_to(each).size for each in sizes] == [3, 2, 1]


PAIRS = st.builds(
    Preference,
    id=st.text(min_size=1),
    dialogue=st.lists(st.builds(Utterance, st.sampled_from(Speaker), st.text())).map(tuple),
    chosen=st.text(min_size=1),
    rejected=st.text(min_size=1),
    source=st.sampled_from(PreferenceSource),
    move=st.none() | st.sampled_from(Move),
    tone=st.none() | st.sampled_from(Tone),
    time=st.none(),
).filter(lambda pair: pair.chosen != pair.rejected)


@given(pair=PAIRS)
def test_any_pair_is_read_back_and_a_repeat_counts_once(tmp_path_factory, pair):
    path = tmp_path_factory.getbasetemp() / "pairs.jsonl"
    path.write_text(f"{pair.as_line()}\n" * 2)
    assert read_preferences(path) == [pair]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, 'expected "format": 1'),
        ({"chosen": None}, "field chosen"),
        ({"chosen": "No."}, "chosen and rejected are the same"),
        ({"source": "vote"}, "field source"),
        ({"dialogue": [{"speaker": "bank", "text": ""}]}, "field dialogue.0.speaker"),
        ({"dialogue": [{"speaker": "debtor", "text": "\ud83d"}]}, "a text holds half"),
        ({"chosen": "Other."}, "an earlier line gives this id"),
    ],
)
def test_a_bad_line_is_named(tmp_path, changes, cause):
    good = {"format": 1, "id": "a", "dialogue": [], "chosen": "Yes.", "rejected": "No."}
    good |= {"source": "edit", "added_later": True}
    (path := tmp_path / "pairs.jsonl").write_text(
        f"{json.dumps(good)}\n{json.dumps(good | changes)}"
    )
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        read_preferences(path)
