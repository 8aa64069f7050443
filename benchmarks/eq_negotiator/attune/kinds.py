"""Tells from the files which kind of labelled data they hold."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from eq_negotiator.attune.attunebench import AttuneBench
from eq_negotiator.attune.casino import Casino
from eq_negotiator.attune.meld import Meld
from eq_negotiator.attune.pairs import Pairs
from eq_negotiator.attune.suite import Suite
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl

# A key that only the lines of each kind have.
_TELLTALES: dict[str, Callable[[Path], Suite[Any, Any]]] = {
    "chosen": Pairs,
    "utterance_id": Meld,
    "chat_logs": Casino,
}


def read_suite(path: Path) -> Suite[Any, Any]:
    if path.is_dir() or path.suffix.lower() == ".json":
        return AttuneBench(path)
    for _, row in read_jsonl(path):
        for key, kind in _TELLTALES.items():
            if key in row:
                return kind(path)
    raise InputError(f"{path}: holds no preference pairs, MELD utterances or CaSiNo dialogues")
