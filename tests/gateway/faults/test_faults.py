"""A run through every fault, and proof that each check can fail.

    GATEWAY_FAULT_MESSAGES=1000 pytest -s tests/gateway/faults

is the long run. GATEWAY_FAULT_SEED changes the seed, and GATEWAY_FAULT_DATABASE=postgres the
database. The history and the replicas' logs are left in pytest's temporary folder.
"""

import asyncio
import copy
import json
import os

import pytest

from tests.gateway.faults import checker, days
from tests.gateway.faults.checker import accepted, by_reference, is_at_night
from tests.gateway.faults.faults import FAULTS

MESSAGES = int(os.environ.get("GATEWAY_FAULT_MESSAGES", "120"))
SEED = int(os.environ.get("GATEWAY_FAULT_SEED", "1"))
PLANTS = []


@pytest.fixture(scope="module")
def saved(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("gateway-faults")
    database = str(folder / "eqn.db")
    if os.environ.get("GATEWAY_FAULT_DATABASE") == "postgres":
        database = request.getfixturevalue("postgres").new_database()
    history = asyncio.run(days.run(MESSAGES, SEED, database, folder))
    (folder / "history.json").write_text(json.dumps(history))
    print(folder, json.dumps(checker.summary(history), indent=2))
    return history


def test_every_promise_is_kept(saved):
    assert checker.violations(saved) == []


def test_every_fault_happened_amid_real_traffic(saved):
    summary = checker.summary(saved)
    assert set(saved["happened"]) == {*FAULTS, *days.AT_NIGHT}
    assert len(accepted(saved)) >= MESSAGES
    assert min(summary["outbound"][each] for each in days.CHANNELS) > MESSAGES / 4
    assert len(summary["by replica"]) == 2
    assert summary["agreements"]
    assert summary["states"].keys() >= {"sent", "delivered", "failed", "unknown"}


@pytest.mark.parametrize("channel", days.CHANNELS)
def test_each_channel_met_the_hard_cases(saved, channel):
    attempts = [each for each in saved["attempts"] if each["channel"] == channel]
    assert {bool(each["time"]) for each in attempts if each["is_unanswered"]} == {True, False}
    assert any(each["address"] in checker.stop_times(saved) for each in attempts)
    theirs = {each["address"] for each in attempts}
    said = (each for each in saved["said"] if each["address"] in theirs)
    assert any(is_at_night(saved, each["address"], each["time"]) for each in said)


def plant(rule, says):
    """Registers a change to a history, which this rule must report in these words."""

    def register(change):
        PLANTS.append(pytest.param(change, rule, says, id=change.__name__))

    return register


def ordinary(history, channel):
    """An attempt that was accepted and answered, and confirms no stop."""
    plain = (each for each in accepted(history) if checker.CONFIRMATION not in each["text"])
    return next(each for each in plain if each["channel"] == channel and not each["is_unanswered"])


def shown(history, state):
    return next(each for each in history["messages"] if each["state"] == state)


def stop_before(history, attempt):
    history["stops"].append({"address": attempt["address"], "time": attempt["time"] - 60})


def to_a_stopped_debtor(history, text):
    stop = history["stops"][0]
    late = {"address": stop["address"], "text": text, "last_chance": stop["time"] + 1}
    history["attempts"].append(ordinary(history, "email") | late)


@plant(checker.stored_once, "lost")
def a_message_is_lost(history):
    history["stored"].pop()


@plant(checker.stored_once, "doubled")
def a_message_is_stored_twice(history):
    history["stored"].append(history["stored"][0])


@plant(checker.sent_once, "accepted twice")
def an_attempt_is_repeated(history):
    history["attempts"].append(ordinary(history, "sms"))


@plant(checker.sent_once, "more often")
def a_message_goes_again_under_a_new_reference(history):
    history["attempts"].append(ordinary(history, "email") | {"reference": "0" * 32})


@plant(checker.none_after_a_stop, "began after")
def a_text_follows_a_stop(history):
    stop_before(history, ordinary(history, "sms"))


@plant(checker.none_after_a_stop, "began after")
def a_mail_follows_a_stop(history):
    to_a_stopped_debtor(history, "Please pay.")


@plant(checker.none_after_a_stop, "confirmed twice")
def a_stop_is_confirmed_twice(history):
    for _ in range(2):
        to_a_stopped_debtor(history, checker.CONFIRMATION)


@plant(checker.none_after_a_stop, "never recorded")
def a_stop_is_forgotten(history):
    history["stops"].clear()


@plant(checker.within_the_hours, "outside the hours")
def a_first_message_goes_at_night(history):
    ordinary(history, "sms")["time"] -= 9 * 3600


@plant(checker.within_the_hours, "outside the hours")
def a_message_at_night_gets_two_answers(history):
    late = (a for a in accepted(history) if is_at_night(history, a["address"], a["time"]))
    history["attempts"].append(next(late))


@plant(checker.unknown_is_shown, "nobody can know")
def an_unknown_outcome_is_guessed(history):
    mails = (each for each in history["attempts"] if each["channel"] == "email")
    unanswered = next(each for each in mails if each["is_unanswered"])
    by_reference(history)[unanswered["reference"]]["state"] = "sent"


@plant(checker.unknown_is_shown, "not in the queue")
def nobody_is_asked(history):
    history["queue"].remove(shown(history, "unknown")["negotiation"])


@plant(checker.states_are_true, "shown as failed")
def a_text_that_went_is_shown_as_failed(history):
    by_reference(history)[ordinary(history, "sms")["reference"]]["state"] = "failed"


@plant(checker.states_are_true, "never accepted")
def a_failure_is_shown_as_delivered(history):
    shown(history, "failed")["state"] = "delivered"


@plant(checker.states_are_true, "in its place")
def other_words_go_out(history):
    ordinary(history, "email")["text"] += "!"


@plant(checker.states_are_true, "left sending")
def a_message_is_left_in_flight(history):
    shown(history, "unknown")["state"] = "sending"


@pytest.mark.parametrize(("change", "rule", "says"), PLANTS)
def test_a_planted_violation_is_found(saved, change, rule, says):
    history = copy.deepcopy(saved)
    change(history)
    assert any(says in each for each in set(rule(history)) - set(rule(saved)))


def test_every_rule_has_a_plant():
    assert {each.values[1] for each in PLANTS} == set(checker.RULES)
