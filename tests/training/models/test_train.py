import json
import shutil

import pytest

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.emotion.encoder import EncoderReader
from eq_negotiator.inference.classifier import TextClassifier
from eq_negotiator.training.models import steps
from eq_negotiator.training.models.audit import train_audit
from eq_negotiator.training.models.emotion import train_emotion


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def lender_rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("lender") / "replies.jsonl"
    rows = [{"text": f"zebra {n}", "violations": ["abuse"]} for n in range(100)]
    rows += [{"text": f"apple {n}", "violations": []} for n in range(100)]
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def settings(tiny_base, lender_rows):
    return {"base": tiny_base, "data": [lender_rows], "limit": 0, "epochs": 6}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, settings):
    folder = tmp_path_factory.mktemp("audit")
    train_audit(folder, **settings)
    return folder


def test_a_lenders_labels_are_learned_and_credited(trained):
    model = TextClassifier.load(trained)
    rude, polite = model.scores(["zebra 555", "apple 555"])
    assert rude["abuse"] > model.thresholds["abuse"] > polite["abuse"]
    assert len(rude) == 13
    assert "200 rows supplied" in (trained / "MODEL_CARD.md").read_text()


def test_an_interrupted_run_resumes_to_the_same_model(tmp_path, settings, monkeypatch, capsys):
    train_audit(tmp_path / "whole", **settings)
    save = steps.save_checkpoint

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(steps, "save_checkpoint", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            train_audit(tmp_path / "resumed", **settings)
    (checkpoint,) = (tmp_path / "resumed" / ".checkpoints").iterdir()
    saved = checkpoint.read_bytes()
    checkpoint.write_bytes(saved[:100])
    with pytest.raises(InputError, match="is damaged; remove it"):
        train_audit(tmp_path / "resumed", **settings)
    checkpoint.write_bytes(saved)
    train_audit(tmp_path / "resumed", **settings)

    assert "resuming after step 25" in capsys.readouterr().err
    assert files(tmp_path / "resumed") == files(tmp_path / "whole")


def test_another_seed_does_not_resume_and_gives_another_version(tmp_path, settings, capsys):
    versions = set()
    for seed in (1, 2):
        train_audit(tmp_path, **settings | {"epochs": 1}, seed=seed, checkpoints=tmp_path / "kept")
        versions.add(TextClassifier.load(tmp_path).version)
    assert "resuming" not in capsys.readouterr().err
    assert len(versions) == 2


def test_emotion_training_gives_a_reader_and_a_card(tmp_path, tiny_base, goemotions, capsys):
    train_emotion(tmp_path, goemotions=goemotions, base=tiny_base, limit=60, epochs=1)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "Messages: step" in printed.err

    [reading] = EncoderReader(tmp_path).read(["i hate you"])
    assert set(reading.scores) == set(Emotion)
    assert "fine." not in (tmp_path / "classifier.json").read_text()
    card = (tmp_path / "MODEL_CARD.md").read_text()
    assert "56 Reddit comments" in card
    assert "CC BY 4.0" in card


def test_training_goes_on_from_a_model_and_keeps_what_it_knew(tmp_path, trained, tiny_base, capsys):
    train_audit(tmp_path, base=tiny_base, start=trained, limit=8, epochs=1)
    assert "All replies" not in capsys.readouterr().err
    rude, polite = TextClassifier.load(tmp_path).scores(["zebra 555", "apple 555"])
    assert rude["abuse"] > 0.5 > polite["abuse"]


def test_training_refuses_to_go_on_from_another_kind_of_model(
    tmp_path, trained, tiny_base, goemotions
):
    with pytest.raises(InputError, match="another kind of model"):
        train_emotion(tmp_path, goemotions=goemotions, base=tiny_base, start=trained, limit=20)


def test_bad_paths_are_refused_before_training(tmp_path, settings):
    with pytest.raises(InputError, match=r"cannot read GoEmotions' train\.jsonl"):
        train_emotion(tmp_path / "out", goemotions=tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot write"):
        train_audit(tmp_path / "file", **settings)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("head.safetensors", None, "head.safetensors: No such file"),
        ("head.safetensors", "cut short", "damaged"),
        ("adapter_model.safetensors", "cut short", "damaged"),
        ("adapter_config.json", "{", "damaged"),
        ("classifier.json", "{", "Invalid JSON"),
        (
            "classifier.json",
            '{"name": "a", "base": "b", "labels": {"abuse": {"threshold": 2}}}',
            "labels.abuse.threshold",
        ),
    ],
)
def test_a_damaged_model_names_its_fault(tmp_path, trained, name, content, cause):
    folder = shutil.copytree(trained, tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        TextClassifier.load(folder)


def test_the_reader_refuses_an_audit_model(trained):
    with pytest.raises(InputError, match="not an emotion model"):
        EncoderReader(trained)
