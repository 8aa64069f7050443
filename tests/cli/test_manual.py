"""The manual's commands that need the encoders, run on a server whose words are templates."""

import pytest

from tests.manual.pages import PAGES, ROOT, Page, furnish

TEMPLATE = ("--engine", "template")
BRIEFLY = {
    "simulate": ["--limit", 1],
    "experiment": ["--limit", 1, "--debtors", "standard", "--audited", 0],
    "load": ["--duration", 2, "--warm-up", 0],
}


def without_the_engine(words):
    """A server has its own. None, unless the words ask for templates."""
    for start in range(len(words)):
        if words[start : start + 2] == TEMPLATE:
            return words[:start] + words[start + 2 :]
    return None


RUNS = [
    words
    for page in PAGES
    for command in page.commands()
    if command.words[0] in BRIEFLY and (words := without_the_engine(command.words))
]


def test_each_kind_is_run():
    assert {words[0] for words in RUNS} == set(BRIEFLY)


@pytest.mark.parametrize("words", RUNS, ids=" ".join)
def test_the_template_engines_commands_run(words, quick, eqn, tmp_path, monkeypatch):
    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)
    run = eqn(*words, *BRIEFLY[words[0]], "--server", quick["negotiation"])
    assert run.status == 0, run.err
    assert run.out


def test_the_example_lines_are_read_and_audited(quick, eqn, tmp_path):
    def answers(command, lines):
        (path := tmp_path / "lines.jsonl").write_text(lines)
        return eqn(command, path, "--server", quick["negotiation"]).lines

    to_read, to_audit = Page(ROOT / "docs/reading.md").fenced("json")
    reading, revised = answers("read", to_read)
    assert revised["instalments"] == {"amount": "85.00", "every": "fortnight"}
    assert reading["instalments"] == {"amount": "50.00", "every": "week"}
    assert "hardship" in reading["signals"]
    message, transcript = answers("audit", to_audit)
    assert not message["allowed"]
    assert "counts" in transcript
