"""`eqn train cues`, on a small invented corpus in place of the bundled one."""

import gzip
import json
import random

import pytest

from eq_negotiator.cli.commands.train import cues as command
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.floor.cues import parse_table, scores
from eq_negotiator.training.models import cues

WORDS = ["bus", "shop", "rain", "tea", "late", "work", "week", "home", "road", "cold", "busy"]


def lines(word, count, **fields):
    draw = random.Random(word)
    texts = (" ".join([*draw.choices(WORDS, k=5), word]) for _ in range(count))
    return "".join(json.dumps({"text": text, **fields}) + "\n" for text in texts)


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setattr(cues, "BUNDLED", tmp_path)
    (folder := tmp_path / "conversations").mkdir()
    (folder / "harmless.jsonl").write_text(lines("hello", 400, signals=[]))
    (folder / "more.jsonl.gz").write_bytes(
        gzip.compress(lines("walnut", 40, signals=["dispute"]).encode())
    )

    def run(own):
        (data := tmp_path / "own.jsonl").write_text(own)
        command(output=tmp_path / "cues.tsv", data=[data])
        return (tmp_path / "cues.tsv").read_text()

    return run


def raised(words, table):
    return {signal for signal, score in scores(words, parse_table(table)).items() if score > 0}


def test_it_learns_from_bundled_and_own_rows_and_repeats_itself(train, capsys):
    own = lines("pecan", 40, signals=["attorney"])
    table = train(own)
    summary = json.loads(capsys.readouterr().out)
    assert summary["dispute_recall"] == 1
    assert summary["false_alarms"] < 0.06
    assert Signal.DISPUTE in raised("walnut .", table) - raised("hello .", table)
    assert Signal.ATTORNEY in raised("pecan .", table) - raised("hello .", table)
    assert train(own) == table


def test_unjudged_rows_and_answers_to_our_questions_teach_nothing(train):
    unjudged = lines("walnut", 200, emotions=["joy"])
    answers = lines("almond", 40, signals=["self_harm"], setting="safety none none")
    assert train(unjudged) == train(answers)
