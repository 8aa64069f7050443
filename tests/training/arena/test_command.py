import json

import pytest


def test_agents_are_compared_on_the_same_episodes(eqn):
    (results,) = eqn("arena", "--agents", "random,linear", "--limit", 20, "--json").lines
    assert len(results) == 7
    rows = results["craigslist"]
    lead = rows["linear"]["lead_over"]["random"]
    rewards = [rows[name]["measures"]["reward"]["value"] for name in ("linear", "random")]
    assert lead["value"] == pytest.approx(rewards[0] - rewards[1], abs=2e-4)
    assert 0 < lead["low"] < lead["value"] < lead["high"]
    assert list(rows["linear"]["reward_by_opponent"]) == ["haggler", "closer"]
    assert results["credit"]["linear"]["episodes"] == 80


def test_a_run_resumes_and_its_page_keeps_text_as_text(eqn, tmp_path):
    listing = {"title": "<script>alert(1)</script>", "listing_price": 200, "buyer_target": 120}
    (data := tmp_path / "listings.jsonl").write_text(f"{json.dumps(listing)}\n" * 3)
    command = "arena", "craigslist", "--data", f"craigslist={data}", "--output", tmp_path, "--json"
    whole, journal = eqn(*command).lines, tmp_path / "episodes.jsonl"
    lines = journal.read_text()
    journal.write_text(lines[: len(lines) // 2])
    assert eqn(*command).lines == whole
    assert journal.read_text() == lines
    page = (tmp_path / "report.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>" not in page
    assert "another seed" in eqn(*command, "--seed", 1).err


def test_a_person_plays_at_the_terminal_and_a_slip_costs_no_turn(eqn):
    command = "arena", "marketplace", "--agents=person", "--opponents=linear", "--limit=1"
    run = eqn(*command, stdin="ofer 1\noffer 1\naccept\n")
    assert "Your private limit is $" in run.err
    assert "Move 1> Try again: start with offer" in run.err
    assert "You: offer $1\nThey: offer $" in run.err
    assert "100%" in run.out
    assert "the input ended" in eqn(*command).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "there is no game called 'chess'"),
        (["--agents", "clever"], "there is no agent called 'clever'"),
        (["--agents", "policy:nowhere"], "no such folder"),
        (["--agents", "writer:m@ftp://x"], "is not an endpoint's URL"),
        (["credit", "--opponents", "linear"], "credit has no debtor 'linear'"),
        (["casino", "--data", "credit=x.csv"], "--data names credit"),
        (["casino", "--data=casino=a", "--data=casino=b"], "casino is given twice"),
        (["casino", "--data", "x.jsonl"], "is not GAME=FILE"),
        (["casino", "--data", "casino=absent.jsonl"], "absent.jsonl: No such file"),
    ],
)
def test_bad_input_is_named_in_one_line(eqn, arguments, cause):
    run = eqn("arena", *arguments)
    assert (run.status != 0, run.out, run.err.count("\n")) == (True, "", 1)
    assert cause in run.err
