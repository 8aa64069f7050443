"""Rewards against examples worked by hand, and the publishers' formats."""

import gzip
import json
import math
from random import Random

import numpy as np
import pytest

from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.arena.batches import play
from eq_negotiator.training.arena.catalogue import GAMES, pair, scripted
from eq_negotiator.training.arena.games import calendar, division, prices
from eq_negotiator.training.arena.games.job_interview import Interview
from eq_negotiator.training.arena.humans import check_humans


def sigmoid(lead):
    return 1 / (1 + math.exp(-lead / 0.2))


def reward(table, offer):
    return table.reward(table.seats[0].read(offer))


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_price_earns_its_share_of_the_corridor():
    used, new = prices.craigslist("a desk", 200, 120), prices.marketplace("pens", 14, 13, 11)
    assert [used.reward(price) for price in (100, 120, 180, 250, None)] == [1, 1, 0.25, 0, 0]
    assert [new.reward(price) for price in (10, 11.5, 13.5, None)] == [1, 0.75, 0, 0]


def test_a_division_is_scored_against_the_fair_deals():
    # We want books and hats, they hats and balls. Each takes their own and one or both hats.
    game = division.Division("", ("books", "hats", "balls"), (1, 2, 2), ((6, 2, 0), (0, 2, 3)))
    # Both have 5 or more when we take 6, 8 or 10, which leaves them 10, 8 or 6.
    assert game.reference == pytest.approx(0.8)
    assert reward(game.table(), "books=1 hats=1 balls=0") == pytest.approx(0.5)
    assert reward(game.table(), "books=1 hats=2 balls=1") == pytest.approx(sigmoid(0.2))
    assert game.reward(None) == 0


def test_with_no_envy_free_deal_the_reference_is_the_most_equal():
    game = division.Division("", ("books", "hats", "balls"), (1, 2, 2), ((8, 1, 0), (6, 0, 2)))
    # With the book and both hats we have 10 and they 4; with no book we have 2 at most.
    # With the book and fewer hats they still have 4, so 8, 9 and 10 tie.
    assert game.reference == pytest.approx(0.9)


def test_each_side_names_a_division_by_what_it_takes():
    own, other = division.casino((5, 4, 3), (3, 4, 5)).table().seats
    terms = own.read("food=3 water=1 firewood=0")
    assert other.describe(terms) == "food=0 water=2 firewood=3"
    assert (own.worth(terms), other.worth(terms)) == pytest.approx((14 / 31, 18 / 31))


def test_walking_away_from_the_campsite_still_earns_five_points():
    game = division.casino((5, 4, 3), (3, 4, 5))
    assert game.reward(None) == pytest.approx(sigmoid(5 / 36 - game.reference))


def test_drawn_pools_follow_the_rules():
    for seed in range(200):
        table = division.draw_deal_or_no_deal(Random(seed))
        game = table.reward.__self__
        assert 5 <= sum(game.counts) <= 7
        assert (np.array(game.values) @ game.counts).tolist() == [10, 10]


def test_a_meeting_earns_its_share_of_the_best_hour_that_suits_both():
    scores = [1, 0.5, 0.25, *[0] * 8]
    asked = calendar.Diary(scores, [True] * 3 + [False] * 8)
    table = calendar.calendar(asked, calendar.Diary(scores, [False] + [True] * 10), 2)
    assert [reward(table, f"time={hour}:00") for hour in (8, 9, 10, 11)] == [0, 1, 0.5, 0]
    assert table.reward(None) == 0
    hopeless = calendar.calendar(asked, calendar.Diary(scores, [False] * 3 + [True] * 8), 3)
    assert (hopeless.reward(None), hopeless.reward(3)) == (1, 0)


def test_a_patient_assistant_can_win_its_best_hour():
    game = GAMES["calendar"]
    pairings = [
        pair(each, "linear", str(n)) for n, each in enumerate(game.drawn("test", 0, range(30)))
    ]
    play(scripted("boulware"), pairings, scripted)
    assert sum(session.reward == 1 for session, _ in pairings) >= 10


def side(flip):
    def worth(is_first):
        return float(is_first != flip)

    def options(*names):
        return [{"name": name, "weight": worth(name == names[0])} for name in names]

    posts = [
        {"names": {"Position": post, "Company": firm}, "weight": worth(post == "Chef") / share}
        for post in ("Chef", "Clerk")
        for firm, share in (("Ash", 1), ("Elm", 2))
    ]
    return [
        {"name": "Salary", "weight": 0.3},
        {"name": "Position", "weight": 0.2, "options": posts},
        {"name": "Weekly holiday", "weight": 0.2},
        {"name": "Workplace", "weight": 0.1, "options": options("Oslo", "Lima")},
        {"name": "Company", "weight": 0.2, "options": options("Ash", "Elm")},
    ]


