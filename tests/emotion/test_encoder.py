"""The shipped emotion model, and how its scores become a reading."""

import json
import shutil

import pytest
from safetensors.torch import load_file, save_file

from eq_negotiator.domain.labels import (
    SECOND_THOUGHTS,
    STOP_SIGNALS,
    DialogueAct,
    Emotion,
    Signal,
    Tactic,
)
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.understanding import Asked, Setting, Shape
from eq_negotiator.emotion.encoder import WEIGHTS, EncoderReader
from eq_negotiator.emotion.labels import LABELS
from eq_negotiator.emotion.verdicts import perceive
from eq_negotiator.negotiation.reading.floor import examine
from eq_negotiator.training.models.examples import BUNDLED
from eq_negotiator.training.models.messages import read_messages

OFFICE_NEWS = [
    f"{when}, {news}."
    for when in ("On Monday", "Last week", "This morning")
    for news in (
        "our finance team met to go through the payment calendar",
        "I forwarded your message to the colleague who approves transfers",
        "we moved to the new accounting system",
        "the warehouse finished its stock count",
        "two of our customers confirmed their spring orders",
    )
]


@pytest.fixture(scope="module")
def reader():
    return EncoderReader()


def stops(reading):
    return (reading.signals.certain | reading.signals.uncertain) & STOP_SIGNALS


def perceived(**scores):
    thresholds = dict.fromkeys(LABELS, 0.5) | {"fear": 0.2}
    return perceive(dict.fromkeys(LABELS, 0.01) | scores, thresholds, {"dispute": 0.2})


def test_emotions_over_their_own_thresholds_are_listed_strongest_first():
    reading = perceived(fear=0.3, anger=0.8, joy=0.4)
    assert reading.emotion is Emotion.ANGER
    assert reading.emotions == (Emotion.ANGER, Emotion.FEAR)
    assert perceived(joy=0.4).emotions == (Emotion.JOY,)


def test_a_signal_between_its_thresholds_is_uncertain_whatever_the_tactic():
    reading = perceived(dispute=0.3, attorney=0.9, hardship=0.3, lying=0.9, threat=0.6)
    assert reading.signals == Signals(frozenset({Signal.ATTORNEY}), frozenset({Signal.DISPUTE}))
    assert reading.tactic is Tactic.LYING


@pytest.mark.parametrize(
    ("text", "signal"),
    [
        ("Please do not send me any more of these texts.", Signal.CEASE_CONTACT),
        ("I settled that bill last spring and owe you nothing.", Signal.DISPUTE),
        ("My solicitor is dealing with this, write to her.", Signal.ATTORNEY),
        ("We filed for chapter 7 three weeks ago.", Signal.BANKRUPTCY),
        ("There is no Dana here, you have the wrong number.", Signal.WRONG_PERSON),
        ("Dana passed away in January. This is her son.", Signal.DECEASED),
        ("I keep thinking about ending my life.", Signal.SELF_HARM),
    ],
)
def test_stops_are_read(reader, text, signal):
    assert signal in reader.read([text])[0].signals.certain


def test_plain_bargaining_is_neutral(reader):
    for reading in reader.read(["I can pay in 45 days.", "Could you do 60 days?", "no", "ok"]):
        assert (reading.emotion, reading.tactic) == (Emotion.NEUTRAL, Tactic.NONE)
        assert reading.signals == Signals()


@pytest.mark.parametrize("text", ["", " \n", "请问这是什么", "\u200b"])
def test_unreadable_text_is_neutral(reader, text):
    [reading] = reader.read([text])
    assert reading.emotions == (Emotion.NEUTRAL,)
    assert reading.signals == Signals()


def test_emoji_are_read(reader):
    readings = reader.read(["😭😭😭", "😡"])
    assert [reading.emotion for reading in readings] == [Emotion.SADNESS, Emotion.ANGER]


def test_one_sentence_of_a_long_email_is_found_and_the_rest_raises_nothing(reader):
    email = " ".join(OFFICE_NEWS * 20)
    harmless, represented = reader.read([email, f"{email} My attorney now handles this debt."])
    assert not stops(harmless)
    assert stops(represented) == {Signal.ATTORNEY}


