"""The manual's links lead somewhere, and its settings are the product's."""

import re

import pytest

from eq_negotiator.runtime.settings import VARIABLES
from tests.manual.pages import PAGES, README, Page


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.path.parent / path if path else page.path
    return target.exists() and (not anchor or anchor in Page(target).anchors())


def test_a_broken_link_is_noticed(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("## 4. The `paper`'s way\n[a](#4-the-papers-way) [b](page.md#way) ![c](c.png)")
    page = Page(path)
    assert [leads_somewhere(page, link) for link in page.links()] == [True, False, False]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_and_anchors_resolve(page):
    assert [link for link in page.links() if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    pages = {f"docs/{page}" for page in PAGES if page is not README}
    assert pages - set(README.links()) == set()


def settings_in(pages):
    return {name for page in pages for name in re.findall(r"\bEQN_[A-Z0-9_]+", page.text)}


def test_every_setting_named_is_real():
    assert settings_in(PAGES) - VARIABLES == set()


def test_every_setting_is_in_the_reference():
    reference = [page for page in PAGES if str(page) in ("settings.md", "access.md")]
    assert VARIABLES - settings_in(reference) == set()
