"""The source, both pyproject.toml files and constraints.txt name the same packages."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
CLIENT = tomllib.loads((ROOT / "clients/pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
# Loaded by transformers and zoneinfo.
NEVER_IMPORTED = {"bitsandbytes", "tzdata"}


def by_name(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


def test_what_is_imported_is_declared_and_nothing_else():
    source = "".join(
        path.read_text("utf-8")
        for root in ("services", "clients", "benchmarks")
        for path in (ROOT / root / "eq_negotiator").rglob("*.py")
    )
    imports = re.findall(r"(?m)^ *(?:from (\w+)[\w.]* import |import (\w+)[\w. ]*$)", source)
    modules = set(map("".join, imports)) - sys.stdlib_module_names - {"eq_negotiator"}
    installed = packages_distributions()
    providers = {module: set(map(canonicalize_name, installed[module])) for module in modules}
    declared = set(by_name([*PROJECT["dependencies"], *EXTRAS["tracing"]]))
    assert [module for module, names in providers.items() if not names & declared] == []
    assert declared.difference(*providers.values()) == NEVER_IMPORTED


def test_every_dependency_is_pinned_within_its_range():
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)$", (ROOT / "constraints.txt").read_text()))
    wanted = by_name([*PROJECT["dependencies"], *EXTRAS["tracing"], *EXTRAS["dev"]])
    del wanted[PROJECT["name"]]
    for name, requirement in wanted.items():
        assert pins[name] in requirement.specifier, name


def test_the_client_has_the_products_version_and_ranges():
    for field in ("version", "requires-python", "license"):
        assert CLIENT[field] == PROJECT[field]
    assert set(CLIENT["dependencies"]) <= set(PROJECT["dependencies"])


def test_the_client_imports_nothing_else_of_ours():
    source = "".join(each.read_text("utf-8") for each in ROOT.glob("clients/eq_negotiator/*/*.py"))
    assert set(re.findall(r"(?:from|import) eq_negotiator\.(\w+)", source)) == {"client", "v1"}
