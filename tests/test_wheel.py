"""The product's wheel and the client's, each outside the checkout."""

import asyncio
import os
import site
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.negotiation.world import World

ROOT = Path(__file__).parent.parent
CALL = """
import sys
from eq_negotiator.client import Client
with Client(sys.argv[1]) as client:
    print(client.get_negotiation(sys.argv[2]).account.creditor_name)
"""


def output(*command, cwd, path=()):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    run = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def build(project, folder):
    output(sys.executable, "-m", "build", "--no-isolation", project, "--outdir=.", cwd=folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("product"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return build(ROOT / "clients", tmp_path_factory.mktemp("client"))


def python_with(folder, *arguments):
    # -S skips the .pth files through which the editable install would find the checkout.
    path = [folder, *site.getsitepackages()]
    return output(sys.executable, "-S", *arguments, cwd=folder.parent, path=path)


def test_the_wheel_runs_the_demo_outside_the_checkout(product, tmp_path):
    ZipFile(product).extractall(installed := tmp_path / "installed")
    demo = python_with(installed, "-m", "eq_negotiator.cli", "demo", "--engine", "template")
    for shown in ("Debtor", "read", "belief", "move", "audit", "Status: agreed"):
        assert shown in demo


def test_removing_either_package_takes_no_file_of_the_other(product, client):
    assert not set(ZipFile(product).namelist()) & set(ZipFile(client).namelist())


def test_the_product_ignores_a_client_of_another_version(product, client, tmp_path):
    for wheel in (product, client):
        ZipFile(wheel).extractall(installed := tmp_path / "installed")
    for package in ("client", "v1"):
        (installed / "eq_negotiator" / package / "__init__.py").write_text("raise ImportError")
    python_with(installed, "-c", "import eq_negotiator.client")


async def test_the_client_alone_is_small_and_calls_a_server(client, tmp_path):
    environment = tmp_path / "environment"
    python = environment / "bin/python"
    output(sys.executable, "-m", "venv", environment, cwd=tmp_path)
    install = ("-m", "pip", "install", "--compile", "--constraint", ROOT / "constraints.txt")
    output(python, *install, client, cwd=tmp_path)
    assert sum(each.lstat().st_size for each in environment.rglob("*")) < 100e6

    async with World(tmp_path / "eqn.db") as world:
        await world.open()
        call = (python, "-c", CALL, world.address, world.name)
        assert await asyncio.to_thread(output, *call, cwd=tmp_path) == "Harbor Bank\n"
