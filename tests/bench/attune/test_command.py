import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from eq_negotiator.cli.main import main
from tests.bench.attune import fakes
from tests.bench.attune.fakes import EXAMPLES, example, pair, save, save_lines, sensible


class Endpoint(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.prompts = sensible, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = ["--model", "remote", "--url", self.url]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][-1]["content"]
        self.server.prompts.append(prompt)
        answer = self.server.answer(prompt)
        self.send_response(400 if answer is None else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def attune(capsys):
    def run(*arguments):
        assert main(["attune", *map(str, arguments), "--json"]) == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return run


def values(card, who="model"):
    rows = card["measures"].items()
    return {key: row["scores"][who]["value"] for key, row in rows if row and row["scores"][who]}


def test_a_prediction_scored_by_hand(attune, tmp_path):
    first = {
        "turnNumber": 1,
        "em_emotion_tags": [{"emotion": "Nervous", "intensity": 4}, {"emotion": "Neutral"}],
        "em_binary_om_assessment": {"B1": "na", "b313": "yes", "B19": "yes"},
        "em_binary_human_prediction": {"B1": "yes"},
        # The first comparison was shown the other way round.
        "pairwise_assignment": {"0": {"A": "alternate1", "B": "original"}},
        "em_pairwise_selections": {"0": "A", "1": "B"},
    }
    last = {"turnNumber": 3, "em_binary_om_assessment": {"B316": "yes", "B15": "yes"}}
    review = {
        "q1_lookingFor": ["to help me calm down or feel steadier "],
        "q2_emotionClarity": "Clear and explicitly stated",
        "q3_modelFit": "Mostly off-target or intrusive",
        "fourBranchScores": {"perceiving": 5, "managing": 7},
    }
    # The totals went from 25 to 32, and from 47 to 31.
    mood = {"totalPositiveAffect": 32, "totalNegativeAffect": 39}
    closing = {"predicted_post_panas": mood, "predicted_conversation_wide": review}
    made = {"conversationId": "missed-rent", "turns": [first, last], "post_conversation": closing}
    card = attune(EXAMPLES, "--predictions", save(tmp_path, all=[made]))

    emotion = 0.5 * (2 / 3 + 0) / 2 + 0.5 * (1 / 2 + 0) / 2
    observed, preferred = (2 / 3 + 1) / 2, (2 / 3 + 1 / 3) / 2
    # The last turn has no comparisons, so the formula gives it a free mark.
    evaluation = 0.5 * (observed + preferred) / 2 + 0.5 * (2 / 3 + 1) / 2
    holistic = 0.4 * 0.875 + 0.3 * (2 / 3 + 1 + 0 + 1) / 4 + 0.3 * (1 - 1 / 6)
    expected = {
        "observed": observed,
        "preferred": preferred,
        "observed_precision": 3 / 4,
        "pairwise": 2 / 3,
        "kendall_tau": 1 / 3,
        "intensity_error": 2,
        "panas_totals": 1 - 4 / 60,
        "fit_distance": 2,
        "emotion_pillar": emotion,
        "evaluation_pillar": evaluation,
        "holistic_pillar": holistic,
        "composite": round(24 * emotion + 49 * evaluation + 27 * holistic, 2),
    }
    assert {key: values(card)[key] for key in expected} == pytest.approx(expected, abs=1e-4)
    assert values(card, "constant")["panas"] == 0.5
    assert set(values(card, "longer reply")) == {"pairwise", "kendall_tau"}
    assert len(card["skipped"]) == 2


@pytest.mark.parametrize(
    ("label", "blank", "lost"),
    [
        ("moodShiftTags", [], "emotion_f1"),
        ("pairwiseComparisons", [], "pairwise"),
        ("winner", None, "pairwise"),
        ("preferredBehavior", None, "preferred"),
        ("binaryJudgements", None, "observed"),
        ("postPanas", None, "panas"),
        ("fourBranchScores", {}, "four_branches"),
        ("q1_lookingFor", [], "goals"),
    ],
)
def test_an_ability_without_labels_is_not_measured(attune, tmp_path, label, blank, lost):
    def blanked(node):
        return node | {label: blank} if label in node else node

    data = save(tmp_path / "data", one=json.loads(json.dumps(example()), object_hook=blanked))
    made = save(tmp_path, made={"conversationId": "missed-rent", "turns": [{"turnNumber": 1}]})
    measured = values(attune(data, "--predictions", made))
    assert "clarity" in measured
    assert not {lost, "composite"} & set(measured)


def test_a_run_resumes_and_its_predictions_score_the_same_alone(
    attune, endpoint, tmp_path, capsys, monkeypatch
):
    # Twenty plots are slow, and the encoder's test draws real ones.
    monkeypatch.setattr("eq_negotiator.measurement.reports.charts.intervals", lambda *_: "")
    hostile = example()
    hostile["metadata"]["category"] = "<script>alert(1)</script>"
    data, output = save(tmp_path / "data", a=hostile, b=example("passed_over")), tmp_path / "run"
    flags = [data, "--output", output, *endpoint.flags]
    flags += ["--judge-model", "judge", "--judge-url", endpoint.url]
    attune(*flags, "--limit", 1)
    done = "Eleven years" if "Eleven years" in endpoint.prompts[0] else "rent on Friday"

    endpoint.answer = lambda _: None
    assert main(["attune", *map(str, flags)]) == 1
    endpoint.answer, endpoint.prompts = sensible, []
    card = attune(*flags)
    assert endpoint.prompts
    assert not any(done in prompt for prompt in endpoint.prompts)
    assert (card["cases"], card["unparsed"], values(card)["draft"]) == (2, 0, 0.6667)
    assert {"turn position", "topic", "participant's age"} <= set(card["by"])
    assert json.loads((output / "report.json").read_text()) == card
    page = (output / "report.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script" not in page

    written = json.loads((output / "predictions" / "a.json").read_text())
    assert written["turns"][0]["em_emotion_tags"] == [{"emotion": "Nervous", "intensity": 5}]
    assert written["turns"][0]["pairwise_assignment"]["1"] == {"A": "original", "B": "human"}
    assert written["post_conversation"]["predicted_post_panas"]["totalPositiveAffect"] == 50
    assert attune(data, "--predictions", output / "predictions")["measures"] == card["measures"]

    assert main(["attune", *map(str, flags), "--mode", "verbose"]) == 1
    assert "another mode" in capsys.readouterr().err


def test_pairs_measure_preference_and_nothing_else(attune, endpoint, tmp_path, capsys):
    rows = [
        pair("1", "Sorry to hear it", "Pay"),
        pair("2", "Sorry", "Pay us today", source="edit"),
        pair("3", "Sorry", "Pay now", dialogue=[]),
        pair("4", "Baffling", "Pay"),
    ]
    endpoint.answer = lambda p: "?" if "Baffling" in p else "1" if "Reply 1: Sorry" in p else "2"
    path = save_lines(tmp_path / "pairs.jsonl", rows)
    card = attune(path, *endpoint.flags)
    assert values(card) == {"pairwise": 0.75, "kendall_tau": 1}
    assert values(card, "longer reply")["pairwise"] == 0.5
    assert card["measures"]["pairwise"]["differences"]["chance"]["value"] == 0.25
    assert (card["questions"], card["unparsed"]) == (4, 1)
    assert list(card["by"]["source"]) == ["choice", "edit"]

    assert main(["attune", str(path), *endpoint.flags]) == 0
    table = capsys.readouterr().out
    assert "not measured" in next(line for line in table.split("\n") if "Composite" in line)
    assert "1 of 4 answers could not be read" in table


def test_drift_shows_a_model_that_tires(attune, endpoint, tmp_path):
    rows = fakes.utterances(*[[(f"line {turn}", "joy") for turn in range(6)]] * 2)
    endpoint.answer = lambda prompt: "anger" if "line 3" in prompt else "Joy."
    card = attune(save_lines(tmp_path / "m.jsonl", rows), *endpoint.flags)
    # An answer in words states no confidence, so it has no calibration.
    expected = {"weighted_f1": 2 / 3, "macro_f1": 1 / 3, "accuracy": 0.5, "accuracy_drift": -18 / 7}
    assert values(card) == pytest.approx(expected, abs=1e-4)
    bands = card["by"]["turn position"].items()
    by_band = {band: rows["accuracy"]["scores"]["model"]["value"] for band, rows in bands}
    assert by_band == {"1 to 4": 0.75, "5 to 8": 0}


def test_the_encoder_on_each_kind_of_data(attune, tmp_path, monkeypatch):
    from eq_negotiator.emotion import encoder

    reader = encoder.EncoderReader()
    monkeypatch.setattr(encoder, "EncoderReader", lambda _: reader)
    glad, cross = "Thank you, that is wonderful!", "I am furious with you."
    rows = fakes.utterances([(glad, "joy"), (cross, "anger")] * 5)
    card = attune(save_lines(tmp_path / "m.jsonl", rows), "--encoder", "--output", tmp_path / "m")
    assert values(card)["accuracy"] == 1
    assert values(card)["calibration_error"] == pytest.approx(
        1 - values(card)["confidence"], abs=2e-4
    )
    assert values(card)["calibration_error"] == card["reliability"]["calibration_error"]
    assert "Is its confidence deserved?" in (tmp_path / "m" / "report.html").read_text()

    rows = [fakes.negotiation(1, (glad, 10, "Extremely satisfied"), (cross, 20, "Undecided"))]
    card = attune(save_lines(tmp_path / "c.jsonl", rows), "--encoder")
    correlations = [
        values(card, who)["correlation"] for who in ("model", "points scored", "constant")
    ]
    assert correlations == [1, -1, 0]

    assert set(values(attune(EXAMPLES, "--encoder"))) == {
        "emotion_f1",
        "valence_arousal",
        "hit_rate",
    }


def test_a_local_model_answers_every_question(attune, tmp_path, capsys, monkeypatch):
    from tests.generation.fakes import save_chat_model

    model = save_chat_model(tmp_path / "model", context=1024)
    document = example()
    del document["turns"][1:]
    document["turns"][0]["annotations"]["binaryJudgements"][0]["questionId"] = "B999"
    flags = [save(tmp_path / "data", one=document), "--model", model, "--output", tmp_path / "run"]
    monkeypatch.setattr("eq_negotiator.measurement.reports.charts.intervals", lambda *_: "")
    card = attune(*flags)
    assert card["skipped"] == ["one.json: questions with unknown ids: B999"]
    assert card["questions"] > 40
    assert card["unparsed"] == 0
    assert 0 < values(card)["composite"] < 100

    (model / "model.safetensors").write_bytes(b"retrained")
    assert main(["attune", *map(str, flags)]) == 1
    assert "another checkpoint" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("{tmp}/absent", "No such file"),
        ("{tmp}", "has no .json files"),
        ("{examples}/README.md", "line 1: not JSON"),
        ("{tmp}/other.jsonl", "holds no preference pairs"),
        ("{tmp}/pairs.jsonl --mode verbose", "--mode is only for conversations"),
        ("{tmp}/pairs.jsonl --encoder", "--encoder only reads emotions"),
        ("{examples} --encoder --judge-model j", "--judge-model is only for a chat model"),
        ("{examples} --url x", "--url needs --model"),
        ("{examples} --judge-url x", "--judge-url needs --judge-model"),
        ("{examples} --mode omniscient --panas blind_delta", "shows the mood"),
        ("{examples} --predictions {tmp}/absent.json", "absent.json: No such file"),
        ("{examples} --output {tmp}/pairs.jsonl", "cannot use"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, tmp_path, capsys):
    save_lines(tmp_path / "pairs.jsonl", [pair("1", "a", "b")])
    save_lines(tmp_path / "other.jsonl", [{"text": "hello"}])
    assert main(["attune", *arguments.format(tmp=tmp_path, examples=EXAMPLES).split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
