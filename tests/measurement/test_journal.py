import codecs
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pydantic import BaseModel

from eq_negotiator.domain.errors import InputError
from eq_negotiator.measurement.journal import Journal


class Note(BaseModel):
    number: int
    text: str = ""
    score: float = 0


NOTES = {number: Note(number=number, text="né\u2028\r\nà", score=-math.inf) for number in range(3)}


def journal_in(folder, **conditions):
    return Journal(folder, conditions, Note, lambda note: note.number, name="notes")


@pytest.fixture
def written(tmp_path):
    journal = journal_in(tmp_path)
    for note in NOTES.values():
        journal.add(note)
    return tmp_path / "notes.jsonl"


def test_a_run_killed_at_any_byte_resumes_to_the_same_file(written):
    whole = written.read_bytes()
    for size in range(len(whole) + 1):
        written.write_bytes(whole[:size])
        journal = journal_in(written.parent)
        assert len(journal.entries) == whole[:size].count(b"}")
        for number in sorted(NOTES.keys() - journal.entries.keys()):
            journal.add(NOTES[number])
        assert written.read_bytes() == whole


def test_a_journal_saved_by_an_editor_is_read(written):
    written.write_bytes(codecs.BOM_UTF8 + written.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert journal_in(written.parent).entries == NOTES


@pytest.mark.parametrize(
    ("before", "after", "line"), [(b'"number": 1', b'"number": []', 2), (b"\n", b"\r", 1)]
)
def test_a_damaged_line_is_named_and_nothing_is_lost(written, before, after, line):
    damaged = written.read_bytes().replace(before, after)
    written.write_bytes(damaged)
    with pytest.raises(InputError, match=f"notes.jsonl, line {line}: is damaged"):
        journal_in(written.parent)
    assert written.read_bytes() == damaged


def test_conditions_may_be_added_but_not_changed(tmp_path):
    same = {"models": ("a", "b"), "source": Path("talks")}
    journal_in(tmp_path, **same)
    journal_in(tmp_path, **same, seed=1)
    journal_in(tmp_path)
    with pytest.raises(InputError, match=r"another seed \(1, not 2\)"):
        journal_in(tmp_path, seed=2)


def test_a_folder_that_cannot_be_used_is_named(written):
    with pytest.raises(InputError, match=r"cannot use .*notes\.jsonl"):
        journal_in(written)
    (written.parent / "conditions.json").write_text("[1]")
    with pytest.raises(InputError, match=r"conditions\.json is damaged"):
        journal_in(written.parent)


def test_threads_may_add_at_once(tmp_path):
    notes = {number: Note(number=number, text="x" * 20_000) for number in range(40)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(journal_in(tmp_path).add, notes.values()))
    assert journal_in(tmp_path).entries == notes
