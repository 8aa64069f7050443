"""`eqn bench proposals`, `acts` and `yeses`, against a server whose model is scripted."""

import asyncio
import json

import pytest

from tests.negotiation.world import World

ACCOUNT = {"today": "2026-03-02", "balance": "1200", "currency": "USD"}
FRIDAYS = {"amount": "85", "every": "fortnight", "paydays": ["fri"]}


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path / "eqn.db") as running:
        yield running


@pytest.fixture
def bench(world, eqn, tmp_path):
    async def run(measure, *rows):
        path = tmp_path / "cases.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        arguments = ("bench", measure, path, "--mistakes", "--server", world.address)
        return await asyncio.to_thread(eqn, *arguments)

    return run


def scored(run):
    """The score, and the lines that were listed as mistakes."""
    (score,) = run.lines
    return score, [line for line in run.err.splitlines() if line.startswith("{")]


def counts(result):
    return result["count"], result["of"]


def conversation(*texts, **standing):
    return ACCOUNT | {"earlier": texts[:-1], "text": texts[-1], "standing": standing}


async def test_a_proposal_is_right_only_with_every_term_and_no_other(world, bench):
    plan = world.hears(
        "75 every other friday", "propose", "fortnight", instalment="75", payday="friday"
    )
    more = world.hears("make it 85", "propose", instalment="85")
    count = world.hears("in 4 payments", "propose", count="4")
    april = world.hears("from April", "propose", start="April")
    right = [
        conversation(plan, more, **FRIDAYS),
        conversation(plan, more, april, **FRIDAYS, first_month="2026-04"),
        conversation(count, count=4),
        conversation("I need 30 days", due_date="2026-04-01"),
        conversation("900 today to settle", settle="900", due_date="2026-03-02"),
    ]
    wrong = [
        conversation(plan, **FRIDAYS),
        conversation(plan, more, **FRIDAYS | {"paydays": []}),
        conversation(plan, more, **FRIDAYS, first_date="2026-04-03"),
        conversation(plan, more, april, **FRIDAYS, first_month="2026-05"),
        conversation(count, count=4, every="week"),
        conversation("I need 30 days", due_date="2026-04-02"),
        conversation("900 today to settle", down="900", due_date="2026-03-02"),
    ]
    for rows, found in ((right, len(right)), (wrong, 0)):
        score, mistakes = scored(await bench("proposals", *rows))
        assert counts(score["wholly_right"]) == (found, len(rows))
        assert len(mistakes) == len(rows) - found


async def test_asking_about_a_clear_term_is_wrong_and_is_counted_apart(world, bench):
    unsure = world.hears("50 weekly", "propose", "week", instalment=("50", 0.3))
    rows = [conversation(text, amount="50", every="week") for text in (unsure, "60 a week")]
    score, _ = scored(await bench("proposals", *rows))
    assert (counts(score["wholly_right"]), counts(score["wrong_but_asked"])) == ((0, 2), (1, 2))


async def test_a_missed_topic_and_a_false_act_each_lower_the_macro_f1(world, bench):
    rows = [
        {"text": world.hears("who is this", "sender"), "acts": ["ask"], "topics": ["sender"]},
        {"text": world.hears("is it a con", "sender"), "acts": ["ask"], "topics": ["scam"]},
        {"text": "thanks", "acts": ["greet"], "topics": []},
        {"text": world.hears("no", "reject"), "acts": ["reject"], "topics": []},
        {"text": world.hears("nah, ta", "reject", "greet"), "acts": ["reject"], "topics": []},
    ]
    score, mistakes = scored(await bench("acts", *rows))
    assert score["f1"] == {
        "act.ask": 1,
        "act.greet": 0.667,
        "act.reject": 1,
        "topic.scam": 0,
        "topic.sender": 0.667,
    }
    assert (score["macro_f1"], len(mistakes)) == (0.667, 2)
    assert score["interval"][0] < score["macro_f1"] < score["interval"][1]


async def test_a_false_yes_is_counted_apart_from_a_false_agreement(world, bench):
    labels = {
        "yes": True,
        world.hears("go on then", "accept", ("think", 0.4)): True,
        world.hears("deal me in"): True,
        "no": False,
        world.hears("yeah right", "accept", ("reject", 0.4)): False,
        world.hears("sure, when pigs fly", "accept"): False,
        world.hears("not a chance", "reject"): False,
    }
    offered = ACCOUNT | {"last_offer": {"days": 14}}
    rows = [offered | {"text": text, "yes": yes} for text, yes in labels.items()]
    score, mistakes = scored(await bench("yeses", *rows))
    assert {name: counts(each) for name, each in score.items()} == {
        "false_yeses": (2, 4),
        "false_agreements": (1, 4),
        "yeses_read": (2, 3),
        "yeses_agreed_at_once": (1, 3),
    }
    assert len(mistakes) == 3


@pytest.mark.parametrize(
    ("measure", "labels", "field"),
    [
        ("proposals", {"standing": {"amount": "5"}}, "today"),
        ("proposals", ACCOUNT | {"standing": {"amonut": "5"}}, "standing"),
        ("acts", {"acts": ["agree"], "topics": []}, "acts"),
        ("yeses", {"yes": "no"}, "yes"),
    ],
)
async def test_a_bad_label_is_refused_before_anything_is_read(world, bench, measure, labels, field):
    run = await bench(measure, {"text": "hm"} | labels)
    assert (run.status, run.out, world.emotion.asked) == (1, "", [])
    assert f"{field}: " in run.err
