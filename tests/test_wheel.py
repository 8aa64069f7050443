import os
import site
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")

    # -S skips the .pth files through which the editable install would find the checkout.
    path = os.pathsep.join([str(tmp_path / "installed"), *site.getsitepackages()])
    demo = subprocess.run(
        [sys.executable, "-S", "-m", "eq_negotiator.cli", "demo", "--engine", "template"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert demo.returncode == 0, demo.stderr
    for shown in ("Debtor", "read", "belief", "move", "audit", "Status: agreed"):
        assert shown in demo.stdout