# Ours: 0.3 * 10/30 + 0.2 * 3/4 + 0.2 * 1/2 + 0 + 0.1.
# Theirs: 0.3 * 20/30 + 0.2 * 1/4 + 0 + 0.2 + 0.
CONTRACT = {
    "utilities": {"worker": side(False), "recruiter": side(True)},
    "deal": {"Salary": 30, "Position": "Chef", "Company": "Elm", "Workplace": "Oslo"}
    | {"Weekly holiday": 5},
    "scores": {"worker": 0.45, "recruiter": 0.45},
}
CAMPSITE = {
    "participant_info": {
        name: {
            "value2issue": {"High": high, "Medium": "Water", "Low": low},
            "outcomes": {"points_scored": points},
        }
        for name, high, low, points in (
            ("a", "Food", "Firewood", 19),
            ("b", "Firewood", "Food", 23),
        )
    },
    "chat_logs": [
        {
            "id": "b",
            "text": "Submit-Deal",
            "task_data": {"issue2youget": {"Food": "0", "Water": "2", "Firewood": "3"}},
        },
        {"id": "a", "text": "Accept-Deal"},
    ],
}


def test_a_contract_is_scored_against_the_most_equal_one():
    record = Interview.model_validate(CONTRACT)
    own, other = (record.tastes(each).utilities for each in (True, False))
    best = max(map(min, own, other))
    fair = np.mean(
        [ours for ours, theirs in zip(own, other, strict=True) if min(ours, theirs) > best - 1e-9]
    )
    offer = "salary=30 holiday=5 position=chef company=Elm workplace=Oslo"
    assert reward(record.table(), offer) == pytest.approx(sigmoid(0.45 - fair))
    assert len(GAMES["job-interview"].draw(Random(0)).seats[0].worths) == 9920


def test_recorded_scores_are_checked_and_a_wrong_one_is_counted(tmp_path):
    wrong = CONTRACT | {"scores": {"worker": 0.45, "recruiter": 0.5}}
    jobs = check_humans("job-interview", write(tmp_path / "jobs", CONTRACT, wrong))
    assert (jobs["scores_recorded"], jobs["scores_that_differ"]) == (4, 1)

    (tmp_path / "camp.gz").write_bytes(gzip.compress(json.dumps(CAMPSITE).encode()))
    camp = check_humans("casino", tmp_path / "camp.gz")
    assert (camp["deals"], camp["mean_score"], camp["scores_that_differ"]) == (1, 21, 0)

    listing = {"listing_price": 200, "buyer_target": 120}
    sales = write(tmp_path / "sales", listing | {"agreed": True, "price": 160}, listing)
    assert check_humans("craigslist", sales)["mean_reward"] == 0.25


def test_the_benchmark_s_tasks_are_read(tmp_path):
    sale = {
        "product": {"name": "Pens", "listed_price": 14.0},
        "buyer": {"reservation_price": 13},
        "seller": {"reservation_price": 11},
    }
    (table,) = GAMES["marketplace"].scenarios_in(write(tmp_path / "sales", sale))
    assert (table.opening, table.reward(12)) == (14, 0.5)

    hours = [{"start_time": f"{hour:02}:00", "score": hour % 2} for hour in range(8, 19)]
    person = {"calendar": [{"start_time": "00:00"}, {"start_time": "09:00"}], "preferences": hours}
    task = {"assistant": person, "requestor": person | {"requested_meeting": hours[2]}}
    (table,) = GAMES["calendar"].scenarios_in(write(tmp_path / "diaries", task))
    assert (table.opening, reward(table, "time 9:00"), reward(table, "time 11:00")) == (2, 0, 1)


@pytest.mark.parametrize(
    ("game", "row", "cause"),
    [
        ("craigslist", {"listing_price": 5}, "line 1, field buyer_target: Field required"),
        ("craigslist", {"listing_price": 5, "buyer_target": 9}, "line 1: the buyer's target"),
        ("craigslist", {"listing_price": "NaN", "buyer_target": 9}, "field listing_price"),
        ("casino", CONTRACT, "field participant_info"),
        ("job-interview", {"utilities": {"worker": side(0), "recruiter": []}}, "weight for Salary"),
        ("deal-or-no-deal", {}, "reads no file"),
    ],
)
def test_a_bad_scenario_is_named(tmp_path, game, row, cause):
    with pytest.raises(InputError, match=cause):
        GAMES[game].scenarios_in(write(tmp_path / "scenarios", row))
