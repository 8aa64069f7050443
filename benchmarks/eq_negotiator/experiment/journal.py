"""The folder that makes an experiment resumable: its conditions, and a line for each episode."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from eq_negotiator.domain.errors import InputError
from eq_negotiator.experiment.episodes import Episode, Trial


class Journal:
    def __init__(self, folder: Path, conditions: Mapping[str, object]) -> None:
        """Episodes played under other `conditions` must not be mixed in. New ones may be added."""
        self._path = folder / "episodes.jsonl"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _settle(folder / "conditions.json", conditions)
            self.episodes = self._read()
        except OSError as error:
            raise InputError(f"cannot use {error.filename}: {error.strerror}") from error

    def add(self, episode: Episode) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(episode.model_dump_json(exclude_defaults=True) + "\n")
        self.episodes[episode.trial] = episode

    def _read(self) -> dict[Trial, Episode]:
        episodes, whole = {}, 0
        with self._path.open("a+b") as file:
            file.seek(0)
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):  # The run was killed while writing it.
                    file.truncate(whole)
                    break
                whole += len(line)
                try:
                    episode = Episode.model_validate_json(line)
                except ValidationError:
                    raise InputError(f"{self._path}, line {number}: is not an episode") from None
                episodes[episode.trial] = episode
        return episodes


def _settle(path: Path, conditions: Mapping[str, object]) -> None:
    try:
        earlier = dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged; choose another --output") from None
    for name, value in conditions.items():
        if earlier.get(name, value) != value:
            raise InputError(
                f"{path.parent} holds a run with another {name} ({earlier[name]}, not {value});"
                " choose another --output"
            )
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(earlier | dict(conditions), indent=1), "utf-8")
    partial.replace(path)
