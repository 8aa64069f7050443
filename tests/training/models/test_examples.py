import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.errors import InputError
from eq_negotiator.training.models import audit
from eq_negotiator.training.models.augmentation import hastily_typed, with_company
from eq_negotiator.training.models.examples import (
    BUNDLED,
    Example,
    read_bundled,
    read_examples,
    split,
)
from eq_negotiator.training.models.goemotions import read_comments
from eq_negotiator.training.models.messages import read_messages, unmarked

GOOD = '{"text": "stop", "signals": ["cease_contact"]}'


def example(text, *labels, judged=("a", "b")):
    return Example(text, frozenset(labels), frozenset(judged))


def test_files_are_read_as_people_save_them(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(f'\ufeff{GOOD}\r\n\r\n{{"text": "no", "tactic": "none", "id": 7}}'.encode())
    first, second = read_messages([tmp_path])
    assert first.labels == {"cease_contact"}
    assert "dispute" in first.judged
    assert "anger" not in first.judged
    assert "threat" in second.judged - second.labels


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a", "signals": ["lawyer"]}', "field signals: 'lawyer' is not one of self_harm"),
        ('{"text": "a", "emotions": [["joy"]]}', "field emotions"),
        ('{"text": "a", "tactic": 3}', "field tactic"),
        ('{"text": " ", "signals": []}', "field text"),
        ('{"signals": []}', "field text"),
        ('{"text": "a", "violations": []}', "expected the field emotions or tactic or signals"),
        ('{"text": "{5:price}", "acts": []}', "field text: 'price' is not one of irrelevant"),
        ('{"text": "a", "topics": ["bot"]}', "field acts: is required beside topics"),
        ('{"text": "a", "acts": [], "setting": "offer"}', "field setting"),
        ("text,signals", "not JSON"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "rows.jsonl"
    path.write_text(f"{GOOD}\n\n{line}\n")
    with pytest.raises(InputError, match=rf"rows\.jsonl, line 3.*{cause}"):
        read_messages([path])


def test_a_folder_without_rows_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no JSONL rows"):
        read_examples([tmp_path], audit.SCHEMA)


def test_a_bad_goemotions_line_is_named(tmp_path):
    (tmp_path / "dev.jsonl").write_text('{"text": "a", "ekman": ["love"]}')
    with pytest.raises(InputError, match=r"dev\.jsonl, line 1, field ekman"):
        read_comments(tmp_path, "dev")


def test_the_bundled_rows_are_valid():
    for name in ("debtor_messages", "conversations", "hard_conversations"):
        assert len(read_messages([BUNDLED / name])) > 2500
    for name in ("collector_replies", "varied_replies"):
        assert len(read_bundled(name, audit.SCHEMA)) > 2500


def test_a_mark_gives_its_role_to_the_quantity_that_code_finds(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"text": "😭 rent is 900 so ${40:instalment}", "acts": ["propose"]}', "utf-8")
    [row] = read_messages([path])
    text, quantities = unmarked(row)
    found = [(text[each.start : each.end], each.role) for each in quantities]
    assert found == [("900", "role.irrelevant"), ("$40", "role.instalment")]
    assert "topic.bot" in row.judged - row.labels
    assert "dispute" not in row.judged


def test_typos_never_break_a_mark():
    row = example("maybe {seventy:instalment} weekly")
    typed = {hastily_typed(row, random.Random(seed)).text for seed in range(300)}
    assert len(typed) > 1
    assert all("{seventy:instalment}" in text for text in typed)


def test_a_text_and_its_copies_stay_on_one_side_of_the_split():
    rows = [example(f"pay {n}") for n in range(500)]
    _, held_out = split(rows, 0.1, seed=0)
    _, copies = split([example(f"PAY {n}!") for n in range(900)], 0.1, seed=0)
    assert 30 < len(held_out) < 70
    assert [f"{row.text.upper()}!" for row in held_out] == [
        row.text for row in copies[: len(held_out)]
    ]


def test_joined_texts_keep_only_the_labels_that_carry():
    rng, row = random.Random(0), example("stop", "a")
    varied = {with_company(row, [example("hello")], frozenset("a"), rng) for _ in range(200)}
    assert row in varied
    assert example("hello. stop.", "a", judged="a") in varied


@given(st.text(min_size=1), st.integers())
def test_typos_leave_some_text_and_every_label(text, seed):
    typed = hastily_typed(example(text, "a"), random.Random(seed))
    assert 0 < len(typed.text) <= len(text)
    assert typed.labels == {"a"}
