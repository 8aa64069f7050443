"""What can be said of the images without building them."""

import re
import shutil
import sys
import tomllib
import zipfile

import pytest
import yaml

from tests.deployment.chart import CHART, K8S, ROOT, output

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_an_image_runs_as_the_charts_user_and_can_export_traces(device):
    recipe = (K8S / f"Dockerfile.{device}").read_text()
    user = yaml.safe_load((CHART / "values.yaml").read_text())["pods"]["user"]
    assert f"\nUSER {user}:{user}\n" in recipe.rpartition("\nFROM ")[2]
    assert re.findall(r'"\.\[(\w+)\]"', recipe) == ["tracing"]
    assert "tracing" in PROJECT["optional-dependencies"]


def test_the_chart_is_for_this_version():
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == PROJECT["version"]


def test_the_build_context_makes_the_whole_wheel(scratch):
    def contents(source, name):
        building = ("-m", "hatchling", "build", "--target=wheel", f"--directory={scratch / name}")
        output(sys.executable, *building, cwd=source)
        (wheel,) = (scratch / name).glob("*.whl")
        return set(zipfile.ZipFile(wheel).namelist())

    for path in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        source, target = ROOT / path, scratch / "context" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)
    assert contents(scratch / "context", "from-context") == contents(ROOT, "from-checkout")
