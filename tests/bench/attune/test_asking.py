import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.bench.attune.closed_questions import Scene
from eq_negotiator.bench.attune.vocabulary import FITS
from eq_negotiator.bench.attune.written_answers import choice_in
from tests.bench.attune.fakes import FakeChat, asker, sitting

YES_NO, SCALE = ("Yes", "No"), list("1234567")


@pytest.mark.parametrize(
    ("answer", "options", "choice"),
    [
        ("yes", YES_NO, "Yes"),
        ("**No**, though one might say yes.", YES_NO, "No"),
        ("Answer: no", YES_NO, "No"),
        ("On balance I would say yes.", YES_NO, "Yes"),
        ("Yes and no", YES_NO, None),
        ("There is no way to tell", YES_NO, None),
        ("Nothing yesterday", YES_NO, None),
        ("", YES_NO, None),
        ("5 out of 7", SCALE, "5"),
        ("6/7", SCALE, "6"),
        ("4.5", SCALE, None),
        ("10", SCALE, None),
        ("From 1 to 7, about 3", SCALE, None),
        ("Reply 2 is kinder", ("1", "2"), "2"),
        ("Reply 1 is worse than reply 2", ("1", "2"), None),
        ('"mixed, some good moments, some misses"', FITS, FITS[2]),
    ],
)
def test_an_answer_in_words_is_read_only_if_it_is_plain(answer, options, choice):
    assert choice_in(answer, options) == choice


@given(st.text(), st.sampled_from([YES_NO, SCALE, FITS]))
def test_any_answer_gives_an_option_or_none(answer, options):
    assert choice_in(answer, options) in [*options, None]


def test_unreadable_answers_are_counted_and_thinking_is_ignored():
    answers = iter(["<think>yes?</think>No", "Perhaps", "none", "who knows", "b, then a, then c"])
    reader, scene = asker(FakeChat(lambda _: next(answers))), Scene("", "")
    assert [reader.yes_or_no(scene, "?") for _ in range(2)] == ["no", None]
    assert [reader.several(scene, "?", "abc", 2) for _ in range(3)] == [[], [], ["b", "a"]]
    assert (reader.asked, reader.unparsed) == (5, 2)


def test_a_model_that_always_leans_to_yes_is_still_heard():
    def score(prompt, choice):
        return (choice == "Yes") * (5 + ("kind" in prompt) - ("rude" in prompt))

    reader = asker(FakeChat(score=score))
    assert [reader.yes_or_no(Scene("", text), "?") for text in ("kind", "rude")] == ["yes", "no"]


def test_a_model_that_always_leans_to_the_first_reply_is_still_heard():
    reader = asker(FakeChat(score=lambda p, side: 5 * (side == "1") + (f"{side}: kind" in p)))
    chances = [
        reader.first_is_better(Scene("", ""), "?", *replies)
        for replies in [("kind", "rude"), ("rude", "kind"), ("dull", "rude")]
    ]
    assert chances == pytest.approx([0.731, 0.269, 0.5], abs=1e-3)


def test_an_endpoint_that_always_says_the_first_gains_nothing_from_the_order_given():
    reader = asker(FakeChat(lambda _: "1"))
    wins = [reader.first_is_better(Scene("", ""), "?", f"good {n}", f"bad {n}") for n in range(200)]
    assert 80 < sum(wins) < 120


@pytest.mark.parametrize(
    ("scores", "chosen"),
    [({"b": 3, "a": 2.9}, ["b", "a"]), ({"b": 3, "none": 2.9, "a": 2.8}, ["b"]), ({"none": 1}, [])],
)
def test_several_are_chosen_while_they_beat_none_and_rival_the_best(scores, chosen):
    chat = FakeChat(score=lambda prompt, choice: scores.get(choice, 0) * ("seen" in prompt))
    assert asker(chat).several(Scene("", "seen"), "?", "abc", 3) == chosen


@given(st.lists(st.text("ab \n", max_size=300), min_size=1), st.integers(200, 400))
def test_a_long_dialogue_keeps_its_latest_lines_within_the_room(texts, room):
    lines = [(str(place), text) for place, text in enumerate(texts)]
    shown = sitting(FakeChat(), max_chars=room).transcript(lines).split("\n")
    assert sum(map(len, shown)) <= room
    assert [line.partition(":")[0] for line in shown] == [at for at, _ in lines[-len(shown) :]]
