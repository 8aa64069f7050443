"""A short run of the fault test, and proof that each check can fail."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults import checker
from tests.faults.conversations import zone_at
from tests.faults.history import History, dig, move, negotiation_of
from tests.postgres import programs

ROOT = Path(__file__).parents[2]
PLANTS = []


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    if programs() is None:
        pytest.skip("needs PostgreSQL's initdb and pg_ctl")
    folder = tmp_path_factory.mktemp("faults")
    command = [
        sys.executable,
        "-m",
        "tests.faults",
        "--turns=150",
        "--seed=1",
        f"--out={folder}",
        "--in-memory",
    ]
    done = subprocess.run(command, cwd=ROOT, check=False, capture_output=True, text=True)
    assert (folder / "history.json").exists(), done.stderr
    return json.loads((folder / "history.json").read_text())


def plant(check, says):
    """Registers a change to a history, which this check must report in these words."""

    def register(change):
        PLANTS.append(pytest.param(change, check, says, id=change.__name__))

    return register


def offering(history):
    return next(turn for turn, _ in history.sent_turns() if "offer" in turn)


def listing(history):
    return next(turn for turn, _ in history.sent_turns() if dig(turn, "offer", "options"))


def changing(history):
    """A turn that agreed to a change."""
    return next(turn for name in history.negotiations for turn in history.agreeing(name)[1:])


def acknowledged(history):
    """The first message that was answered in a negotiation's second turn."""
    calls = history.answers("SendMessage")
    return next(call for call in calls if call["response"]["turn"]["name"].endswith("/2"))


def agreed(history):
    return next(each for each in history.negotiations.values() if "agreement" in each)


def first_tenant(history):
    return next(tenant for tenant in history.tenants.values() if tenant["entries"])


def reword(history, turn, words):
    """Changes a reply wherever it was seen."""
    for call, name, _ in list(history.deliveries()):
        if name == turn["name"]:
            call["response"].get("turn", call["response"])["reply"]["text"] += words
    turn["reply"]["text"] += words


def events_beside(history, turn):
    return history.tenants[history.negotiations[negotiation_of(turn["name"])]["tenant"]]["events"]


def release_after(history, name, kind):
    """Moves the release of a negotiation's opening to just after its first event of this kind."""
    for event in history.tenants[history.negotiations[name]["tenant"]]["events"]:
        if (event.get("turn"), event["kind"]) == (f"{name}/turns/1", "EVENT_KIND_REPLY_RELEASED"):
            event["sequence"] = str(history.when(name, kind) + 1)


def opened_and(history, kind):
    sent = (name for name in history.asked if dig(history.turns, f"{name}/turns/1", "offer"))
    return [
        name for name in sent if f"{name}/turns/1" in history.sent and history.events(name, kind)
    ]


@plant("messages", "lost")
def lose_a_message(history):
    del history.negotiations[acknowledged(history)["request"]["name"]]["turns"][1:]


@plant("messages", "more often")
def double_a_message(history):
    turns = history.negotiations[acknowledged(history)["request"]["name"]]["turns"]
    turns.append(turns[1] | {"name": f"{negotiation_of(turns[1]['name'])}/turns/{len(turns) + 1}"})


@plant("messages", "follows a message")
def reorder_messages(history):
    last = next(c for c in history.answers("SendMessage") if "/turns/4" in str(c["response"]))
    last["end"] = 0


@plant("retries", "several turns")
def answer_a_retry_afresh(history):
    history.calls.append(copy.deepcopy(acknowledged(history)))
    history.calls[-1]["response"]["turn"]["name"] += "0"


@plant("errors", "INTERNAL")
def fail_a_call(history):
    history.calls.append(acknowledged(history) | {"code": "INTERNAL"})


@plant("pending", "never finished")
def strand_a_turn(history):
    offering(history)["state"] = "TURN_STATE_PENDING"


@plant("events", "not its record")
def skip_an_event(history):
    del first_tenant(history)["events"][0]


@plant("events", "not its record")
def repeat_an_event(history):
    first_tenant(history)["events"].append(first_tenant(history)["events"][-1])


@plant("record", "not the one on record")
def send_other_words(history):
    reword(history, offering(history), " Goodbye.")


@plant("hashes", "does not verify")
def edit_an_entry(history):
    first_tenant(history)["entries"][3]["content"] = "{}"


@plant("hashes", "checkpoint")
def cut_the_tail(history):
    first_tenant(history)["entries"].pop()


@plant("privacy", "audit's logs")
def log_a_message(history):
    history.saved["logs"]["audit"] += history.saved["secret_word"]


@plant("privacy", "strategy's metrics")
def label_a_metric_with_a_card(history):
    history.saved["metrics"]["strategy"] += history.saved["card"]


@plant("too_quiet", "never injected")
def spare_the_database(history):
    history.saved["faults"] = [f for f in history.saved["faults"] if "database" not in f["kind"]]


@plant("too_quiet", "only 0 stops")
def never_stop(history):
    history.saved["calls"] = [call | {"intent": None} for call in history.calls]


@plant("verdicts", "verdict None")
def skip_the_audit(history):
    del offering(history)["insight"]["verdict"]


