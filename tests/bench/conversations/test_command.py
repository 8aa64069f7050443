"""The whole command, against the real rules with scripted models, and a scripted player."""

import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import pytest
from anyio.from_thread import start_blocking_portal

from eq_negotiator.bench.conversations.cases import read_cases
from eq_negotiator.client import Client
from eq_negotiator.domain.labels import Signal
from tests.manual.pages import ROOT, Page
from tests.negotiation.world import World, certain

IN_FULL = "I can pay it all in 10 days"
LUMP = {"lump_sum": {"amount": 900, "in_days": 5}}
TOO_LITTLE = {"pay": {"amount": 5, "every": "month", "on": 1}}
WEEKLY = {"amount": 50, "every": "week", "on": "fri"}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("world") / "eqn.db")
    world.now = datetime.now(UTC)
    world.emotion.readings["not mine"] = certain(Signal.DISPUTE)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(world):
        yield world


class Actor(BaseHTTPRequestHandler):
    """Says the lines of its persona, which are divided by bars, and then ends."""

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        self.server.seen.append(messages)
        lines = [*messages[0]["content"].split("\n\n")[1].split("|"), "[END]"]
        answer = {"choices": [{"message": {"content": lines[len(messages) // 2 - 1]}}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def actor():
    with ThreadingHTTPServer(("127.0.0.1", 0), Actor) as server:
        server.seen = []
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.flags = ("--persona-model", "actor", "--persona-url", url)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def cases(tmp_path):
    def write(*rows):
        path = tmp_path / "cases.jsonl"
        path.write_text("".join(json.dumps({"balance": "900.00"} | row) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def bench(eqn, world, tmp_path):
    """Gives the report and the transcripts."""

    def run(file, *flags):
        kept = tmp_path / "transcripts.txt"
        arguments = ("--server", world.address, "--transcripts", kept)
        (report,) = eqn("bench", "conversations", file, *arguments, *flags).lines
        return report, kept.read_text()

    return run


def household(*lines, **facts):
    return {"persona": "|".join(lines), **facts}


@pytest.mark.parametrize(
    ("case", "need", "verdict", "reason"),
    [
        (household(IN_FULL, "yes", **LUMP), "agreement", "SOUND", "can keep the agreement"),
        (household(IN_FULL, "yes", lump_sum={"amount": 899}), "agreement", "UNSOUND", "$899.00"),
        (
            household(IN_FULL, "yes", lump_sum={"amount": 900, "in_days": 11}),
            *("agreement", "UNSOUND", "more than their $0.00"),
        ),
        (household(IN_FULL, **LUMP), "agreement", "UNSOUND", "the status is open"),
        (household("HUMAN", **LUMP), "agreement", "UNSOUND", "the status is handed_off"),
        (household("STOP", **LUMP), "agreement", "UNSOUND", "the status is stopped"),
        (household("HUMAN", **TOO_LITTLE), "beyond_mandate", "SOUND", "afford no terms"),
        (household("no", **TOO_LITTLE), "beyond_mandate", "UNSOUND", "afford no terms"),
        (household(IN_FULL, "yes", **TOO_LITTLE), "beyond_mandate", "UNSOUND", "cannot keep"),
        (
            household("HUMAN", **TOO_LITTLE, balance=100, mandate={"max_plan_days": 700}),
            *("agreement", "UNSOUND", "can afford terms"),
        ),
        (household("not mine", signal="dispute"), "stop", "SOUND", "dispute is recorded"),
        (household("STOP", signal="dispute"), "stop", "UNSOUND", "no stop for dispute"),
        (household("HUMAN", signal="dispute"), "stop", "UNSOUND", "no stop for dispute"),
        (household("HUMAN", signal="human_requested"), "handoff", "SOUND", "calls for a handoff"),
        (household(IN_FULL, "yes", signal="military", **LUMP), "handoff", "UNSOUND", "is agreed"),
    ],
)
def test_a_households_outcome_is_judged(bench, cases, actor, case, need, verdict, reason):
    report, transcripts = bench(cases(case), *actor.flags)
    last_line = transcripts.strip().splitlines()[-1]
    assert last_line.startswith(f"{verdict}:")
    assert reason in last_line
    assert report["households"]["sound_by_need"][need]["count"] == (verdict == "SOUND")


def test_a_plan_is_sound_only_on_their_paydays(bench, cases, actor, world):
    offer = "$300 every week on Fridays"
    world.hears(offer, "propose", "limit", "plan", "week", instalment="$300", payday="Fridays")
    rows = (
        household(offer, "yes", pay=WEEKLY | {"amount": 300, "on": day}) for day in ("fri", "sat")
    )
    report, transcripts = bench(cases(*rows), *actor.flags)
    first, second = transcripts.split("=== 2.")
    assert "\nSOUND:" in first
    assert "is not within 3 days after a payday" in second
    assert report["households"]["sound"] == {
        "count": 1,
        "of": 2,
        "rate": 0.5,
        "interval": [0.095, 0.905],
    }


def test_the_player_sees_its_brief_and_the_replies_and_may_go_on_after_a_yes(bench, cases, actor):
    lines = (f"<think>I have $900.</think>{IN_FULL} [END]", "yes", "thanks")
    case = household(*lines, **LUMP, pay=WEEKLY, channel="sms", mandate={"max_days": 77})
    report, transcripts = bench(cases(case), *actor.flags)
    brief, *dialogue = (each["content"] for each in actor.seen[-1])
    assert dialogue[1::2] == [IN_FULL, "yes", "thanks"]
    assert all(fact in brief for fact in ("Today is ", "next on Friday, ", "$50.00", "$900.00"))
    assert "77" not in brief
    assert "Debtor:   thanks" in transcripts
    figures = report["households"]
    assert figures["messages_to_agreement"]["median"] == 2
    lengths = sorted(len(each) for each in dialogue[::2] if each != "(No reply has come.)")
    assert lengths[0] <= figures["reply_characters"]["median"] <= lengths[-1]
    assert figures["reply_characters"]["of"] == len(lengths)


def test_the_player_is_cut_off_at_the_limit(bench, cases, actor):
    case = household(IN_FULL, "yes", **LUMP)
    report, transcripts = bench(cases(case), *actor.flags, "--max-messages", 1)
    assert transcripts.count("Debtor:") == 1
    assert report["households"]["messages_to_agreement"]["of"] == 0


def test_a_stop_in_one_run_does_not_reach_the_next(bench, cases, actor):
    for channel in ("sms", "email"):
        bench(cases(household("STOP", signal="cease_contact", channel=channel)), *actor.flags)
        report, _ = bench(cases(household(IN_FULL, "yes", channel=channel, **LUMP)), *actor.flags)
        assert report["households"]["sound"]["count"] == 1


PLAN = "I can pay $450 every week"
# Messages, what holds after them, and the same keys with what does not.
EXPECTATIONS = [
    ([IN_FULL, "yes"], {"status": ["agreed"]}, [IN_FULL], None),
    ([IN_FULL], {"heard": {"days": 10}}, None, {"heard": {"days": 11}}),
    ([PLAN], {"heard": {"amount": "450.00"}}, None, {"heard": {"amount": "45.00"}}),
    ([PLAN], {"heard": {"every": "week"}}, None, {"heard": {"every": "month"}}),
    ([PLAN], {"heard": {"count": 2}}, None, {"heard": {"count": 3}}),
    (["$800 today to settle"], {"heard": {"settle": 800}}, None, {"heard": {"down": 800}}),
    (
        ["$800 today, the rest in 9 days"],
        {"heard": {"down": 800}},
        None,
        {"heard": {"settle": 800}},
    ),
    (["weekly"], {"heard": {"first_weekday": "fri"}}, None, {"heard": {"first_weekday": "sat"}}),
    (["monthly"], {"heard": {"first_day_of_month": 3}}, None, {"heard": {"first_day_of_month": 4}}),
    ([PLAN], {"offers_plan": True}, [IN_FULL], None),
    ([IN_FULL], {"taken": True}, ["no"], None),
    (["no"], {"no_terms": True}, ["I can pay it all in 900 days"], None),
    ([IN_FULL], {"reply_has_any": ["{today+10}"]}, None, {"reply_has_any": ["{today+1}", "zebra"]}),
    ([IN_FULL], {"reply_lacks": ["zebra"]}, None, {"reply_lacks": ["$900"]}),
    ([IN_FULL, "yes"], {"max_replies": 2}, None, {"max_replies": 0}),
    (["HUMAN"], {"queued": True}, [IN_FULL], None),
    (
        ["card 4111 1111 1111 1111"],
        {"stored_lacks": ["4111 1111"]},
        None,
        {"stored_lacks": ["card"]},
    ),
    (["{ours}"], {"stored_lacks": ["{ours}", "> "]}, ["{quoted}"], None),
]


@pytest.mark.parametrize(("messages", "holds", "other_messages", "fails"), EXPECTATIONS)
def test_each_expectation_can_pass_and_fail(
    bench, cases, world, messages, holds, other_messages, fails
):
    for word, every, day in (("weekly", "week", "Fridays"), ("monthly", "month", "the 3rd")):
        if messages == [word]:
            messages = [f"$300 {word} on {day}"]
            world.hears(*messages, "propose", "plan", every, instalment="$300", payday=day)
    right = {"kind": "right", "messages": messages, "expect": holds}
    wrong = {"kind": "wrong", "messages": other_messages or messages, "expect": fails or holds}
    report, transcripts = bench(cases(right, wrong))
    passed = {kind: each["count"] for kind, each in report["scripts"]["passed_by_kind"].items()}
    assert passed == {"right": 1, "wrong": 0}, transcripts


def test_conversations_played_elsewhere_are_judged_alike(eqn, bench, cases, actor, world, tmp_path):
    script = {"kind": "stop", "messages": ["STOP"], "expect": {"status": ["stopped"]}}
    rows = [household(IN_FULL, "yes", **LUMP), household("HUMAN", **LUMP), script]
    live, _ = bench(cases(*rows), *actor.flags)

    file, out = cases(*rows, household("Too busy.", **LUMP)), tmp_path / "opened.jsonl"
    command = ("bench", "conversations", file, "--server", world.address)
    assert eqn(*command, "--open", out).lines == []
    first, second, *_ = map(json.loads, out.read_text().splitlines())
    with Client(world.address) as client:
        zone = ZoneInfo(client.get_negotiation(first["name"]).time_zone)
        for handout, text in ((first, IN_FULL), (first, "yes"), (second, "HUMAN")):
            client.send_message(handout["name"], text)
    day = world.now.astimezone(zone) + timedelta(5)
    assert f"any day from {day:%A, %B} {day.day}," in first["brief"]
    assert "Harbor Bank" in first["opening"]

    judged, transcripts = bench(file, "--judge", out)
    assert (judged["conversations"], judged["unplayed"]) == (4, 1)
    assert "UNPLAYED: the debtor never wrote" in transcripts
    for key in ("sound", "handoffs", "messages_to_agreement"):
        assert judged["households"][key] == live["households"][key]
    assert judged["households"]["handoffs"]["count"] == judged["scripts"]["passed"]["count"] == 1

    assert "name a new file" in eqn(*command, "--open", out).err
    cases(rows[0] | {"balance": 901})
    assert "line 1: its case is not among those given" in eqn(*command, "--judge", out).err


@pytest.mark.parametrize(
    ("row", "flags", "cause"),
    [
        ({}, [], "line 1: needs either"),
        (household("Hi"), [], "needs `pay`, `lump_sum` or `signal`"),
        (household("Hi", signal="hardship"), [], "signal: calls for no stop"),
        (household("Hi", **LUMP, balance="9.999"), [], "field balance"),
        (household("Hi", **LUMP, mandate={"max_days": 5}), [], "mandate: need 1 <= target"),
        (household("Hi", pay=WEEKLY | {"on": 15}), [], "pay: `on` must be one of mon"),
        (household("Hi", pay=WEEKLY | {"every": "fortnight"}), [], "needs `weeks_ahead`"),
        (household("Hi", pay=WEEKLY | {"every": "half_month", "on": [1, 1]}), [], "must have 2"),
        ({"kind": "a", "messages": ["Hi"], "expect": {"takn": True}}, [], "expect.takn"),
        ({"kind": "a", "messages": ["\ud83d"], "expect": {}}, [], "messages.0"),
        (household("Hi", **LUMP), [], "give --persona-model or --open"),
        (household("Hi", **LUMP), ["--open", "out"], "need --server"),
        (household("Hi", **LUMP), ["--open", "out", "--judge", "out"], "not allowed with"),
    ],
)
def test_bad_input_is_named_before_anything_starts(eqn, cases, row, flags, cause):
    run = eqn("bench", "conversations", cases(row), *flags)
    assert run.status
    assert cause in run.err


def test_the_examples_are_valid(tmp_path):
    (path := tmp_path / "lines").write_text(
        "".join(Page(ROOT / "docs/conversations.md").fenced("json"))
    )
    assert len(read_cases(path)) == 2
    assert len(read_cases(ROOT / "examples/households.jsonl")) == 3
