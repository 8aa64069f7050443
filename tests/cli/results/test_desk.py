from functools import partial

import pytest

from tests.cli.results.history import assert_refused
from tests.negotiation.lender import dana


def test_a_confirmation_in_an_open_negotiation_leaves_its_reply_in_the_outbox(live, eqn, tmp_path):
    name = live.call(live.lender.reach).negotiation
    stored = ["--db", live.world.database, "--policy", tmp_path / "policy.toml"]
    assert_refused(eqn("desk", "confirm", name, *stored), "give --server")
    assert live.eqn("desk", "confirm", name, "--json").lines[0]["identity_confirmed"]
    (message,) = live.eqn("outbox", "take", "--json").lines
    assert "$1,240" in message["text"]


def test_a_confirmation_whose_reply_nobody_would_send_is_refused(live):
    live.call(partial(live.world.open, identity_confirmed=False))
    assert_refused(live.eqn("desk", "confirm", live.world.name), "never reach the debtor")
    assert not live.call(live.world.current).identity_confirmed


def test_after_a_confirmation_in_the_queue_a_hand_back_starts_the_talks(live):
    live.call(live.lender.place, dana(date_of_birth=None, postcode=None))
    live.call(partial(live.lender.wait, hours=4))
    name = live.eqn("desk", "queue", "--json").lines[0]["name"]
    assert f"eqn desk hand-back {name}" in live.eqn("desk", "confirm", name).err
    assert live.call(live.lender.deliver) == []
    live.eqn("desk", "hand-back", name)
    (first,) = live.call(live.lender.deliver)
    assert "$1,240" in first.text


def test_a_confirmation_in_the_queue_needs_no_server(staff):
    queue = staff("desk", "queue", "--json").lines
    name = next(each["name"] for each in queue if each["account_id"] == "ancient")
    assert staff("desk", "confirm", name, "--json").lines[0]["identity_confirmed"]


def test_contact_times_move_the_first_message(live):
    live.call(live.lender.place)
    run = live.eqn("desk", "times", "customer-1", "--days", "Tue,wed", "--opens", "18:00")
    assert run.err == "They may be contacted from 18:00 on tue, wed, within the policy's hours.\n"
    (first,) = live.call(partial(live.lender.wait, days=2, step=6))
    assert f"{first.time:%a %H:%M}" == "Wed 00:00"  # Tuesday at 6 p.m. in Chicago.
    assert "18:00 to 23:59, local time, on Tue, Wed" in live.eqn("record", "file", "customer-1").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nobody", "no such debtor"),
        ("customer-1 --days mon,funday", "'funday' is not among mon,tue"),
        ("customer-1 --opens 6pm", "such as 18:00"),
        ("customer-1 --opens 20:00 --closes 9:00", "opens must be before closes"),
        ("customer-1 --opens 23:00", "leaves no time within the policy's hours"),
    ],
)
def test_times_that_cannot_be_kept_are_refused(staff, words, cause):
    assert_refused(staff("desk", "times", *words.split()), cause)
