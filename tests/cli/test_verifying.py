"""`eqn record verify FILE`, on exports as people save them and of any length."""

import gzip
import json
import os
import threading
import tracemalloc
from dataclasses import asdict, replace

import pytest

from eq_negotiator.domain import chain
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl


def entries(count, chains=1, content="{}"):
    heads, tenant_hash = {}, ""
    commitment = chain.digest("salt", content)
    for sequence in range(1, count + 1):
        name = f"negotiations/{sequence % chains}"
        position, previous = heads.get(name, (0, ""))
        header = (sequence, name, position + 1, "created", "2026-03-02")
        own = chain.chain_hash(previous, *header, commitment)
        heads[name], tenant_hash = (position + 1, own), chain.digest(tenant_hash, own)
        yield chain.Entry(*header, content, "salt", commitment, own, tenant_hash)


def as_text(record):
    return "".join(json.dumps(asdict(entry), ensure_ascii=False) + "\n" for entry in record)


@pytest.mark.parametrize(
    ("record", "pack", "verdict"),
    [
        (lambda: entries(400, 400, "x" * 20_000), bytes, "400 entries verify"),
        (lambda: entries(400, 400, "x" * 20_000), gzip.compress, "400 entries verify"),
        (lambda: (replace(e, content="", salt="") for e in entries(10_000)), bytes, "s: 10,000"),
        (lambda: (replace(e, content="edited") for e in entries(10_000)), bytes, "s: 10,000"),
    ],
    ids=["long entries", "gzipped", "all blanked", "all edited"],
)
def test_memory_does_not_grow_with_the_file(eqn, tmp_path, record, pack, verdict):
    path = tmp_path / "record.jsonl"
    path.write_text(as_text(entries(1)))
    assert eqn("record", "verify", path).status == 0  # Imports are not counted.
    path.write_bytes(pack(as_text(record()).encode()))
    tracemalloc.start()
    try:
        run = eqn("record", "verify", path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert verdict in run.out + run.err
    assert peak < 1_500_000


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzipped"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_windows_file_verifies_through_a_slow_pipe(eqn, tmp_path, encoding, pack):
    text = as_text(entries(3, content="£\u2028")).replace("\n", "\r\n")
    os.mkfifo(pipe := tmp_path / "pipe")

    def trickle():
        with pipe.open("wb", buffering=0) as file:
            for byte in pack(text.encode(encoding)):
                file.write(bytes([byte]))

    threading.Thread(target=trickle, daemon=True).start()
    assert "3 entries verify" in eqn("record", "verify", pipe).out


def test_a_fault_far_into_a_file_is_named(tmp_path):
    path, lines = tmp_path / "lines.jsonl", b'{"a": 1}\r\n' * 5000
    for content, cause in [
        (lines + b'"\xa3"\n' + lines, "line 5001: not UTF-8"),
        (gzip.compress(lines)[:-9], "the compressed file is damaged"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            list(read_jsonl(path))