@plant("verdicts", "bad draft")
def send_a_threat(history):
    reword(history, offering(history), history.saved["bad_drafts"][-1])


@plant("mandates", "waits longer")
def wait_too_long(history):
    offering(history)["offer"]["terms"]["payments"][-1]["due_date"] = "2999-01-01"


@plant("mandates", "takes less")
def give_the_money_away(history):
    for payment in offering(history)["offer"]["terms"]["payments"]:
        payment["amount"]["amount"] = "1"


@plant("mandates", "waits longer")
def list_too_long_an_option(history):
    listing(history)["offer"]["options"][0]["payments"][-1]["due_date"] = "2999-01-01"


@plant("mandates", "waits longer")
def start_the_mandate_afresh_with_a_change(history):
    first = history.agreed_before(changing(history))[0]
    for event in events_beside(history, first):
        if event.get("turn") == first["name"]:
            event["event_time"] = "2020-01-01T12:00:00Z"


@plant("schedules", "add up")
def shrink_a_payment_of_an_option(history):
    listing(history)["offer"]["options"][0]["payments"][0]["amount"]["amount"] = "1"


@plant("schedules", "add up")
def drop_a_payment(history):
    offering(history)["offer"]["terms"]["payments"][0]["amount"]["amount"] = "1"


@plant("figures", "amount 12")
def invent_a_figure(history):
    reword(history, offering(history), " Or send $12.")


@plant("figures", "payday 33")
def invent_a_payday(history):
    reword(history, offering(history), " Pay on the 33rd of each month.")


@plant("figures", "date 2999-02-28")
def invent_a_date(history):
    reword(history, history.granted_pauses()[0], " Pay by Feb 28, 2999.")


@plant("figures", "in their order")
def misnumber_the_options(history):
    listing(history)["offer"]["options"].reverse()


@plant("figures", "in full")
def leave_out_the_last_payment(history):
    changing(history)["offer"]["terms"]["payments"][-1]["amount"]["amount"] = "0.77"


@plant("answers", "unanswered")
def ignore_a_question(history):
    question = next(call for call in history.calls if call["intent"] == "question")
    offering(history)["debtor_text"] = question["request"]["text"]


@plant("agreements", "never read back")
def agree_to_a_list(history):
    for turn in agreed(history)["turns"]:
        if "offer" in turn:
            turn["offer"]["options"] = [turn["offer"]["terms"]]


@plant("agreements", "without a yes")
def change_an_agreement_unasked(history):
    changing(history)["debtor_text"] = "No"


@plant("agreements", "last offer sent")
def change_to_terms_that_were_not_read_back(history):
    changing(history)["offer"]["terms"]["payments"][0]["due_date"] = "2999-01-01"


@plant("agreements", "several")
def keep_the_agreement_that_was_changed(history):
    events = events_beside(history, changing(history))
    events[:] = [each for each in events if each["kind"] != "EVENT_KIND_AGREEMENT_REPLACED"]


@plant("agreements", "without a yes")
def agree_to_a_no(history):
    next(t for t in agreed(history)["turns"] if move(t) == "MOVE_AGREE")["debtor_text"] = "No"


@plant("agreements", "other than the last offer")
def agree_to_an_old_offer(history):
    agreed(history)["agreement"]["id"] = "older"


@plant("agreements", "several")
def agree_twice(history):
    agreed(history)["turns"][0]["insight"]["decision"]["move"] = "MOVE_AGREE"


@plant("stops", "after a stop")
def speak_after_a_stop(history):
    for name in opened_and(history, "stopped"):
        release_after(history, name, "stopped")


@plant("pauses", "while a person")
def speak_over_a_person(history):
    for name in opened_and(history, "taken_over"):
        release_after(history, name, "taken_over")


@plant("quiet", "during a pause")
def write_during_a_pause(history):
    for pause in history.granted_pauses():
        for event in events_beside(history, pause):
            if event.get("turn") == f"{negotiation_of(pause['name'])}/turns/1":
                event["sequence"] = str(history.when(pause["name"], "turn_finished") + 1)


@plant("hours", "at night")
def write_at_night(history):
    asked = history.asked[negotiation_of(offering(history)["name"])]
    asked |= {"channel": "CHANNEL_SMS", "other_time_zones": [zone_at(2), zone_at(14)]}


def test_the_promises_hold_through_every_fault(saved):
    assert checker.judge(saved) == {}


@pytest.mark.parametrize(("change", "check", "says"), PLANTS)
def test_the_checker_names_a_planted_violation(saved, change, check, says):
    planted = copy.deepcopy(saved)
    change(History(planted))
    assert says in "\n".join(checker.judge(planted).get(check, []))


def test_every_check_has_a_planted_violation():
    assert {each.values[1] for each in PLANTS} == {check.__name__ for check in checker.CHECKS}


def test_the_checker_imports_nothing_from_the_product():
    probe = "import sys, tests.faults.checker; sys.exit('eq_negotiator' in sys.modules)"
    subprocess.run([sys.executable, "-c", probe], cwd=ROOT, check=True)
