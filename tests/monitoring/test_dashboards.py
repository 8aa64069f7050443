"""The dashboards' files. tests/cli/test_prometheus.py runs their queries."""

import re

from k8s import dashboards
from tests.prometheus import panels


def test_the_files_are_what_the_script_writes():
    shipped = {path.name: path.read_text() for path in dashboards.FOLDER.iterdir()}
    assert shipped == dashboards.files(), "run python k8s/dashboards.py"


def test_every_panel_is_explained_and_fits_the_grid():
    for panel in panels():
        assert panel["description"].endswith("."), panel["title"]
        assert panel["fieldConfig"]["defaults"]["unit"], panel["title"]
        assert panel["gridPos"]["x"] + panel["gridPos"]["w"] <= 24, panel["title"]


def test_every_query_keeps_to_the_chosen_datasource_and_namespace():
    for panel in panels():
        assert panel["datasource"]["uid"] == "${datasource}"
        for target in panel["targets"]:
            unscoped = re.findall(r'\b(?:eqn|process)_\w+\b(?!{[^}]*"\$namespace")', target["expr"])
            assert not unscoped, panel["title"]