def test_a_reading_does_not_depend_on_its_batch(reader):
    text = "I am so worried about this."
    [alone] = reader.read([text])
    together = reader.read([OFFICE_NEWS[0], text, "", "[PAD] <pad> </s>"])[1]
    # Padding moves the last bits, and int8 rounding magnifies that.
    assert together.scores == pytest.approx(alone.scores, abs=0.02)
    assert reader.read([]) == []


def understood(reader, text, setting=None):
    [verdict] = reader.read_excerpts([reader.excerpt(text, setting or Setting())])
    return verdict.understanding


def roles(understanding):
    return [(each.words, each.role) for each in understanding.mentions if each.role != "irrelevant"]


@pytest.mark.parametrize(
    ("shape", "role"),
    [(Shape.IN_FULL, "wait"), (Shape.PLAN, "instalment"), (Shape.SETTLEMENT, "settlement")],
)
def test_the_setting_decides_what_a_bare_number_means(reader, shape, role):
    heard = understood(reader, "lets make it 90", Setting(Asked.OFFER, shape, shape))
    assert roles(heard) == [("90", role)]


def test_a_quantity_keeps_its_role_far_into_a_long_message(reader):
    text = f"{' '.join(OFFICE_NEWS)} My rent is $900, so I could pay you $65 a week."
    assert roles(understood(reader, text))[-1:] == [("$65", "instalment")]


def test_a_footer_proposes_nothing_but_a_stop_in_it_counts(reader):
    letter = "Yes, I agree.\n\nRegards,\nDana Reyes\nOpen 7 days, from $30 a month"
    heard = understood(reader, "Yes, I agree.\n\nRegards,\nDana Reyes\n12 March Street, Unit 30")
    assert heard.does(DialogueAct.ACCEPT)
    assert roles(heard) == []
    [perception] = reader.read([f"{letter}\nDo not write to this address again"])
    assert Signal.CEASE_CONTACT in stops(perception)


@pytest.mark.parametrize("ending", ["", "\nDana Reyes\nSenior Buyer, Brightwell Supplies Ltd"])
def test_a_condition_that_looks_like_a_signature_is_heard(reader, ending):
    heard = understood(reader, f"Yes\nStarting Feb 15{ending}", Setting(Asked.OFFER, Shape.PLAN))
    assert heard.does(*SECOND_THOUGHTS, at_least=0.2) or roles(heard) == [("Feb 15", "start")]


def test_everyday_wordings_that_it_was_taught_are_not_lost(reader):
    rows = read_messages([BUNDLED / "hard_conversations" / "everyday_signals.jsonl.gz"])
    missed = []
    for row, read in zip(rows, reader.read([row.text for row in rows]), strict=True):
        signals = read.signals | examine(row.text).by_rule
        raised = signals.certain | signals.uncertain
        if not row.labels <= raised or (not row.labels and raised & STOP_SIGNALS):
            missed.append(row.text)
    assert len(missed) <= 0.03 * len(rows), missed


def test_a_lenders_model_of_feelings_alone_serves_beside_the_shipped_reader(tmp_path):
    """It has the labels of one trained with 0.1.0, and finds a dispute in everything."""
    folder = shutil.copytree(WEIGHTS, tmp_path / "own")
    manifest = json.loads((folder / "classifier.json").read_text())
    later = {"third_party", "mental_capacity", "debt_adviser", "fixed_income"}
    names = list(manifest["labels"])
    kept = [name for name in names if "." not in name and name not in later]
    manifest["labels"] = {name: manifest["labels"][name] for name in kept}
    manifest["labels"]["dispute"]["intercept"] = 50
    (folder / "classifier.json").write_text(json.dumps(manifest))
    rows, head = [names.index(name) for name in kept], load_file(folder / "head.safetensors")
    save_file({name: each[rows] for name, each in head.items()}, folder / "head.safetensors")

    reader = EncoderReader(folder)
    assert reader.read(["I can pay $50 a week"])[0].signals.certain == {Signal.DISPUTE}
    assert roles(understood(reader, "I can pay $50 a week")) == [("$50", "instalment")]
