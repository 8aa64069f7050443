import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.errors import InputError, NotFoundError, UnavailableError
from eq_negotiator.training.proxy.recorder import open_recorder
from eq_negotiator.training.proxy.rollouts import Call, Reward, Rollout, is_torn, read_rollouts


def call(episode, text="Très\u2028bien\n"):
    scored = {"tokens": [3, 4], "log_probabilities": [-0.1, -2.5e-9]}
    return Call(episode=episode, model="base", text=text, prompt_tokens=[1, 2], **scored)


def record(path, *lines):
    with open_recorder(path) as recorder:
        for line in lines:
            recorder.add(line)
    return path


def test_interleaved_episodes_are_gathered_across_runs(tmp_path):
    path = record(tmp_path / "rollouts.jsonl", call("a", "1"), call("b"), call("a", "2"))
    record(path, Reward(episode="a", reward=1), Reward(episode="a", reward=0), call("a", "again"))
    assert read_rollouts(path) == [
        Rollout("a", 0, [call("a", "1"), call("a", "2")]),
        Rollout("b", None, [call("b")]),
        Rollout("a", None, [call("a", "again")]),
    ]
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(NotFoundError):
        record(path, Reward(episode="c", reward=1))


def test_every_cut_of_a_line_is_seen_as_torn():
    line = call("a").model_dump_json().encode()
    assert [kept for kept in range(len(line) + 1) if not is_torn(line[:kept])] == [len(line)]


@settings(max_examples=20)
@given(kept=st.integers(0, 300), zeros=st.integers(0, 2))
def test_a_crash_anywhere_in_a_line_loses_only_that_line(tmp_path_factory, kept, zeros):
    line = call("torn").model_dump_json().encode()
    path = record(tmp_path_factory.mktemp("torn") / "rollouts.jsonl", call("before"))
    is_whole = kept >= len(line)
    path.write_bytes(path.read_bytes() + (line if is_whole else line[:kept] + bytes(zeros)))
    survivors = ["before", "torn"] if is_whole else ["before"]
    assert [each.episode for each in read_rollouts(path)] == survivors
    record(path, call("after"))
    assert [each.episode for each in read_rollouts(path)] == [*survivors, "after"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("my only notes", "line 1: not a call or a reward"),
        ('{"format":1,"epi\n', "line 1: not a call or a reward"),
        (f"{call('a').model_dump_json()}\r" * 2, "line 1: not a call or a reward"),
        ('{"format":2,"kind":"reward","episode":"a","reward":1}', "reads only format 1"),
        ('\n{"format":1,"kind":"reward","episode":"a","reward":7}', "line 2: reward: "),
        (call("a").model_dump_json().replace("[3,4]", "[3]"), "differ in length"),
    ],
)
def test_another_kind_of_file_is_named_and_left_alone(tmp_path, content, cause):
    (path := tmp_path / "other").write_text(content)
    for use in (read_rollouts, record):
        with pytest.raises(InputError, match=cause):
            use(path)
    assert path.read_bytes() == content.encode()


def test_two_proxies_cannot_share_a_file(tmp_path):
    path = tmp_path / "rollouts.jsonl"
    with open_recorder(path), pytest.raises(InputError, match="another proxy"):
        record(path)


def test_a_failed_write_is_refused_and_undone(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = record(tmp_path / "rollouts.jsonl", call("a"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UnavailableError, match="No space left"):
        record(path, call("b"))
    assert read_rollouts(path) == [Rollout("a", None, [call("a")])]


def test_a_trainer_reads_without_the_web_server_or_torch():
    code = "import sys, eq_negotiator.training.proxy.rollouts; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"starlette", "torch"} & set(loaded)
