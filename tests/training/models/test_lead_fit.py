import json

import pytest

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.audit.fit import Judge, case_text
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Move
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.inference.classifier import TextClassifier
from eq_negotiator.training.models import wording_data
from eq_negotiator.training.models.calibration import Scored
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.lead_fit import (
    HELD_OUT,
    TRAINING,
    read_turns,
    threshold_for,
    train_fit,
)

LABEL = "beside_the_point"
TURN = {"move": "answer", "debtor": "Who?", "fits": ["apple"], "misfits": ["zebra"]}


def write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def test_a_lenders_verdicts_are_learnt_and_credited(tmp_path, tiny_base):
    own = write(tmp_path / "own.jsonl", [TURN | {"debtor": str(n)} for n in range(100)])
    train_fit(tmp_path / "fit", base=tiny_base, data=[own], limit=0, epochs=12)
    judge = Judge(TextClassifier.load(tmp_path / "fit"))
    good, bad = judge.scores([case_text(Move.ANSWER, "555", lead) for lead in ("apple", "zebra")])
    assert good[LABEL] < judge.thresholds[LABEL] < bad[LABEL]
    assert "100 rows supplied" in (tmp_path / "fit" / "MODEL_CARD.md").read_text()


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (TURN | {"move": "dance"}, "field move"),
        (TURN | {"fits": [" "]}, "field fits.0"),
        (TURN | {"fits": ["zebra"]}, "'zebra' is in both fits and misfits"),
        ({"move": "answer"}, "expected at least one lead"),
    ],
)
def test_a_bad_line_is_named_before_any_model_loads(tmp_path, turn, cause):
    own = write(tmp_path / "own.jsonl", [TURN, turn])
    with pytest.raises(InputError, match=f"own.jsonl, line 2.*{cause}"):
        train_fit(tmp_path / "fit", base="no-such-model", data=[own])


@pytest.mark.parametrize(
    ("doubts", "threshold"), [([0.9], 0.3), ([0.1], 0.3), ([0.1, 0.205], 0.2), ([0, 0], 0.05)]
)
def test_the_threshold_lets_one_misfit_in_a_hundred_through(doubts, threshold):
    judged = frozenset({LABEL})
    rows = [Scored(Example("", frozenset(), judged), {LABEL: 0.0})] * 100
    rows += [Scored(Example("", judged, judged), {LABEL: doubt}) for doubt in doubts]
    assert threshold_for(rows) == threshold


def test_neither_model_learnt_from_a_held_out_message():
    dialogues = wording_data.read_dialogues([wording_data.BUNDLED])
    learnt = {turn.debtor for turn in read_turns([TRAINING])}
    learnt |= {message for dialogue in dialogues for message in dialogue.debtor_messages()}
    # Everyone says "yes please" and "who is this?".
    held_out = {turn.debtor for turn in read_turns([HELD_OUT]) if len(turn.debtor) > 40}
    assert len(held_out) > 40
    assert held_out.isdisjoint(learnt)


def test_the_shipped_audit_allows_every_sentence_that_the_adapter_learnt():
    dialogues = wording_data.read_dialogues([wording_data.BUNDLED])
    leads = sorted({turn.lead for each in dialogues for turn in each.turns if turn.move})
    reviews = Auditor.load().review([Draft((Passage(Author.MODEL, lead),)) for lead in leads])
    assert [finding for findings in reviews for finding in findings] == []
