"""The folder that makes a run resumable: its conditions, and a line for each thing done."""

import codecs
import hashlib
import json
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_bytes, replacing, trying_to

Key = TypeVar("Key", bound=Hashable)
Entry = TypeVar("Entry", bound=BaseModel)


class Journal(Generic[Key, Entry]):
    def __init__(
        self,
        folder: Path,
        conditions: Mapping[str, object],
        kind: type[Entry],
        key: Callable[[Entry], Key],
        name: str = "episodes",
    ) -> None:
        """Entries made under other `conditions` must not be mixed in. New ones may be added."""
        self._path, self._key = folder / f"{name}.jsonl", key
        self._writing = threading.Lock()
        with trying_to("use", folder):
            folder.mkdir(parents=True, exist_ok=True)
        _settle(folder / "conditions.json", conditions)
        with trying_to("use", self._path):
            self.entries = {key(entry): entry for entry in _read(self._path, kind)}

    def add(self, entry: Entry) -> None:
        """From any thread. A later entry replaces an earlier one with its key."""
        # Pydantic's own JSON would turn an infinite score into a null that it cannot read back.
        line = json.dumps(entry.model_dump(mode="json", exclude_defaults=True), ensure_ascii=False)
        with self._writing, trying_to("write", self._path):
            with self._path.open("a", encoding="utf-8") as file:
                file.write(line + "\n")
            self.entries[self._key(entry)] = entry


def fingerprint(*paths: Path) -> str:
    """Of files, or of the weights in folders, so that a run notices when one is replaced."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.glob("*.safetensors")) if path.is_dir() else [path]:
            digest.update(read_bytes(file))
    return digest.hexdigest()[:12]


def _read(path: Path, kind: type[Entry]) -> Iterator[Entry]:
    with path.open("a+b") as file:
        file.seek(0)
        for number, line in enumerate(file, 1):
            if not (text := line.removeprefix(codecs.BOM_UTF8).strip()):
                continue
            is_ended = line.endswith(b"\n")
            try:
                entry = kind.model_validate_json(text)
            except ValidationError:
                if is_ended or b"\r" in text:
                    raise InputError(
                        f"{path}, line {number}: is damaged; remove it, or choose another --output"
                    ) from None
                # The run was killed while writing it.
                file.truncate(file.tell() - len(line))
                return
            if not is_ended:
                file.write(b"\n")
            yield entry


def _settle(path: Path, conditions: Mapping[str, object]) -> None:
    try:
        earlier = dict(json.loads(read_bytes(path))) if path.exists() else {}
    except (ValueError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged; choose another --output") from None
    # As they will be read back: a tuple becomes a list, and a path its text.
    stated = json.loads(json.dumps(dict(conditions), default=str))
    for name, value in stated.items():
        if earlier.get(name, value) != value:
            raise InputError(
                f"{path.parent} holds a run with another {name} ({earlier[name]}, not {value});"
                " choose another --output"
            )
    with replacing(path) as partial:
        partial.write_text(json.dumps(earlier | stated, indent=1), "utf-8")
