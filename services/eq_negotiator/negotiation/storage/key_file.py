"""The file beside a SQLite database that holds its hash key."""

import hmac
import logging
import os
from contextlib import suppress
from pathlib import Path

from eq_negotiator.domain.files import read_small_file, replacing, trying_to

log = logging.getLogger(__name__)


def fingerprint_of(key: bytes) -> str:
    return hmac.digest(key, b"fingerprint", "sha256").hex()


class KeyFile:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.path = Path(f"{database}.hash-key")

    def find(self, fingerprint: str) -> bytes | None:
        """Looks among the keys set aside too, so that a restored backup finds its own."""
        for path in (self.path, self._aside(fingerprint)):
            if (key := _read(path)) and fingerprint_of(key) == fingerprint:
                return key
        return None

    def keep(self, key: bytes) -> None:
        """Returns once the key is on the disk. The caller holds the database's write lock."""
        if (found := _read(self.path)) != key:
            if found:  # The backups of some other database need it.
                aside = self._aside(fingerprint_of(found))
                with trying_to("write", aside):
                    self.path.replace(aside)
                log.warning("%s held another database's key, which is now in %s", self.path, aside)
            with replacing(self.path) as partial:
                partial.unlink(missing_ok=True)
                write_new(partial, key)
                # Or one command under sudo would lock the server out.
                with suppress(PermissionError):
                    owner = self._database.stat()
                    os.chown(partial, owner.st_uid, owner.st_gid, follow_symlinks=False)
        # Even if it was there: whoever put it there may have crashed before this.
        with trying_to("write", self.path):
            _flush(self.path)
            _flush(self.path.parent)

    def _aside(self, fingerprint: str) -> Path:
        return Path(f"{self._database}.{fingerprint[:12]}.hash-key")


def write_new(path: Path, key: bytes) -> None:
    """For its owner's eyes only. It neither replaces a file nor follows a link."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())


def _read(path: Path) -> bytes | None:
    return read_small_file(path).strip() if path.exists() else None


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
