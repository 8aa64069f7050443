"""Appends to a rollouts file, so that whatever has been acknowledged survives a crash."""

import fcntl
import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from pathlib import Path

from eq_negotiator.domain.errors import InputError, NotFoundError, UnavailableError
from eq_negotiator.training.proxy.rollouts import Call, Reward, is_torn, read_lines


class Recorder:
    """Any thread may call `add`."""

    def __init__(self, file: FileIO, episodes: set[str]) -> None:
        self._file, self._episodes = file, episodes
        self._turn = threading.Lock()

    def add(self, line: Call | Reward) -> None:
        unwritten = f"{line.model_dump_json()}\n".encode()
        with self._turn:
            if isinstance(line, Reward) and line.episode not in self._episodes:
                raise NotFoundError("no call has been recorded under that episode")
            end = self._file.seek(0, os.SEEK_END)
            try:
                while unwritten:
                    unwritten = unwritten[self._file.write(unwritten) :]
                os.fsync(self._file.fileno())
            except OSError as error:
                self._file.truncate(end)  # Half a line would spoil the next one.
                raise UnavailableError(f"cannot write the rollouts: {error.strerror}") from error
            self._episodes.add(line.episode)


@contextmanager
def open_recorder(path: Path) -> Iterator[Recorder]:
    """Carries on from an earlier run, and leaves any other kind of file as it is."""
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not a file")
    with ExitStack() as stack:
        try:
            # It will hold whole conversations, so only its owner may read it.
            file = FileIO(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600))
            fcntl.flock(stack.enter_context(file), fcntl.LOCK_EX | fcntl.LOCK_NB)
            episodes = {line.episode for line in read_lines(path)}
            _end_at_a_whole_line(file, path)
        except BlockingIOError:
            raise InputError(f"another proxy is writing {path}") from None
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error
        yield Recorder(file, episodes)


def _end_at_a_whole_line(file: FileIO, path: Path) -> None:
    with path.open("rb") as lines:
        last = b"".join(deque(lines, maxlen=1))
    if is_torn(last):
        file.truncate(path.stat().st_size - len(last))
    elif not last.endswith(b"\n"):
        file.write(b"\n")
