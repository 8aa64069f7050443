import re
from importlib.resources import files

import pytest

from eq_negotiator.inference.classifier import TextClassifier


@pytest.mark.parametrize("name", ["emotion", "audit"])
def test_a_shipped_model_is_small_and_loads_in_silence(name, capfd):
    folder = files(f"eq_negotiator.{name}") / "weights"
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 4_500_000
    assert "model-labelled" in (folder / "MODEL_CARD.md").read_text()
    assert re.fullmatch(rf"{name}-[0-9a-f]{{8}}", TextClassifier.load(folder).version)
    assert capfd.readouterr() == ("", "")
