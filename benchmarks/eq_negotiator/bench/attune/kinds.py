"""Tells from the files which kind of labelled data they hold."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from eq_negotiator.bench.attune.attunebench import AttuneBench
from eq_negotiator.bench.attune.casino import Casino
from eq_negotiator.bench.attune.files import is_json, raw_records
from eq_negotiator.bench.attune.meld import Meld
from eq_negotiator.bench.attune.pairs import Pairs
from eq_negotiator.bench.attune.suite import Suite
from eq_negotiator.domain.errors import InputError

# A key that only the records of each kind have.
_TELLTALES: dict[str, Callable[[Path], Suite[Any, Any]]] = {
    "chosen": Pairs,
    "utterance_id": Meld,
    "chat_logs": Casino,
}


def read_suite(path: Path) -> Suite[Any, Any]:
    if path.is_dir():
        return AttuneBench(path)
    for _, record in raw_records(path):
        for key, kind in _TELLTALES.items():
            if isinstance(record, dict) and key in record:
                return kind(path)
    if is_json(path):
        return AttuneBench(path)
    raise InputError(f"{path}: holds no preference pairs, MELD utterances or CaSiNo dialogues")
